//! What one oscillator sounds like, as the files describe it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::filter::Pass;
use crate::wave::Wave;

/// Each instrument is the tones that sound together for each of its notes.
#[derive(Default, Deserialize)]
pub struct Instruments(BTreeMap<String, Vec<Tone>>);

impl Instruments {
    pub(crate) fn get(&self, name: &str) -> Result<&[Tone], String> {
        self.0.get(name).map(Vec::as_slice).ok_or_else(|| format!("there is no instrument called `{name}`"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    pub(crate) wave: Wave,
    pub(crate) level: f32,
    /// A fixed pitch, in place of the note's.
    pub(crate) hz: Option<f32>,
    /// Times the note's pitch.
    pub(crate) ratio: f32,
    /// Adds a second oscillator this many cents away.
    pub(crate) detune: f32,
    pub(crate) envelope: Envelope,
    /// Starts this many semitones away, and settles.
    pub(crate) bend: Fading,
    pub(crate) fm: Option<Modulator>,
    pub(crate) vibrato: Option<Vibrato>,
    /// Turns the volume down by a random share, up to its depth, at its rate.
    pub(crate) grain: Option<Grain>,
    pub(crate) filter: Option<Sweep>,
    /// Overdrives the wave this many times.
    pub(crate) drive: Option<f32>,
}

impl Default for Tone {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            level: 1.0,
            hz: None,
            ratio: 1.0,
            detune: 0.0,
            envelope: Envelope { attack: 0.003, decay: 1.0, sustain: 1.0, release: 0.01 },
            bend: Fading { from: 0.0, seconds: 1.0 },
            fm: None,
            vibrato: None,
            grain: None,
            filter: None,
            drive: None,
        }
    }
}

/// `sustain` is a level. The rest are seconds: a straight rise, and then time constants.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Envelope {
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
}

impl Envelope {
    pub fn at(self, seconds: f32, held_seconds: f32) -> f32 {
        let held = seconds.min(held_seconds);
        let decayed = (-(held - self.attack).max(0.0) / self.decay).exp();
        let released = if seconds > held { ((held - seconds) / self.release).exp() } else { 1.0 };
        (held / self.attack).min(1.0) * (self.sustain + (1.0 - self.sustain) * decayed) * released
    }
}

/// A value that dies away to nothing with a time constant.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Fading {
    pub from: f32,
    pub seconds: f32,
}

impl Fading {
    pub fn at(self, seconds: f32) -> f32 {
        if self.from == 0.0 { 0.0 } else { self.from * (-seconds / self.seconds).exp() }
    }
}

/// A sine at `ratio` times the pitch that shakes the phase by `radians`, dying away over `seconds`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Modulator {
    pub ratio: f32,
    pub radians: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Vibrato {
    pub hz: f32,
    pub semitones: f32,
    pub onset_seconds: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Grain {
    pub hz: f32,
    pub depth: f32,
}

/// A filter whose corner moves from one frequency to another with a time constant.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Sweep {
    pub pass: Pass,
    pub from_hz: f32,
    pub to_hz: f32,
    pub seconds: f32,
    pub resonance: f32,
}
