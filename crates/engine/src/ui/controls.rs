//! The keys and buttons that work the menus. Nobody can be locked out: a scheme keeps a control for every command,
//! each page's foot names them, and the mouse always works.

use serde::{Deserialize, Serialize};

use super::Hand;
use crate::{Bindable, Button, Input, Key, Scheme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

impl Command {
    pub const ALL: [Self; 6] = [Self::Up, Self::Down, Self::Left, Self::Right, Self::Choose, Self::Back];
}

impl Bindable<Key> for Command {
    const ACTIONS: &[Self] = &Self::ALL;
    /// The window keeps it.
    const RESERVED: &[Key] = &[Key::F11];
}

impl Bindable<Button> for Command {
    const ACTIONS: &[Self] = &Self::ALL;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MenuControls {
    pub keyboard: Scheme<Command, Key>,
    pub pad: Scheme<Command, Button>,
}

impl MenuControls {
    /// Of a command's first control: a button's for a pad, and otherwise a key's.
    pub fn name(&self, command: Command, hand: Hand) -> &'static str {
        match hand {
            Hand::Pad(_) => self.pad.of(command)[0].name(),
            Hand::Keyboard | Hand::Mouse => self.keyboard.of(command)[0].name(),
        }
    }

    pub(super) fn was_pressed(&self, command: Command, input: &Input) -> bool {
        input.keys.was_pressed(self.keyboard.of(command))
            || input.pads.slots().iter().any(|pad| pad.was_pressed(self.pad.of(command)))
    }

    pub(super) fn is_down(&self, command: Command, input: &Input) -> bool {
        input.keys.is_down(self.keyboard.of(command))
            || input.pads.slots().iter().any(|pad| pad.is_down(self.pad.of(command)))
    }
}

impl Default for MenuControls {
    fn default() -> Self {
        Self {
            keyboard: Scheme::new(&[
                &[Key::Up, Key::W],
                &[Key::Down, Key::S],
                &[Key::Left, Key::A],
                &[Key::Right, Key::D],
                &[Key::Enter, Key::NumpadEnter],
                &[Key::Escape],
            ]),
            pad: Scheme::new(&[
                &[Button::Up, Button::StickUp],
                &[Button::Down, Button::StickDown],
                &[Button::Left, Button::StickLeft],
                &[Button::Right, Button::StickRight],
                &[Button::South, Button::Start],
                &[Button::East],
            ]),
        }
    }
}
