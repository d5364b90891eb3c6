//! The tunes: played from the patterns in `assets/music`, or from a player's own files.

use engine::{FileStream, Mixer, Stream};
use synth::{MUSIC_RATE, Player, Score, Tune};

use super::EXTENSIONS;
use super::bank::INSTRUMENTS;
use crate::content::{assets, overrides};

pub const MENU_TUNE: &str = "menu";

/// For a theme that has no tune of its own.
const DEFAULT_TUNE: &str = "meadow";

/// The limit on a player's own tune.
const MOST_SECONDS: u32 = 15 * 60;

/// Call every frame that a tune should play. A `pace` of 1 is as written.
pub fn music(mixer: &mut Mixer, name: &str, pace: f32) {
    mixer.music(name, pace, open);
}

fn open(name: &str) -> Box<dyn Stream> {
    match overrides::load(&format!("music/{name}"), EXTENSIONS, |bytes| FileStream::new(bytes, MOST_SECONDS))
    {
        Some(own) => Box::new(own),
        None if assets::names_in("music").contains(&name) => Box::new(BuiltIn(Player::new(score(name)))),
        None => open(DEFAULT_TUNE),
    }
}

pub(super) fn score(name: &str) -> Score {
    let path = format!("music/{name}.toml");
    assets::parse::<Tune>(&path).score(&INSTRUMENTS).unwrap_or_else(|cause| panic!("assets/{path}: {cause}"))
}

struct BuiltIn(Player);

impl Stream for BuiltIn {
    fn sample_rate(&self) -> u32 {
        MUSIC_RATE
    }

    fn next_frame(&mut self) -> [f32; 2] {
        self.0.next_frame()
    }

    fn set_pace(&mut self, pace: f32) {
        self.0.pace = pace;
    }
}
