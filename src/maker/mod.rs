//! A map maker's tools: check a track, import a picture, start a new track, pack one.

mod check;
mod cuts;
pub mod folder;
mod heat;
mod import;
mod install;
mod postcard;
mod problem;
mod report;
mod start;
pub mod start_line;
mod wedges;

pub use self::check::{Findings, check};
pub use self::folder::{map_image, new_track};
pub use self::heat::{Heat, Trouble};
pub use self::import::import;
pub use self::install::{free_path, install, install_postcard};
pub use self::postcard::{pack, photograph, unpack};
pub use self::problem::{Level, Problem};
pub use self::report::{draw_key, draw_ring, report};
