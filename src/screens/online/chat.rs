//! Draws what has been said.

use std::fmt::Write;
use std::time::Duration;

use arrayvec::{ArrayString, ArrayVec};
use blit::{DrawList, Rect};
use engine::ui;

use crate::art::ART;
use crate::net::{Chat, Name, Session};

const LINE_HEIGHT: i32 = 12;

/// Of one thing said, with its speaker's name.
const MOST_BYTES: usize = 4 * (Name::MOST + Chat::MOST + 1);
const MOST_LINES: usize = 16;

/// The newest lines that fit, at the foot of `room`. With a `longest` age they lie over a race, and have a backing.
pub fn draw(list: &mut DrawList, session: &Session, room: Rect, longest: Option<Duration>) {
    let (style, mut bottom) = (&ART.style, room.bottom);
    for said in
        session.chat().rev().take_while(|said| longest.is_none_or(|longest| said.at.elapsed() < longest))
    {
        let (speaker, mut whole) =
            (ui::line(format_args!("{}:", said.name)), ArrayString::<MOST_BYTES>::new());
        write!(whole, "{speaker} {}", said.text).expect("it has room for the longest");
        let lines: ArrayVec<_, MOST_LINES> =
            ui::wrap(&whole, &style.small, room.width()).take(MOST_LINES).collect();
        for (index, line) in lines.into_iter().enumerate().rev() {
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
            if index == 0 && line.starts_with(&*speaker) {
                style.small().color(style.accent).write_in(list, row, speaker);
            }
        }
    }
}
