//! An engine, as cylinders that fire in turn into an exhaust pipe.

use fastrand::Rng;
use serde::Deserialize;

use crate::filter::{Filter, Pass};
use crate::{EFFECT_RATE, noise, saturate};

const RATE: f32 = EFFECT_RATE as f32;
const LOOP_SAMPLES: usize = EFFECT_RATE as usize * 2 / 3;

/// The loop's end is run through the exhaust first, so that its start already rings with it.
const WARM_UP_SAMPLES: usize = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revs {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    Off,
    On,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// Firings a second at idle and at top speed.
    pub idle_hz: f32,
    pub top_hz: f32,
    /// Each one's strength, and how late it is heard as a share of the time between firings.
    cylinders: Vec<(f32, f32)>,
    /// How long a firing's pressure lasts, as a share of that time.
    pulse: f32,
    /// How much noise the escaping gas makes.
    rasp: f32,
    /// How much one firing differs from the next.
    roughness: f32,
    /// The share of firings that fail off load.
    misfires: f32,
    /// The pipe's round trip in milliseconds, and the share that its open end sends back.
    pipe: (f32, f32),
    /// The silencer's resonances: hertz, sharpness and level.
    resonances: [(f32, f32, f32); 3],
    /// Sound above this is muffled at full load and revs.
    brightness_hz: f32,
    drive: f32,
    /// Every loop has this RMS level, so that a crossfade changes the sound and not the volume.
    level: f32,
}

impl Motor {
    /// The firing rate that a loop is made at.
    pub fn hz(&self, revs: Revs) -> f32 {
        self.firings(revs) as f32 * RATE / LOOP_SAMPLES as f32
    }

    /// A seamless loop.
    pub fn samples(&self, revs: Revs, load: Load) -> Vec<f32> {
        let pressure = self.pressure(revs, load);
        let (openness, drive) = match (revs, load) {
            (Revs::Low, Load::Off) => (0.3, 0.5),
            (Revs::High, Load::Off) => (0.45, 0.5),
            (Revs::Low, Load::On) => (0.65, 0.9),
            (Revs::High, Load::On) => (1.0, 1.0),
        };
        let mut pipe = vec![0.0; ((self.pipe.0 / 1000.0 * RATE) as usize).max(1)];
        let mut resonances =
            self.resonances.map(|(hz, sharpness, level)| (Filter::new(hz / RATE, sharpness), level));
        let mut muffler = Filter::new(openness * self.brightness_hz / RATE, 0.7);
        let mut rumble = Filter::new(45.0 / RATE, 0.7);
        let input = pressure[LOOP_SAMPLES - WARM_UP_SAMPLES..].iter().chain(&pressure);
        let exhaust = input.zip((0..pipe.len()).cycle()).map(|(pressure, at)| {
            pipe[at] = pressure - self.pipe.1 * pipe[at];
            let ring = |(filter, level): &mut (Filter, f32)| *level * filter.apply(Pass::Band, pipe[at]);
            let body = 0.3 * pipe[at] + resonances.iter_mut().map(ring).sum::<f32>();
            rumble.apply(Pass::High, muffler.apply(Pass::Low, saturate(drive * self.drive * body)))
        });
        let mut samples = exhaust.collect::<Vec<f32>>().split_off(WARM_UP_SAMPLES);
        let level = (samples.iter().map(|sample| sample * sample).sum::<f32>() / LOOP_SAMPLES as f32).sqrt();
        // Only a stray pop comes near full scale.
        samples.iter_mut().for_each(|sample| *sample = 0.95 * saturate(*sample * self.level / level));
        samples
    }

    /// Every cylinder fires a whole number of times in a loop.
    fn firings(&self, revs: Revs) -> usize {
        let share = if revs == Revs::Low { 0.15 } else { 0.8 };
        let firings = (self.idle_hz + share * (self.top_hz - self.idle_hz)) * LOOP_SAMPLES as f32 / RATE;
        (firings / self.cylinders.len() as f32).round() as usize * self.cylinders.len()
    }

    /// What leaves the cylinders. The last firings wrap round to the start.
    fn pressure(&self, revs: Revs, load: Load) -> Vec<f32> {
        let firings = self.firings(revs);
        let period = LOOP_SAMPLES as f32 / firings as f32;
        let random = &mut Rng::with_seed(firings as u64 + load as u64);
        let (roughness, misfires, rasp) = match load {
            Load::On => (self.roughness, 0.0, self.rasp),
            Load::Off => (1.8 * self.roughness, self.misfires, 0.6 * self.rasp),
        };
        // A firing is the difference of a slow decay and a fast one: a steep front with no corner to alias.
        let (slow, fast) = (self.pulse * period, (0.12 * self.pulse * period).max(1.2));
        let keep = [slow, fast].map(|samples| (-samples.recip()).exp());
        let mut pressure = vec![0.0; LOOP_SAMPLES];
        for (firing, (strength, late)) in self.cylinders.iter().cycle().take(firings).enumerate() {
            let fired = if random.f32() < misfires { 0.25 } else { 1.0 + roughness * noise(random) };
            let start = (1.0 + firing as f32 + late + 0.06 * roughness * noise(random)) * period;
            let mut decays = [slow, fast].map(|samples| ((start - start.ceil()) / samples).exp());
            for at in (start.ceil() as usize..).take((6.0 * slow) as usize) {
                pressure[at % LOOP_SAMPLES] +=
                    strength * fired * (decays[0] - decays[1]) * (1.0 + rasp * noise(random));
                decays = [decays[0] * keep[0], decays[1] * keep[1]];
            }
        }
        pressure
    }
}
