//! What one player holds, read through the controls that are bound.

use std::fmt;

use engine::ui::Hand;
use engine::{Input, Key, MAX_PADS};

use crate::content::TEXT;
use crate::runner::MAX_PLAYERS;
use crate::store::{Action, Controls, Half, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Half(Half),
    /// The pad in this slot.
    Pad(usize),
}

impl From<Hand> for Device {
    fn from(hand: Hand) -> Self {
        match hand {
            Hand::Pad(slot) => Self::Pad(slot),
            Hand::Keyboard | Hand::Mouse => Self::Keyboard,
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [keyboard, left, right, pad] = &TEXT.controls.devices;
        match self {
            Self::Keyboard => out.write_str(keyboard),
            Self::Half(half) => out.write_str(if *half == Half::Left { left } else { right }),
            Self::Pad(slot) => write!(out, "{pad} {}", slot + 1),
        }
    }
}

impl Device {
    /// Everything that a lone player may pick up.
    pub fn all_whole() -> impl Iterator<Item = Self> + Clone {
        [Self::Keyboard].into_iter().chain((0..MAX_PADS).map(Self::Pad))
    }

    /// One for each of this many players: the pads that are plugged in, then the keyboard or its halves.
    pub fn share_out(players: usize, input: &Input) -> [Self; MAX_PLAYERS] {
        let pads = || (0..MAX_PADS).map(Self::Pad);
        let keys: &[Self] = match players.saturating_sub(pads().filter(|pad| pad.is_connected(input)).count())
        {
            0 => &[],
            1 => &[Self::Keyboard],
            _ => &[Self::Half(Half::Left), Self::Half(Half::Right)],
        };
        let [plugged, unplugged] =
            [true, false].map(|wanted| pads().filter(move |pad| pad.is_connected(input) == wanted));
        let mut devices = keys.iter().copied().chain(plugged).chain(unplugged);
        std::array::from_fn(|_| devices.next().unwrap_or(Self::Keyboard))
    }

    /// Whether two players could not have one each.
    pub fn clashes_with(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Keyboard, Self::Half(_)) | (Self::Half(_), Self::Keyboard))
    }

    pub fn is_connected(self, input: &Input) -> bool {
        !matches!(self, Self::Pad(slot) if input.pads.slots()[slot].id().is_none())
    }

    pub fn was_pressed(self, action: Action, controls: &Controls, input: &Input) -> bool {
        match self {
            Self::Pad(slot) => input.pads.slots()[slot].was_pressed(controls.pad.of(action)),
            _ => input.keys.was_pressed(self.keys(action, controls)),
        }
    }

    /// The names of the controls that do an action.
    pub fn names(self, action: Action, controls: &Controls) -> impl Iterator<Item = &'static str> {
        let buttons = if matches!(self, Self::Pad(_)) { controls.pad.of(action) } else { &[] };
        self.keys(action, controls)
            .iter()
            .map(|key| key.name())
            .chain(buttons.iter().map(|button| button.name()))
    }

    /// What a player with these devices asks of a kart. Auto-throttle waits until the race `has_started`.
    pub fn drive(
        devices: impl Iterator<Item = Self> + Clone,
        settings: &Settings,
        input: &Input,
        has_started: bool,
    ) -> sim::Input {
        let amount = |action| {
            devices.clone().map(|device| device.amount(action, &settings.controls, input)).fold(0.0, f32::max)
        };
        let throttle = match amount(Action::Brake) {
            // With both pedals down the brake wins, so that nobody has to let go of the throttle to slow down.
            brake if brake > 0.0 => -brake,
            _ if settings.auto_throttle && has_started => 1.0,
            _ => amount(Action::Throttle),
        };
        sim::Input {
            drift: amount(Action::Drift) > 0.0,
            item: amount(Action::Item) > 0.0,
            rescue: amount(Action::Rescue) > 0.0,
            ..sim::Input::analog(throttle, amount(Action::Right) - amount(Action::Left))
        }
    }

    /// From 0 to 1.
    fn amount(self, action: Action, controls: &Controls, input: &Input) -> f32 {
        match self {
            Self::Pad(slot) => input.pads.slots()[slot].amount(controls.pad.of(action)),
            _ => input.keys.is_down(self.keys(action, controls)).into(),
        }
    }

    fn keys(self, action: Action, controls: &Controls) -> &[Key] {
        match self {
            Self::Keyboard => controls.keyboard.of(action),
            Self::Half(half) => controls.half(half).of(action),
            Self::Pad(_) => &[],
        }
    }
}
