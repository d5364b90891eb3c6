//! The score along the top, and the cards for the title, a pause and game over.

use std::sync::LazyLock;

use blit::{Color, DrawList, Rect};
use glam::IVec2;

use super::font::{LARGE, SMALL};
use super::{Arcade, Cabinet, Phase, SCREEN};
use crate::ui::{Align, Pen, inset, moved};
use crate::{Frames, Ramp, sketch};

const WIDTH: i32 = SCREEN.x as i32;
const HEIGHT: i32 = SCREEN.y as i32;
const FAINT: Color = Color::hex(0x9a_a4d0);
const CARD_WIDTH: i32 = 264;
const LINE_HEIGHT: i32 = 12;

/// Full, then empty.
static HEARTS: LazyLock<Frames> = LazyLock::new(|| {
    let art = "
        .++.++. .==.==.
        +#++++= =..=..=
        ++++++= =.....=
        .++++=. .=...=.
        ..++=.. ..=.=..
        ...=... ...=...";
    sketch(Ramp::RED, art)
});

pub fn draw<A: Arcade>(list: &mut DrawList, cabinet: &Cabinet<A>) {
    list.set_z(i32::MAX);
    let prompt = |words| if cabinet.is_focused { words } else { "CLICK THIS WINDOW TO PLAY" };
    let is_lit = cabinet.phase_seconds.fract() < 0.7;
    match cabinet.phase() {
        Phase::Running => {}
        Phase::Ready => {
            let help = format!("{}\nP PAUSES   F11 FILLS THE SCREEN", A::HELP);
            card(list, (A::TITLE, 3), &help, prompt("PRESS SPACE TO START"), is_lit);
        }
        Phase::Paused => card(list, ("Paused", 2), "ESC QUITS", prompt("PRESS SPACE TO GO ON"), is_lit),
        Phase::Over => {
            let kind = if cabinet.score > cabinet.score_to_beat { "NEW HIGH SCORE" } else { "SCORE" };
            let trouble = if cabinet.high_score.is_unsaved() { "\nIT COULD NOT BE SAVED" } else { "" };
            let result = format!("{kind} {}{trouble}", cabinet.score);
            let again = prompt("PRESS SPACE TO PLAY AGAIN");
            card(list, ("Game over", 2), &result, again, is_lit && cabinet.can_start());
        }
    }
    figure(list, 8, "SCORE", cabinet.score);
    figure(list, WIDTH / 2 - 33, "BEST", cabinet.high_score.best().max(cabinet.score));
    // Any more would run into the best score.
    for life in 0..A::LIVES.max(cabinet.lives).min(12) {
        list.sprite(&HEARTS[usize::from(life >= cabinet.lives)], WIDTH - 15 - 10 * life as i32, 5);
    }
}

fn figure(list: &mut DrawList, x: i32, name: &str, value: u32) {
    let width = Pen::new(&SMALL).color(FAINT).write(list, x, 3, name);
    Pen::new(&SMALL).write(list, x + width + 6, 3, format_args!("{value:06}"));
}

/// A panel in the middle of the screen.
fn card(list: &mut DrawList, (heading, zoom): (&str, i32), body: &str, prompt: &str, is_lit: bool) {
    let heading_height = LARGE.line_height() * zoom;
    let height = heading_height + LINE_HEIGHT * body.lines().count() as i32 + 36;
    let panel = Rect::new((WIDTH - CARD_WIDTH) / 2, (HEIGHT - height) / 2, CARD_WIDTH, height);
    list.rect(moved(panel, 3, 3), Color::BLACK.faded(130));
    list.rect(panel, Color::hex(0x0e_0b2c));
    list.rect_outline(inset(panel, 2, 2), 1, Ramp::GOLD.at(0.0));
    list.rect_outline(panel, 1, Ramp::GOLD.at(0.25));

    let middle = IVec2::new(WIDTH / 2, panel.top + 7 + heading_height / 2);
    Pen::new(&LARGE).align(Align::Centre).write_enlarged(list, middle, zoom as f32, heading.to_uppercase());
    let pen = Pen::new(&SMALL).align(Align::Centre);
    for (row, line) in (0..).zip(body.lines()) {
        pen.color(FAINT).write(list, WIDTH / 2, panel.top + 9 + heading_height + LINE_HEIGHT * row, line);
    }
    if is_lit {
        pen.write(list, WIDTH / 2, panel.bottom - 19, prompt);
    }
}
