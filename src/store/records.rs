//! The best time trials.

use serde::{Deserialize, Serialize};
use sim::{RULES_VERSION, SpeedClass, Variant};

use super::{Files, Versioned};
use crate::content::Track;
use crate::replay::Replay;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    records: Vec<Record>,
}

/// Times can be compared only if all of this and the rules are the same.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    /// Of the track's content. It is signed because TOML's numbers are.
    track_hash: i64,
    variant: Variant,
    class: SpeedClass,
    laps: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// Only so that a person can read the file.
    pub track_name: String,
    pub rules_version: u32,
    pub time_ms: u32,
    /// From any run, not only the fastest.
    pub lap_ms: u32,
    pub terms: Terms,
}

impl Terms {
    pub fn new(track: &Track, variant: Variant, class: SpeedClass, laps: u32) -> Self {
        Self { track_hash: track.hash.cast_signed(), variant, class, laps }
    }
}

impl Record {
    /// Each time has a file of its own, so that no copy of the game can write over a better run.
    pub fn ghost_file(&self) -> String {
        let Terms { track_hash, variant, class, laps } = self.terms;
        let way = variant.index();
        format!(
            "ghosts/{track_hash:016x}-{way}-{}-{laps}-{}-{}.replay",
            class as u8, self.rules_version, self.time_ms
        )
    }
}

impl Records {
    pub const FILE: &str = "records.toml";

    /// All that were set under today's rules.
    pub fn current(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.rules_version == RULES_VERSION)
    }

    /// Under today's rules.
    pub fn best(&self, terms: Terms) -> Option<&Record> {
        self.latest(terms).filter(|record| record.rules_version == RULES_VERSION)
    }

    /// Under today's rules or, failing that, the last before them: its ghost still serves.
    pub fn latest(&self, terms: Terms) -> Option<&Record> {
        let alike = self
            .records
            .iter()
            .filter(|record| record.terms == terms && record.rules_version <= RULES_VERSION);
        alike.max_by_key(|record| record.rules_version)
    }

    /// The player's best run of a track as it was painted, at the usual speed.
    pub fn own_ghost(&self, track: &Track, files: &Files) -> Option<Replay> {
        let record = self.latest(Terms::new(track, Variant::default(), SpeedClass::default(), track.laps))?;
        Replay::load(&files.path(&record.ghost_file())?).ok()
    }

    pub fn add(&mut self, run: &Record) {
        match self
            .records
            .iter_mut()
            .find(|record| (record.terms, record.rules_version) == (run.terms, run.rules_version))
        {
            Some(record) => {
                (record.time_ms, record.lap_ms) =
                    (record.time_ms.min(run.time_ms), record.lap_ms.min(run.lap_ms))
            }
            None => self.records.push(run.clone()),
        }
    }
}

impl Versioned for Records {
    const VERSION: i64 = 1;
}
