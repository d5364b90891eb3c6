//! The lone player's hands: which device is in them, and what it should feel.

use std::time::Duration;

use engine::ui::Hand;
use engine::{Host, Input, Rumble};
use sim::{Event, Happening};

use super::Device;
use crate::store::{Action, Controls};

/// A hit at this speed, in pixels a second, shakes the pad as hard as it goes.
const HARDEST_HIT: f32 = 220.0;

/// A lighter touch than this is not felt.
const SOFTEST_HIT: f32 = 25.0;

/// Drives with any device at any moment.
#[derive(Default)]
pub struct Driver {
    /// The one last used.
    device: Option<Device>,
}

impl Driver {
    pub fn device(&self) -> Device {
        self.device.unwrap_or(Device::Keyboard)
    }

    /// Follows the player from device to device. Returns whether the one in use has just dropped out.
    pub fn follow(&mut self, hand: Hand, controls: &Controls, input: &Input) -> bool {
        let is_lost = self.device.take_if(|device| !device.is_connected(input)).is_some();
        let is_used =
            |device: &Device| Action::ALL.iter().any(|&action| device.was_pressed(action, controls, input));
        self.device = Device::all_whole().find(is_used).or(self.device).or(Some(hand.into()));
        is_lost
    }

    pub fn was_pressed(&self, action: Action, controls: &Controls, input: &Input) -> bool {
        Device::all_whole().any(|device| device.was_pressed(action, controls, input))
    }
}

/// Shakes a pad for what has just happened to its kart.
pub fn rumble(device: Device, kart: usize, events: &[Event], host: &mut Host) {
    let Device::Pad(slot) = device else { return };
    for event in events {
        let (strength, ms) = match *event {
            Event::Kart(other, _) if other != kart => continue,
            Event::Kart(_, Happening::WallHit { speed, .. } | Happening::Bump { speed, .. })
                if speed > SOFTEST_HIT =>
            {
                ((speed / HARDEST_HIT).clamp(0.3, 1.0), 150)
            }
            Event::Kart(_, Happening::Boost) => (0.4, 350),
            Event::Kart(_, Happening::Landed) => (0.5, 100),
            _ => continue,
        };
        host.rumble(slot, Rumble { strength, duration: Duration::from_millis(ms) });
    }
}
