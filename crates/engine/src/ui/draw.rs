//! How a page and its widgets look.

use blit::{Color, DrawList, Rect};
use glam::IVec2;

use super::hints::{cap, cap_width};
use super::layout::{groove, halves};
use super::page::{Kind, Widget};
use super::{Align, Fitted, Page, Style, arrow, bar, inset, moved, plate, slant};

const SHINE_EVERY_SECONDS: f64 = 2.4;
const SHINE_PIXELS_A_SECOND: f64 = 700.0;

impl Page {
    /// Draws the widgets, and the line of hints along the screen's foot.
    pub fn draw<'a>(&self, list: &mut DrawList<'a>, style: &'a Style) {
        if let Some(entry) = &self.entry {
            return entry.draw(list, style);
        }
        for index in self.visible() {
            let (widget, rect, is_lit) = (&self.widgets[index], self.rect(index), index == self.cursor);
            if matches!(widget.kind, Kind::Card) {
                style.rimmed(list, rect, if is_lit { style.lit } else { style.resting });
                continue;
            }
            bar(list, rect, if is_lit { style.lit } else { style.resting });
            if is_lit {
                self.shine(list, rect);
            }
            widget.draw(list, style, rect, is_lit);
        }
        self.draw_cursor(list, style);
        self.draw_scroll_bar(list, style);
        if !self.note.is_empty() {
            let bounds = self.layout.bounds(self.setting.screen);
            let room = Rect::new(0, bounds.bottom + 5, self.setting.screen.x, 13);
            plate(list, inset(room, (room.width() - style.small.width(&self.note)) / 2 - 6, -1), style.panel);
            style.small().color(style.accent).align(Align::Centre).write_in(list, room, self.note);
        }
        self.draw_hints(list, style);
    }

    /// A glint that crosses the bar when the cursor arrives, and now and then after.
    fn shine(&self, list: &mut DrawList, rect: Rect) {
        let travelled = (self.setting.seconds - self.moved_at) % SHINE_EVERY_SECONDS * SHINE_PIXELS_A_SECOND;
        for (behind, width) in [(0, 10), (7, 3)] {
            let streak = Rect::new(rect.left + travelled as i32 - behind, rect.top, width, rect.height());
            let glint = streak.intersect(inset(rect, 1, 1));
            slant(list, glint, rect.top.midpoint(rect.bottom), Color::WHITE.faded(70));
        }
    }

    fn draw_cursor(&self, list: &mut DrawList, style: &Style) {
        let Some(widget) = self.widgets.get(self.cursor) else { return };
        let (rect, colors) = (self.rect(self.cursor), [style.dark, style.accent]);
        let bounce = (3.9 * ((self.setting.seconds - self.moved_at) * 5.0).sin().abs()) as i32;
        if matches!(widget.kind, Kind::Card) {
            for (x, across) in [(rect.left - bounce / 2 - 2, 1), (rect.right + bounce / 2 + 1, -1)] {
                for (y, down) in [(rect.top - bounce / 2 - 2, 1), (rect.bottom + bounce / 2 + 1, -1)] {
                    bracket(list, IVec2::new(x, y), IVec2::new(across, down), colors);
                }
            }
        } else if self.layout.columns == 1 {
            arrow(
                list,
                IVec2::new(rect.left - 3 - bounce, rect.top.midpoint(rect.bottom)),
                IVec2::X,
                8,
                colors,
            );
        } else if self.layout.rows == 1 {
            arrow(
                list,
                IVec2::new(rect.left.midpoint(rect.right), rect.top + 1 - bounce),
                IVec2::Y,
                6,
                colors,
            );
        }
    }

    fn draw_scroll_bar(&self, list: &mut DrawList, style: &Style) {
        let Some(track) = self.scroll_bar() else { return };
        let (rows, end_row) = (self.row_count(), self.first_row + self.layout.rows);
        let at = |row: usize| track.top + track.height() * row as i32 / rows as i32;
        plate(list, inset(track, -1, -1), style.dark);
        plate(list, Rect { top: at(self.first_row), bottom: at(end_row), ..track }, style.metal[3]);
        for (y, towards, has_more) in
            [(track.top - 9, -1, self.first_row > 0), (track.bottom + 8, 1, end_row < rows)]
        {
            let fill = if has_more { style.accent } else { style.edge };
            arrow(list, IVec2::new(track.left + 2, y), IVec2::Y * towards, 5, [style.dark, fill]);
        }
    }
}

/// One corner of a frame, with its arms running `inwards`.
fn bracket(list: &mut DrawList, corner: IVec2, inwards: IVec2, [outline, fill]: [Color; 2]) {
    for (grow, color) in [(1, outline), (0, fill)] {
        for arm in [IVec2::new(12, 2), IVec2::new(2, 12)] {
            let low = corner.min(corner + arm * inwards);
            list.rect(inset(Rect::new(low.x, low.y, arm.x + 1, arm.y + 1), -grow, -grow), color);
        }
    }
}

impl Widget {
    fn draw<'a>(&self, list: &mut DrawList<'a>, style: &'a Style, rect: Rect, is_lit: bool) {
        let pen = style.large().color(if is_lit { style.text } else { style.faint });
        if matches!(self.kind, Kind::Button) {
            pen.align(Align::Centre).write_in(list, inset(rect, 4, 0), self.label);
            return;
        }
        let ((label, value), middle) = (halves(rect), rect.top.midpoint(rect.bottom));
        pen.write_in(list, label, self.label);
        let pen = style.large().align(Align::Centre).color(if is_lit { style.text } else { style.accent });
        match &self.kind {
            Kind::Choice(name) => {
                pen.write_in(list, inset(value, 10, 0), Fitted(name, &style.large, value.width() - 20));
                let colors = [style.dark, if is_lit { style.accent } else { style.metal[2] }];
                arrow(list, IVec2::new(value.left + 1, middle), IVec2::NEG_X, 6, colors);
                arrow(list, IVec2::new(value.right - 2, middle), IVec2::X, 6, colors);
            }
            &Kind::Toggle(is_on) => {
                let slot = Rect::new(value.left.midpoint(value.right) - 44, middle - 6, 38, 12);
                slant(list, slot, middle, style.dark);
                if is_on {
                    slant(list, inset(slot, 2, 2), middle, style.accent);
                }
                bar(
                    list,
                    Rect::new(slot.left + if is_on { 21 } else { -1 }, middle - 8, 18, 15),
                    style.metal,
                );
                let (word, color) =
                    if is_on { (&style.words.on, pen.color) } else { (&style.words.off, style.faint) };
                pen.align(Align::Left).color(color).write_in(
                    list,
                    Rect { left: slot.right + 10, ..value },
                    word,
                );
            }
            &Kind::Slider { level, most } => {
                let groove = Rect { top: middle - 6, bottom: middle + 6, ..groove(rect) };
                let at = |notch: u8| groove.left + groove.width() * i32::from(notch) / i32::from(most);
                slant(list, Rect { left: groove.left - 2, ..groove }, middle, style.dark);
                for notch in 0..most {
                    let block = Rect { left: at(notch), right: at(notch + 1) - 2, ..inset(groove, 0, 2) };
                    slant(list, block, middle, if notch < level { style.accent } else { style.metal[1] });
                }
                pen.align(Align::Right).write_in(list, Rect { left: groove.right, ..value }, level);
            }
            Kind::Field(text) => {
                slant(list, inset(value, -2, 2), middle, style.dark.faded(170));
                pen.write_in(list, value, Fitted(text, &style.large, value.width()));
            }
            Kind::Caps(names) => {
                let mut room = moved(value, 0, -1);
                for name in names.split_terminator('\t') {
                    if cap_width(style, name) <= room.width() {
                        room.left += cap(list, style, room, name) + 3;
                    }
                }
            }
            Kind::Button | Kind::Card => {}
        }
    }
}
