//! What the player is told in the middle of the screen: the countdown, laps and warnings.

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align};
use glam::IVec2;
use sim::{Event, Happening, Race, RescueCause, TICKS_PER_SECOND};

use super::hud::Clock;
use super::{VIEW, layer};
use crate::art::{ART, Ramp};
use crate::content::TEXT;
use crate::runner::Runner;

const HEADLINE: IVec2 = IVec2::new(VIEW.x / 2, 62);
const NOTICE_TICKS: u32 = 180;

#[derive(Default)]
pub struct Notices {
    /// The last thing worth telling, and the tick when it happened.
    latest: Option<(Happening, u32)>,
}

impl Notices {
    pub fn update(&mut self, runner: &Runner, player: usize) {
        for &event in &runner.events {
            match event {
                Event::Kart(kart, _) if kart != player => {}
                Event::Kart(
                    _,
                    happening @ (Happening::Lap
                    | Happening::Finished
                    | Happening::BackedOverLine
                    | Happening::CutTooFar),
                ) => {
                    self.latest = Some((happening, runner.race.tick));
                }
                _ => {}
            }
        }
    }

    pub fn draw(&self, list: &mut DrawList, runner: &Runner, player: usize) {
        let (race, kart) = (&runner.race, &runner.race.karts[player]);
        let (style, red) = (&ART.style, Ramp::named("red").shade(3));
        let recent =
            self.latest.filter(|&(_, tick)| race.tick - tick < NOTICE_TICKS).map(|(happening, _)| happening);
        let is_returning = kart.rescue.is_some_and(|rescue| rescue.cause == RescueCause::Shortcut);
        list.set_z(layer::HUD);

        if race.tick < Race::COUNTDOWN_TICKS + 70 {
            draw_countdown(list, race.tick);
        } else if recent == Some(Happening::Finished) {
            headline(list, &TEXT.finish, style.accent);
        } else if kart.progress.is_astray() || is_returning {
            headline(list, &TEXT.cut_too_far, red);
            caption(list, HEADLINE.y + 22, &TEXT.cut_too_far_why);
        } else if kart.progress.is_wrong_way() {
            headline(list, &TEXT.wrong_way, if race.tick % 60 < 40 { red } else { style.text });
            if recent == Some(Happening::BackedOverLine) {
                caption(list, HEADLINE.y + 22, &TEXT.backed_over_line);
            }
        } else if let Some(lap_ms) = kart.lap_times_ms().last().filter(|_| recent == Some(Happening::Lap)) {
            if kart.lap_ends_ms.len() as u32 + 1 == race.setup.laps {
                headline(list, &TEXT.final_lap, style.accent);
            }
            style.large().align(Align::Centre).write(list, HEADLINE.x, HEADLINE.y + 20, Clock(lap_ms));
        }
    }
}

fn draw_countdown(list: &mut DrawList, tick: u32) {
    let seconds_left = Race::COUNTDOWN_TICKS.saturating_sub(tick).div_ceil(TICKS_PER_SECOND);
    // Each number lands large and settles.
    let scale = if tick % TICKS_PER_SECOND < 10 { 4.0 } else { 3.0 };
    let pen = ART.style.large().align(Align::Centre);
    let pen = pen.color(Ramp::named(["lime", "yellow", "orange", "red"][seconds_left as usize]).shade(3));
    if seconds_left > 0 {
        pen.write_enlarged(list, HEADLINE, scale, seconds_left);
    } else {
        pen.write_enlarged(list, HEADLINE, scale, &TEXT.go);
    }
}

pub fn headline(list: &mut DrawList, text: &str, color: Color) {
    ART.style.large().align(Align::Centre).color(color).write_enlarged(list, HEADLINE, 2.0, text);
}

/// A centred line of small text on a dark strip.
pub fn caption(list: &mut DrawList, y: i32, text: &str) {
    let width = ART.style.small.width(text) + 12;
    ui::plate(list, Rect::new((VIEW.x - width) / 2, y, width, 15), ART.style.panel);
    ART.style.small().align(Align::Centre).write(list, VIEW.x / 2, y + 3, text);
}
