//! The comet: it carries a kart along the middle of the road, and spins whoever it touches.

use glam::FloatExt;

use super::{Event, Kart, Race, bumps};
use crate::{Course, Item, Surface, TICK_SECONDS};

const TURN_RATE: f32 = 14.0;

/// It slows over its last moments, so that the driver gets back a kart that can be steered.
const EASE_SECONDS: f32 = 0.6;
const LAST_SPEED: f32 = 0.85;

/// Sets the velocity, and returns how far the kart turns this tick. `speed` is a share of `top_speed`.
pub(super) fn carry(kart: &mut Kart, speed: f32, top_speed: f32, course: &Course) -> f32 {
    let spot = kart.progress.spot();
    // It never lets go over water, or too late to line up with a ramp.
    let must_hold = course.station(spot.station).in_jump || kart.surface == Surface::Water;
    kart.comet_seconds = (kart.comet_seconds - TICK_SECONDS).max(if must_hold { TICK_SECONDS } else { 0.0 });
    let wanted = top_speed * LAST_SPEED.lerp(speed, (kart.comet_seconds / EASE_SECONDS).min(1.0));
    let turn = kart.pose.turn_towards(course.guide(spot, 3), TURN_RATE * TICK_SECONDS);
    kart.velocity = kart.pose.facing * kart.speed().lerp(wanted, 0.1);
    (kart.throttle, kart.steer) = (1.0, 0.0);
    turn
}

impl Race {
    pub(super) fn strike_with_comet(&mut self, by: usize, events: &mut Vec<Event>) {
        for index in 0..self.karts.len() {
            let (comet, kart) = (&self.karts[by], &self.karts[index]);
            if kart.is_solid()
                && !kart.is_apart_from(comet)
                && bumps::overlap(comet.pose, kart.pose).is_some()
            {
                events.extend(self.karts[index].hit(by, Item::Comet).map(|hit| Event::Kart(index, hit)));
            }
        }
    }
}
