//! Takes a game from its title, through play and pauses, to game over.

use std::time::Duration;

use blit::{Color, DrawList};

use super::effects::Effects;
use super::{Arcade, HighScore, Play, SCREEN, overlay};
use crate::{Context, Flow, Game, Key, Mixer, Rng, Sound, Stage, Voice};

const LONGEST_STEP: Duration = Duration::from_millis(10);

/// A player who is still firing when the game ends must not start the next by accident.
const MOURNING_SECONDS: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Ready,
    Running,
    Paused,
    Over,
}

/// An [`Arcade`] game as a [`Game`].
pub struct Cabinet<A> {
    pub game: A,
    pub score: u32,
    pub lives: u32,
    pub(super) high_score: HighScore,
    /// The high score when this game began.
    pub(super) score_to_beat: u32,
    pub(super) phase_seconds: f32,
    pub(super) is_focused: bool,
    phase: Phase,
    played_seconds: f64,
    effects: Effects,
    random: Rng,
    opening: Sound,
    ending: Sound,
}

impl<A: Arcade> Cabinet<A> {
    /// The same seed and keys give the same game.
    pub fn new(seed: u64, high_score: HighScore) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            game: A::new(&mut random),
            score: 0,
            lives: A::LIVES,
            score_to_beat: high_score.best(),
            high_score,
            phase_seconds: 0.0,
            is_focused: true,
            phase: Phase::Ready,
            played_seconds: 0.0,
            effects: Effects::new(A::SPARKS_AT_EDGE),
            random,
            opening: Sound::beep("C5 G5 E5 C6", 0.28),
            ending: Sound::beep(". . G4 Eb4 D4 C4 - -", 1.3),
        }
    }

    pub fn stage(self, mixer: Mixer) -> Stage<Self> {
        Stage::new(self, SCREEN.x as usize, SCREEN.y as usize, mixer)
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether Space would start a game.
    pub(super) fn can_start(&self) -> bool {
        self.phase == Phase::Ready || (self.phase == Phase::Over && self.phase_seconds >= MOURNING_SECONDS)
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_seconds) = (phase, 0.0);
        self.high_score.offer(self.score);
    }

    fn start(&mut self, mixer: &mut Mixer) {
        if self.phase == Phase::Over {
            (self.game, self.effects) = (A::new(&mut self.random), Effects::new(A::SPARKS_AT_EDGE));
        }
        (self.score, self.lives, self.score_to_beat) = (0, A::LIVES, self.high_score.best());
        mixer.play(&self.opening, Voice { gain: 0.2, ..Voice::default() });
        self.enter(Phase::Running);
    }

    fn advance(&mut self, context: &mut Context) {
        let steps = context.elapsed.as_nanos().div_ceil(LONGEST_STEP.as_nanos());
        let seconds = context.elapsed.as_secs_f32() / steps as f32;
        let mut keys = context.input.keys;
        for _ in 0..steps {
            self.played_seconds += f64::from(seconds);
            let mut play = Play {
                keys,
                seconds,
                score: self.score,
                lives: self.lives,
                random: &mut self.random,
                mixer: context.mixer,
                played_seconds: self.played_seconds,
                effects: &mut self.effects,
            };
            self.game.update(&mut play);
            (self.score, self.lives) = (play.score, play.lives);
            if self.lives == 0 {
                context.mixer.play(&self.ending, Voice { gain: 0.2, ..Voice::default() });
                return self.enter(Phase::Over);
            }
            // A press counts once, but even the shortest tap is down for the whole frame.
            keys.pressed().for_each(|key| keys.hold(key));
            keys.end_frame();
        }
    }
}

impl<A: Arcade> Game for Cabinet<A> {
    fn update(&mut self, context: &mut Context) -> Flow {
        let (keys, seconds) = (context.input.keys, context.elapsed.as_secs_f32());
        self.is_focused = context.input.is_focused();
        self.phase_seconds += seconds;
        context.host.is_still = self.phase == Phase::Paused;
        if self.phase != Phase::Paused {
            self.effects.update(seconds);
        }
        match self.phase {
            Phase::Running if !self.is_focused || keys.was_pressed(&[Key::P, Key::Escape]) => {
                self.enter(Phase::Paused);
            }
            Phase::Running => self.advance(context),
            Phase::Paused if keys.was_pressed(&[Key::Space, Key::P]) => self.enter(Phase::Running),
            _ if keys.was_pressed(&[Key::Escape]) => return Flow::Quit,
            _ if keys.was_pressed(&[Key::Space]) && self.can_start() => self.start(context.mixer),
            _ => {}
        }
        Flow::Continue
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        list.set_z(i32::MIN);
        list.clear(Color::BLACK);
        let camera = self.effects.camera();
        self.game.actors().into_iter().for_each(|actor| actor.draw(list, camera));
        list.set_z(i32::MAX);
        self.effects.draw(list, self.phase == Phase::Running);
        overlay::draw(list, self);
    }
}

/// Closing the window in the middle of a game must not lose a high score.
impl<A> Drop for Cabinet<A> {
    fn drop(&mut self) {
        self.high_score.offer(self.score);
    }
}
