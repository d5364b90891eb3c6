//! Drives a race from its recording: by its inputs where they still give the same race, or else by its poses.

use std::sync::Arc;

use sim::{Course, Event, Input, MAX_KARTS, Progress, Race, TICK_SECONDS, TICKS_PER_SECOND};

use super::Recording;

const SNAPSHOT_TICKS: u32 = 5 * TICKS_PER_SECOND;

pub(super) struct Playback {
    pub recording: Arc<Recording>,
    /// The race at even times from tick 0. `None` if it can only be posed.
    snapshots: Option<Vec<Race>>,
}

impl Playback {
    /// Runs the whole race once, and keeps its inputs only if they lead to the very same recording.
    pub fn new(recording: Arc<Recording>, start: &Race, course: &Course, has_same_rules: bool) -> Self {
        let snapshots = has_same_rules.then(|| rerun(&recording, start.clone(), course)).flatten();
        Self { recording, snapshots }
    }

    pub fn is_exact(&self) -> bool {
        self.snapshots.is_some()
    }

    /// One tick, unless the recording has ended.
    pub fn step(&self, race: &mut Race, course: &Course, events: &mut Vec<Event>) {
        match () {
            () if race.tick >= self.recording.ticks => {}
            () if self.is_exact() => race.step(course, &inputs(&self.recording, race.tick), events),
            () => self.pose(race, race.tick + 1, course),
        }
    }

    pub fn seek(&self, race: &mut Race, tick: u32, course: &Course, events: &mut Vec<Event>) {
        let tick = tick.min(self.recording.ticks);
        let Some(snapshots) = &self.snapshots else { return self.pose(race, tick, course) };
        let snapshot = &snapshots[(tick / SNAPSHOT_TICKS) as usize];
        if !(snapshot.tick..=tick).contains(&race.tick) {
            race.clone_from(snapshot);
        }
        while race.tick < tick {
            self.step(race, course, events);
        }
    }

    fn pose(&self, race: &mut Race, tick: u32, course: &Course) {
        race.tick = tick;
        let time_ms = race.time_ms();
        for (index, (kart, log)) in race.karts.iter_mut().zip(&self.recording.karts).enumerate() {
            let (glimpse, score) = (self.recording.glimpse(index, tick as f32, course), &log.score);
            (kart.pose, kart.velocity, kart.upper) = (glimpse.pose, glimpse.velocity, glimpse.upper);
            (kart.throttle, kart.steer) = self.recording.input(index, tick).axes();
            kart.boost_seconds = if glimpse.is_boosting { TICK_SECONDS } else { 0.0 };
            kart.surface = course.terrain().surface_at(kart.pose.position);
            kart.at_deck = course.is_deck(kart.pose.position);
            kart.progress = Progress::shown(kart.pose.position, glimpse.laps, course);
            kart.lap_ends_ms.clear();
            kart.lap_ends_ms.extend(score.lap_ends_ms.iter().filter(|&&end_ms| end_ms <= time_ms));
            kart.finished = score.finished && kart.lap_ends_ms == score.lap_ends_ms;
            kart.eliminated = score.eliminated.filter(|out| out.at_ms <= time_ms);
            (kart.rescues, kart.wall_hits) = (score.rescues, score.wall_hits);
        }
    }
}

fn inputs(recording: &Recording, tick: u32) -> [Input; MAX_KARTS] {
    let mut inputs = [Input::default(); MAX_KARTS];
    (0..recording.karts.len()).for_each(|kart| inputs[kart] = recording.input(kart, tick));
    inputs
}

fn rerun(recording: &Recording, mut race: Race, course: &Course) -> Option<Vec<Race>> {
    let (mut again, mut snapshots, mut events) =
        (Recording::new(&race, course), vec![race.clone()], Vec::new());
    while race.tick < recording.ticks {
        let inputs = inputs(recording, race.tick);
        events.clear();
        race.step(course, &inputs, &mut events);
        again.add(&inputs, &race, course);
        if race.tick.is_multiple_of(SNAPSHOT_TICKS) {
            snapshots.push(race.clone());
        }
    }
    again.close(&race, course);
    (again == *recording).then_some(snapshots)
}
