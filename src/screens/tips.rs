//! Tells a driver which controls to use, when they seem to need it.

use blit::DrawList;
use sim::{Event, Happening, Surface};

use crate::content::TEXT;
use crate::runner::{Player, Runner};
use crate::scene::VIEW;
use crate::scene::notices::caption;

/// The drift is explained after this much of the first lap, to a player who has not tried it.
const DRIFT_HINT_MS: std::ops::Range<u32> = 5000..11_000;

#[derive(Default)]
pub struct Tips {
    has_drifted: bool,
    seconds_lost: f32,
}

impl Tips {
    pub fn update(&mut self, runner: &Runner, player: usize, seconds: f32) {
        let is_drift = |event: &Event| matches!(*event, Event::Kart(kart, Happening::DriftCharged { .. }) if kart == player);
        self.has_drifted |= runner.events.iter().any(is_drift);
        let kart = &runner.race.karts[player];
        let is_lost = kart.rescue.is_none()
            && kart.flight.is_none()
            && (kart.surface > Surface::Ice || kart.ticks_since_wall < 20 && kart.speed() < 40.0);
        self.seconds_lost = if is_lost { self.seconds_lost + seconds } else { 0.0 };
    }

    pub fn draw(&self, list: &mut DrawList, runner: &Runner) {
        let hint = match runner.race.time_ms() {
            _ if runner.field.player != Player::Human => return,
            ..1500 => &TEXT.keys_drive,
            _ if self.seconds_lost > 2.0 => &TEXT.stuck_hint,
            time if !self.has_drifted && DRIFT_HINT_MS.contains(&time) => &TEXT.drift_hint,
            _ => return,
        };
        caption(list, VIEW.y - 22, hint);
    }
}
