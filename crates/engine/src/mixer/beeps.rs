//! Sounds made in one line.

use synth::{EFFECT_RATE, Instruments, Recipe};

use super::Sound;

impl Sound {
    /// Notes such as `"C5 E5 . G5+C6"` on a square wave. A dot is a rest, and a plus makes a chord.
    ///
    /// # Panics
    /// If a word is not a note.
    pub fn beep(notes: &str, seconds: f32) -> Self {
        Self::from_recipe(&Recipe::beep(notes, seconds))
    }

    /// The same on a bell.
    pub fn chime(notes: &str, seconds: f32) -> Self {
        Self::from_recipe(&Recipe::chime(notes, seconds))
    }

    /// A slide from one pitch towards another.
    pub fn zap(from_hz: f32, to_hz: f32, seconds: f32) -> Self {
        Self::from_recipe(&Recipe::zap(from_hz, to_hz, seconds))
    }

    /// Noise that starts as bright as `hz`, and dulls as it fades.
    pub fn boom(hz: f32, seconds: f32) -> Self {
        Self::from_recipe(&Recipe::boom(hz, seconds))
    }

    fn from_recipe(recipe: &Recipe) -> Self {
        Self::mono(EFFECT_RATE, recipe.one_shot(&Instruments::default()).expect("a sound needs real notes"))
    }
}
