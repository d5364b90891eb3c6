//! One tone sounding one note.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::filter::Filter;
use crate::tone::{Fading, Tone};
use crate::wave::SINE;
use crate::{Note, noise, saturate};

/// Pitch, filter and envelope are worked out once for this many samples.
pub(crate) const BLOCK: usize = 32;

/// A voice ends when its envelope falls to this.
const INAUDIBLE: f32 = 0.004;

const WHOLE_CYCLE: f32 = u32::MAX as f32;

pub(crate) struct Voice {
    tone: Tone,
    sample_seconds: f32,
    hz: f32,
    level: f32,
    held_seconds: f32,
    seconds: f32,
    /// Of the oscillator, its detuned twin and the modulator.
    phases: [u32; 3],
    filter: Filter,
    random: Rng,
    /// The level that the grain is at, and the one that it is heading for.
    grain: (f32, f32),
    gain: f32,
    pub is_over: bool,
}

impl Voice {
    pub fn new(tone: Tone, note: &Note, held_seconds: f32, sample_rate: u32, seed: u64) -> Self {
        Self {
            tone,
            sample_seconds: (sample_rate as f32).recip(),
            hz: tone.hz.unwrap_or(440.0 * ((note.pitch - 69) as f32 / 12.0).exp2() * tone.ratio),
            level: tone.level * note.force,
            held_seconds,
            seconds: 0.0,
            phases: [0; 3],
            filter: Filter::default(),
            random: Rng::with_seed(seed),
            grain: (1.0, 1.0),
            gain: 0.0,
            is_over: false,
        }
    }

    pub fn next_block(&mut self) -> [f32; BLOCK] {
        let mut block = self.oscillate();
        if let Some(drive) = self.tone.drive {
            block = block.map(|sample| saturate(drive * sample));
        }
        if let Some(sweep) = self.tone.filter {
            let to_go = Fading { from: sweep.from_hz - sweep.to_hz, seconds: sweep.seconds }.at(self.seconds);
            self.filter.tune((sweep.to_hz + to_go) * self.sample_seconds, sweep.resonance);
            block = block.map(|sample| self.filter.apply(sweep.pass, sample));
        }
        self.seconds += BLOCK as f32 * self.sample_seconds;
        let (before, after) = (self.gain, self.next_gain());
        self.gain = after;
        std::array::from_fn(|at| block[at] * (before + (after - before) * at as f32 / BLOCK as f32))
    }

    fn oscillate(&mut self) -> [f32; BLOCK] {
        let (tone, seconds) = (&self.tone, self.seconds);
        let wobble = tone.vibrato.map_or(0.0, |vibrato| {
            let onset = (seconds / vibrato.onset_seconds).min(1.0);
            vibrato.semitones * onset * onset * (TAU * vibrato.hz * seconds).sin()
        });
        let pitch = self.hz * ((tone.bend.at(seconds) + wobble) / 12.0).exp2() * self.sample_seconds;
        let Some(cycle) = tone.wave.cycle(pitch) else {
            return std::array::from_fn(|_| noise(&mut self.random));
        };
        let [main, twin, modulator] = &mut self.phases;
        let advance = |phase: &mut u32, pitch: f32| {
            let (from, step) = (*phase, (pitch * WHOLE_CYCLE) as u32);
            *phase = from.wrapping_add(step.wrapping_mul(BLOCK as u32));
            move |at: usize| from.wrapping_add(step.wrapping_mul(at as u32))
        };
        // A cent is one part in 1731.
        let spread = tone.detune / 2.0 / 1731.0;
        let main = advance(main, pitch * (1.0 - spread));
        if let Some(fm) = tone.fm {
            let depth = Fading { from: fm.radians / TAU * WHOLE_CYCLE, seconds: fm.seconds }.at(seconds);
            let (sine, modulator) = (&*SINE, advance(modulator, pitch * fm.ratio));
            let shake = |at| (sine.at(modulator(at)) * depth) as i64 as u32;
            std::array::from_fn(|at| cycle.at(main(at).wrapping_add(shake(at))))
        } else if spread > 0.0 {
            // The twin is the weaker, so that the two never cancel.
            let twin = advance(twin, pitch * (1.0 + spread));
            std::array::from_fn(|at| 0.8 * cycle.at(main(at)) + 0.45 * cycle.at(twin(at)))
        } else {
            std::array::from_fn(|at| cycle.at(main(at)))
        }
    }

    fn next_gain(&mut self) -> f32 {
        let envelope = self.tone.envelope.at(self.seconds, self.held_seconds);
        self.is_over = self.seconds > self.tone.envelope.attack && envelope < INAUDIBLE;
        if let Some(grain) = self.tone.grain {
            let chance = (grain.hz * BLOCK as f32 * self.sample_seconds).min(1.0);
            if self.random.f32() < chance {
                self.grain.1 = 1.0 - grain.depth * self.random.f32().sqrt();
            }
            self.grain.0 += (self.grain.1 - self.grain.0) * (2.0 * chance).min(1.0);
        }
        if self.is_over { 0.0 } else { self.level * envelope * self.grain.0 }
    }
}
