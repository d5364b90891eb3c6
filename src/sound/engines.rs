//! A kart's engine: four loops at one pitch, crossfaded by revs and load.

use engine::{Bus, Mixer, Voice};
use sim::{Kart, Race};
use synth::{Load, Revs};

use super::SOUNDS;
use crate::content::Class;

/// In the order of the enum, each with its name in `assets/sounds/engines.toml`.
pub(super) const CLASSES: [(Class, &str); 3] =
    [(Class::Light, "light"), (Class::Medium, "medium"), (Class::Heavy, "heavy")];

pub(super) const LAYERS: [(Revs, Load, &str); 4] = [
    (Revs::Low, Load::Off, "low-off"),
    (Revs::Low, Load::On, "low-on"),
    (Revs::High, Load::Off, "high-off"),
    (Revs::High, Load::On, "high-on"),
];

/// The low loops give way to the high ones between these revs.
const CROSSOVER: (f32, f32) = (0.2, 0.7);

pub(super) struct Engine<T> {
    /// Each with the firings a second that it was made at.
    pub layers: [(T, f32); LAYERS.len()],
    pub idle_hz: f32,
    pub top_hz: f32,
}

pub(super) struct Running {
    class: Class,
    /// From 0 at idle to 1 at top speed, and more on a boost.
    revs: f32,
    /// From 0 to 1.
    load: f32,
}

impl Running {
    pub fn new(class: Class) -> Self {
        Self { class, revs: 0.0, load: 0.0 }
    }

    pub fn follow(&mut self, kart: &Kart, race: &Race, seconds: f32) {
        let pace = kart.speed() / race.setup.top_speed();
        let is_braking = kart.throttle * kart.pose.facing.dot(kart.velocity) < 0.0;
        let throttle = if is_braking { 0.0 } else { kart.throttle.abs() };
        let (revs, load) = match () {
            () if !race.has_started() => (0.65 * kart.throttle.max(0.0), kart.throttle.max(0.0)),
            // With nothing to push against, it races.
            () if kart.flight.is_some() => (0.85 * pace + 0.3 * throttle, 0.4 * throttle),
            // Cornering drags the revs down, so that a lap at full throttle is not one note.
            () => (pace * (0.85 - 0.09 * kart.steer.abs()) + 0.15 * throttle, throttle),
        };
        self.revs += (revs - self.revs) * (9.0 * seconds).min(1.0);
        self.load += (load - self.load) * (12.0 * seconds).min(1.0);
    }

    /// Silent layers play on too, so that all four keep firing together.
    pub fn sound(&self, kart: usize, heard: Voice, mixer: &mut Mixer) {
        let engine = SOUNDS.engine(self.class);
        let hz = engine.idle_hz + self.revs * (engine.top_hz - engine.idle_hz);
        let high = ((self.revs - CROSSOVER.0) / (CROSSOVER.1 - CROSSOVER.0)).clamp(0.0, 1.0);
        let loudness = heard.gain * (0.55 + 0.3 * self.load + 0.15 * self.revs);
        for (layer, ((revs, load, _), (sound, made_hz))) in LAYERS.into_iter().zip(&engine.layers).enumerate()
        {
            let share = if revs == Revs::High { high } else { 1.0 - high }
                * if load == Load::On { self.load } else { 1.0 - self.load };
            // The layers are partly in phase, so the law lies between equal gain and equal power.
            let voice = Voice { gain: loudness * share.powf(0.7), rate: heard.rate * hz / made_hz, ..heard };
            mixer.sustain(Bus::Engines, kart * LAYERS.len() + layer, sound, voice);
        }
    }
}
