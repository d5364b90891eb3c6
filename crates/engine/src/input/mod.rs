//! What the player is doing, on the keyboard, the mouse and any pads.

mod keys;
mod mouse;
mod pads;
mod scheme;

use arrayvec::ArrayString;

pub use self::keys::{Key, Keys};
pub use self::mouse::{Click, Mouse};
pub use self::pads::{Button, MAX_PADS, Pad, PadEvent, PadId, Pads, Stick};
pub use self::scheme::{Bindable, Scheme};

/// Room for a pasted line.
pub(crate) type Typed = ArrayString<256>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub keys: Keys,
    pub mouse: Mouse,
    pub pads: Pads,
    typed: Typed,
    is_in_background: bool,
}

impl Input {
    pub fn is_focused(&self) -> bool {
        !self.is_in_background
    }

    /// Losing focus lets go of every key and mouse button, since its release will go to another window.
    pub fn set_focused(&mut self, focused: bool) {
        self.is_in_background = !focused;
        if !focused {
            self.keys = Keys::default();
            self.mouse.let_go();
        }
    }

    /// The text typed since the last frame, in the player's own layout. Backspace types `\u{8}`, and
    /// Ctrl+Backspace `\u{18}`. Pasted text counts as typed.
    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().try_for_each(|letter| self.typed.try_push(letter)).ok();
    }

    /// Whether any key or button went down since the last frame.
    pub fn has_press(&self) -> bool {
        self.keys.pressed().next().is_some() || self.pads.pressed().next().is_some() || self.mouse.has_click()
    }

    /// Forgets the presses, and keeps what is held. Use it to hide presses that have been dealt with.
    pub fn end_frame(&mut self) {
        self.keys.end_frame();
        self.mouse.end_frame();
        self.pads.end_frame();
        self.typed.clear();
    }
}
