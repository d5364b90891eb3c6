//! When a bot uses its item, and which way.

use super::{Bot, THINK_TICKS};
use crate::{Course, Input, Item, KART_WIDTH, Kart, Race, TICK_SECONDS};

/// After this long without a good chance it takes any, to be free for the next box.
const PATIENCE_SECONDS: f32 = 7.0;

/// How far off a kart may be for a straight shot, and for something left in its path.
const SHOT_RANGE: f32 = 240.0;
const TRAP_RANGE: f32 = 260.0;

/// A rocket is worth firing at a kart this far ahead, and worth blocking when it is this close.
const ROCKET_RANGE: f64 = 1100.0;
const ROCKET_ALARM: f32 = 100.0;

/// Ice is laid where the racing line bends more than this, in radians a pixel.
const BEND: f32 = 0.003;

impl Bot {
    /// Adds the item button to its driving. `is_clear` says that the road ahead can be taken at a boost.
    pub(super) fn with_item(&mut self, input: Input, race: &Race, course: &Course, is_clear: bool) -> Input {
        let own = &race.karts[self.kart];
        let Some(item) = own.ready_item() else {
            self.holding_seconds = 0.0;
            return input;
        };
        self.holding_seconds += THINK_TICKS as f32 * TICK_SECONDS;
        if self.holding_seconds < self.skill.dither_seconds {
            return input;
        }
        let is_impatient = self.holding_seconds > self.skill.dither_seconds + PATIENCE_SECONDS;
        let rivals = || race.karts.iter().filter(|other| other.is_solid() && !other.is_apart_from(own));
        let is_lined_up = |way: f32| {
            rivals().any(|other| {
                let between = other.pose.position - own.pose.position;
                (KART_WIDTH..SHOT_RANGE).contains(&(way * own.pose.facing.dot(between)))
                    && own.pose.facing.perp_dot(between).abs() < KART_WIDTH
            })
        };
        let lead_over = |other: &Kart| course.gap(other.progress.spot().along, own.progress.spot().along);
        let is_followed = || rivals().any(|other| (KART_WIDTH..TRAP_RANGE).contains(&lead_over(other)));
        let rocket =
            race.rocket_after(self.kart).map(|rocket| rocket.pose.position.distance(own.pose.position));
        let must_block = rocket.is_some_and(|distance| distance < ROCKET_ALARM);
        let here = course.station(own.progress.spot().station);
        let is_on_course = own.surface.is_paved() && own.pose.facing.dot(here.direction) > 0.8;

        let forwards = match item {
            Item::Boost | Item::Trail => {
                (is_clear || is_impatient) && is_on_course && own.boost_seconds < 0.1
            }
            Item::Comet => is_on_course,
            Item::Shield => rocket.is_some() || is_impatient,
            Item::Mine => must_block || (rocket.is_none() && (is_followed() || is_impatient)),
            Item::Ice => here.line_curvature.abs() > BEND && is_followed() || is_impatient,
            Item::Bouncer => is_lined_up(1.0) || (is_impatient && is_clear),
            Item::Rocket => {
                let gap = |other: usize| {
                    race.karts[other].progress.distance(course) - own.progress.distance(course)
                };
                let has_a_target =
                    race.kart_ahead(self.kart, course).is_some_and(|other| gap(other) < ROCKET_RANGE);
                is_on_course && (has_a_target || is_impatient)
            }
        };
        let backwards = matches!(item, Item::Bouncer | Item::Rocket) && (must_block || is_lined_up(-1.0));
        match (forwards, backwards) {
            // The brake would send a shot backwards.
            (true, _) => Input { item: true, throttle: input.throttle.max(0), ..input },
            (false, true) => Input { item: true, throttle: input.throttle.min(-1), ..input },
            (false, false) => input,
        }
    }
}
