//! What the player is told in the middle of the screen: the countdown, laps and warnings.

use blit::{Color, DrawList, Rect};
use engine::ui::Align;
use glam::IVec2;
use sim::{Event, Happening, Race, RescueCause, TICKS_PER_SECOND};

use super::hud::Clock;
use super::layer;
use crate::art::{ART, Ramp};
use crate::content::TEXT;
use crate::runner::Runner;

/// From the top of the pane to the headline's middle.
const HEADLINE_DROP: i32 = 66;
const NOTICE_TICKS: u32 = 180;

/// A kart that is far behind the winner is shown how long it has, from this much.
const WARNING_MS: u32 = 20_000;

/// In an elimination, the kart in last place is warned from this share of the lap.
const DANGER_FROM: f32 = 0.6;

#[derive(Default)]
pub struct Notices {
    /// The last thing worth telling, whom it happened to, and the tick when.
    latest: Option<(Happening, usize, u32)>,
}

impl Notices {
    pub fn update(&mut self, runner: &Runner, player: usize) {
        for &event in &runner.events {
            let Event::Kart(kart, happening) = event else { continue };
            let is_news = match happening {
                Happening::Eliminated => runner.race.karts[player].is_racing(),
                Happening::Lap | Happening::Finished | Happening::BackedOverLine | Happening::CutTooFar => {
                    kart == player
                }
                _ => false,
            };
            if is_news {
                self.latest = Some((happening, kart, runner.race.tick));
            }
        }
    }

    pub fn draw(&self, list: &mut DrawList, pane: Rect, runner: &Runner, player: usize) {
        let (race, kart) = (&runner.race, &runner.race.karts[player]);
        let (style, red) = (&ART.style, Ramp::named("red").shade(3));
        let recent = self.latest.filter(|&(.., tick)| race.tick - tick < NOTICE_TICKS);
        let is_returning = kart.rescue.is_some_and(|rescue| rescue.cause == RescueCause::Shortcut);
        let flashing = if race.tick % 60 < 40 { red } else { style.text };
        list.set_z(layer::HUD);

        if let Some(left_ms @ 1..=WARNING_MS) = race.time_left_ms().filter(|_| kart.is_racing()) {
            let (pen, at) = (style.large().align(Align::Centre).color(flashing), anchor(pane));
            pen.write(list, at.x, at.y - 40, format_args!("{} {}", TEXT.time_left, left_ms.div_ceil(1000)));
        }
        if race.tick < Race::COUNTDOWN_TICKS + 70 {
            draw_countdown(list, pane, race.tick);
        } else if kart.finished {
            headline(list, pane, &TEXT.finish, style.accent);
        } else if kart.eliminated.is_some() {
            headline(list, pane, &TEXT.eliminated, red);
        } else if race.time_left_ms() == Some(0) {
            headline(list, pane, &TEXT.time_up, red);
            caption(list, pane, &TEXT.time_up_why);
        } else if kart.progress.is_astray() || is_returning {
            headline(list, pane, &TEXT.cut_too_far, red);
            caption(list, pane, &TEXT.cut_too_far_why);
        } else if kart.progress.is_wrong_way() {
            headline(list, pane, &TEXT.wrong_way, flashing);
            if matches!(recent, Some((Happening::BackedOverLine, ..))) {
                caption(list, pane, &TEXT.backed_over_line);
            }
        } else if let Some((Happening::Eliminated, out, _)) = recent {
            let (before, after) = TEXT.is_out.split_once("{name}").unwrap_or_default();
            let name = runner.field.entrants[out].name();
            caption(list, pane, &engine::ui::line(format_args!("{before}{name}{after}")));
        } else if let (Some((Happening::Lap, ..)), Some(lap_ms)) = (recent, kart.lap_times_ms().last()) {
            if kart.lap_ends_ms.len() as u32 + 1 == race.setup.laps {
                headline(list, pane, &TEXT.final_lap, style.accent);
            }
            style.large().align(Align::Centre).write(
                list,
                anchor(pane).x,
                anchor(pane).y + 20,
                Clock(lap_ms),
            );
        } else if is_in_danger(runner, player) {
            style.large().color(flashing).align(Align::Centre).write(
                list,
                anchor(pane).x,
                anchor(pane).y - 16,
                &TEXT.last_place,
            );
        }
    }
}

fn is_in_danger(runner: &Runner, player: usize) -> bool {
    let (race, course) = (&runner.race, &runner.course);
    let is_late_in_the_lap =
        race.karts[player].progress.spot().along > DANGER_FROM * course.length() && race.time_ms() > 5000;
    race.setup.elimination
        && is_late_in_the_lap
        && race.place(player, course) == race.karts.iter().filter(|kart| kart.is_racing()).count()
}

fn anchor(pane: Rect) -> IVec2 {
    IVec2::new(pane.left.midpoint(pane.right), pane.top + HEADLINE_DROP)
}

fn draw_countdown(list: &mut DrawList, pane: Rect, tick: u32) {
    let seconds_left = Race::COUNTDOWN_TICKS.saturating_sub(tick).div_ceil(TICKS_PER_SECOND);
    // Each number lands large and settles.
    let scale = if tick % TICKS_PER_SECOND < 10 { 4.0 } else { 3.0 };
    let pen = ART.style.large().align(Align::Centre);
    let pen = pen.color(Ramp::named(["lime", "yellow", "orange", "red"][seconds_left as usize]).shade(3));
    if seconds_left > 0 {
        pen.write_enlarged(list, anchor(pane) + IVec2::Y * 6, scale, seconds_left);
    } else {
        pen.write_enlarged(list, anchor(pane) + IVec2::Y * 6, scale, &TEXT.go);
    }
}

pub fn headline(list: &mut DrawList, pane: Rect, text: &str, color: Color) {
    ART.style.large().align(Align::Centre).color(color).write_enlarged(list, anchor(pane), 2.0, text);
}

/// A line of small text under the headline.
pub fn caption(list: &mut DrawList, pane: Rect, text: &str) {
    ART.style.caption(list, anchor(pane) + IVec2::Y * 22, text);
}
