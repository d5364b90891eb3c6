//! Advances one race in fixed ticks: from players and bots while recording it, from a server's inputs, or from a recording.

mod cup;
mod field;
mod medals;
mod playback;
mod recording;
mod slip;

use std::sync::Arc;
use std::time::Duration;

use sim::{Bot, Course, Event, Input, Kart, MAX_KARTS, Pose, Race, Rescue, TICK_MS};

pub use self::cup::CupRun;
pub use self::field::{BEST_SKILL, Driver, Entrant, Field, MAX_PLAYERS};
pub use self::medals::{Medals, medal_times};
use self::playback::Playback;
pub use self::recording::{Glimpse, Log, Recording, SAMPLE_TICKS, Score};
use self::slip::Slip;

const TICK: Duration = Duration::from_millis(TICK_MS as u64);

pub struct Runner {
    pub course: Arc<Course>,
    pub race: Race,
    pub field: Field,
    /// What happened in the last call to [`Runner::advance`] or [`Runner::tick`].
    pub events: Vec<Event>,
    source: Source,
    players: Vec<usize>,
    poses_before: Vec<Pose>,
    slips: [Slip; MAX_KARTS],
    unspent: Duration,
}

enum Source {
    /// There is a bot for every kart, since a player's takes over at the finish; or none, if all inputs are given.
    /// The recording closes with the race.
    Live {
        bots: Vec<Bot>,
        recording: Recording,
        is_closed: bool,
    },
    Replay(Playback),
}

impl Runner {
    pub fn new(course: Arc<Course>, field: Field) -> Self {
        let race = Race::new(&course, field.setup());
        let bots = bots_for(&field, &race);
        let source = Source::Live { bots, recording: Recording::new(&race, &course), is_closed: false };
        Self::with_source(course, field, race, source)
    }

    /// A race whose `seats` are all its karts, in grid order.
    pub fn relayed(course: Arc<Course>, field: Field) -> Self {
        let mut runner = Self::new(course, field);
        if let Source::Live { bots, .. } = &mut runner.source {
            bots.clear();
        }
        runner
    }

    /// The same from its start, with nothing recorded.
    pub fn unrecorded(&self) -> Self {
        let source = Source::Live {
            bots: Vec::new(),
            recording: Recording::clone(&self.recording()),
            is_closed: true,
        };
        let race = Race::new(&self.course, self.field.setup());
        Self::with_source(Arc::clone(&self.course), self.field.clone(), race, source)
    }

    /// Takes a better guess at the race. The karts glide to their new places.
    pub fn correct(&mut self, race: &Race) {
        for (kart, (old, new)) in self.race.karts.iter().zip(&race.karts).enumerate() {
            let correction = Slip::between(shown_pose(old), shown_pose(new));
            self.poses_before[kart] = correction.apply(self.poses_before[kart]);
            // A leap to another time is no correction.
            if race.tick == self.race.tick {
                self.slips[kart].absorb(correction);
            }
        }
        self.race.copy_from(race);
    }

    /// Plays a recording of `field`. Under other rules, or if its inputs give another race, it shows the poses.
    pub fn replaying(
        course: Arc<Course>,
        field: Field,
        recording: Arc<Recording>,
        has_same_rules: bool,
    ) -> Self {
        let mut race = Race::new(&course, field.setup());
        let playback = Playback::new(recording, &race, &course, has_same_rules);
        if !playback.is_exact() {
            // Poses say nothing of who took which box.
            race = Race::new(&course, sim::Setup { items: None, ..race.setup });
        }
        let mut runner = Self::with_source(course, field, race, Source::Replay(playback));
        runner.seek(0);
        runner
    }

    fn with_source(course: Arc<Course>, field: Field, race: Race, source: Source) -> Self {
        let seat = |kart: &usize| field.entrants[*kart].driver.seat();
        let mut players: Vec<_> = (0..race.karts.len()).filter(|kart| seat(kart).is_some()).collect();
        players.sort_by_key(seat);
        let poses_before = race.karts.iter().map(shown_pose).collect();
        let events = Vec::with_capacity(8 * MAX_KARTS);
        Self {
            course,
            race,
            field,
            events,
            source,
            players,
            poses_before,
            slips: Default::default(),
            unspent: Duration::ZERO,
        }
    }

    /// Carries on over a repainted course. The recording ends here, and is no longer of this race.
    pub fn move_to(&mut self, course: Arc<Course>) {
        if let Source::Live { bots, is_closed, .. } = &mut self.source {
            self.race.move_to(&self.course, &course);
            (*bots, *is_closed, self.course) = (bots_for(&self.field, &self.race), true, course);
        }
    }

    /// The players' karts, in the order of their seats.
    pub fn players(&self) -> &[usize] {
        &self.players
    }

    /// The first player's kart.
    pub fn player(&self) -> Option<usize> {
        self.players.first().copied()
    }

    /// The team that a kart races for.
    pub fn team(&self, kart: usize) -> usize {
        self.field.entrants[kart].team
    }

    /// Which of [`KARTS`](crate::content::KARTS) a kart is.
    pub fn kind(&self, kart: usize) -> usize {
        self.field.entrants[kart].kind
    }

    /// The karts from first place to last.
    pub fn standings(&self) -> impl Iterator<Item = usize> {
        let mut karts = [0; MAX_KARTS];
        (0..self.race.karts.len()).for_each(|kart| karts[self.race.place(kart, &self.course) - 1] = kart);
        karts.into_iter().take(self.race.karts.len())
    }

    /// Runs the ticks that fit in `elapsed`, and keeps the remainder. `seats` has each player's input.
    pub fn advance(&mut self, elapsed: Duration, seats: &[Input]) {
        self.advance_with(elapsed, |_| seats);
    }

    /// The same, for inputs that change on a certain tick, wherever in a frame that falls.
    pub fn advance_with<S: AsRef<[Input]>>(&mut self, elapsed: Duration, mut seats: impl FnMut(&Race) -> S) {
        self.slips.iter_mut().for_each(|slip| slip.ease(elapsed.as_secs_f32()));
        self.events.clear();
        self.unspent += elapsed;
        while let Some(left) = self.unspent.checked_sub(TICK) {
            self.unspent = left;
            self.keep_poses();
            self.step(seats(&self.race).as_ref());
        }
    }

    /// One tick with nobody watching. Returns false instead if the race or its recording has ended.
    pub fn tick(&mut self) -> bool {
        let goes_on = match self.replay_ticks() {
            Some(ticks) => self.race.tick < ticks,
            None => !self.race.is_over() && !self.race.is_hopeless(&self.course),
        };
        if goes_on {
            self.events.clear();
            self.step(&[]);
        }
        goes_on
    }

    /// The race so far, or up to when it was over.
    pub fn recording(&self) -> Arc<Recording> {
        match &self.source {
            Source::Replay(playback) => Arc::clone(&playback.recording),
            Source::Live { recording, is_closed, .. } => {
                let mut recording = recording.clone();
                if !is_closed {
                    recording.close(&self.race, &self.course);
                }
                Arc::new(recording)
            }
        }
    }

    /// The length of the recording that it plays, with the countdown. `None` for a live race.
    pub fn replay_ticks(&self) -> Option<u32> {
        if let Source::Replay(playback) = &self.source { Some(playback.recording.ticks) } else { None }
    }

    /// Whether it shows only a recording's poses, laps and places: no items, and no events.
    pub fn is_posed(&self) -> bool {
        matches!(&self.source, Source::Replay(playback) if !playback.is_exact())
    }

    /// Takes a replay to any tick, or to its end. A live race stays as it is.
    pub fn seek(&mut self, tick: u32) {
        if let Source::Replay(playback) = &self.source {
            playback.seek(&mut self.race, tick, &self.course, &mut self.events);
            self.events.clear();
            self.unspent = Duration::ZERO;
            self.keep_poses();
        }
    }

    fn keep_poses(&mut self) {
        self.poses_before.clear();
        self.poses_before.extend(self.race.karts.iter().map(shown_pose));
    }

    fn step(&mut self, seats: &[Input]) {
        let Self { course, race, field, events, .. } = self;
        let (bots, recording, is_closed) = match &mut self.source {
            Source::Replay(playback) => return playback.step(race, course, events),
            Source::Live { bots, recording, is_closed } => (bots, recording, is_closed),
        };
        let mut inputs = [Input::default(); MAX_KARTS];
        inputs.iter_mut().zip(seats).for_each(|(input, given)| *input = *given);
        for (kart, bot) in bots.iter_mut().enumerate() {
            inputs[kart] = match field.entrants[kart].driver {
                Driver::Human(seat) if !race.karts[kart].finished && !race.is_over() => {
                    seats.get(seat).copied().unwrap_or_default()
                }
                _ => bot.drive(race, course),
            };
        }
        race.step(course, &inputs, events);
        if !*is_closed {
            recording.add(&inputs, race, course);
            *is_closed = race.is_over() || race.tick == Recording::MOST_TICKS;
            if *is_closed {
                recording.close(race, course);
            }
        }
    }

    /// The time on the race's clock that [`Runner::pose`] shows.
    pub fn shown_ms(&self) -> f32 {
        (self.race.time_ms() as f32 + 1000.0 * self.unspent.as_secs_f32() - TICK_MS as f32).max(0.0)
    }

    /// Where to draw a kart, between its last two ticks.
    pub fn pose(&self, kart: usize) -> Pose {
        let part = self.unspent.div_duration_f32(TICK);
        self.slips[kart].apply(between(self.poses_before[kart], shown_pose(&self.race.karts[kart]), part))
    }
}

fn bots_for(field: &Field, race: &Race) -> Vec<Bot> {
    let bot = |(kart, entrant): (usize, &Entrant)| {
        Bot::new(kart, race.setup.tuning.skills[entrant.driver.skill() - 1], field.seed)
    };
    field.entrants.iter().enumerate().map(bot).collect()
}

/// How far a rescued kart has been carried, from 0 to 1. It waits a moment at each end.
pub fn carried(rescue: Rescue) -> f32 {
    let part = ((rescue.ticks as f32 / Rescue::TICKS as f32 - 0.25) / 0.65).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn shown_pose(kart: &Kart) -> Pose {
    kart.rescue.map_or(kart.pose, |rescue| between(kart.pose, rescue.to, carried(rescue)))
}

fn between(from: Pose, to: Pose, part: f32) -> Pose {
    let facing = from.facing.rotate_towards(to.facing, from.facing.angle_to(to.facing).abs() * part);
    Pose { position: from.position.lerp(to.position, part), facing }
}
