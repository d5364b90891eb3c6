//! What a game asks of whatever runs it: the picture's size and rate, the full screen, and rumble.

use std::time::Duration;

use glam::IVec2;

use crate::{FrameCap, MAX_PADS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    pub duration: Duration,
}

/// A game may change these in any update. They hold from that frame on.
#[derive(Debug)]
pub struct Host {
    /// The framebuffer's size.
    pub size: IVec2,
    /// The picture fills the window, even where that takes an uneven zoom.
    pub stretches: bool,
    pub frame_cap: FrameCap,
    /// The player changes this too, with F11 or Alt+Enter.
    pub full_screen: bool,
    /// The size that the player has given the window, in screen pixels. Set it first to open at that size.
    pub window_size: Option<[u32; 2]>,
    /// Nothing in the picture is changing, so the window may stop drawing it until the player does something.
    pub is_still: bool,
    /// Text on its way to the clipboard.
    pub copied: Option<String>,
    pub(crate) rumbles: [Option<Rumble>; MAX_PADS],
}

impl Host {
    pub(crate) fn new(size: IVec2) -> Self {
        Self {
            size,
            stretches: false,
            frame_cap: FrameCap::default(),
            full_screen: false,
            window_size: None,
            is_still: false,
            copied: None,
            rumbles: [None; MAX_PADS],
        }
    }

    /// Shakes the pad in a slot. Of several in one frame, the strongest is felt.
    pub fn rumble(&mut self, slot: usize, rumble: Rumble) {
        if self.rumbles[slot].is_none_or(|other| other.strength < rumble.strength) {
            self.rumbles[slot] = Some(rumble);
        }
    }

    /// What the last update asked of each slot's pad.
    pub fn rumbles(&self) -> [Option<Rumble>; MAX_PADS] {
        self.rumbles
    }
}
