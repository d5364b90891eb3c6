//! The results, which fill in as the other karts come home.

use blit::{DrawList, Rect};
use engine::ui::{self, Align, Fitted, Layout, Page, Ui};
use glam::{IVec2, Vec2};

use super::{Next, Plan, Tracks, chrome};
use crate::art::{ART, team_colour};
use crate::content::assets::TEAMS;
use crate::content::{TEXT, Track};
use crate::runner::Runner;
use crate::scene::Scene;
use crate::scene::hud::{Clock, place_colour};

const TABLE: Rect = Rect::new(78, 40, 484, 259);
const HEADER_HEIGHT: i32 = 22;
const TALLEST_ROW: i32 = 29;

/// Where each column ends, from the left of a row. The last holds the best lap.
const COLUMN_ENDS: [i32; 5] = [36, 82, 296, 406, 466];

pub struct Results(Page);

impl Results {
    pub fn new() -> Self {
        Self(Page::new(Layout::row(309, 3)))
    }

    pub fn update(&mut self, ui: &mut Ui, plan: &Plan) -> Next {
        let mut form = self.0.declare(ui);
        let mut next = Next::Stay;
        if form.button(&TEXT.race_again) {
            next = Next::race(plan.clone());
        }
        if form.button(&TEXT.tracks) | form.back() {
            next = Next::go(Tracks::new);
        }
        if form.button(&TEXT.quit) {
            next = Next::Quit;
        }
        next
    }

    pub fn draw<'a>(
        &self,
        list: &mut DrawList<'a>,
        runner: &Runner,
        scene: &'a Scene,
        track: &Track,
        own_name: &str,
    ) {
        let (style, karts) = (&ART.style, runner.race.karts.len() as i32);
        let row_height = ((TABLE.height() - HEADER_HEIGHT - 5) / karts).min(TALLEST_ROW);
        let row = |top, height| Rect::new(TABLE.left + 5, TABLE.top + top, TABLE.width() - 10, height);
        chrome::banner(list, &TEXT.results);
        style.panel(list, Rect { bottom: TABLE.top + HEADER_HEIGHT + 5 + karts * row_height, ..TABLE });

        let [first, _, last, time, best] = columns(row(4, HEADER_HEIGHT - 5));
        let (mut room, faint) = (Rect { left: first.left + 6, ..last }, style.small().color(style.faint));
        let name = Fitted(&track.listing.name, &style.small, 170);
        room.left += style.small().color(style.accent).write_in(list, room, name) + 4;
        if let Some(author) = &track.author {
            faint.write_in(list, room, format_args!("· {}", Fitted(author, &style.small, room.width() - 10)));
        }
        faint.align(Align::Right).write_in(list, time, &TEXT.time);
        faint.align(Align::Right).write_in(list, best, &TEXT.best_lap);

        for (index, kart) in runner.standings().enumerate() {
            let strip = row(HEADER_HEIGHT + index as i32 * row_height, row_height - 1);
            draw_row(list, strip, index + 1, runner, scene, kart, own_name);
        }
        self.0.draw(list, style);
    }
}

fn columns(row: Rect) -> [Rect; 5] {
    let mut left = row.left;
    COLUMN_ENDS.map(|end| Rect {
        left: std::mem::replace(&mut left, row.left + end),
        right: row.left + end,
        ..row
    })
}

fn draw_row<'a>(
    list: &mut DrawList<'a>,
    strip: Rect,
    place: usize,
    runner: &Runner,
    scene: &'a Scene,
    index: usize,
    own_name: &str,
) {
    let style = &ART.style;
    let (kart, team, is_player) =
        (&runner.race.karts[index], runner.team(index), runner.player() == Some(index));
    let [number, picture, name, time, best] = columns(strip);
    ui::plate(list, strip, if is_player { style.lit[1] } else { style.dark.faded(110) });
    let has_room = strip.height() >= 23;
    let (pen, small) =
        (if has_room { style.large() } else { style.small() }, style.small().align(Align::Right));
    pen.color(place_colour(place)).align(Align::Centre).write_in(list, number, place);
    if has_room {
        let sheet = &scene.kart(index).top;
        let corner =
            IVec2::new(picture.left + 18, strip.top.midpoint(strip.bottom) + 3) - sheet.origin.as_ivec2();
        list.sprite(sheet.facing(Vec2::X), corner.x, corner.y);
    } else {
        ui::slant(list, ui::inset(picture, 12, 3), strip.top.midpoint(strip.bottom), team_colour(team));
    }
    let (driver, color) = match own_name {
        _ if !is_player => (&*TEAMS[team].name, team_colour(team)),
        "" => (&*TEXT.you, style.text),
        _ => (own_name, style.text),
    };
    pen.color(color).write_in(list, name, Fitted(driver, pen.font, name.width()));
    match kart.finish_ms() {
        Some(ms) => pen.align(Align::Right).write_in(list, time, Clock(ms)),
        None if runner.race.is_over() => small.color(style.faint).write_in(list, time, &TEXT.not_finished),
        None => small.color(style.faint).write_in(list, time, &TEXT.racing),
    };
    if let Some(ms) = kart.lap_times_ms().min() {
        small.write_in(list, best, Clock(ms));
    }
}
