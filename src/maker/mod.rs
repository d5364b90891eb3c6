//! A map maker's tools: check a track, import a picture, start a new track.

mod check;
mod cuts;
mod folder;
mod import;
mod problem;
mod report;
mod start;
mod wedges;

pub use self::check::{Findings, check};
pub use self::folder::{map_image, new_track};
pub use self::import::import;
pub use self::problem::{Level, Problem};
pub use self::report::report;
