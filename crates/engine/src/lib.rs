//! What any small software-drawn game needs: a window, a frame clock, keys, a mixer, menus and moving sprites.
//!
//! A [`Game`] updates and fills a draw list. A [`Stage`] runs it one frame at a time, and the window, tests
//! and screenshots all go through that same call.

mod actor;
mod clock;
mod keys;
mod limiter;
mod mixer;
mod stage;
mod stats;
pub mod ui;
#[cfg(feature = "desktop")]
pub mod window;

pub use actor::{Actor, AtEdge, Bounds, Frames, Hull};
pub use clock::{FRAME_TIME, Pacer};
pub use keys::{Key, Keys};
pub use mixer::{Mixer, Recorder, Sound, Voice};
pub use stage::{Context, Flow, Game, Input, Stage};
pub use stats::{Meter, Percentiles};
