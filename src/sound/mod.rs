//! Turns a race into engine loops and cues, and plays the music. `docs/sound.md` says how they are made.

mod bank;
mod cue;
mod engines;
mod export;
mod hearing;
mod music;
mod race;
mod tyres;

pub use self::bank::SOUNDS;
pub use self::cue::{Cue, MenuCue, menu, play};
pub use self::export::{export, names};
pub use self::hearing::Listener;
pub use self::music::{MENU_TUNE, music};
pub use self::race::RaceSound;

/// What a player's own file may be called. Its content decides how it is read.
const EXTENSIONS: &[&str] = &["ogg", "mp3", "wav"];
