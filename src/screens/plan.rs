//! A race to be run, what is at stake in it, and the ways into one.

use std::path::Path;
use std::sync::Arc;

use sim::Variant;

use super::{Cups, Next, RaceScreen, Shared, Tracks};
use crate::content::{Refusal, TEXT, Track};
use crate::replay::{Ghost, Replay};
use crate::runner::{CupRun, Field, Medals, medal_times};
use crate::store::Terms;

/// What a single track is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Quick,
    TimeTrial,
    Elimination,
}

#[derive(Clone)]
pub struct Plan {
    pub track: Arc<Track>,
    pub field: Field,
    pub stakes: Stakes,
}

#[derive(Clone)]
pub enum Stakes {
    None,
    TimeTrial { medals: Option<Medals>, ghost: Option<Ghost> },
    Cup(CupRun),
}

impl Plan {
    pub fn new(track: Arc<Track>, field: Field) -> Self {
        Self { track, field, stakes: Stakes::None }
    }

    pub fn terms(&self) -> Terms {
        Terms::new(&self.track, self.track.variant, self.field.class, self.field.laps)
    }

    /// The same race with a fresh seed, or against a ghost that may have got faster.
    pub(super) fn again(&self, shared: &Shared) -> Next {
        match self.stakes {
            Stakes::TimeTrial { .. } => {
                Next::time_trial(Arc::clone(&self.track), self.track.variant, self.field.clone(), shared)
            }
            _ => {
                let plan = self.clone();
                Next::go(move |shared| plan.start(shared))
            }
        }
    }

    /// Back to where it was chosen.
    pub(super) fn leave(&self) -> Next {
        let mode = match self.stakes {
            Stakes::Cup(_) => return Next::go(|_| Cups::new()),
            Stakes::TimeTrial { .. } => Mode::TimeTrial,
            Stakes::None if self.field.elimination => Mode::Elimination,
            Stakes::None => Mode::Quick,
        };
        Next::go(move |shared| Tracks::new(mode, shared))
    }

    /// What the way back is called.
    pub(super) fn leave_label(&self) -> &'static str {
        if matches!(self.stakes, Stakes::Cup(_)) { &TEXT.modes.cups } else { &TEXT.tracks }
    }

    fn start(mut self, shared: &mut Shared) -> RaceScreen {
        self.field.seed = shared.seed;
        RaceScreen::new(self, shared)
    }
}

fn varied(track: &Track, variant: Variant) -> Result<Arc<Track>, Refusal> {
    track.varied(variant).map(Arc::new).map_err(|one_way| Refusal::new(track.listing.name.as_ref(), one_way))
}

impl Next {
    pub(super) fn race(track: Arc<Track>, variant: Variant, field: Field) -> Self {
        Self::load(move || Ok(Plan::new(varied(&track, variant)?, field)), Plan::start)
    }

    pub(super) fn time_trial(track: Arc<Track>, variant: Variant, field: Field, shared: &Shared) -> Self {
        let record = shared.records.latest(Terms::new(&track, variant, field.class, field.laps));
        let (files, ghost_file) = (shared.store.files(), record.map(|record| record.ghost_file()));
        let load = move || {
            let track = varied(&track, variant)?;
            let read =
                |path: &Path| Replay::load(path)?.ghost(&track).map_err(|fault| Refusal::new(path, fault));
            // The last run's ghost may still be on its way to the disk.
            files.flush();
            let ghost = ghost_file.and_then(|file| files.path(&file)).map(|path| read(&path)).transpose();
            Ok((medal_times(&track.course, field.laps, field.class), ghost, track, field))
        };
        Self::load(load, |(medals, ghost, track, field), shared| {
            let ghost = ghost
                .map_err(|refusal| shared.warnings.refused(&TEXT.warnings.no_ghost, &refusal))
                .ok()
                .flatten();
            Plan { track, field, stakes: Stakes::TimeTrial { medals, ghost } }.start(shared)
        })
    }

    pub(super) fn cup_round(run: CupRun) -> Self {
        let load = move || {
            let track = Track::load(run.cup.tracks[run.round()].as_ref())?;
            let field = Field { laps: track.laps, ..run.field.clone() };
            Ok(Plan {
                track: varied(&track, Variant { reverse: false, mirror: run.mirror })?,
                field,
                stakes: Stakes::Cup(run),
            })
        };
        Self::load(load, Plan::start)
    }
}
