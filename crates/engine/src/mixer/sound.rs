//! A sound held in memory, and how to play it.

use std::sync::Arc;
use std::time::Duration;

use kira::sound::static_sound::StaticSoundData;
use kira::{Decibels, Frame, Panning};

#[derive(Clone)]
pub struct Sound(StaticSoundData);

impl Sound {
    pub fn mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        Self::new(sample_rate, samples.into_iter().map(Frame::from_mono).collect())
    }

    pub(super) fn new(sample_rate: u32, frames: Arc<[Frame]>) -> Self {
        Self(StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None })
    }

    pub fn duration(&self) -> Duration {
        self.0.duration()
    }
}

/// How to play a sound.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    /// 1 is as recorded.
    pub gain: f32,
    /// 2 is an octave up.
    pub rate: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

impl Default for Voice {
    fn default() -> Self {
        Self { gain: 1.0, rate: 1.0, pan: 0.0 }
    }
}

impl Voice {
    /// In kira's units, and with no NaN: one would silence the output for good.
    pub(super) fn checked(self) -> (Decibels, f64, Panning) {
        let within = |value: f32, low: f32, high: f32, instead: f32| {
            if value.is_nan() { instead } else { value.clamp(low, high) }
        };
        let volume = Decibels(20.0 * within(self.gain, 0.001, 4.0, 0.001).log10());
        (volume, within(self.rate, 0.05, 16.0, 1.0).into(), Panning(within(self.pan, -1.0, 1.0, 0.0)))
    }

    pub(super) fn apply(self, sound: &Sound) -> StaticSoundData {
        let (volume, rate, pan) = self.checked();
        sound.0.volume(volume).playback_rate(rate).panning(pan)
    }
}
