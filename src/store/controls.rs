//! Which keys and buttons do what, in a race and in the menus.

use engine::ui::MenuControls;
use engine::{Bindable, Button, Key, Scheme};
use serde::{Deserialize, Serialize};

/// They always do the same thing in a race.
pub const RESERVED_KEYS: &[Key] = &[Key::Escape, Key::F2, Key::F3, Key::F11];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Throttle,
    Brake,
    Left,
    Right,
    Drift,
    Item,
    Rescue,
    View,
    Pause,
}

impl Action {
    pub const ALL: [Self; 9] = [
        Self::Throttle,
        Self::Brake,
        Self::Left,
        Self::Right,
        Self::Drift,
        Self::Item,
        Self::Rescue,
        Self::View,
        Self::Pause,
    ];
}

impl Bindable<Key> for Action {
    const ACTIONS: &[Self] = &Self::ALL;
    const RESERVED: &[Key] = RESERVED_KEYS;
}

impl Bindable<Button> for Action {
    const ACTIONS: &[Self] = &Self::ALL;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    /// For a player who has the keyboard alone.
    pub keyboard: Scheme<Action, Key>,
    left_half: Scheme<Action, Key>,
    right_half: Scheme<Action, Key>,
    pub pad: Scheme<Action, Button>,
    pub menus: MenuControls,
}

impl Controls {
    pub fn half(&self, half: Half) -> &Scheme<Action, Key> {
        match half {
            Half::Left => &self.left_half,
            Half::Right => &self.right_half,
        }
    }

    /// As [`Scheme::bind`], but the key is taken from the other half too.
    pub fn bind_half(&mut self, half: Half, action: Action, key: Key) {
        let (own, other) = match half {
            Half::Left => (&mut self.left_half, &mut self.right_half),
            Half::Right => (&mut self.right_half, &mut self.left_half),
        };
        if !RESERVED_KEYS.contains(&key) {
            other.take(key, own.of(action)[0]);
            own.bind(action, key);
        }
    }

    /// Both at once, since either may hold keys that the other began with.
    pub fn reset_halves(&mut self) {
        Self { left_half: self.left_half, right_half: self.right_half, .. } = Self::default();
    }

    pub(super) fn check(&self) -> Result<(), String> {
        Scheme::check(&[&self.keyboard])?;
        Scheme::check(&[&self.left_half, &self.right_half])?;
        Scheme::check(&[&self.pad])?;
        Scheme::check(&[&self.menus.keyboard])?;
        Scheme::check(&[&self.menus.pad])
    }
}

impl Default for Controls {
    fn default() -> Self {
        use Key::*;
        Self {
            keyboard: Scheme::new(&[
                &[Up, W],
                &[Down, S],
                &[Left, A],
                &[Right, D],
                &[Space, LeftShift, RightShift],
                &[X, E, LeftCtrl, RightCtrl],
                &[R],
                &[V],
                &[P],
            ]),
            left_half: Scheme::new(&[
                &[W],
                &[S],
                &[A],
                &[D],
                &[Space, LeftShift],
                &[E, LeftCtrl],
                &[R],
                &[V],
                &[Tab],
            ]),
            right_half: Scheme::new(&[
                &[Up],
                &[Down],
                &[Left],
                &[Right],
                &[RightShift],
                &[Slash, RightCtrl],
                &[Period],
                &[Comma],
                &[P],
            ]),
            pad: Scheme::new(&[
                &[Button::South, Button::RightTrigger],
                &[Button::East, Button::LeftTrigger],
                &[Button::StickLeft, Button::Left],
                &[Button::StickRight, Button::Right],
                &[Button::RightBumper],
                &[Button::LeftBumper, Button::West],
                &[Button::Select],
                &[Button::North],
                &[Button::Start],
            ]),
            menus: MenuControls::default(),
        }
    }
}
