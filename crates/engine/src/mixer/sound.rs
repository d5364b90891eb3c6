//! A sound held in memory, and how to play it.

use std::sync::Arc;
use std::time::Duration;

use kira::sound::static_sound::StaticSoundData;
use kira::{Decibels, Frame, Panning};

const FULL_SCALE: f32 = i16::MAX as f32;

#[derive(Clone)]
pub struct Sound {
    sample_rate: u32,
    samples: Samples,
}

#[derive(Clone)]
enum Samples {
    Frames(Arc<[Frame]>),
    /// In a quarter of the memory. Each playing has frames of its own.
    Compact(Arc<[i16]>),
}

impl Sound {
    pub fn mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        Self::new(sample_rate, samples.into_iter().map(Frame::from_mono).collect())
    }

    /// The same for a sound that plays only now and then. Samples are from -1 to 1.
    pub fn one_shot(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        let samples = samples.into_iter().map(|sample| (sample * FULL_SCALE).round() as i16);
        Self { sample_rate, samples: Samples::Compact(samples.collect()) }
    }

    pub(super) fn new(sample_rate: u32, frames: Arc<[Frame]>) -> Self {
        Self { sample_rate, samples: Samples::Frames(frames) }
    }

    pub fn duration(&self) -> Duration {
        let length = match &self.samples {
            Samples::Frames(frames) => frames.len(),
            Samples::Compact(samples) => samples.len(),
        };
        Duration::from_secs_f64(length as f64 / f64::from(self.sample_rate))
    }

    fn data(&self) -> StaticSoundData {
        let frames = match &self.samples {
            Samples::Frames(frames) => Arc::clone(frames),
            Samples::Compact(samples) => {
                samples.iter().map(|&sample| Frame::from_mono(f32::from(sample) / FULL_SCALE)).collect()
            }
        };
        StaticSoundData { sample_rate: self.sample_rate, frames, settings: Default::default(), slice: None }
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
        sound.data().volume(volume).playback_rate(rate).panning(pan)
    }
}
