//! An effect: a few layers of notes, mixed down to mono.

use serde::Deserialize;

use crate::voice::Voice;
use crate::{EFFECT_RATE, Instruments, Tone, normalise, notation};

/// A loop's end is blended into its start over this long.
const SEAM_SAMPLES: usize = EFFECT_RATE as usize / 20;

/// A tail that is this far below the peak is cut off, to save memory.
const TAIL_LEVEL: f32 = 0.012;
const FADE_SAMPLES: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// How long one bar of its notes lasts.
    seconds: f32,
    layers: Vec<Layer>,
}

/// An instrument, a tone of its own, or both.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    instrument: Option<String>,
    tone: Option<Tone>,
    notes: Option<String>,
    level: Option<f32>,
}

impl Recipe {
    pub(crate) fn of(tone: Tone, notes: Option<&str>, seconds: f32) -> Self {
        let layer = Layer { instrument: None, tone: Some(tone), notes: notes.map(String::from), level: None };
        Self { seconds, layers: vec![layer] }
    }

    /// The effect played once, until it dies away.
    pub fn one_shot(&self, instruments: &Instruments) -> Result<Vec<f32>, String> {
        let mut samples = self.mix(instruments)?;
        samples.truncate(samples.iter().rposition(|sample| sample.abs() > TAIL_LEVEL).unwrap_or(0));
        for (left, sample) in samples.iter_mut().rev().take(FADE_SAMPLES).enumerate() {
            *sample *= left as f32 / FADE_SAMPLES as f32;
        }
        Ok(samples)
    }

    /// The effect's first bar, joined end to start.
    pub fn looped(&self, instruments: &Instruments) -> Result<Vec<f32>, String> {
        let mut samples = self.mix(instruments)?;
        samples.resize(((self.seconds * EFFECT_RATE as f32) as usize).max(2 * SEAM_SAMPLES), 0.0);
        let end = samples.split_off(samples.len() - SEAM_SAMPLES);
        for (at, (sample, end)) in samples.iter_mut().zip(end).enumerate() {
            let (rising, falling) = (std::f32::consts::FRAC_PI_2 * at as f32 / SEAM_SAMPLES as f32).sin_cos();
            *sample = *sample * rising + end * falling;
        }
        normalise(&mut samples);
        Ok(samples)
    }

    fn mix(&self, instruments: &Instruments) -> Result<Vec<f32>, String> {
        let (mut samples, mut seed) = (Vec::new(), 0);
        for layer in &self.layers {
            let named = layer.instrument.as_ref().map_or(Ok(&[][..]), |name| instruments.get(name))?;
            let level = layer.level.unwrap_or(1.0);
            for note in notation::notes(notation::bars(layer.notes.as_deref().unwrap_or("x")), &[], 69)? {
                for &tone in named.iter().chain(&layer.tone) {
                    seed += 1;
                    let mut voice = Voice::new(tone, &note, note.length * self.seconds, EFFECT_RATE, seed);
                    let mut at = (note.start * self.seconds * EFFECT_RATE as f32) as usize;
                    while !voice.is_over {
                        let block = voice.next_block();
                        samples.resize(samples.len().max(at + block.len()), 0.0);
                        samples[at..].iter_mut().zip(block).for_each(|(sum, sample)| *sum += level * sample);
                        at += block.len();
                    }
                }
            }
        }
        normalise(&mut samples);
        Ok(samples)
    }
}
