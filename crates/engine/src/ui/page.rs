//! A page: its widgets as last declared, its cursor and its scrolling.

use std::ops::Range;

use blit::Rect;
use glam::IVec2;

use super::entry::Entry;
use super::intent::{Intent, Setting};
use super::text::Line;
use super::{Form, Layout, MenuEvent, Ui};

pub(super) struct Widget {
    pub label: Line,
    pub kind: Kind,
}

pub(super) enum Kind {
    Button,
    Choice(Line),
    Toggle(bool),
    Slider {
        level: u8,
        most: u8,
    },
    Field(Line),
    /// Names, parted by tabs.
    Caps(Line),
    Card,
}

pub struct Page {
    pub(super) layout: Layout,
    pub(super) widgets: Vec<Widget>,
    pub(super) cursor: usize,
    pub(super) first_row: usize,
    pub(super) setting: Setting,
    /// When the cursor last moved.
    pub(super) moved_at: f64,
    /// Says more about the widget under the cursor.
    pub(super) note: Line,
    pub(super) has_back: bool,
    /// The mouse went down on the widget under the cursor, and is still down.
    pub(super) is_dragging: bool,
    /// The text field that is open.
    pub(super) entry: Option<Box<Entry>>,
}

impl Page {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            widgets: Vec::new(),
            cursor: 0,
            first_row: 0,
            setting: Setting::default(),
            moved_at: 0.0,
            note: Line::new(),
            has_back: false,
            is_dragging: false,
            entry: None,
        }
    }

    /// The index of the widget under the cursor, in the order of declaring.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Whether a text field is open over it.
    pub fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    /// Puts the cursor on a widget, and scrolls to it.
    pub fn select(&mut self, index: usize) {
        let row = index / self.layout.columns;
        self.first_row = self.first_row.clamp((row + 1).saturating_sub(self.layout.rows), row);
        if std::mem::replace(&mut self.cursor, index) != index {
            self.moved_at = self.setting.seconds;
        }
    }

    /// The indices of the widgets that show.
    pub fn visible(&self) -> Range<usize> {
        let first = self.first_row * self.layout.columns;
        first..(first + self.layout.rows * self.layout.columns).min(self.widgets.len())
    }

    /// Where a widget that shows is.
    pub fn rect(&self, index: usize) -> Rect {
        self.layout.cell(self.setting.screen, index - self.visible().start)
    }

    /// Moves the cursor, and begins the page afresh. Declare every widget in every update.
    pub fn declare<'a>(&'a mut self, ui: &'a mut Ui) -> Form<'a> {
        self.setting = ui.setting;
        let entered = self.entry.as_mut().and_then(|entry| entry.update(ui));
        self.entry.take_if(|_| entered.is_some());
        let mut intent = std::mem::take(&mut ui.intent);
        let before = self.cursor;
        if let Some(last) = self.widgets.len().checked_sub(1) {
            self.select(self.cursor.min(last));
            self.step(&intent, last);
            self.scroll(intent.notches, last);
        }
        self.point(&mut intent);
        if self.cursor != before {
            ui.event = Some(MenuEvent::Moved);
        }
        self.widgets.clear();
        self.note.clear();
        self.has_back = false;
        Form { page: self, event: &mut ui.event, intent, entered: entered.flatten() }
    }

    pub(super) fn row_count(&self) -> usize {
        self.widgets.len().div_ceil(self.layout.columns)
    }

    fn step(&mut self, intent: &Intent, last: usize) {
        let (columns, cursor, rows) = (self.layout.columns, self.cursor, self.row_count());
        let along = |from: usize, by: i32, count: usize| match from as i32 + by {
            to if intent.is_repeat => to.clamp(0, count as i32 - 1) as usize,
            to => to.rem_euclid(count as i32) as usize,
        };
        self.select(match intent.step {
            IVec2 { x, y } if rows == 1 && columns > 1 => along(cursor, x + y, last + 1),
            IVec2 { x, y: 0 } if columns > 1 => along(cursor, x, last + 1),
            IVec2 { y, .. } => (along(cursor / columns, y, rows) * columns + cursor % columns).min(last),
        });
    }

    fn scroll(&mut self, notches: i32, last: usize) {
        let lowest = self.row_count().saturating_sub(self.layout.rows);
        let row = self.first_row.saturating_add_signed(notches as isize).min(lowest);
        let place = self.cursor - self.visible().start;
        self.first_row = row;
        self.select((self.visible().start + place).min(last));
    }

    /// Puts the cursor under the mouse, and drops a click that hits nothing.
    fn point(&mut self, intent: &mut Intent) {
        self.is_dragging &= intent.is_mouse_down && !intent.click;
        let Some(IVec2 { x, y }) = intent.pointer.filter(|_| !self.is_dragging) else {
            intent.click = false;
            return;
        };
        let hit = self.visible().find(|&index| self.rect(index).contains(x, y));
        self.select(hit.unwrap_or(self.cursor));
        if intent.click {
            intent.back |= self.back_rect().contains(x, y);
            if let Some(bar) = self.scroll_bar().filter(|&bar| super::inset(bar, -5, -10).contains(x, y)) {
                self.scroll(if y < bar.top.midpoint(bar.bottom) { -1 } else { 1 }, self.widgets.len() - 1);
            }
        }
        intent.click &= hit.is_some();
        self.is_dragging = intent.click;
    }

    /// `None` if everything shows.
    pub(super) fn scroll_bar(&self) -> Option<Rect> {
        let bounds = self.layout.bounds(self.setting.screen);
        (self.row_count() > self.layout.rows)
            .then(|| Rect::new(bounds.right + 9, bounds.top + 10, 5, bounds.height() - 20))
    }
}
