//! The players' hands: which device is in them, and what it should feel.

use std::time::Duration;

use engine::{Host, Input, Rumble};
use sim::{Event, Happening};

use super::Device;
use crate::runner::MAX_PLAYERS;
use crate::store::{Action, Controls, Settings};

/// A hit at this speed, in pixels a second, shakes the pad as hard as it goes.
const HARDEST_HIT: f32 = 220.0;

/// A lighter touch than this is not felt.
const SOFTEST_HIT: f32 = 25.0;

/// A lone player drives with any device at any moment. Several have one each.
pub struct Seats {
    devices: Vec<Device>,
    were_connected: [bool; MAX_PLAYERS],
}

impl Seats {
    /// `in_use` is what the menus were last worked with.
    pub fn new(devices: &[Device], in_use: Device) -> Self {
        let devices = if devices.len() > 1 { devices.to_vec() } else { vec![in_use] };
        Self { devices, were_connected: [true; MAX_PLAYERS] }
    }

    /// For a lone player, the one last used.
    pub fn device(&self, seat: usize) -> Device {
        self.devices[seat]
    }

    /// The first seat whose pad is not plugged in.
    pub fn unplugged(&self) -> Option<usize> {
        self.were_connected.iter().position(|was_connected| !was_connected)
    }

    /// Follows the players from device to device. Returns whether one in use has just dropped out.
    pub fn follow(&mut self, controls: &Controls, input: &Input) -> bool {
        let is_lone = self.devices.len() == 1;
        let is_used =
            |device: &Device| Action::ALL.iter().any(|&action| device.was_pressed(action, controls, input));
        let is_free =
            |device: &Device| !self.devices.contains(device) && (is_lone || *device != Device::Keyboard);
        // Any spare pad can take the place of one that has gone.
        let taker = self.unplugged().or(is_lone.then_some(0));
        if let Some((seat, device)) = taker.zip(Device::all_whole().filter(is_free).find(is_used)) {
            self.devices[seat] = device;
        }
        let changes = self.devices.iter().zip(&mut self.were_connected).map(|(device, was_connected)| {
            std::mem::replace(was_connected, device.is_connected(input)) && !*was_connected
        });
        changes.fold(false, |any, is_lost| any | is_lost)
    }

    pub fn was_pressed(&self, seat: usize, action: Action, controls: &Controls, input: &Input) -> bool {
        self.held_by(seat).any(|device| device.was_pressed(action, controls, input))
    }

    pub fn drive(&self, settings: &Settings, input: &Input, has_started: bool) -> [sim::Input; MAX_PLAYERS] {
        std::array::from_fn(|seat| Device::drive(self.held_by(seat), settings, input, has_started))
    }

    fn held_by(&self, seat: usize) -> impl Iterator<Item = Device> + Clone {
        let is_lone = self.devices.len() == 1;
        Device::all_whole().filter(move |_| is_lone).chain(self.devices.get(seat).copied())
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
            Event::Kart(_, Happening::Landed | Happening::Blocked { .. }) => (0.5, 100),
            Event::Kart(_, Happening::Hit { .. }) => (1.0, 400),
            _ => continue,
        };
        host.rumble(slot, Rumble { strength, duration: Duration::from_millis(ms) });
    }
}
