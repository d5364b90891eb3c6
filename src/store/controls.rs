//! Which keys and buttons do what in a race.

use std::collections::BTreeMap;
use std::fmt::Debug;

use engine::{Button, Key};
use serde::{Deserialize, Serialize};

const MOST_FOR_AN_ACTION: usize = 4;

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

/// A key or a pad's button.
pub trait Control: Copy + PartialEq + Debug + 'static {
    /// Those that always do the same thing, and cannot be bound.
    const RESERVED: &[Self];
}

impl Control for Key {
    const RESERVED: &[Self] = &[Self::Escape, Self::F2, Self::F3, Self::F11];
}

impl Control for Button {
    const RESERVED: &[Self] = &[];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Left,
    Right,
}

/// One player's controls. Every action has one at least, and none does two things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheme<C>(BTreeMap<Action, Vec<C>>);

impl<C: Control> Scheme<C> {
    /// In the order of [`Action::ALL`].
    fn new(controls: [&[C]; Action::ALL.len()]) -> Self {
        Self(Action::ALL.into_iter().zip(controls.map(<[C]>::to_vec)).collect())
    }

    pub fn of(&self, action: Action) -> &[C] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// Makes a control the action's only one. An action that is left with none gets the old one in exchange.
    pub fn bind(&mut self, action: Action, control: C) {
        if !C::RESERVED.contains(&control) {
            let old = self.of(action)[0];
            self.take(control, old);
            self.0.insert(action, vec![control]);
        }
    }

    fn take(&mut self, control: C, spare: C) {
        for controls in self.0.values_mut() {
            controls.retain(|&other| other != control);
            if controls.is_empty() {
                controls.push(spare);
            }
        }
    }

    /// Checks schemes that are in use at the same time.
    fn check(schemes: &[&Self]) -> Result<(), String> {
        let mut seen = Vec::new();
        for (scheme, action) in schemes.iter().flat_map(|scheme| Action::ALL.map(|action| (scheme, action))) {
            if !(1..=MOST_FOR_AN_ACTION).contains(&scheme.of(action).len()) {
                return Err(format!("{action:?} needs from 1 to {MOST_FOR_AN_ACTION} controls"));
            }
            for control in scheme.of(action) {
                if C::RESERVED.contains(control) || seen.contains(control) {
                    return Err(format!("{control:?} cannot be bound to {action:?}: it has another job"));
                }
                seen.push(*control);
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    /// For a player who has the keyboard alone.
    pub keyboard: Scheme<Key>,
    left_half: Scheme<Key>,
    right_half: Scheme<Key>,
    pub pad: Scheme<Button>,
}

impl Controls {
    pub fn half(&self, half: Half) -> &Scheme<Key> {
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
        if !Key::RESERVED.contains(&key) {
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
        Scheme::check(&[&self.pad])
    }
}

impl Default for Controls {
    fn default() -> Self {
        use Key::*;
        Self {
            keyboard: Scheme::new([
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
            left_half: Scheme::new([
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
            right_half: Scheme::new([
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
            pad: Scheme::new([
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
        }
    }
}
