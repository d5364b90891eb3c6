//! The player's instruments: place, lap, times, speed and the minimap.

use std::fmt;

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align};
use glam::IVec2;
use sim::Kart;

use super::effects::tier_colour;
use super::minimap::Minimap;
use super::{VIEW, layer};
use crate::art::{ART, Ramp};
use crate::content::TEXT;
use crate::runner::Runner;

const EDGE: i32 = 8;

/// A kart is two metres long.
const KMH_PER_PIXEL_A_SECOND: f32 = 3.6 * 2.0 / sim::KART_LENGTH;

/// Milliseconds, shown as `1:23.456`.
pub struct Clock(pub u32);

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{:02}.{:03}", self.0 / 60_000, self.0 / 1000 % 60, self.0 % 1000)
    }
}

/// The letters after a place's number.
pub fn ordinal(place: usize) -> &'static str {
    &TEXT.ordinals[place.min(4) - 1]
}

/// Gold, silver, bronze, then plain.
pub fn place_colour(place: usize) -> Color {
    let (ramp, shade) = [("yellow", 3), ("ice", 3), ("orange", 3), ("white", 4)][place.min(4) - 1];
    Ramp::named(ramp).shade(shade)
}

pub struct Hud {
    minimap: Minimap,
}

impl Hud {
    pub fn new(runner: &Runner) -> Self {
        Self { minimap: Minimap::new(&runner.course, IVec2::new(104, 84)) }
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, runner: &Runner, player: usize) {
        let kart = &runner.race.karts[player];
        list.set_z(layer::HUD);
        self.minimap.draw(list, IVec2::new(EDGE, VIEW.y - EDGE - self.minimap.size().y), runner);
        draw_times(list, runner, kart);
        draw_speed(list, runner, kart);
        if runner.race.karts.len() > 1 {
            let place = runner.race.place(player, &runner.course);
            let pen = ART.style.large().color(place_colour(place)).align(Align::Right);
            let right = VIEW.x - EDGE - 28;
            pen.write_enlarged(list, IVec2::new(right, EDGE + 16), 2.0, place);
            pen.align(Align::Left).write(list, right, EDGE, ordinal(place));
            ART.style.small().write(
                list,
                right + 2,
                EDGE + 21,
                format_args!("/ {}", runner.race.karts.len()),
            );
        }
    }
}

fn draw_times(list: &mut DrawList, runner: &Runner, kart: &Kart) {
    let (style, race) = (&ART.style, &runner.race);
    let lap = (kart.lap_ends_ms.len() as u32 + 1).min(race.setup.laps);
    let width = style.large().color(style.accent).write(list, EDGE, EDGE, &TEXT.lap);
    style.large().write(list, EDGE + width + 5, EDGE, format_args!("{lap}/{}", race.setup.laps));

    let times = [
        (&TEXT.time, Some(kart.finish_ms().unwrap_or(race.time_ms()))),
        (&TEXT.last, kart.lap_times_ms().last()),
        (&TEXT.best, kart.lap_times_ms().min()),
    ];
    for (row, (label, time)) in (0..).zip(times.into_iter().filter_map(|(label, time)| Some((label, time?))))
    {
        let y = EDGE + 20 + row * 13;
        ui::plate(list, Rect::new(EDGE, y, 84, 12), style.panel.faded(170));
        style.small().color(style.faint).write(list, EDGE + 3, y + 1, label);
        style.small().align(Align::Right).write(list, EDGE + 81, y + 1, Clock(time));
    }
}

/// The speed in figures, over a row of rising bars. Under them, the drift's charge.
fn draw_speed(list: &mut DrawList, runner: &Runner, kart: &Kart) {
    const BARS: i32 = 13;
    const BAR_PITCH: i32 = 6;
    let (style, tuning) = (&ART.style, &runner.race.setup.tuning);
    let (right, bottom) = (VIEW.x - EDGE, VIEW.y - EDGE);
    let left = right - BARS * BAR_PITCH;

    let lit = kart.speed() / (tuning.engine.top_speed * tuning.boost.speed) * BARS as f32;
    for bar in 0..BARS {
        let height = 5 + bar * bar / 9;
        let rect = Rect::new(left + bar * BAR_PITCH, bottom - 22 - height, BAR_PITCH + 1, height + 2);
        let ramp = Ramp::named(["lime", "lime", "lime", "yellow", "orange", "red", "red"][bar as usize / 2]);
        list.rect(rect, Ramp::named("ink").shade(0));
        let color = if lit > bar as f32 + 0.5 { ramp.shade(3) } else { Ramp::named("ink").shade(3) };
        list.rect(Rect::new(rect.left + 1, rect.top + 1, BAR_PITCH - 1, height), color);
    }
    let unit = style.small().color(style.faint).align(Align::Right).write(
        list,
        right + 1,
        bottom - 10,
        &TEXT.speed_unit,
    );
    let kmh = (kart.speed() * KMH_PER_PIXEL_A_SECOND).round();
    style.large().align(Align::Right).write(list, right - unit - 1, bottom - 17, kmh);

    if let Some(drift) = kart.drift {
        let full = tuning.drift.tier_seconds[2];
        let width = |seconds: f32| ((BARS * BAR_PITCH - 1) as f32 * (seconds / full).min(1.0)) as i32;
        let top = bottom - 54;
        list.rect(Rect::new(left, top, BARS * BAR_PITCH + 1, 7), Ramp::named("ink").shade(0));
        list.rect(Rect::new(left + 1, top + 1, width(drift.charge_seconds), 5), tier_colour(drift.tier));
        for seconds in tuning.drift.tier_seconds {
            list.rect(Rect::new(left + width(seconds), top + 1, 1, 5), Ramp::named("ink").shade(4));
        }
    }
}
