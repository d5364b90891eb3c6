//! Tells a driver which controls to use, when they seem to need it.

use blit::{DrawList, Rect};
use engine::ui::{Hint, hint_strip};
use sim::{Event, Happening, Surface};

use super::Device;
use crate::art::ART;
use crate::content::TEXT;
use crate::runner::Runner;
use crate::store::{Action, Controls};

/// From the foot of the pane.
const RISE: i32 = 27;
const STRIP_PITCH: i32 = 22;

/// The drift is explained after this much of the first lap, to a player who has not tried it.
const DRIFT_HINT_MS: std::ops::Range<u32> = 5000..11_000;

#[derive(Default)]
pub struct Tips {
    /// Pausing then only opens a menu.
    is_online: bool,
    has_drifted: bool,
    has_used_an_item: bool,
    holds_an_item: bool,
    seconds_lost: f32,
}

impl Tips {
    pub fn online() -> Self {
        Self { is_online: true, ..Self::default() }
    }

    pub fn update(&mut self, runner: &Runner, player: usize, seconds: f32) {
        let is_drift = |event: &Event| matches!(*event, Event::Kart(kart, Happening::DriftCharged { .. }) if kart == player);
        self.has_drifted |= runner.events.iter().any(is_drift);
        let kart = &runner.race.karts[player];
        self.has_used_an_item |= self.holds_an_item && kart.held.is_none();
        self.holds_an_item = kart.ready_item().is_some();
        let is_lost = kart.rescue.is_none()
            && kart.flight.is_none()
            && (kart.surface > Surface::Ice || kart.ticks_since_wall < 20 && kart.speed() < 40.0);
        self.seconds_lost = if is_lost { self.seconds_lost + seconds } else { 0.0 };
    }

    pub fn draw(&self, list: &mut DrawList, pane: Rect, time_ms: u32, device: Device, controls: &Controls) {
        let (x, top) = (pane.left.midpoint(pane.right), pane.bottom - RISE);
        let pause = if self.is_online { &TEXT.online.menu } else { pause_label() };
        let (action, label) = match time_ms {
            ..1500 => return draw_bindings(list, x, top - STRIP_PITCH, device, controls, pause),
            _ if self.seconds_lost > 2.0 => (Action::Rescue, &TEXT.stuck_hint),
            _ if self.holds_an_item && !self.has_used_an_item => (Action::Item, &TEXT.item_hint),
            _ if !self.has_drifted && DRIFT_HINT_MS.contains(&time_ms) => (Action::Drift, &TEXT.drift_hint),
            _ => return,
        };
        hint_strip(list, &ART.style, x, top, &[(&[first_name(device, action, controls)], label)]);
    }
}

pub fn pause_label() -> &'static str {
    &TEXT.controls.actions[Action::Pause as usize]
}

/// Two strips that give a control for every action. `pause` says what pausing does.
pub fn draw_bindings(
    list: &mut DrawList,
    x: i32,
    top: i32,
    device: Device,
    controls: &Controls,
    pause: &str,
) {
    let names = Action::ALL.map(|action| [first_name(device, action, controls)]);
    let mut hints: [Hint; Action::ALL.len()] =
        std::array::from_fn(|index| (&names[index][..], &*TEXT.controls.actions[index]));
    hints[Action::Pause as usize].1 = pause;
    let (driving, rest) = hints.split_at(Action::Drift as usize);
    hint_strip(list, &ART.style, x, top, driving);
    hint_strip(list, &ART.style, x, top + STRIP_PITCH, rest);
}

fn first_name(device: Device, action: Action, controls: &Controls) -> &'static str {
    device.names(action, controls).next().unwrap_or_default()
}
