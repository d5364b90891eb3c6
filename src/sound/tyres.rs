//! What a kart's tyres sound like on each surface.

use engine::{Bus, Mixer, Voice};
use sim::{Race, Surface};

use super::SOUNDS;

/// Tyres begin to squeal when they slide sideways this fast.
const SQUEAL_SPEED: f32 = 55.0;

#[derive(Clone, Copy)]
pub(super) enum Tyre {
    Squeal,
    Grass,
    Sand,
    Mud,
    Ice,
    Planks,
}

impl Tyre {
    /// In order, each with its name in `assets/sounds/tyres.toml`.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Squeal, "squeal"),
        (Self::Grass, "grass"),
        (Self::Sand, "sand"),
        (Self::Mud, "mud"),
        (Self::Ice, "ice"),
        (Self::Planks, "planks"),
    ];
}

pub(super) fn sound(race: &Race, index: usize, gain: f32, mixer: &mut Mixer) {
    let kart = &race.karts[index];
    if kart.flight.is_some() {
        return;
    }
    let pace = kart.speed() / race.setup.top_speed();
    let slide = ((kart.slide().abs() - SQUEAL_SPEED) / 90.0).clamp(0.0, 1.0);
    let rolling = (2.5 * pace).min(1.0);
    let mut sustain = |tyre: Tyre, level: f32, rate: f32| {
        if level > 0.01 {
            let voice = Voice { gain: gain * level, rate, pan: 0.0 };
            mixer.sustain(Bus::Effects, index * Tyre::ALL.len() + tyre as usize, SOUNDS.tyre(tyre), voice);
        }
    };
    match kart.surface {
        Surface::Grass => sustain(Tyre::Grass, 0.4 * rolling, 0.7 + 0.6 * pace),
        Surface::Sand => sustain(Tyre::Sand, 0.3 * rolling, 0.7 + 0.5 * pace),
        Surface::Mud => sustain(Tyre::Mud, 0.45 * rolling, 0.7 + 0.8 * pace),
        Surface::Ice => sustain(Tyre::Ice, 0.07 * rolling + 0.13 * slide, 0.8 + 0.3 * pace),
        Surface::Bridge if kart.upper => sustain(Tyre::Planks, 0.35 * rolling, 0.5 + 0.7 * pace),
        _ => {}
    }
    if kart.surface.is_paved() {
        sustain(Tyre::Squeal, 0.17 * slide, 0.9 + 0.2 * slide);
    }
}
