//! Key caps, and lines of them that say what the controls do.

use blit::{DrawList, Rect};

use super::page::Kind;
use super::{Align, Command, Hand, Page, Style, inset, plate};

const HEIGHT: i32 = 21;
const CAP_GAP: i32 = 2;
const LABEL_GAP: i32 = 2;
const HINT_GAP: i32 = 12;
const MARGIN: i32 = 10;

/// The names of some controls, and what they do.
pub type Hint<'a> = (&'a [&'a str], &'a str);

pub(super) fn cap_width(style: &Style, name: &str) -> i32 {
    (style.small.width(name) + 6).max(13)
}

/// Draws a key at the left of `room`, and returns its width.
pub(super) fn cap<'a>(list: &mut DrawList<'a>, style: &'a Style, room: Rect, name: &str) -> i32 {
    let key = Rect::new(room.left, room.top.midpoint(room.bottom) - 6, cap_width(style, name), 15);
    plate(list, inset(key, -1, -1), style.dark);
    plate(list, key, style.metal[0]);
    plate(list, Rect { bottom: key.bottom - 2, ..key }, style.metal[3]);
    let face = Rect { top: key.top + 1, bottom: key.bottom - 2, ..key };
    list.rect(face, style.metal[1]);
    style.small().align(Align::Centre).write_in(list, face.intersect(room), name);
    key.width()
}

fn width(style: &Style, hints: &[Hint]) -> i32 {
    let caps = |names: &[&str]| names.iter().map(|name| cap_width(style, name) + CAP_GAP).sum::<i32>();
    let each =
        hints.iter().map(|(names, label)| caps(names) + LABEL_GAP + style.small.width(label) + HINT_GAP);
    each.sum::<i32>() - HINT_GAP
}

fn draw<'a>(list: &mut DrawList<'a>, style: &'a Style, mut room: Rect, hints: &[Hint]) {
    for (names, label) in hints {
        for name in *names {
            room.left += cap(list, style, room, name) + CAP_GAP;
        }
        room.left += LABEL_GAP;
        room.left += style.small().color(style.faint).write_in(list, room, label) + HINT_GAP;
    }
}

/// Hints on a dark strip that is centred on `x`, to lie over a game in play.
pub fn hint_strip<'a>(list: &mut DrawList<'a>, style: &'a Style, x: i32, top: i32, hints: &[Hint]) {
    let width = width(style, hints);
    let room = Rect::new(x - width / 2, top, width, HEIGHT);
    plate(list, inset(room, -5, 0), style.panel);
    draw(list, style, room, hints);
}

impl Page {
    fn foot(&self) -> Rect {
        Rect::new(0, self.setting.screen.y - HEIGHT, self.setting.screen.x, HEIGHT)
    }

    /// The hint for going back is also a button for it.
    pub(super) fn back_rect(&self) -> Rect {
        Rect { left: self.setting.screen.x - 110, ..self.foot() }
    }

    pub(super) fn draw_hints<'a>(&self, list: &mut DrawList<'a>, style: &'a Style) {
        let (words, hand) = (&style.words, self.setting.hand);
        let kind = self.widgets.get(self.cursor).map(|widget| &widget.kind);
        let turns = matches!(kind, Some(Kind::Choice(_) | Kind::Slider { .. } | Kind::Toggle(_)));
        let [up, down, left, right, confirm, back] = Command::ALL.map(|command| self.setting.name(command));
        let (upright, level) = ([up, down], [left, right]);
        let act: Hint = match hand {
            Hand::Mouse => (&[&words.click], if turns { &words.change } else { &words.choose }),
            _ if turns => (&level, &words.change),
            _ => (&[confirm], &words.choose),
        };
        let travel: &[&str] = match (self.layout.columns, self.row_count()) {
            _ if hand == Hand::Mouse && self.scroll_bar().is_some() => &[&words.wheel],
            _ if hand == Hand::Mouse || self.widgets.len() < 2 => &[],
            (1, _) => &upright,
            (_, 1) => &level,
            _ => &[left, up, down, right],
        };
        let hints: [Hint; 2] = [(travel, &words.travel), act];
        let back = if hand == Hand::Mouse { &words.right_click } else { back };
        self.draw_foot(list, style, &hints[usize::from(travel.is_empty())..], back);
    }

    pub(super) fn draw_foot<'a>(
        &self,
        list: &mut DrawList<'a>,
        style: &'a Style,
        hints: &[Hint],
        back_name: &str,
    ) {
        let (foot, back) = (self.foot(), self.back_rect());
        list.rect(foot, style.dark);
        list.rect(Rect { bottom: foot.top + 1, ..foot }, style.resting[3]);
        draw(list, style, Rect { left: MARGIN, right: back.left, ..foot }, hints);
        if self.has_back {
            let hints: &[Hint] = &[(&[back_name], &style.words.back)];
            draw(list, style, Rect { left: back.right - MARGIN - width(style, hints), ..back }, hints);
        }
    }
}
