//! Simple recipes, for a game that has no files of its own.

use crate::filter::Pass;
use crate::tone::{Envelope, Fading, Modulator, Sweep};
use crate::wave::Wave;
use crate::{Recipe, Tone};

impl Recipe {
    /// Notes on a square wave, sharing the time evenly.
    pub fn beep(notes: &str, seconds: f32) -> Self {
        Self::of(Tone { wave: Wave::Square, ..Tone::default() }, Some(notes), seconds)
    }

    /// Notes on a bell, each of which rings on under the next.
    pub fn chime(notes: &str, seconds: f32) -> Self {
        let fm = Some(Modulator { ratio: 2.0, radians: 2.0, seconds: seconds / 6.0 });
        Self::of(Tone { fm, ..struck(Wave::Sine, seconds) }, Some(notes), seconds)
    }

    /// A slide from one pitch towards another.
    pub fn zap(from_hz: f32, to_hz: f32, seconds: f32) -> Self {
        let bend = Fading { from: 12.0 * (from_hz / to_hz).log2(), seconds: seconds / 3.0 };
        Self::of(Tone { hz: Some(to_hz), bend, ..struck(Wave::Pulse, seconds) }, None, seconds)
    }

    /// Noise that starts as bright as `hz`, and dulls as it fades.
    pub fn boom(hz: f32, seconds: f32) -> Self {
        let sweep =
            Sweep { pass: Pass::Low, from_hz: hz, to_hz: hz / 8.0, seconds: seconds / 3.0, resonance: 1.2 };
        Self::of(Tone { filter: Some(sweep), ..struck(Wave::Noise, seconds) }, None, seconds)
    }
}

/// A tone that dies away in about this long.
fn struck(wave: Wave, seconds: f32) -> Tone {
    let envelope = Envelope { attack: 0.003, decay: seconds / 4.0, sustain: 0.0, release: seconds };
    Tone { wave, envelope, ..Tone::default() }
}
