//! The widgets that a screen can declare, and what the player can do to each.

use std::fmt::{Display, Write};

use glam::IVec2;

use super::entry::Entry;
use super::intent::Intent;
use super::layout::{groove, halves};
use super::page::{Kind, Widget};
use super::text::{Line, line};
use super::{MenuEvent, Page};

/// A page being declared. Each call adds a widget, and returns its new value if the player changed it.
pub struct Form<'a> {
    pub(super) page: &'a mut Page,
    pub(super) event: &'a mut Option<MenuEvent>,
    pub(super) intent: Intent,
    /// What was put in the text field that has just closed.
    pub(super) entered: Option<String>,
}

impl Form<'_> {
    pub fn button(&mut self, label: impl Display) -> bool {
        self.add(label, Kind::Button) && self.is_pushed()
    }

    /// An empty panel, for the screen to fill at [`Page::rect`].
    pub fn card(&mut self) -> bool {
        self.add("", Kind::Card) && self.is_pushed()
    }

    /// A button that shows the names of keys.
    pub fn caps<'n>(&mut self, label: impl Display, names: impl IntoIterator<Item = &'n str>) -> bool {
        let mut caps = Line::new();
        names.into_iter().try_for_each(|name| write!(caps, "{name}\t")).ok();
        self.add(label, Kind::Caps(caps)) && self.is_pushed()
    }

    pub fn toggle(&mut self, label: impl Display, is_on: bool) -> Option<bool> {
        (self.add(label, Kind::Toggle(is_on)) && self.turn() != 0).then_some(!is_on)
    }

    /// One of some options, turned through with left and right. `name` is that of the current one.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        label: impl Display,
        options: &[T],
        current: T,
        name: impl Display,
    ) -> Option<T> {
        let turn = if self.add(label, Kind::Choice(line(name))) { self.turn() } else { 0 };
        let index = options.iter().position(|&option| option == current).unwrap_or(0) as i32;
        (turn != 0).then(|| options[(index + turn).rem_euclid(options.len() as i32) as usize])
    }

    /// A level from 0 to `most`.
    pub fn slider(&mut self, label: impl Display, level: u8, most: u8) -> Option<u8> {
        if !self.add(label, Kind::Slider { level, most }) {
            return None;
        }
        let groove = groove(self.page.rect(self.page.cursor));
        let wanted = match self.intent.pointer.filter(|_| self.page.is_dragging) {
            // A click on the label only brings the cursor.
            Some(at) if self.intent.click && at.x < groove.left - 12 => {
                self.page.is_dragging = false;
                return None;
            }
            Some(at) => ((at.x - groove.left) * i32::from(most)).div_euclid(groove.width()) + 1,
            None => i32::from(level) + self.intent.step.x,
        };
        let changed = Some(wanted.clamp(0, most.into()) as u8).filter(|&wanted| wanted != level);
        changed.inspect(|_| *self.event = Some(MenuEvent::Moved))
    }

    /// One line of up to `most` characters. Choosing it, or pasting on it, opens a keyboard on the screen.
    pub fn field(&mut self, label: impl Display, text: &str, most: usize) -> Option<String> {
        let label = line(label);
        if !self.add(label, Kind::Field(line(text))) {
            return None;
        }
        // Single letters may be W, A, S and D, on their way past.
        let typed = self.intent.typed;
        let is_pasted = typed.trim().chars().count() > 2 && self.intent.step == IVec2::ZERO;
        if self.is_pushed() || is_pasted {
            let entry = self.page.entry.insert(Box::new(Entry::new(label, text, most, self.page.setting)));
            typed.chars().filter(|_| is_pasted).for_each(|letter| entry.put(letter));
        }
        self.entered.take()
    }

    /// Explains the widget declared last, while the cursor is on it.
    pub fn note(&mut self, text: impl Display) {
        if self.page.widgets.len() == self.page.cursor + 1 {
            self.page.note = line(text);
        }
    }

    /// Offers a way back, and says whether the player took it.
    pub fn back(&mut self) -> bool {
        self.page.has_back = true;
        if self.intent.back {
            *self.event = Some(MenuEvent::Back);
        }
        self.intent.back
    }

    /// Returns whether the cursor is on the new widget.
    fn add(&mut self, label: impl Display, kind: Kind) -> bool {
        self.page.widgets.push(Widget { label: line(label), kind });
        self.page.widgets.len() == self.page.cursor + 1
    }

    fn is_pushed(&mut self) -> bool {
        let is_pushed = self.intent.confirm || self.intent.click;
        if is_pushed {
            *self.event = Some(MenuEvent::Chose(self.page.cursor));
        }
        is_pushed
    }

    /// -1, 0 or 1.
    fn turn(&mut self) -> i32 {
        let (_, value) = halves(self.page.rect(self.page.cursor));
        let left_arrow = value.left - 8..value.left + 24;
        let turn = match self.intent {
            Intent { click: true, pointer: Some(at), .. } if left_arrow.contains(&at.x) => -1,
            Intent { click: true, .. } | Intent { confirm: true, .. } => 1,
            // Holding on would flicker through the options.
            Intent { is_repeat: true, .. } => 0,
            Intent { step, .. } => step.x,
        };
        if turn != 0 {
            *self.event = Some(MenuEvent::Moved);
        }
        turn
    }
}
