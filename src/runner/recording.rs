//! What is kept of a race: every input, sparse poses, and the results.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use sim::{Course, Elimination, Input, Kart, Pose, Race, TICK_MS, TICK_SECONDS, TICKS_PER_SECOND};

use super::{between, shown_pose};

pub const SAMPLE_TICKS: u32 = 10;

/// Room is made for a race at this many pixels a second, up to ten minutes of it, so that frames do not allocate.
const SLOW_PACE: f32 = 120.0;
const MOST_TICKS_RESERVED: usize = 60_000;

const STEPS_A_PIXEL: f32 = 2.0;
const STEPS_A_TURN: f32 = 256.0;

// An input's buttons, and a sample's flags.
const DRIFT: i32 = 1;
const ITEM: i32 = 2;
const RESCUE: i32 = 4;
const UPPER: i32 = 1;
const BOOSTING: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// Its length, with the countdown.
    pub ticks: u32,
    /// [`Race::hash`] at its end.
    pub hash: u64,
    /// The course's, so that poses keep their places on the map if a later version derives it otherwise.
    pub scale: f32,
    pub lap_length: f32,
    pub karts: Vec<Log>,
}

/// One kart's part. The rows are whole numbers, which a file packs well.
#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    /// Each change, as tick, throttle, steer and buttons.
    pub inputs: Vec<[i32; 4]>,
    /// At even times from tick 0, as x, y, distance raced, heading and flags.
    pub samples: Vec<[i32; 5]>,
    pub score: Score,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub place: usize,
    pub lap_ends_ms: Vec<u32>,
    pub finished: bool,
    pub eliminated: Option<Elimination>,
    pub rescues: u32,
    pub wall_hits: u32,
}

impl Score {
    pub fn finish_ms(&self) -> Option<u32> {
        self.lap_ends_ms.last().copied().filter(|_| self.finished)
    }
}

/// A recorded kart at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Glimpse {
    pub pose: Pose,
    pub velocity: Vec2,
    /// Raced so far; negative on the grid.
    pub laps: f64,
    pub upper: bool,
    pub is_boosting: bool,
}

impl Recording {
    /// A longer race is recorded up to here: four hours.
    pub const MOST_TICKS: u32 = 4 * 3600 * TICKS_PER_SECOND;

    pub(super) fn new(race: &Race, course: &Course) -> Self {
        let seconds = race.setup.laps as f32 * course.length() / SLOW_PACE;
        let ticks =
            ((seconds / TICK_SECONDS) as usize + Race::COUNTDOWN_TICKS as usize).min(MOST_TICKS_RESERVED);
        let log = |kart: &Kart| {
            let mut samples = Vec::with_capacity(ticks / SAMPLE_TICKS as usize + 1);
            samples.push(sample(kart, course));
            let score =
                Score { lap_ends_ms: Vec::with_capacity(race.setup.laps as usize), ..Score::default() };
            Log { inputs: Vec::with_capacity(ticks), samples, score }
        };
        let karts = race.karts.iter().map(log).collect();
        Self { ticks: 0, hash: 0, scale: course.terrain().scale(), lap_length: course.length(), karts }
    }

    /// Adds the tick that `race` has just taken with these inputs.
    pub(super) fn add(&mut self, inputs: &[Input], race: &Race, course: &Course) {
        for ((log, input), kart) in self.karts.iter_mut().zip(inputs).zip(&race.karts) {
            let buttons = DRIFT * i32::from(input.drift)
                + ITEM * i32::from(input.item)
                + RESCUE * i32::from(input.rescue);
            let row = [self.ticks as i32, input.throttle.into(), input.steer.into(), buttons];
            if log.inputs.last().is_none_or(|last| last[1..] != row[1..]) {
                log.inputs.push(row);
            }
            if race.tick.is_multiple_of(SAMPLE_TICKS) {
                log.samples.push(sample(kart, course));
            }
        }
        self.ticks = race.tick;
    }

    /// Writes down how the race stands.
    pub(super) fn close(&mut self, race: &Race, course: &Course) {
        self.hash = race.hash();
        for (index, (Log { score, .. }, kart)) in self.karts.iter_mut().zip(&race.karts).enumerate() {
            score.lap_ends_ms.clone_from(&kart.lap_ends_ms);
            (score.place, score.finished, score.eliminated) =
                (race.place(index, course), kart.finished, kart.eliminated);
            (score.rescues, score.wall_hits) = (kart.rescues, kart.wall_hits);
        }
    }

    /// Whether it has a sample for every moment, as one from a file must be shown to have.
    pub fn is_whole(&self) -> bool {
        let is_whole = |log: &Log| {
            log.samples.len() as u32 == self.ticks / SAMPLE_TICKS + 1
                && log.score.lap_ends_ms.is_sorted()
                && log.score.lap_ends_ms.len() <= sim::MAX_LAPS as usize
        };
        self.ticks <= Self::MOST_TICKS
            && [self.scale, self.lap_length].iter().all(|size| (0.01..1e7).contains(size))
            && self.karts.iter().all(is_whole)
    }

    pub(super) fn input(&self, kart: usize, tick: u32) -> Input {
        let inputs = &self.karts[kart].inputs;
        let so_far = &inputs[..inputs.partition_point(|row| row[0] <= tick as i32)];
        so_far.last().map_or_else(Input::default, |&[_, throttle, steer, buttons]| Input {
            throttle: throttle as i8,
            steer: steer as i8,
            drift: buttons & DRIFT != 0,
            item: buttons & ITEM != 0,
            rescue: buttons & RESCUE != 0,
        })
    }

    /// A kart at any tick or between two. After the end it stays where it was.
    pub fn glimpse(&self, kart: usize, tick: f32, course: &Course) -> Glimpse {
        let samples = &self.karts[kart].samples;
        let at = tick.clamp(0.0, self.ticks as f32) / SAMPLE_TICKS as f32;
        // The few ticks after the last sample carry on from the last two.
        let first = (at as usize).min(samples.len().saturating_sub(2));
        let (from, to, part) =
            (samples[first], samples[(first + 1).min(samples.len() - 1)], at - first as f32);
        let pose = |[x, y, _, heading, _]: [i32; 5]| {
            let position =
                Vec2::new(x as f32, y as f32) / STEPS_A_PIXEL * (course.terrain().scale() / self.scale);
            let facing = Vec2::from_angle(heading as f32 / STEPS_A_TURN * TAU);
            Pose { position: position.clamp(Vec2::ZERO, course.terrain().size()), facing }
        };
        let (before, after) = (f64::from(from[2]), f64::from(to[2]));
        let laps = (before + (after - before) * f64::from(part)) / f64::from(self.lap_length);
        Glimpse {
            pose: between(pose(from), pose(to), part),
            velocity: (pose(to).position - pose(from).position) / (SAMPLE_TICKS as f32 * TICK_SECONDS),
            laps: laps.clamp(-1.0, 2.0 * f64::from(sim::MAX_LAPS)),
            upper: from[4] & UPPER != 0,
            is_boosting: from[4] & BOOSTING != 0,
        }
    }

    /// The race time at which a kart had first raced this many laps, or part laps.
    pub fn time_ms_at(&self, kart: usize, laps: f64) -> Option<u32> {
        let (samples, distance) = (&self.karts[kart].samples, laps * f64::from(self.lap_length));
        let after = samples.iter().position(|row| f64::from(row[2]) >= distance)?;
        let [from, to] = [after.saturating_sub(1), after].map(|index| f64::from(samples[index][2]));
        let tick = (after as f64 - (to - distance) / (to - from).max(1.0)) * f64::from(SAMPLE_TICKS);
        Some(((tick - f64::from(Race::COUNTDOWN_TICKS)) * f64::from(TICK_MS)) as u32)
    }
}

fn sample(kart: &Kart, course: &Course) -> [i32; 5] {
    let pose = shown_pose(kart);
    let at = (pose.position * STEPS_A_PIXEL).round().as_ivec2();
    let heading = (pose.facing.to_angle() / TAU * STEPS_A_TURN).round() as i32;
    let flags = UPPER * i32::from(kart.upper) + BOOSTING * i32::from(kart.boost_seconds > 0.0);
    [at.x, at.y, kart.progress.distance(course).round() as i32, heading, flags]
}
