//! A race: a small plain value, and the one function that advances it.

mod bumps;
mod drive;
mod flight;
mod kart;
mod progress;
mod walls;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::kart::{Drift, Flight, Kart, Rescue, RescueCause};
pub use self::progress::Progress;
use crate::{
    Course, Input, KART_WIDTH, MAX_KARTS, MAX_LAPS, Pose, Spot, Surface, TICK_MS, TICKS_PER_SECOND, Tuning,
};

const GHOST_TICKS: u32 = 120;

/// A kart that drives for this long without moving its own width is put back on the road.
const STUCK_TICKS: u32 = 250;

/// If nobody is home after averaging this many pixels a second, nobody will be.
const SLOWEST_PACE: f32 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// From 1 to [`MAX_KARTS`], in grid order.
    pub karts: usize,
    /// From 1 to [`MAX_LAPS`].
    pub laps: u32,
    pub tuning: Tuning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub setup: Setup,
    /// Since the countdown began.
    pub tick: u32,
    pub karts: Vec<Kart>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The seconds left, down to 0 at the start.
    Countdown(u32),
    Kart(usize, Happening),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    WallHit { speed: f32, at: Vec2 },
    Bump { speed: f32, at: Vec2 },
    DriftStarted,
    DriftCharged { tier: usize },
    Boost,
    TookOff,
    Landed,
    Lap,
    Finished,
    BackedOverLine,
    CutTooFar,
    PickedUp(RescueCause),
    PutDown,
}

impl Race {
    pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

    pub fn new(course: &Course, setup: Setup) -> Self {
        let setup =
            Setup { karts: setup.karts.clamp(1, MAX_KARTS), laps: setup.laps.clamp(1, MAX_LAPS), ..setup };
        let on_the_grid = |(pose, spot): (Pose, Spot)| Kart {
            upper: course.station(spot.station).upper,
            ..Kart::new(pose, spot)
        };
        let karts = (0..setup.karts).map(|slot| course.grid_slot(slot)).map(on_the_grid);
        Self { setup, tick: 0, karts: karts.collect() }
    }

    pub fn has_started(&self) -> bool {
        self.tick >= Self::COUNTDOWN_TICKS
    }

    pub fn time_ms(&self) -> u32 {
        self.tick.saturating_sub(Self::COUNTDOWN_TICKS).saturating_mul(TICK_MS)
    }

    /// Everyone is home, or whoever is not has had twice the winner's time.
    pub fn is_over(&self) -> bool {
        let winner_ms = self.karts.iter().filter_map(Kart::finish_ms).min();
        self.karts.iter().all(|kart| kart.finished)
            || winner_ms.is_some_and(|winner_ms| self.time_ms() >= 2 * winner_ms)
    }

    /// So much time has passed without a winner that a race of bots should be given up.
    pub fn is_hopeless(&self, course: &Course) -> bool {
        let leader = self.karts.iter().map(|kart| kart.progress.distance(course)).fold(0.0, f64::max);
        self.time_ms() as f32 / 1000.0 > 120.0 + leader as f32 / SLOWEST_PACE
    }

    /// A kart's place, from 1.
    pub fn place(&self, kart: usize, course: &Course) -> usize {
        let standing = |index: usize| {
            let kart = &self.karts[index];
            let to_go = if kart.finished { 0.0 } else { -kart.progress.distance(course) };
            (kart.finish_ms().unwrap_or(u32::MAX), to_go, index)
        };
        1 + (0..self.karts.len()).filter(|&other| standing(other) < standing(kart)).count()
    }

    /// A digest of the whole state, equal only for races that went the same way bit for bit.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(self).expect("a race is plain data"))
    }

    /// Advances one tick with an input for each kart, and adds what happened to `events`.
    pub fn step(&mut self, course: &Course, inputs: &[Input], events: &mut Vec<Event>) {
        if self.tick <= Self::COUNTDOWN_TICKS && self.tick.is_multiple_of(TICKS_PER_SECOND) {
            events.push(Event::Countdown((Self::COUNTDOWN_TICKS - self.tick) / TICKS_PER_SECOND));
        }
        let input = |kart: usize| inputs.get(kart).copied().unwrap_or_default();
        if self.has_started() {
            for (index, kart) in self.karts.iter_mut().enumerate() {
                let tell = &mut |happening| events.push(Event::Kart(index, happening));
                advance(kart, input(index), course, &self.setup.tuning, tell);
            }
            self.bump(course, events);
            let (tick_ms, scoring) = (self.time_ms(), !self.is_over());
            for (index, kart) in self.karts.iter_mut().enumerate().filter(|(_, kart)| kart.rescue.is_none()) {
                let tell = &mut |happening| events.push(Event::Kart(index, happening));
                kart.progress.update(kart.pose.position, tick_ms, course, tell);
                if scoring && !kart.finished {
                    score_lap(kart, self.setup.laps, tell);
                }
                rescue_if_needed(kart, input(index), course, tell);
            }
        } else {
            // Engines rev on the grid.
            self.karts.iter_mut().enumerate().for_each(|(index, kart)| kart.throttle = input(index).axes().0);
        }
        self.tick = self.tick.saturating_add(1);
    }

    fn bump(&mut self, course: &Course, events: &mut Vec<Event>) {
        for second in 1..self.karts.len() {
            let (earlier, later) = self.karts.split_at_mut(second);
            let b = &mut later[0];
            for (first, a) in earlier.iter_mut().enumerate() {
                if a.is_solid() && b.is_solid() && !a.is_apart_from(b) {
                    let bump = bumps::collide(a, b, course, &self.setup.tuning);
                    events.extend(bump.map(|bump| Event::Kart(first, bump)));
                } else if a.ghost_ticks.min(b.ghost_ticks) <= 1 && bumps::overlap(a.pose, b.pose).is_some() {
                    // A rescued kart never turns solid inside another.
                    for kart in [&mut *a, &mut *b].into_iter().filter(|kart| kart.ghost_ticks == 1) {
                        kart.ghost_ticks = 2;
                    }
                }
            }
        }
    }
}

fn advance(
    kart: &mut Kart,
    input: Input,
    course: &Course,
    tuning: &Tuning,
    tell: &mut impl FnMut(Happening),
) {
    match &mut kart.rescue {
        Some(rescue) if rescue.ticks + 1 < Rescue::TICKS => rescue.ticks += 1,
        Some(Rescue { to, .. }) => {
            let pose: Pose = *to;
            kart.upper = course.station(kart.progress.spot().station).upper;
            (kart.pose, kart.stuck) = (pose, (pose.position, 0));
            (kart.rescue, kart.ghost_ticks) = (None, GHOST_TICKS);
            tell(Happening::PutDown);
        }
        None => {
            kart.ghost_ticks = kart.ghost_ticks.saturating_sub(1);
            let turn = if kart.flight.is_some() {
                0.0
            } else {
                drive::drive(kart, input, course.terrain(), tuning, tell)
            };
            walls::travel(kart, turn, course.walls(kart.upper), tuning, tell);
            flight::update(kart, course.terrain(), tuning, tell);
            change_level(kart, course);
        }
    }
}

/// A kart takes the level of the road it is following, but never while it is on or under a deck.
fn change_level(kart: &mut Kart, course: &Course) {
    let upper = course.station(kart.progress.spot().station).upper;
    if upper != kart.upper
        && course.terrain().surface_at(kart.pose.position) != Surface::Bridge
        && walls::is_clear(kart.pose, course.walls(upper))
    {
        kart.upper = upper;
    }
}

fn score_lap(kart: &mut Kart, laps: u32, tell: &mut impl FnMut(Happening)) {
    if let Some(end_ms) = kart.progress.lap_end_ms(kart.lap_ends_ms.len()) {
        kart.lap_ends_ms.push(end_ms);
        kart.finished = kart.lap_ends_ms.len() == laps as usize;
        tell(if kart.finished { Happening::Finished } else { Happening::Lap });
    }
}

fn rescue_if_needed(kart: &mut Kart, input: Input, course: &Course, tell: &mut impl FnMut(Happening)) {
    let position = kart.pose.position;
    kart.surface = course.terrain().surface_at(position);
    let is_trying = input.throttle.unsigned_abs() > 32;
    kart.stuck = match kart.stuck {
        (since, ticks) if position.distance(since) < KART_WIDTH => (since, ticks + u32::from(is_trying)),
        _ => (position, 0),
    };
    let cause = match () {
        () if kart.flight.is_some() => return,
        () if kart.surface == Surface::Water => RescueCause::Water,
        () if kart.progress.must_return() => RescueCause::Shortcut,
        () if kart.stuck.1 >= STUCK_TICKS => RescueCause::Stuck,
        // A key that is still held from the last rescue does not start another.
        () if input.rescue && kart.ghost_ticks < GHOST_TICKS / 2 => RescueCause::Asked,
        () => return,
    };
    kart.rescue = Some(Rescue { cause, ticks: 0, to: kart.progress.rewind(course) });
    (kart.velocity, kart.drift, kart.boost_seconds, kart.steer, kart.throttle) =
        (Vec2::ZERO, None, 0.0, 0.0, 0.0);
    kart.rescues += u32::from(!kart.finished);
    tell(Happening::PickedUp(cause));
}
