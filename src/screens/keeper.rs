//! Saves a race's replay, once.

use std::sync::mpsc::Sender;
use std::time::SystemTime;

use super::Shared;
use crate::content::Track;
use crate::replay::Replay;
use crate::runner::Runner;
use crate::store::{Files, crash_file};

pub const FOLDER: &str = "replays";

pub struct Keeper {
    files: Files,
    recorder: Option<Sender<Replay>>,
}

impl Keeper {
    pub fn new(shared: &Shared) -> Self {
        Self { files: shared.store.files(), recorder: shared.recorder.clone() }
    }

    /// The file is named for the time in milliseconds, and for this copy of the game.
    pub fn keep(self, runner: &Runner, track: &Track) {
        let replay = Replay::of(runner, track);
        self.recorder.iter().for_each(|recorder| _ = recorder.send(replay.clone()));
        if std::thread::panicking() {
            self.files.add(&crash_file("replay"), replay.clone());
        }
        if runner.field.has_humans() && runner.race.has_started() {
            self.files.add(&format!("{FOLDER}/{}-{}.replay", now_ms(), std::process::id()), replay);
        }
    }
}

pub fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}
