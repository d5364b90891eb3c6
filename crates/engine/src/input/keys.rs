//! The keyboard, by physical key: `W` is where a US keyboard has it, whatever is printed there.

use serde::{Deserialize, Serialize};

/// Each key, with winit's code for it where that differs, and its name.
macro_rules! keys {
    ($($key:ident $(= $code:ident)? $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Key {
            $($key,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// What a US keyboard has printed on it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }

            #[cfg(feature = "desktop")]
            pub(crate) fn from_code(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(keys!(@code $key $($code)?) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
    (@code $key:ident $code:ident) => { winit::keyboard::KeyCode::$code };
    (@code $key:ident) => { winit::keyboard::KeyCode::$key };
}

keys! {
    A = KeyA "A", B = KeyB "B", C = KeyC "C", D = KeyD "D", E = KeyE "E",
    F = KeyF "F", G = KeyG "G", H = KeyH "H", I = KeyI "I", J = KeyJ "J",
    K = KeyK "K", L = KeyL "L", M = KeyM "M", N = KeyN "N", O = KeyO "O",
    P = KeyP "P", Q = KeyQ "Q", R = KeyR "R", S = KeyS "S", T = KeyT "T",
    U = KeyU "U", V = KeyV "V", W = KeyW "W", X = KeyX "X", Y = KeyY "Y",
    Z = KeyZ "Z",
    Digit0 "0", Digit1 "1",
    Digit2 "2", Digit3 "3",
    Digit4 "4", Digit5 "5",
    Digit6 "6", Digit7 "7",
    Digit8 "8", Digit9 "9",
    F1 "F1", F2 "F2", F3 "F3", F4 "F4",
    F5 "F5", F6 "F6", F7 "F7", F8 "F8",
    F9 "F9", F10 "F10", F11 "F11", F12 "F12",
    Numpad0 "Num 0", Numpad1 "Num 1",
    Numpad2 "Num 2", Numpad3 "Num 3",
    Numpad4 "Num 4", Numpad5 "Num 5",
    Numpad6 "Num 6", Numpad7 "Num 7",
    Numpad8 "Num 8", Numpad9 "Num 9",
    Up = ArrowUp "↑", Down = ArrowDown "↓", Left = ArrowLeft "←", Right = ArrowRight "→",
    Space "Space", Enter "Enter", Escape "Esc", Tab "Tab",
    Backspace "Backspace", CapsLock "Caps Lock", Menu = ContextMenu "Menu",
    LeftShift = ShiftLeft "Shift", RightShift = ShiftRight "R Shift",
    LeftCtrl = ControlLeft "Ctrl", RightCtrl = ControlRight "R Ctrl",
    LeftAlt = AltLeft "Alt", RightAlt = AltRight "R Alt",
    LeftSuper = SuperLeft "Super", RightSuper = SuperRight "R Super",
    Insert "Insert", Delete "Delete", Home "Home", End "End",
    PageUp "Page Up", PageDown "Page Down",
    PrintScreen "Print", ScrollLock "Scroll Lock", Pause "Pause",
    Backquote "`", Minus "-", Equal "Equals", Backslash "\\",
    BracketLeft "[", BracketRight "]", Semicolon ";",
    Quote "'", Comma ",", Period ".", Slash "/",
    IntlBackslash "<", IntlRo "Ro", IntlYen "Yen",
    NumLock "Num Lock", NumpadEnter "Num Enter",
    NumpadAdd "Num +", NumpadSubtract "Num -",
    NumpadMultiply "Num *", NumpadDivide "Num /",
    NumpadDecimal "Num .",
}

const _: () = assert!(Key::ALL.len() <= u128::BITS as usize, "each key has a bit");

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

    /// The keys that went down since the last frame.
    pub fn pressed(self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |&key| self.was_pressed(&[key]))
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
