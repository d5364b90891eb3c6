//! A two-pole state-variable filter, which stays stable while it is swept.

use std::f32::consts::PI;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pass {
    Low,
    Band,
    High,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Filter {
    gains: [f32; 3],
    damping: f32,
    state: [f32; 2],
}

impl Filter {
    pub fn new(cycles_per_sample: f32, resonance: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(cycles_per_sample, resonance);
        filter
    }

    pub fn tune(&mut self, cycles_per_sample: f32, resonance: f32) {
        let slope = (PI * cycles_per_sample.min(0.45)).tan();
        self.damping = resonance.recip();
        let gain = (1.0 + slope * (slope + self.damping)).recip();
        self.gains = [gain, gain * slope, gain * slope * slope];
    }

    pub fn apply(&mut self, pass: Pass, sample: f32) -> f32 {
        let ([first, second, third], [band_state, low_state]) = (self.gains, self.state);
        let band = first * band_state + second * (sample - low_state);
        let low = low_state + second * band_state + third * (sample - low_state);
        self.state = [2.0 * band - band_state, 2.0 * low - low_state];
        match pass {
            Pass::Low => low,
            Pass::Band => self.damping * band,
            Pass::High => sample - self.damping * band - low,
        }
    }
}
