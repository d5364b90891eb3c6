//! Keeps the mix from clipping, however much plays at once.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

const CEILING: f32 = 0.9;
const RECOVERY_SECONDS: f32 = 0.25;

/// kira's compressor lets the first of a peak through; this turns down at once.
pub(super) struct Limiter {
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { gain: 1.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for frame in frames {
            let recovered = self.gain + (1.0 - self.gain) * dt as f32 / RECOVERY_SECONDS;
            self.gain = recovered.min(CEILING / frame.left.abs().max(frame.right.abs()));
            *frame *= self.gain;
        }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
