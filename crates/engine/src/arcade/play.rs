//! What a game's rules can read and do in one step.

use std::f32::consts::TAU;

use glam::Vec2;

use super::SCREEN;
use super::effects::Effects;
use crate::{Keys, Mixer, Ramp, Rng, Sound, Voice};

/// Leaves room for several sounds at once.
const GAIN: f32 = 0.3;

pub struct Play<'a> {
    pub keys: Keys,
    /// The length of this step.
    pub seconds: f32,
    pub score: u32,
    /// The game is over when none is left.
    pub lives: u32,
    pub random: &'a mut Rng,
    pub mixer: &'a mut Mixer,
    pub(super) played_seconds: f64,
    pub(super) effects: &'a mut Effects,
}

impl Play<'_> {
    /// True in one step of each period.
    pub fn every(&self, period_seconds: f32) -> bool {
        let period = |seconds: f64| (seconds / f64::from(period_seconds)).floor();
        period(self.played_seconds) != period(self.played_seconds - f64::from(self.seconds))
    }

    /// A random number.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// A random direction, one unit long.
    pub fn any_way(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// Plays a sound from a place on the screen, over any that are still playing.
    pub fn sound(&mut self, sound: &Sound, from: Vec2) {
        self.mixer.play(sound, Voice { gain: GAIN, pan: from.x / SCREEN.x - 0.5, rate: 1.0 });
    }

    /// Adds to the score, and shows where the points were won.
    pub fn award(&mut self, points: u32, at: Vec2) {
        self.score = self.score.saturating_add(points);
        self.effects.label(points, at);
    }

    /// Takes a life, and shakes the screen.
    pub fn lose_life(&mut self) {
        self.lives = self.lives.saturating_sub(1);
        self.effects.shake();
    }

    /// Shows a few words across the screen for a moment.
    pub fn announce(&mut self, words: impl Into<String>) {
        self.effects.announce(words.into());
    }

    /// One particle, which cools through the ramp's shades.
    pub fn spark(&mut self, ramp: Ramp, at: Vec2, velocity: Vec2) {
        let seconds = self.between(0.35, 0.8);
        self.effects.spark(ramp, at, velocity, seconds);
    }

    /// A flash, and particles that fly about as far as `radius`.
    pub fn explode(&mut self, ramp: Ramp, at: Vec2, radius: f32) {
        self.effects.flash(ramp, at, radius / 2.0);
        for _ in 0..(1.5 * radius) as usize {
            let velocity = self.any_way() * self.between(1.0, 5.0) * radius;
            self.spark(ramp, at, velocity);
        }
    }
}
