//! What any small software-drawn game needs: a window, a frame clock, input, a mixer, menus and moving sprites.
//!
//! A [`Game`] updates and fills a draw list. A [`Stage`] runs it one frame at a time, and the window, tests
//! and screenshots all go through that same call. [`arcade`] is the short way to a whole game.

mod actor;
pub mod arcade;
mod clock;
mod helpers;
mod host;
mod input;
mod later;
mod memory;
mod mixer;
mod stage;
mod stats;
pub mod ui;
#[cfg(feature = "desktop")]
pub mod window;

pub use actor::{Actor, AtEdge, Bounds, Frames, Group, Hull, Ramp, paint, sketch};
pub use clock::{FRAME_TIME, FrameCap, Pacer};
pub use fastrand::Rng;
pub use glam::{Vec2, vec2};
pub use helpers::join_the_workers;
pub use host::{Host, Rumble};
pub use input::{
    Bindable, Button, Click, Input, Key, Keys, MAX_PADS, Mouse, Pad, PadEvent, PadId, Pads, Scheme, Stick,
};
pub use later::{Chore, Later};
pub use memory::return_freed_memory;
pub use mixer::{Bus, FileStream, Mixer, Recorder, Sound, Stream, Voice};
pub use stage::{Context, Flow, Game, Stage};
pub use stats::{Meter, Percentiles};
