//! A pane's instruments: place, lap, times, item, speed and the minimap. Each has a dark backing, so
//! that it reads on any ground.

mod figures;
mod speed;

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align, Fitted};
use glam::IVec2;
use sim::{Item, Kart, Race};

pub use self::figures::{Clock, Gap, ordinal, place_colour};
use super::items::icon;
use super::minimap::Minimap;
use super::{layer, split};
use crate::art::{ART, Ramp, swatch, team_colour};
use crate::content::TEXT;
use crate::replay::Ghost;
use crate::runner::{Medals, Runner};

const EDGE: i32 = 8;
const ROW: IVec2 = IVec2::new(88, 12);

pub struct Hud {
    minimap: Minimap,
}

impl Hud {
    pub fn new(runner: &Runner) -> Self {
        Self { minimap: Minimap::new(&runner.course, IVec2::new(104, 84)) }
    }

    pub fn draw_top(&self, list: &mut DrawList, pane: Rect, runner: &Runner, followed: usize) {
        let (race, kart) = (&runner.race, &runner.race.karts[followed]);
        list.set_z(layer::HUD);
        draw_times(list, IVec2::new(pane.left, pane.top) + EDGE, race, kart);
        if kart.held.is_some() {
            draw_item(
                list,
                Rect::new(pane.left.midpoint(pane.right) - 17, pane.top + EDGE - 2, 34, 34),
                kart,
                race.tick,
            );
        }
        if race.karts.len() > 1 {
            let (place, right, top) =
                (race.place(followed, &runner.course), pane.right - EDGE - 32, pane.top + EDGE);
            let pen = ART.style.large().color(place_colour(place)).align(Align::Right);
            let left = right - if place < 10 { 33 } else { 59 };
            ui::plate(
                list,
                Rect { left, top: top - 2, right: pane.right - EDGE + 1, bottom: top + 36 },
                ART.style.panel,
            );
            pen.write_enlarged(list, IVec2::new(right, top + 16), 2.0, place);
            pen.align(Align::Left).write(list, right, top, ordinal(place));
            ART.style.small().write(list, right + 2, top + 21, format_args!("/ {}", race.karts.len()));
        }
    }

    pub fn draw_bottom<'a>(&'a self, list: &mut DrawList<'a>, pane: Rect, runner: &Runner, followed: usize) {
        list.set_z(layer::HUD);
        self.minimap.draw(
            list,
            IVec2::new(pane.left + EDGE, pane.bottom - EDGE - self.minimap.size().y),
            runner,
            followed,
        );
        speed::draw(
            list,
            IVec2::new(pane.right, pane.bottom) - EDGE,
            &runner.race.karts[followed],
            &runner.race.setup,
        );
    }

    /// For a time trial: the medals that are still within reach, and the gap to the ghost.
    pub fn draw_targets(
        &self,
        list: &mut DrawList,
        pane: Rect,
        runner: &Runner,
        medals: Option<Medals>,
        ghost: Option<&Ghost>,
    ) {
        let (style, time_ms) = (&ART.style, clock_ms(&runner.race, &runner.race.karts[0]));
        for (medal, target_ms) in medals.into_iter().flat_map(Medals::times_ms).enumerate() {
            let row = Rect::new(pane.right - EDGE - 72, pane.top + EDGE + 19 * (2 - medal as i32), 72, 18);
            let opacity = if time_ms <= target_ms { 255 } else { 90 };
            ui::plate(list, row, ART.style.panel);
            list.tinted(&ART.frames("medal")[medal], row.left + 2, row.top, Color::WHITE.faded(opacity));
            style.small().color(style.text.faded(opacity)).align(Align::Right).write_in(
                list,
                ui::inset(row, 3, 0),
                Clock(target_ms),
            );
        }
        if let Some(gap_ms) = ghost.and_then(|ghost| ghost.split_ms(runner, 0)) {
            let room = Rect::new(pane.left.midpoint(pane.right) - 50, pane.top + EDGE - 2, 100, 22);
            let colour = Ramp::named(if gap_ms > 0 { "red" } else { "lime" }).shade(3);
            ui::plate(list, room, ART.style.panel);
            style.large().color(colour).align(Align::Centre).write_in(list, room, Gap(gap_ms.min(99_990)));
        }
    }

    /// For a map maker: the surface under each wheel, laid out as the wheels are.
    pub fn draw_wheels(&self, list: &mut DrawList, pane: Rect, runner: &Runner, followed: usize) {
        let (style, kart) = (&ART.style, &runner.race.karts[followed]);
        let surfaces = runner.race.paint.surfaces_at(kart.pose.wheels(), kart.upper, runner.course.terrain());
        for (wheel, surface) in (0..).zip(surfaces) {
            let cell =
                Rect::new(pane.right - EDGE - 124 + wheel % 2 * 62, pane.top + 76 - wheel / 2 * 17, 62, 16);
            ui::plate(list, cell, style.panel);
            list.rect(Rect::new(cell.left + 2, cell.top + 2, 8, 12), swatch(surface));
            style.small().write_in(
                list,
                Rect { left: cell.left + 13, ..cell },
                &TEXT.studio.surfaces[surface as usize][0],
            );
        }
    }

    /// The lines between panes, and the order of the race in the quarter that three players leave over.
    pub fn draw_dividers(&self, list: &mut DrawList, runner: &Runner, players: usize) {
        let style = &ART.style;
        list.set_z(layer::HUD);
        if players == 3 {
            let spare = split::pane(3, players);
            list.rect(spare, style.resting[2]);
            for (place, kart) in (1..).zip(runner.standings()) {
                let top = spare.top.midpoint(spare.bottom) - 10 * runner.race.karts.len() as i32
                    + 20 * (place as i32 - 1);
                let (row, entrant) = (Rect::new(spare.left + 170, top, 300, 19), runner.field.entrants[kart]);
                let seat = entrant.driver.seat();
                ui::plate(list, row, if seat.is_some() { style.lit[1] } else { ART.style.panel });
                style.large().color(place_colour(place)).align(Align::Centre).write_in(
                    list,
                    Rect { right: row.left + 44, ..row },
                    place,
                );
                let name =
                    seat.map_or_else(|| ui::line(entrant.name()), |seat| ui::line(&TEXT.players[seat]));
                let pen =
                    style.large().color(if seat.is_some() { style.text } else { team_colour(entrant.team) });
                pen.write_in(list, Rect { left: row.left + 50, ..row }, Fitted(&name, &style.large, 246));
            }
        }
        for index in (0..players).filter(|_| players > 1) {
            list.rect_outline(split::pane(index, players), 1, style.dark);
        }
    }
}

/// It stops when the kart's race does.
fn clock_ms(race: &Race, kart: &Kart) -> u32 {
    kart.finish_ms().or(kart.eliminated.map(|out| out.at_ms)).unwrap_or(race.time_ms())
}

fn draw_times(list: &mut DrawList, corner: IVec2, race: &Race, kart: &Kart) {
    let style = &ART.style;
    let lap = (kart.lap_ends_ms.len() as u32 + 1).min(race.setup.laps);
    let times = [
        (&TEXT.time, Some(clock_ms(race, kart))),
        (&TEXT.last, kart.lap_times_ms().last()),
        (&TEXT.best, kart.lap_times_ms().min()),
    ];
    let rows = times.into_iter().filter_map(|(label, time)| Some((label, time?)));
    let width = ROW.x + if race.setup.laps < 10 { 0 } else { 24 };
    ui::plate(
        list,
        Rect::new(corner.x - 2, corner.y - 2, width + 4, 23 + ROW.y * rows.clone().count() as i32),
        ART.style.panel,
    );
    style.large().color(style.accent).write(list, corner.x + 1, corner.y, &TEXT.lap);
    style.large().align(Align::Right).write(
        list,
        corner.x + width,
        corner.y,
        format_args!("{lap}/{}", race.setup.laps),
    );
    for (row, (label, time)) in (0..).zip(rows) {
        let room = Rect::new(corner.x + 1, corner.y + 19 + row * ROW.y, width - 2, ROW.y);
        style.small().color(style.faint).write_in(list, room, label);
        style.small().align(Align::Right).write_in(list, room, Clock(time));
    }
}

fn draw_item(list: &mut DrawList, slot: Rect, kart: &Kart, tick: u32) {
    let style = &ART.style;
    ui::plate(list, slot, ART.style.panel);
    ui::frame(list, slot, if kart.ready_item().is_some() { style.accent } else { style.edge });
    let spinning = kart.held.map(|_| Item::ALL[tick as usize / 8 % Item::ALL.len()]);
    if let Some(item) = kart.ready_item().or(spinning) {
        list.sprite(icon(item), slot.left + 5, slot.top + 5);
    }
}
