//! Draws what has been said.

use std::time::Duration;

use blit::{DrawList, Rect};
use engine::ui;

use crate::art::ART;
use crate::net::Session;

const LINE_HEIGHT: i32 = 12;

/// The newest lines that fit, at the foot of `room`. With a `longest` age they lie over a race, and have a backing.
pub fn draw(list: &mut DrawList, session: &Session, room: Rect, longest: Option<Duration>) {
    let (style, mut bottom) = (&ART.style, room.bottom);
    for said in
        session.chat().rev().take_while(|said| longest.is_none_or(|longest| said.at.elapsed() < longest))
    {
        let (speaker, whole) = (format!("{}:", said.name), format!("{}: {}", said.name, said.text));
        for (index, line) in ui::wrap(&whole, &style.small, room.width()).into_iter().enumerate().rev() {
            bottom -= LINE_HEIGHT;
            if bottom < room.top {
                return;
            }
            let row = Rect { top: bottom, bottom: bottom + LINE_HEIGHT, ..room };
            if longest.is_some() {
                list.rect(
                    Rect { left: row.left - 2, right: row.left + style.small.width(line) + 2, ..row },
                    style.panel,
                );
            }
            style.small().write_in(list, row, line);
            if index == 0 && line.starts_with(&speaker) {
                style.small().color(style.accent).write_in(list, row, &speaker);
            }
        }
    }
}
