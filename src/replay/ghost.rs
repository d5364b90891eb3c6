//! One recorded kart to race against. It needs only the poses, so no change to the rules disturbs it.

use std::sync::Arc;

use sim::{Course, Race, TICK_MS};

use crate::runner::{Entrant, Glimpse, Recording, Runner, Score};

#[derive(Clone)]
pub struct Ghost {
    pub entrant: Entrant,
    /// The player chose it, so no record takes its place.
    pub is_a_rival: bool,
    pub(super) kart: usize,
    pub(super) recording: Arc<Recording>,
    pub(super) course: Arc<Course>,
}

impl Ghost {
    /// Where it was at a time on the race's clock, such as [`Runner::shown_ms`].
    pub fn at(&self, time_ms: f32) -> Glimpse {
        self.recording.glimpse(
            self.kart,
            Race::COUNTDOWN_TICKS as f32 + time_ms / TICK_MS as f32,
            &self.course,
        )
    }

    /// Its laps' ends, and whether it finished.
    pub fn score(&self) -> &Score {
        &self.recording.karts[self.kart].score
    }

    /// How long after the ghost a kart has reached the place where it is; negative if it is ahead.
    /// `None` before the line, and further on than the ghost got. At the finish it is exact.
    pub fn split_ms(&self, runner: &Runner, kart: usize) -> Option<i64> {
        let kart = &runner.race.karts[kart];
        let laps = kart.progress.distance(&self.course) / f64::from(self.course.length());
        let (own, its) = match kart.finish_ms() {
            Some(finish_ms) => (finish_ms, *self.score().lap_ends_ms.get(kart.lap_ends_ms.len() - 1)?),
            None if laps < 0.0 => return None,
            None => (runner.race.time_ms(), self.recording.time_ms_at(self.kart, laps)?),
        };
        Some(i64::from(own) - i64::from(its))
    }
}
