//! How a bot takes bends: where it aims, how fast it dares go, and when it drifts.

use glam::Vec2;

use super::{Bot, nearest};
use crate::{KART_LENGTH, Kart, Station, Surface, Tuning};

/// It brakes if it would be off the outside of a bend this soon.
const WIDE_SECONDS: f32 = 0.32;

impl Bot {
    /// The point to aim at: further off the faster it goes.
    pub(super) fn target(&self, kart: &Kart, ahead: &[&Station]) -> Vec2 {
        let point = |station: &Station| {
            // The line grazes the edge, and aiming ahead cuts inside it.
            let spare = ((station.room[1] - station.room[0]) / 3.0).min(6.0);
            let offset =
                (station.line_offset + self.lane).clamp(station.room[0] + spare, station.room[1] - spare);
            station.beside(if self.care < 1.0 { station.room[0].midpoint(station.room[1]) } else { offset })
        };
        let past = ahead[0].direction.dot(kart.pose.position - ahead[0].position);
        // On ice a near aim sets it swinging from side to side.
        let seconds = if kart.surface == Surface::Ice { 0.45 } else { 0.19 };
        let mut to_go = 20.0 + seconds * kart.speed() + past.clamp(-8.0, 8.0);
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
    pub(super) fn safe_speed(&self, kart: &Kart, ahead: &[&Station], tuning: &Tuning) -> f32 {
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
    pub(super) fn drift_side(
        &self,
        kart: &Kart,
        ahead: &[&Station],
        turn_rate: f32,
        tuning: &Tuning,
    ) -> Option<f32> {
        let has_grip = ahead[..14].iter().all(|station| station.surface.is_paved() && !station.in_jump);
        if !self.skill.drifts || self.care < 1.0 || !has_grip || !kart.surface.is_paved() {
            return None;
        }
        let side = kart.drift.map_or(turn_rate.signum(), |drift| drift.side);
        // How much further the nose must come round to point along the line at a station.
        let to_turn =
            |index: usize| side * kart.pose.facing.angle_to(ahead[index + 1].line() - ahead[index].line());
        let suits = match kart.drift {
            Some(_) => to_turn(6) > -0.1 && side * turn_rate > 0.2,
            None => kart.speed() > 1.6 * tuning.drift.min_speed && to_turn(4) > 0.15 && to_turn(13) > 0.45,
        };
        suits.then_some(side)
    }
}

/// Whether it wants more turn than it has, and is about to slide off the road's outer edge.
pub(super) fn is_running_wide(kart: &Kart, ahead: &[&Station], turn_rate: f32, tuning: &Tuning) -> bool {
    let most =
        if kart.drift.is_some() { tuning.drift.tight_turn_rate } else { tuning.turn_rate(kart.speed()) };
    turn_rate.abs() > most && {
        let soon = kart.pose.position + kart.velocity * WIDE_SECONDS;
        let station = nearest(ahead, soon);
        let offset = station.offset_of(soon);
        if turn_rate > 0.0 { offset < station.room[0] } else { offset > station.room[1] }
    }
}

/// Radians a second that bring the kart's path, not just its nose, round to the target.
pub(super) fn wanted_turn_rate(kart: &Kart, to_target: Vec2, tuning: &Tuning) -> f32 {
    let facing = kart.pose.facing;
    if facing.dot(kart.velocity) < 40.0 || facing.dot(to_target) < 0.0 {
        return 5.0 * facing.angle_to(to_target);
    }
    let path_rate = 2.0 * kart.velocity.perp_dot(to_target) / to_target.length_squared().max(1.0);
    let grip = if kart.drift.is_some() { tuning.drift.grip } else { tuning.steering.grip };
    let slip_needed = (path_rate / (grip * tuning.traction(kart.surface).grip)).clamp(-0.9, 0.9);
    path_rate + 5.0 * (slip_needed - kart.velocity.angle_to(facing))
}
