//! Single cycles of each waveform, with no harmonic too high for the pitch that they are played at.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use serde::Deserialize;

const LENGTH_BITS: u32 = 9;
const LENGTH: usize = 1 << LENGTH_BITS;

/// Each wave has a cycle with each of these numbers of harmonics.
const HARMONICS: [usize; 12] = [1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 45, 64];

pub(crate) static SINE: LazyLock<Cycle> =
    LazyLock::new(|| Cycle(std::array::from_fn(|at| (TAU * at as f32 / LENGTH as f32).sin())));

static CYCLES: LazyLock<[Vec<Cycle>; 6]> = LazyLock::new(|| {
    [Wave::Triangle, Wave::Square, Wave::Saw, Wave::Pulse, Wave::Reed, Wave::Organ].map(Wave::cycles)
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Wave {
    Triangle,
    Square,
    Saw,
    /// High for a quarter of the cycle.
    Pulse,
    /// High for an eighth.
    Reed,
    Organ,
    Sine,
    Noise,
}

#[derive(Clone)]
pub(crate) struct Cycle([f32; LENGTH]);

impl Cycle {
    /// The whole range of `phase` is one cycle.
    pub fn at(&self, phase: u32) -> f32 {
        let index = (phase >> (u32::BITS - LENGTH_BITS)) as usize;
        let (before, after) = (self.0[index], self.0[(index + 1) % LENGTH]);
        before + (after - before) * ((phase << LENGTH_BITS) as f32 / u32::MAX as f32)
    }
}

impl Wave {
    /// The richest cycle that does not alias at this pitch. Noise has none.
    pub fn cycle(self, cycles_per_sample: f32) -> Option<&'static Cycle> {
        let fitting = HARMONICS.partition_point(|&count| count as f32 * cycles_per_sample < 0.45);
        match self {
            Self::Noise => None,
            Self::Sine => Some(&SINE),
            _ => Some(&CYCLES[self as usize][fitting.saturating_sub(1)]),
        }
    }

    fn strength(self, harmonic: usize) -> f32 {
        let n = harmonic as f32;
        match self {
            Self::Triangle => 0.9 * (n * PI / 2.0).sin() / (n * n),
            Self::Square => 0.8 * (harmonic % 2) as f32 / n,
            Self::Saw => 0.65 / n,
            Self::Pulse => 0.9 * (n * PI / 4.0).sin() / n,
            Self::Reed => 1.1 * (n * PI / 8.0).sin() / n,
            Self::Organ => *[0.55, 0.45, 0.35, 0.2, 0.0, 0.14, 0.0, 0.1].get(harmonic - 1).unwrap_or(&0.0),
            Self::Sine | Self::Noise => 0.0,
        }
    }

    fn cycles(self) -> Vec<Cycle> {
        let (sine, mut sum, mut cycles) = (&SINE.0, Cycle([0.0; LENGTH]), Vec::new());
        // Pulses are sums of cosines.
        let shift = if matches!(self, Self::Pulse | Self::Reed) { LENGTH / 4 } else { 0 };
        for harmonic in 1..=HARMONICS[HARMONICS.len() - 1] {
            let strength = self.strength(harmonic);
            for (at, sample) in sum.0.iter_mut().enumerate() {
                *sample += strength * sine[(at * harmonic + shift) % LENGTH];
            }
            if HARMONICS.contains(&harmonic) {
                cycles.push(sum.clone());
            }
        }
        cycles
    }
}
