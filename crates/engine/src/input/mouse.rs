//! The mouse, in the framebuffer's pixels.

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mouse {
    position: Option<IVec2>,
    has_moved: bool,
    held: [bool; 3],
    clicked: [bool; 3],
    /// A touchpad turns it by fractions, which wait here for a whole notch.
    wheel: f32,
}

impl Mouse {
    pub fn move_to(&mut self, position: IVec2) {
        // A window that opens under a resting pointer is told where it is, though nobody moved it.
        self.has_moved |= self.position.is_some_and(|last| last != position);
        self.position = Some(position);
    }

    pub fn set(&mut self, button: Click, is_down: bool) {
        self.held[button as usize] = is_down;
        self.clicked[button as usize] |= is_down;
    }

    /// Turns the wheel; positive goes down a page.
    pub fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// `None` until the pointer has been in the window. Over the border it is outside the picture.
    pub fn position(&self) -> Option<IVec2> {
        self.position
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// A click shorter than a frame counts for that frame.
    pub fn is_down(&self, button: Click) -> bool {
        self.held[button as usize] || self.was_clicked(button)
    }

    pub fn was_clicked(&self, button: Click) -> bool {
        self.clicked[button as usize]
    }

    pub fn has_click(&self) -> bool {
        self.clicked.contains(&true)
    }

    /// Whole notches turned since the last frame.
    pub fn notches(&self) -> i32 {
        self.wheel as i32
    }

    pub(super) fn let_go(&mut self) {
        self.held = [false; 3];
    }

    pub(super) fn end_frame(&mut self) {
        *self = Self { has_moved: false, clicked: [false; 3], wheel: self.wheel.fract(), ..*self };
    }
}
