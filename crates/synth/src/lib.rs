//! A small synthesiser: recipes and patterns in, samples out.
//!
//! A [`Tone`] is one oscillator with its envelope and filter. A [`Recipe`] stacks tones into an effect, a
//! [`Tune`] sets them to patterns that a [`Player`] plays for ever, and a [`Motor`] makes an engine's loops.

mod echo;
mod filter;
mod motor;
mod notation;
mod player;
mod presets;
mod recipe;
mod tone;
mod tune;
mod voice;
mod wave;

pub use motor::{Load, Motor, Revs};
pub use notation::{Chord, Note};
pub use player::Player;
pub use recipe::Recipe;
pub use tone::{Instruments, Tone};
pub use tune::{Score, Track, Tune};

/// Samples a second in effects and engines, which are held in memory.
pub const EFFECT_RATE: u32 = 22_050;

/// Samples a second in music, which is made as it plays.
pub const MUSIC_RATE: u32 = 32_000;

/// Scales the samples so that their peak is just short of full scale.
fn normalise(samples: &mut [f32]) {
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
    samples.iter_mut().for_each(|sample| *sample *= 0.9 / peak);
}

/// From -1 to 1.
fn noise(random: &mut fastrand::Rng) -> f32 {
    random.u32(..).cast_signed() as f32 / i32::MAX as f32
}

/// Rounds off peaks much as `tanh` does, for less work.
fn saturate(sample: f32) -> f32 {
    let sample = sample.clamp(-3.0, 3.0);
    sample * (27.0 + sample * sample) / (27.0 + 9.0 * sample * sample)
}
