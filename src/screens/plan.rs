//! A race to be run, what is at stake in it, and the ways into one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sim::Variant;

use super::race::Venue;
use super::{Cups, Loading, Next, PaintScreen, RaceScreen, Shared, Tracks};
use crate::content::{Folders, Refusal, TEXT, Track};
use crate::maker;
use crate::replay::{Ghost, Replay};
use crate::runner::{CupRun, Driver, Entrant, Field, Medals, medal_times};
use crate::store::{Records, Terms};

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
    TimeTrial {
        medals: Option<Medals>,
        ghost: Option<Ghost>,
    },
    Cup(CupRun),
    /// From the studio, and back to it.
    TestDrive,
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
        match &self.stakes {
            Stakes::TimeTrial { ghost, .. } if ghost.as_ref().is_none_or(|ghost| !ghost.is_a_rival) => {
                Next::time_trial(Arc::clone(&self.track), self.track.variant, self.field.clone(), shared)
            }
            Stakes::None => Next::race(Arc::clone(&self.track), self.track.variant, self.field.clone()),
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
            Stakes::TestDrive => return Next::go(|_| PaintScreen::default()),
            Stakes::TimeTrial { .. } => Mode::TimeTrial,
            Stakes::None if self.field.elimination => Mode::Elimination,
            Stakes::None => Mode::Quick,
        };
        Next::go(move |shared| Tracks::new(mode, shared))
    }

    /// What the way back is called.
    pub(super) fn leave_label(&self) -> &'static str {
        match self.stakes {
            Stakes::Cup(_) => &TEXT.modes.cups,
            Stakes::TestDrive => &TEXT.studio.title,
            _ => &TEXT.tracks,
        }
    }

    pub(super) fn start(mut self, shared: &mut Shared) -> Loading {
        self.field.seed = shared.seed;
        let options = shared.settings.scene_options();
        Loading::before(
            move || (Venue::of(&self, options), self),
            |(venue, plan), shared| RaceScreen::new(venue, plan, shared),
        )
    }
}

/// As its files now are. If they are broken, the race opens on the last good track and says so itself.
fn varied(track: &Track, variant: Variant) -> Result<Arc<Track>, Refusal> {
    let fresh = track.is_stale().then(|| Track::read(track.source.clone()).ok()).flatten();
    let track = fresh.as_ref().unwrap_or(track);
    track.varied(variant).map(Arc::new).map_err(|one_way| Refusal::new(track.listing.name.as_ref(), one_way))
}

impl Next {
    pub(super) fn race(track: Arc<Track>, variant: Variant, field: Field) -> Self {
        Self::load(move || Ok(Plan::new(varied(&track, variant)?, field)), Plan::start)
    }

    pub(super) fn time_trial(track: Arc<Track>, variant: Variant, field: Field, shared: &Shared) -> Self {
        let (files, records) = (shared.store.files(), Records::clone(&shared.records));
        let load = move || {
            let track = varied(&track, variant)?;
            let read =
                |path: &Path| Replay::load(path)?.ghost(&track).map_err(|fault| Refusal::new(path, fault));
            // The last run's ghost may still be on its way to the disk.
            files.flush();
            let record = records.latest(Terms::new(&track, variant, field.class, field.laps));
            let own = record.and_then(|record| files.path(&record.ghost_file())).map(|path| read(&path));
            // Of the player's ghost and the author's, the faster is the one to beat.
            let is_alike = |replay: &Replay| {
                (replay.header.field.class, replay.header.field.laps) == (field.class, field.laps)
            };
            let authors =
                Replay::of_the_author(&track).filter(is_alike).and_then(|replay| replay.ghost(&track).ok());
            let time_ms = |ghost: &Ghost| {
                ghost.score().lap_ends_ms.get(field.laps as usize - 1).copied().unwrap_or(u32::MAX)
            };
            let ghost = own.transpose().map(|own| own.into_iter().chain(authors).min_by_key(time_ms));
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

    /// A time trial against the ghost that `fetch` gives.
    pub(super) fn challenge(
        track: Arc<Track>,
        variant: Variant,
        field: Field,
        fetch: impl FnOnce(&Track) -> Result<Ghost, Refusal> + Send + 'static,
    ) -> Self {
        let load = move || {
            let track = varied(&track, variant)?;
            let (medals, mut ghost) = (medal_times(&track.course, field.laps, field.class), fetch(&track)?);
            ghost.is_a_rival = true;
            Ok(Plan { track, field, stakes: Stakes::TimeTrial { medals, ghost: Some(ghost) } })
        };
        Self::load(load, Plan::start)
    }

    /// Installs a file that was dropped on the window, and races it.
    pub fn dropped(file: PathBuf, shared: &Shared) -> Self {
        let tracks = shared.store.folders().map(Folders::tracks);
        let load = move || tracks.map_or_else(|| Track::load(&file), |tracks| maker::install(&file, &tracks));
        Self::load(load, |track, shared| {
            shared.library.admit(track.source.clone());
            let player = Entrant { kind: shared.choices.kinds[0], ..Entrant::new(0, Driver::Human(0)) };
            let field = Field::new(track.laps, 7, None, &[player]);
            Plan::new(Arc::new(track), field).start(shared)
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
