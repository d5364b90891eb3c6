//! Following close behind another kart charges a short boost.

use super::{Event, Happening, Kart, Race};
use crate::{KART_LENGTH, KART_WIDTH, TICK_SECONDS};

/// Below this share of top speed there is no wake to speak of.
const LEAST_SPEED: f32 = 0.6;

/// Out of the wake, the charge drains this much faster than it built.
const DRAIN: f32 = 2.0;

/// Each kart looks for a wake this often, which is as often as a player could tell.
const EVERY_TICKS: usize = 4;

impl Race {
    pub(super) fn charge_slipstreams(&mut self, events: &mut Vec<Event>) {
        let (tuning, least_speed) = (self.setup.tuning.slipstream, LEAST_SPEED * self.setup.top_speed());
        let share = EVERY_TICKS as f32 * TICK_SECONDS / tuning.charge_seconds;
        for index in (self.tick as usize % EVERY_TICKS..self.karts.len()).step_by(EVERY_TICKS) {
            let own = &self.karts[index];
            let way = own.velocity.normalize_or_zero();
            let leaves_a_wake = |other: &Kart| {
                let between = other.pose.position - own.pose.position;
                (way.perp_dot(between).abs() < KART_WIDTH)
                    & (KART_LENGTH / 2.0..tuning.length).contains(&way.dot(between))
                    && way.dot(other.velocity) > least_speed
                    && other.is_solid()
                    && !other.is_apart_from(own)
            };
            let can_charge = own.is_solid() && own.boost_seconds == 0.0 && own.speed() > least_speed;
            let rate = if can_charge && self.karts.iter().any(leaves_a_wake) { 1.0 } else { -DRAIN };
            let kart = &mut self.karts[index];
            kart.slipstream = (kart.slipstream + rate * share).max(0.0);
            if kart.slipstream >= 1.0 {
                kart.slipstream = 0.0;
                kart.boost(tuning.boost_seconds);
                events.push(Event::Kart(index, Happening::Slipstream));
            }
        }
    }
}
