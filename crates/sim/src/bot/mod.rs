//! A computer driver. It sees the race and produces an [`Input`], exactly as a player does.

mod cornering;
mod items;
mod lane;

use fastrand::Rng;
use glam::{FloatExt, Vec2};

use self::cornering::{is_running_wide, wanted_turn_rate};
use crate::{Course, Input, Kart, Race, Skill, Station, TICK_SECONDS, Tuning};

/// It makes up its mind as often as a player sees a frame.
const THINK_TICKS: u32 = 4;

/// After this long without gaining ground it backs up, and after this long it asks for a rescue.
const BACK_UP_TICKS: std::ops::Range<u32> = 110..175;
const GIVE_UP_TICKS: u32 = 380;

/// How many stations ahead it looks for corners: more than it needs to stop.
const SIGHT: usize = 20;

#[derive(Clone, Debug)]
pub struct Bot {
    kart: usize,
    skill: Skill,
    rng: Rng,
    input: Input,
    /// How far right of the racing line it is driving, and how far it would like to be.
    lane: f32,
    liked_lane: f32,
    best_distance: f64,
    stalled_ticks: u32,
    /// After a rescue it drives gently until it is past this distance, so as not to repeat the mistake.
    careful_until: f64,
    care: f32,
    /// How long its item has been ready.
    holding_seconds: f32,
}

impl Bot {
    pub fn new(kart: usize, skill: Skill, seed: u64) -> Self {
        Self {
            kart,
            skill,
            rng: Rng::with_seed(seed ^ (kart as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            input: Input::default(),
            lane: 0.0,
            liked_lane: 0.0,
            best_distance: f64::MIN,
            stalled_ticks: 0,
            careful_until: f64::MIN,
            care: 1.0,
            holding_seconds: 0.0,
        }
    }

    /// Call once a tick.
    pub fn drive(&mut self, race: &Race, course: &Course) -> Input {
        if (race.tick + self.kart as u32).is_multiple_of(THINK_TICKS) {
            self.input = self.think(race, course);
        }
        self.input
    }

    /// For whoever asks only as often as it thinks: every four ticks.
    pub fn think(&mut self, race: &Race, course: &Course) -> Input {
        let (kart, tuning) = (&race.karts[self.kart], &race.setup.tuning_of(self.kart));
        let here = course.station(kart.progress.spot().station);
        if !race.has_started() {
            self.lane = here.offset_of(kart.pose.position) - here.line_offset;
            return Input::analog(if self.revs(race, tuning) { 1.0 } else { 0.0 }, 0.0);
        }
        self.watch_progress(kart, course);

        let mut ahead = [here; SIGHT];
        for index in 1..SIGHT {
            ahead[index] = course.station(ahead[index - 1].next);
        }
        self.choose_lane(race, course, &ahead);
        let to_target = self.target(kart, &ahead) - kart.pose.position;
        if self.stalled_ticks >= GIVE_UP_TICKS {
            return Input { rescue: true, ..Input::default() };
        }
        if BACK_UP_TICKS.contains(&self.stalled_ticks) && kart.speed() < tuning.engine.reverse_speed + 1.0 {
            return Input::analog(-1.0, -kart.pose.facing.perp_dot(to_target).signum());
        }

        let turn_rate = wanted_turn_rate(kart, to_target, tuning);
        let drift_side = self.drift_side(kart, &ahead, turn_rate, tuning);
        let steer = match (drift_side, kart.drift) {
            (Some(side), None) => side,
            (Some(side), Some(_)) => {
                side * (turn_rate * side).remap(
                    tuning.drift.wide_turn_rate,
                    tuning.drift.tight_turn_rate,
                    -1.0,
                    1.0,
                )
            }
            (None, _) => turn_rate / tuning.turn_rate(kart.speed()),
        };
        let is_facing_away = kart.pose.facing.dot(to_target.normalize_or_zero()) < 0.5;
        let safe_speed = match () {
            () if is_facing_away => 90.0,
            () if is_running_wide(kart, &ahead, turn_rate, tuning) => 150.0,
            () => self.safe_speed(kart, &ahead, tuning),
        };
        let throttle = match kart.speed() - safe_speed {
            excess if excess > 12.0 && kart.pose.facing.dot(kart.velocity) > 0.0 => -1.0,
            _ => (safe_speed / tuning.engine.top_speed / tuning.traction(kart.surface).speed)
                .min(self.skill.throttle),
        };
        let input = Input { drift: drift_side.is_some(), ..Input::analog(throttle, steer) };
        self.with_item(input, race, course, safe_speed > 1.15 * tuning.engine.top_speed)
    }

    /// It blips the throttle on the grid, and then either times the start or holds the throttle too early.
    fn revs(&mut self, race: &Race, tuning: &Tuning) -> bool {
        let seconds_left = (Race::COUNTDOWN_TICKS - race.tick) as f32 * TICK_SECONDS;
        match seconds_left / tuning.boost.start_window_seconds {
            2.0.. => self.rng.bool(),
            windows => !self.skill.drifts || windows < 0.6,
        }
    }

    fn watch_progress(&mut self, kart: &Kart, course: &Course) {
        let distance = kart.progress.distance(course);
        if kart.rescue.is_some() {
            if self.best_distance > distance {
                self.care = (self.care * 0.75).max(0.3);
                self.careful_until = self.best_distance + 150.0;
            }
            (self.best_distance, self.stalled_ticks, self.lane) = (distance, 0, 0.0);
        } else if distance > self.best_distance + 8.0 {
            (self.best_distance, self.stalled_ticks) = (distance, 0);
        } else {
            self.stalled_ticks += THINK_TICKS;
        }
        if distance > self.careful_until {
            self.care = 1.0;
        }
    }
}

fn nearest<'a>(ahead: &[&'a Station], point: Vec2) -> &'a Station {
    let distance = |station: &Station| station.position.distance_squared(point);
    ahead
        .iter()
        .fold(ahead[0], |best, &station| if distance(station) < distance(best) { station } else { best })
}
