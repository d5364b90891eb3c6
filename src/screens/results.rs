//! The results, which fill in as the other karts come home.

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Fitted, Menu, MenuEvent};
use glam::{IVec2, Vec2};

use super::pause::Choice;
use crate::art::{ART, team_colour};
use crate::content::assets::TEAMS;
use crate::content::{TEXT, Track};
use crate::runner::Runner;
use crate::scene::hud::{Clock, place_colour};
use crate::scene::{Scene, VIEW};
use crate::sound;

const CHOICES: [Choice; 3] = [Choice::Again, Choice::Tracks, Choice::Quit];
const TABLE: Rect = Rect::new(110, 18, 420, 280);
const HEADER_HEIGHT: i32 = 44;

pub struct Results(Menu);

impl Results {
    pub fn new() -> Self {
        Self(Menu::new(CHOICES.len()))
    }

    pub fn update(&mut self, context: &mut Context) -> Option<Choice> {
        let event = self.0.update(&context.input.keys)?;
        sound::menu(context.mixer, event);
        match event {
            MenuEvent::Moved => None,
            MenuEvent::Chose(index) => Some(CHOICES[index]),
            MenuEvent::Back => Some(Choice::Tracks),
        }
    }

    pub fn draw<'a>(&self, list: &mut DrawList<'a>, runner: &Runner, scene: &'a Scene, track: &Track) {
        let style = &ART.style;
        let (time_right, best_right) = (TABLE.right - 90, TABLE.right - 14);
        let karts = runner.race.karts.len() as i32;
        let row_height = ((TABLE.height() - HEADER_HEIGHT - 4) / karts).min(29);
        super::dim(list, 90);
        style.panel(list, Rect { bottom: TABLE.top + HEADER_HEIGHT + 4 + karts * row_height, ..TABLE });
        style.large().color(style.accent).write(list, TABLE.left + 12, TABLE.top + 8, &TEXT.results);
        let faint = style.small().color(style.faint);
        let width = faint.write(
            list,
            TABLE.left + 12,
            TABLE.top + 28,
            Fitted(&track.listing.name, &style.small, 150),
        );
        if let Some(author) = &track.author {
            faint.write(
                list,
                TABLE.left + 16 + width,
                TABLE.top + 28,
                format_args!("· {}", Fitted(author, &style.small, 100)),
            );
        }
        faint.align(Align::Right).write(list, time_right, TABLE.top + 28, &TEXT.time);
        faint.align(Align::Right).write(list, best_right, TABLE.top + 28, &TEXT.best_lap);

        for (row, index) in runner.standings().enumerate() {
            let (kart, team, is_player) =
                (&runner.race.karts[index], runner.team(index), runner.player() == Some(index));
            let strip = Rect::new(
                TABLE.left + 4,
                TABLE.top + HEADER_HEIGHT + row as i32 * row_height,
                TABLE.width() - 8,
                row_height - 1,
            );
            ui::plate(list, strip, if is_player { style.highlight.faded(150) } else { style.edge.faded(50) });
            let middle = strip.top + row_height / 2;
            let has_room = row_height >= 24;
            let pen = if has_room { style.large() } else { style.small() };
            let (y, small_y) = (middle - pen.font.line_height() / 2, middle - 5);
            pen.color(place_colour(row + 1)).align(Align::Right).write(list, strip.left + 28, y, row + 1);
            if has_room {
                let sheet = &scene.kart(index).top;
                let corner = IVec2::new(strip.left + 54, middle + 3) - sheet.origin.as_ivec2();
                list.sprite(sheet.facing(Vec2::X), corner.x, corner.y);
            }
            let name = if is_player { &TEXT.you } else { &TEAMS[team].name };
            style.small().color(if is_player { style.text } else { team_colour(team) }).write(
                list,
                strip.left + 78,
                small_y,
                name,
            );
            match kart.finish_ms() {
                Some(time) => pen.align(Align::Right).write(list, time_right, y, Clock(time)),
                None if runner.race.is_over() => {
                    faint.align(Align::Right).write(list, time_right, small_y, &TEXT.not_finished)
                }
                None => faint.align(Align::Right).write(list, time_right, small_y, &TEXT.racing),
            };
            if let Some(best) = kart.lap_times_ms().min() {
                style.small().align(Align::Right).write(list, best_right, small_y, Clock(best));
            }
        }
        let labels = [&TEXT.race_again, &TEXT.tracks, &TEXT.quit].map(String::as_str);
        self.0.draw(list, style, &labels, Rect::new(VIEW.x / 2 - 230, 312, 148, 26), IVec2::X * 156);
    }
}
