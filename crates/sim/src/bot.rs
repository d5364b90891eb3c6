//! A computer driver. It sees the race and produces an [`Input`], exactly as a player does.

use fastrand::Rng;
use glam::{FloatExt, Vec2};

use crate::{Course, Input, KART_LENGTH, KART_WIDTH, Kart, Race, Skill, Station, Tuning};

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
        }
    }

    /// Call once a tick.
    pub fn drive(&mut self, race: &Race, course: &Course) -> Input {
        if (race.tick + self.kart as u32).is_multiple_of(THINK_TICKS) {
            self.input = self.think(race, course);
        }
        self.input
    }

    fn think(&mut self, race: &Race, course: &Course) -> Input {
        let (kart, tuning) = (&race.karts[self.kart], &race.setup.tuning);
        let here = course.station(kart.progress.spot().station);
        if !race.has_started() {
            self.lane = here.direction.perp_dot(kart.pose.position - here.line());
            return Input::analog(if self.rng.bool() { 1.0 } else { 0.0 }, 0.0);
        }
        self.watch_progress(kart, course);
        self.choose_lane(race, here);

        let mut ahead = [here; SIGHT];
        for index in 1..SIGHT {
            ahead[index] = course.station(ahead[index - 1].next);
        }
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
        let safe_speed = if is_facing_away { 90.0 } else { self.safe_speed(kart, &ahead, tuning) };
        let throttle = match kart.speed() - safe_speed {
            excess if excess > 12.0 && kart.pose.facing.dot(kart.velocity) > 0.0 => -1.0,
            _ => (safe_speed / tuning.engine.top_speed / tuning.traction(kart.surface).speed)
                .min(self.skill.throttle),
        };
        Input { drift: drift_side.is_some(), ..Input::analog(throttle, steer) }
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

    /// Drifts about the road a little, and pulls out to pass whoever is in the way.
    fn choose_lane(&mut self, race: &Race, here: &Station) {
        if self.rng.u32(0..40) == 0 {
            self.liked_lane = (2.0 * self.rng.f32() - 1.0) * self.skill.wander;
        }
        let own = &race.karts[self.kart];
        let side = |kart: &Kart| here.direction.perp_dot(kart.pose.position - here.position);
        let lead = |kart: &Kart| here.direction.dot(kart.pose.position - own.pose.position);
        let in_the_way = race.karts.iter().enumerate().filter(|&(index, other)| {
            let closing = here.direction.dot(own.velocity - other.velocity).max(0.0);
            index != self.kart
                && other.is_solid()
                && !other.is_apart_from(own)
                && (-0.5 * KART_LENGTH..1.6 * KART_LENGTH + 0.5 * closing).contains(&lead(other))
                && (side(other) - side(own)).abs() < 1.6 * KART_WIDTH
        });
        let wanted = match in_the_way.map(|(_, other)| other).min_by(|a, b| lead(a).total_cmp(&lead(b))) {
            Some(other) => {
                let [left, right] = [-1.5, 1.5].map(|widths| side(other) + widths * KART_WIDTH);
                let goes_left =
                    if side(own) < side(other) { left > here.room[0] } else { right > here.room[1] };
                (if goes_left { left } else { right }) - here.line_offset
            }
            None => self.liked_lane,
        };
        self.lane += (wanted - self.lane).clamp(-2.0, 2.0);
    }

    /// The point to aim at: further off the faster it goes.
    fn target(&self, kart: &Kart, ahead: &[&Station]) -> Vec2 {
        let point = |station: &Station| {
            // The line grazes the edge, and aiming ahead cuts inside it.
            let spare = ((station.room[1] - station.room[0]) / 3.0).min(6.0);
            let offset =
                (station.line_offset + self.lane).clamp(station.room[0] + spare, station.room[1] - spare);
            station.beside(if self.care < 1.0 { station.room[0].midpoint(station.room[1]) } else { offset })
        };
        let past = ahead[0].direction.dot(kart.pose.position - ahead[0].position);
        let mut to_go = 20.0 + 0.19 * kart.speed() + past.clamp(-8.0, 8.0);
        for pair in ahead.windows(2) {
            let (from, to) = (point(pair[0]), point(pair[1]));
            if to_go < from.distance(to) {
                return from.lerp(to, to_go / from.distance(to));
            }
            to_go -= from.distance(to);
        }
        point(ahead[ahead.len() - 1])
    }

    /// The fastest it can go now and still brake for everything in sight.
    fn safe_speed(&self, kart: &Kart, ahead: &[&Station], tuning: &Tuning) -> f32 {
        let steering = tuning.steering;
        let fade = (steering.slow_turn_rate - steering.fast_turn_rate) / tuning.engine.top_speed;
        let mut safe = tuning.engine.top_speed * if self.care < 1.0 { self.care } else { 2.0 };
        for station in ahead {
            let curvature = station.line_curvature.abs().max(1e-4);
            let grip = tuning.traction(station.surface).grip;
            let by_steering = match kart.drift {
                Some(drift) if drift.side * station.line_curvature > 0.0 => {
                    tuning.drift.tight_turn_rate / curvature
                }
                _ => (steering.slow_turn_rate / (curvature + fade)).max(steering.fast_turn_rate / curvature),
            };
            let corner = by_steering.min(0.6 * steering.grip * grip / curvature) * self.skill.cornering;
            let run_up = (station.position.distance(ahead[0].position) - KART_LENGTH).max(0.0);
            safe = safe.min((corner * corner + tuning.engine.braking * (0.3 + 0.7 * grip) * run_up).sqrt());
        }
        safe.max(50.0)
    }

    /// Which way to be drifting, if a drift suits the bend.
    fn drift_side(&self, kart: &Kart, ahead: &[&Station], turn_rate: f32, tuning: &Tuning) -> Option<f32> {
        let has_grip = ahead[..14].iter().all(|station| station.surface.is_paved() && !station.in_jump);
        if !self.skill.drifts || self.care < 1.0 || !has_grip || !kart.surface.is_paved() {
            return None;
        }
        let side = kart.drift.map_or(turn_rate.signum(), |drift| drift.side);
        // How much further the nose must come round to point along the line at a station.
        let to_turn =
            |index: usize| side * kart.pose.facing.angle_to(ahead[index + 1].line() - ahead[index].line());
        let suits = match kart.drift {
            Some(_) => to_turn(6) > 0.05 && side * turn_rate > 0.0,
            None => kart.speed() > 1.6 * tuning.drift.min_speed && to_turn(4) > 0.4 && to_turn(13) > 1.15,
        };
        suits.then_some(side)
    }
}

/// Radians a second that bring the kart's path, not just its nose, round to the target.
fn wanted_turn_rate(kart: &Kart, to_target: Vec2, tuning: &Tuning) -> f32 {
    let facing = kart.pose.facing;
    if facing.dot(kart.velocity) < 40.0 || facing.dot(to_target) < 0.0 {
        return 5.0 * facing.angle_to(to_target);
    }
    let path_rate = 2.0 * kart.velocity.perp_dot(to_target) / to_target.length_squared().max(1.0);
    let grip = if kart.drift.is_some() { tuning.drift.grip } else { tuning.steering.grip };
    let slip_needed = (path_rate / (grip * tuning.traction(kart.surface).grip)).clamp(-0.9, 0.9);
    path_rate + 5.0 * (slip_needed - kart.velocity.angle_to(facing))
}
