//! A race: a small plain value, and the one function that advances it.

mod bumps;
mod comet;
mod drive;
mod event;
mod flight;
mod items;
mod kart;
mod missiles;
mod motion;
mod paint;
mod progress;
mod repaint;
mod scoring;
mod slipstream;
mod walls;

use serde::{Deserialize, Serialize};

pub use self::event::{Event, Happening};
pub use self::kart::{Drift, Elimination, Flight, Held, Kart, Rescue, RescueCause};
pub use self::missiles::{Missile, MissileKind};
pub use self::paint::{Paint, Stamp};
pub use self::progress::Progress;
use crate::{Course, Input, MAX_KARTS, MAX_LAPS, Pose, Setup, Spot, TICK_MS, TICK_SECONDS, TICKS_PER_SECOND};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub setup: Setup,
    /// Since the countdown began.
    pub tick: u32,
    pub karts: Vec<Kart>,
    /// Rockets, bouncers and mines, oldest first.
    pub missiles: Vec<Missile>,
    pub paint: Paint,
    /// For each of the course's item boxes, the tick from which it is there.
    boxes_back: Vec<u32>,
    missiles_fired: u32,
    random: u64,
}

impl Race {
    pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

    pub fn new(course: &Course, mut setup: Setup) -> Self {
        setup.karts.truncate(MAX_KARTS);
        let laps = if setup.elimination { setup.karts.len().saturating_sub(1) as u32 } else { setup.laps };
        setup.laps = laps.clamp(1, MAX_LAPS);
        let on_the_grid = |(pose, spot): (Pose, Spot)| Kart {
            upper: course.station(spot.station).upper,
            lap_ends_ms: Vec::with_capacity(setup.laps as usize),
            ..Kart::new(pose, spot)
        };
        Self {
            tick: 0,
            karts: (0..setup.karts.len()).map(|slot| course.grid_slot(slot)).map(on_the_grid).collect(),
            missiles: Vec::with_capacity(Missile::MOST),
            paint: Paint::new(),
            boxes_back: vec![0; setup.items.map_or(0, |_| course.boxes.len())],
            missiles_fired: 0,
            random: setup.seed,
            setup,
        }
    }

    /// Becomes another moment of the same race, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { setup, tick, karts, missiles, paint, boxes_back, missiles_fired, random } = other;
        debug_assert_eq!(self.setup, *setup);
        (self.tick, self.missiles_fired, self.random) = (*tick, *missiles_fired, *random);
        for (own, kart) in self.karts.iter_mut().zip(karts) {
            own.lap_ends_ms.clone_from(&kart.lap_ends_ms);
            *own = Kart { lap_ends_ms: std::mem::take(&mut own.lap_ends_ms), ..*kart };
        }
        self.missiles.clone_from(missiles);
        self.paint.stamps.clone_from(&paint.stamps);
        self.boxes_back.clone_from(boxes_back);
    }

    pub fn has_started(&self) -> bool {
        self.tick >= Self::COUNTDOWN_TICKS
    }

    pub fn time_ms(&self) -> u32 {
        self.tick.saturating_sub(Self::COUNTDOWN_TICKS).saturating_mul(TICK_MS)
    }

    /// A digest of the whole state, equal only for races that went the same way bit for bit.
    pub fn hash(&self) -> u64 {
        postcard::to_io(self, xxhash_rust::xxh3::Xxh3::new()).expect("a race is plain data").digest()
    }

    /// Advances one tick with an input for each kart, and adds what happened to `events`.
    pub fn step(&mut self, course: &Course, inputs: &[Input], events: &mut Vec<Event>) {
        if self.tick <= Self::COUNTDOWN_TICKS && self.tick.is_multiple_of(TICKS_PER_SECOND) {
            events.push(Event::Countdown((Self::COUNTDOWN_TICKS - self.tick) / TICKS_PER_SECOND));
        }
        if self.has_started() {
            self.race(course, inputs, events);
        } else {
            for (index, kart) in self.karts.iter_mut().enumerate() {
                kart.throttle = inputs.get(index).map_or(0.0, |input| input.axes().0);
                kart.revving_seconds =
                    if kart.throttle > 0.0 { kart.revving_seconds + TICK_SECONDS } else { 0.0 };
            }
        }
        self.tick = self.tick.saturating_add(1);
    }

    fn race(&mut self, course: &Course, given: &[Input], events: &mut Vec<Event>) {
        let mut inputs = [Input::default(); MAX_KARTS];
        for ((input, given), kart) in inputs.iter_mut().zip(given).zip(&self.karts) {
            // An eliminated kart rolls to a stop.
            *input = if kart.eliminated.is_none() { *given } else { Input::default() };
        }
        if self.tick == Self::COUNTDOWN_TICKS {
            self.boost_good_starts(events);
        }
        let tick_ms = self.time_ms();
        for (index, kart) in self.karts.iter_mut().enumerate() {
            let tell = &mut |happening| events.push(Event::Kart(index, happening));
            motion::advance(kart, index, inputs[index], course, &self.paint, &self.setup, tell);
        }
        self.bump(course, events);
        for (index, kart) in self.karts.iter_mut().enumerate().filter(|(_, kart)| kart.rescue.is_none()) {
            let tell = &mut |happening| events.push(Event::Kart(index, happening));
            kart.progress.update(kart.pose.position, tick_ms, course, tell);
        }
        self.score_laps(course, events);
        for (index, kart) in self.karts.iter_mut().enumerate().filter(|(_, kart)| kart.rescue.is_none()) {
            let tell = &mut |happening| events.push(Event::Kart(index, happening));
            motion::settle(kart, inputs[index], course, &self.paint, tell);
        }
        self.charge_slipstreams(events);
        if let Some(items) = self.setup.items {
            self.play_items(&items, course, &inputs, events);
        }
    }

    fn boost_good_starts(&mut self, events: &mut Vec<Event>) {
        let boost = self.setup.tuning.boost;
        for (index, kart) in self.karts.iter_mut().enumerate() {
            if (TICK_SECONDS..=boost.start_window_seconds).contains(&kart.revving_seconds) {
                kart.boost(boost.start_seconds);
                events.push(Event::Kart(index, Happening::StartBoost));
            }
        }
    }

    fn bump(&mut self, course: &Course, events: &mut Vec<Event>) {
        for second in 1..self.karts.len() {
            let (earlier, later) = self.karts.split_at_mut(second);
            let b = &mut later[0];
            for (first, a) in earlier.iter_mut().enumerate() {
                if a.is_solid() && b.is_solid() && !a.is_apart_from(b) {
                    let weights = [first, second].map(|kart| self.setup.karts[kart].weight);
                    let bump = bumps::collide([a, b], weights, course, &self.setup.tuning);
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
