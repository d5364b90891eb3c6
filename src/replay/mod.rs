//! A recorded race with all that it takes to know it again: to keep, check, watch, or race against.

mod file;
mod ghost;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sim::{RULES_VERSION, Variant};

pub use self::ghost::Ghost;
use crate::content::source::GHOST;
use crate::content::{Refusal, Source, Track};
use crate::runner::{Field, Recording, Runner, Score};

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    recording: Arc<Recording>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub rules_version: u32,
    pub track_id: String,
    pub track_hash: u64,
    pub variant: Variant,
    pub field: Field,
}

/// Why a replay is refused. Whoever knows its file's name adds that.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is not a Paintkart replay")]
    NotAReplay,
    #[error("it is in replay format {0}, which this version of Paintkart cannot read")]
    OtherFormat(u8),
    #[error("it is over the limit of {} MiB for a replay", file::MOST_BYTES >> 20)]
    TooLarge,
    #[error("the replay is damaged")]
    Damaged,
    #[error(
        "it was recorded on another track, or before this one was changed: `{recorded}`, not this `{given}`"
    )]
    OtherTrack { recorded: String, given: String },
    #[error(
        "it was recorded under rules version {0} and this is {RULES_VERSION}, so it can be watched but not verified"
    )]
    OtherRules(u32),
    #[error("its inputs do not give the race that it records")]
    Untrue,
}

impl Replay {
    /// The race so far. `track` is the one that `runner` is racing.
    pub fn of(runner: &Runner, track: &Track) -> Self {
        let header = Header {
            rules_version: RULES_VERSION,
            track_id: track.listing.id.clone(),
            track_hash: track.hash,
            variant: track.variant,
            field: runner.field.clone(),
        };
        Self { header, recording: runner.recording() }
    }

    /// The run that comes with a track, if it is of the track as that now is.
    pub fn of_the_author(track: &Track) -> Option<Self> {
        let bytes = track.source.bytes(GHOST).ok()??;
        Self::from_bytes(&bytes).ok().filter(|replay| replay.header.track_hash == track.hash)
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The variant of `track` that it was raced on, which the other methods need.
    pub fn track(&self, track: &Track) -> Result<Track, Fault> {
        let varied = track.varied(self.header.variant).map_err(|_| self.other_track(track))?;
        self.check_track(&varied).map(|()| varied)
    }

    /// The first of some tracks that it was raced on, or else why the last is not. `file` is its own.
    pub fn track_among(
        &self,
        file: &Path,
        sources: impl Iterator<Item = Source>,
    ) -> Option<Result<Track, Refusal>> {
        let mut last = None;
        for source in sources {
            last = Some(
                Track::read(source)
                    .and_then(|track| self.track(&track).map_err(|fault| Refusal::new(file, fault))),
            );
            if matches!(last, Some(Ok(_))) {
                break;
            }
        }
        last
    }

    /// The first player's.
    pub fn score(&self) -> &Score {
        &self.recording.karts[self.first_player()].score
    }

    /// A runner on the grid, which plays it.
    pub fn watch(&self, track: &Track) -> Result<Runner, Fault> {
        self.check_track(track)?;
        let (course, field) = (Arc::clone(&track.course), self.header.field.clone());
        let has_same_rules = self.header.rules_version == RULES_VERSION;
        Ok(Runner::replaying(course, field, Arc::clone(&self.recording), has_same_rules))
    }

    /// Races its inputs again. If they give its poses, results and final state, returns a runner at its end.
    pub fn verify(&self, track: &Track) -> Result<Runner, Fault> {
        let mut runner = self.watch(track)?;
        match self.header.rules_version {
            RULES_VERSION if runner.is_posed() => return Err(Fault::Untrue),
            RULES_VERSION => runner.seek(u32::MAX),
            other => return Err(Fault::OtherRules(other)),
        }
        Ok(runner)
    }

    /// The first player's kart, or the first on the grid if bots raced alone.
    pub fn first_player(&self) -> usize {
        let entrants = &self.header.field.entrants;
        (0..entrants.len())
            .min_by_key(|&kart| entrants[kart].driver.seat().unwrap_or(usize::MAX))
            .unwrap_or(0)
    }

    /// Of [`Replay::first_player`].
    pub fn ghost(&self, track: &Track) -> Result<Ghost, Fault> {
        self.check_track(track)?;
        let kart = self.first_player();
        let entrant = self.header.field.entrants[kart];
        Ok(Ghost {
            entrant,
            is_a_rival: false,
            kart,
            recording: Arc::clone(&self.recording),
            course: Arc::clone(&track.course),
        })
    }

    fn check_track(&self, track: &Track) -> Result<(), Fault> {
        let is_same = (track.hash, track.variant) == (self.header.track_hash, self.header.variant);
        if is_same { Ok(()) } else { Err(self.other_track(track)) }
    }

    fn other_track(&self, track: &Track) -> Fault {
        Fault::OtherTrack { recorded: self.header.track_id.clone(), given: track.listing.id.clone() }
    }
}
