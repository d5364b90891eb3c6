//! Output with no device, for tests.

use std::convert::Infallible;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use kira::AudioManager;
use kira::backend::{Backend, Renderer};

use super::desk::{Desk, Order};

/// Gives exactly the samples that a sound device would get.
pub struct Recorder {
    pub(super) manager: AudioManager<Offline>,
    pub(super) desk: Desk,
    pub(super) orders: Receiver<Order>,
}

impl Recorder {
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Mixes the next stretch of sound, as left and right samples.
    pub fn take(&mut self, duration: Duration) -> Vec<[f32; 2]> {
        self.orders.try_iter().for_each(|order| self.desk.obey(order));
        let mut samples =
            vec![[0.0; 2]; (duration.as_secs_f64() * f64::from(Self::SAMPLE_RATE)).round() as usize];
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(samples.as_flattened_mut(), 2);
        }
        samples
    }
}

pub(super) struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Recorder::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
