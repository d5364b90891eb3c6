//! The sets of controls that a player can rebind, each as numbered rows.

use engine::ui::{Command, MenuControls};
use engine::{Button, Key};

use super::Device;
use crate::content::{TEXT, Words};
use crate::store::{Action, Controls, Half};

#[derive(Clone, Copy, PartialEq)]
pub enum Set {
    Driving(Device),
    MenuKeys,
    MenuButtons,
}

#[derive(Clone, Copy)]
pub enum Press {
    Key(Key),
    Button(Button),
}

impl Set {
    /// Every pad has the same controls.
    pub const PAD: Self = Self::Driving(Device::Pad(0));
    const HALVES: [Self; 2] =
        [Self::Driving(Device::Half(Half::Left)), Self::Driving(Device::Half(Half::Right))];
    pub const ALL: [Self; 6] = [
        Self::Driving(Device::Keyboard),
        Self::HALVES[0],
        Self::HALVES[1],
        Self::PAD,
        Self::MenuKeys,
        Self::MenuButtons,
    ];

    pub fn is_half(self) -> bool {
        Self::HALVES.contains(&self)
    }

    pub fn is_for_pads(self) -> bool {
        matches!(self, Self::PAD | Self::MenuButtons)
    }

    /// Anywhere else Esc leaves a row as it is.
    pub fn can_bind_escape(self, row: usize) -> bool {
        self == Self::MenuKeys && Command::ALL[row] == Command::Back
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::PAD => &TEXT.controls.devices[3],
            Self::Driving(Device::Half(half)) => &TEXT.controls.devices[1 + half as usize],
            Self::Driving(_) => &TEXT.controls.devices[0],
            Self::MenuKeys => &TEXT.controls.menu_keys,
            Self::MenuButtons => &TEXT.controls.menu_buttons,
        }
    }

    /// What each row does.
    pub fn rows(self) -> &'static [Words] {
        if matches!(self, Self::Driving(_)) { &TEXT.controls.actions } else { &TEXT.controls.commands }
    }

    /// Of the controls in a row.
    pub fn names(self, row: usize, controls: &Controls) -> Vec<&'static str> {
        let MenuControls { keyboard, pad } = &controls.menus;
        match self {
            Self::Driving(device) => device.names(Action::ALL[row], controls).collect(),
            Self::MenuKeys => keyboard.of(Command::ALL[row]).iter().map(|key| key.name()).collect(),
            Self::MenuButtons => pad.of(Command::ALL[row]).iter().map(|button| button.name()).collect(),
        }
    }

    /// A press on another kind of device changes nothing.
    pub fn bind(self, row: usize, press: Press, controls: &mut Controls) {
        match (self, press) {
            (Self::Driving(Device::Keyboard), Press::Key(key)) => {
                controls.keyboard.bind(Action::ALL[row], key)
            }
            (Self::Driving(Device::Half(half)), Press::Key(key)) => {
                controls.bind_half(half, Action::ALL[row], key)
            }
            (Self::PAD, Press::Button(button)) => controls.pad.bind(Action::ALL[row], button),
            (Self::MenuKeys, Press::Key(key)) => controls.menus.keyboard.bind(Command::ALL[row], key),
            (Self::MenuButtons, Press::Button(button)) => controls.menus.pad.bind(Command::ALL[row], button),
            _ => {}
        }
    }

    /// What the control with this name does in some other row that is in use at the same time.
    pub fn other_job(self, row: usize, name: &str, controls: &Controls) -> Option<&'static str> {
        let rivals = if self.is_half() { &Self::HALVES } else { std::slice::from_ref(&self) };
        let mut places = rivals.iter().flat_map(|&set| (0..set.rows().len()).map(move |other| (set, other)));
        let (_, other) =
            places.find(|&place| place != (self, row) && place.0.names(place.1, controls).contains(&name))?;
        Some(&self.rows()[other])
    }

    pub fn reset(self, controls: &mut Controls) {
        let usual = Controls::default();
        match self {
            Self::Driving(Device::Keyboard) => controls.keyboard = usual.keyboard,
            Self::Driving(Device::Half(_)) => controls.reset_halves(),
            Self::Driving(Device::Pad(_)) => controls.pad = usual.pad,
            Self::MenuKeys => controls.menus.keyboard = usual.menus.keyboard,
            Self::MenuButtons => controls.menus.pad = usual.menus.pad,
        }
    }
}
