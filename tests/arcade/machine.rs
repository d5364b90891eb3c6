//! An arcade game with keys to press, a screen to read and sound to hear.

use engine::arcade::{Arcade, Cabinet, HighScore, Phase};
use engine::{FRAME_TIME, Key, Mixer, Recorder, Stage, ui};

pub struct Machine<A> {
    pub stage: Stage<Cabinet<A>>,
}

impl<A: Arcade> Machine<A> {
    pub fn with(seed: u64, high_score: HighScore) -> Self {
        Self { stage: Cabinet::new(seed, high_score).stage(Mixer::silent()) }
    }

    pub fn started(seed: u64) -> Self {
        let mut machine = Self::with(seed, HighScore::default());
        machine.tap(Key::Space);
        machine
    }

    pub fn game(&mut self) -> &mut A {
        &mut self.stage.game.game
    }

    pub fn phase(&self) -> Phase {
        self.stage.game.phase()
    }

    pub fn score(&self) -> u32 {
        self.stage.game.score
    }

    pub fn lives(&self) -> u32 {
        self.stage.game.lives
    }

    /// One frame.
    pub fn tap(&mut self, key: Key) {
        self.stage.input.keys.press(key);
        self.stage.input.keys.release(key);
        self.stage.update(FRAME_TIME);
    }

    pub fn hold(&mut self, keys: &[Key], frames: usize) {
        keys.iter().for_each(|&key| self.stage.input.keys.hold(key));
        (0..frames).for_each(|_| _ = self.stage.update(FRAME_TIME));
        keys.iter().for_each(|&key| self.stage.input.keys.release(key));
    }

    /// Holds the keys that the script chooses for each frame. Returns how many frames it took.
    #[track_caller]
    pub fn play_until(&mut self, script: fn(&A) -> Vec<Key>, is_done: impl Fn(&Cabinet<A>) -> bool) -> usize {
        for frame in 0..30_000 {
            if is_done(&self.stage.game) {
                return frame;
            }
            assert_eq!(self.phase(), Phase::Running, "the game stopped first, at {} points", self.score());
            self.hold(&script(&self.stage.game.game), 1);
        }
        panic!("it never happened");
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Cabinet<A>) -> bool) -> usize {
        self.play_until(|_| Vec::new(), is_done)
    }

    /// Draws the next frame, and returns its text.
    pub fn read(&mut self) -> String {
        let written = ui::transcribe(|| _ = self.stage.frame(FRAME_TIME));
        written.iter().map(|line| format!("{}\n", line.text)).collect()
    }

    pub fn listen(&mut self) -> Recorder {
        let (mixer, recorder) = Mixer::recorded();
        self.stage.mixer = mixer;
        recorder
    }
}

/// The key that closes a gap, unless it is small.
pub fn towards(gap: f32, slack: f32, [less, more]: [Key; 2]) -> Option<Key> {
    (gap.abs() > slack).then_some(if gap < 0.0 { less } else { more })
}

/// The script earns this score. Then, left alone, the game must end and say so.
pub fn plays_to_game_over<A: Arcade>(script: fn(&A) -> Vec<Key>, score: u32) {
    for seed in 0..4 {
        let mut machine = Machine::<A>::with(seed, HighScore::default());
        assert!(machine.read().contains(&A::TITLE.to_uppercase()));
        machine.tap(Key::Space);
        machine.play_until(script, |cabinet| cabinet.score >= score);
        machine.wait_until(|cabinet| cabinet.phase() == Phase::Over);
        assert_eq!(machine.lives(), 0);
        assert!(machine.read().contains(&format!("GAME OVER\nNEW HIGH SCORE {}\n", machine.score())));
    }
}

/// Nothing moves from when the window loses focus until the player asks to go on.
pub fn pauses_on_lost_focus<A: Arcade>() {
    let mut machine = Machine::<A>::started(0);
    let places = |machine: &mut Machine<A>| -> Vec<_> {
        machine.game().actors().into_iter().map(|actor| actor.position).collect()
    };
    machine.hold(&[], 30);
    let before = places(&mut machine);
    machine.stage.input.set_focused(false);
    assert!(machine.read().contains("PAUSED"));
    machine.stage.input.set_focused(true);
    machine.hold(&[Key::Left], 50);
    assert_eq!((machine.phase(), places(&mut machine)), (Phase::Paused, before.clone()));
    machine.tap(Key::Space);
    machine.hold(&[Key::Left], 5);
    assert_ne!(places(&mut machine), before);
}

pub fn loudest(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}
