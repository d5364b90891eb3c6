//! Frame timing, for the screen and for reports.

use std::time::Duration;

use serde::Serialize;

/// Recent frames' timing, smoothed enough to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    pub interval_ms: f32,
    /// Updating and drawing, without presenting.
    pub work_ms: f32,
    /// The last frame's work alone.
    pub last_work: Duration,
}

impl Meter {
    pub(crate) fn record(&mut self, interval: Duration, work: Duration) {
        let weight = if self.interval_ms == 0.0 { 1.0 } else { 0.1 };
        self.interval_ms += (interval.as_secs_f32() * 1000.0 - self.interval_ms) * weight;
        self.work_ms += (work.as_secs_f32() * 1000.0 - self.work_ms) * weight;
        self.last_work = work;
    }

    pub fn frames_per_second(&self) -> f32 {
        if self.interval_ms > 0.0 { 1000.0 / self.interval_ms } else { 0.0 }
    }
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
}

impl Percentiles {
    /// By nearest rank; zeros if there are no samples.
    pub fn of(samples: &mut [Duration]) -> Self {
        samples.sort_unstable();
        let rank = |percent: usize| {
            let index = (samples.len() * percent).div_ceil(100).saturating_sub(1);
            samples.get(index).map_or(0.0, |sample| sample.as_micros() as f64 / 1000.0)
        };
        Self { p50: rank(50), p99: rank(99) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut samples: Vec<_> = (1..=200).rev().map(Duration::from_millis).collect();
        assert_eq!(Percentiles::of(&mut samples), Percentiles { p50: 100.0, p99: 198.0 });
    }
}
