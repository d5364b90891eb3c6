//! The keyboard, by physical key: `W` is where a US keyboard has it, whatever is printed there.

macro_rules! keys {
    ($($key:ident = $($code:ident)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $($key,)*
        }

        #[cfg(feature = "desktop")]
        impl Key {
            pub(crate) fn from_code(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $($(winit::keyboard::KeyCode::$code)|+ => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    Up = ArrowUp,
    Down = ArrowDown,
    Left = ArrowLeft,
    Right = ArrowRight,
    W = KeyW,
    A = KeyA,
    S = KeyS,
    D = KeyD,
    B = KeyB,
    P = KeyP,
    R = KeyR,
    Space = Space,
    LeftShift = ShiftLeft,
    RightShift = ShiftRight,
    Enter = Enter | NumpadEnter,
    Escape = Escape,
    F3 = F3,
}

/// Which keys are down, and which went down since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    held: u128,
    pressed: u128,
}

impl Keys {
    pub fn press(&mut self, key: Key) {
        self.pressed |= bit(key);
        self.hold(key);
    }

    /// Marks a key as down without counting a press, as when it was already down in another window.
    pub fn hold(&mut self, key: Key) {
        self.held |= bit(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held &= !bit(key);
    }

    /// Whether any of the keys is down. A tap shorter than a frame counts for that frame.
    pub fn is_down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| (self.held | self.pressed) & bit(key) != 0)
    }

    /// Whether any of the keys went down since the last frame.
    pub fn was_pressed(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.pressed & bit(key) != 0)
    }

    /// -1, 0 or 1.
    pub fn axis(&self, negative: &[Key], positive: &[Key]) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed = 0;
    }
}

fn bit(key: Key) -> u128 {
    1 << key as u32
}
