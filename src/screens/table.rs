//! The table that results and standings are both shown in.

use std::fmt::Display;

use blit::{DrawList, Rect};
use engine::ui::{self, Align, Fitted};
use glam::Vec2;

use crate::art::{ART, Figure, team_colour};
use crate::content::TEXT;
use crate::runner::{Entrant, Field};
use crate::scene::hud::place_colour;

const TABLE: Rect = Rect::new(78, 40, 484, 259);
const HEADER_HEIGHT: i32 = 22;
const TALLEST_ROW: i32 = 29;

/// Where each column ends, from the left of a row: the place, the kart, the name, and two for figures.
const COLUMN_ENDS: [i32; 5] = [36, 82, 296, 406, 466];

pub struct Table<'a> {
    /// For the next row, in place of the one that its entrant would have.
    pub name: Option<&'a str>,
    field: &'a Field,
    own_name: &'a str,
    row_height: i32,
}

/// What is in a row's main column.
pub enum Cell<'a> {
    Figure(&'a dyn Display),
    Remark(&'a str),
}

impl<'a> Table<'a> {
    /// Draws the panel and its header, with room for a row for each entrant.
    pub fn begin(
        list: &mut DrawList,
        field: &'a Field,
        own_name: &'a str,
        [title, subtitle]: [&str; 2],
        headings: [&str; 2],
    ) -> Self {
        let (style, rows) = (&ART.style, field.entrants.len() as i32);
        let row_height = ((TABLE.height() - HEADER_HEIGHT - 5) / rows).min(TALLEST_ROW);
        style.panel(list, Rect { bottom: TABLE.top + HEADER_HEIGHT + 5 + rows * row_height, ..TABLE });

        let [first, _, last, main, side] = columns(strip(4, HEADER_HEIGHT - 5));
        let (mut room, faint) = (Rect { left: first.left + 6, ..last }, style.small().color(style.faint));
        room.left +=
            style.small().color(style.accent).write_in(list, room, Fitted(title, &style.small, 170)) + 4;
        if !subtitle.is_empty() {
            faint.write_in(
                list,
                room,
                format_args!("· {}", Fitted(subtitle, &style.small, room.width() - 10)),
            );
        }
        faint.align(Align::Right).write_in(list, main, headings[0]);
        faint.align(Align::Right).write_in(list, side, headings[1]);
        Self { name: None, field, own_name, row_height }
    }

    pub fn row<'l>(
        &self,
        list: &mut DrawList<'l>,
        place: usize,
        entrant: Entrant,
        figure: &'l Figure,
        cell: Cell,
        aside: Option<impl Display>,
    ) {
        let (style, is_player) = (&ART.style, entrant.driver.seat().is_some());
        let strip = strip(HEADER_HEIGHT + (place as i32 - 1) * self.row_height, self.row_height - 1);
        let ([number, picture, name, main, side], middle) =
            (columns(strip), strip.top.midpoint(strip.bottom));
        ui::plate(list, strip, if is_player { style.lit[1] } else { style.dark.faded(110) });
        let has_room = strip.height() >= 23;
        let (pen, small) =
            (if has_room { style.large() } else { style.small() }, style.small().align(Align::Right));
        pen.color(place_colour(place)).align(Align::Centre).write_in(list, number, place);
        if has_room {
            figure.top.draw(list, Vec2::X, Vec2::new(picture.left as f32 + 18.0, middle as f32 + 4.0), 1.0);
        } else {
            ui::slant(list, ui::inset(picture, 12, 3), middle, team_colour(entrant.team));
        }
        let driver = self.name.map_or_else(|| driver_name(entrant, self.field, self.own_name), String::from);
        pen.color(if is_player { style.text } else { team_colour(entrant.team) }).write_in(
            list,
            name,
            Fitted(&driver, pen.font, name.width()),
        );
        match cell {
            Cell::Figure(figure) => pen.align(Align::Right).write_in(list, main, figure),
            Cell::Remark(remark) => small.color(style.faint).write_in(list, main, remark),
        };
        aside.into_iter().for_each(|aside| _ = small.write_in(list, side, aside));
    }
}

/// `own_name` is the first player's, and may be empty.
pub fn driver_name(entrant: Entrant, field: &Field, own_name: &str) -> String {
    match entrant.driver.seat() {
        None => entrant.name().to_string(),
        Some(0) if !own_name.is_empty() => own_name.into(),
        Some(_) if field.players() == 1 => TEXT.you.to_string(),
        Some(seat) => TEXT.players[seat].to_string(),
    }
}

fn strip(top: i32, height: i32) -> Rect {
    Rect::new(TABLE.left + 5, TABLE.top + top, TABLE.width() - 10, height)
}

fn columns(row: Rect) -> [Rect; 5] {
    let mut left = row.left;
    COLUMN_ENDS.map(|end| Rect {
        left: std::mem::replace(&mut left, row.left + end),
        right: row.left + end,
        ..row
    })
}
