//! Widgets: aligned text, panels and menus.

use std::fmt::{Display, Write};

use arrayvec::ArrayString;
use blit::{Color, DrawList, Font, Rect};
use glam::IVec2;

use crate::{Key, Keys};

pub const CONFIRM: &[Key] = &[Key::Enter];
pub const BACK: &[Key] = &[Key::Escape];
pub const UP: &[Key] = &[Key::Up, Key::W];
pub const DOWN: &[Key] = &[Key::Down, Key::S];
pub const LEFT: &[Key] = &[Key::Left, Key::A];
pub const RIGHT: &[Key] = &[Key::Right, Key::D];

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A way of writing one line of text.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub font: &'a Font,
    pub color: Color,
    pub align: Align,
}

impl<'a> Pen<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self { font, color: Color::WHITE, align: Align::Left }
    }

    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Writes with the top of the text at `y`, and returns its width.
    pub fn write(self, list: &mut DrawList<'a>, x: i32, y: i32, text: impl Display) -> i32 {
        let line = Self::format(text);
        let width = self.font.width(&line);
        list.text(self.font, &line, x - self.shift(width), y, self.color);
        width
    }

    /// Writes text enlarged about its middle, which is at `centre`.
    pub fn write_enlarged(self, list: &mut DrawList<'a>, centre: IVec2, scale: f32, text: impl Display) {
        let line = Self::format(text);
        let middle = [self.shift(self.font.width(&line)) as f32, (self.font.line_height() / 2) as f32];
        for (glyph, x, y) in self.font.layout(&line) {
            let origin = [middle[0] - x as f32, middle[1] - y as f32];
            let place =
                blit::Transform { position: centre.as_vec2().into(), origin, angle: 0.0, scale: [scale; 2] };
            list.transformed(glyph, place, self.color);
        }
    }

    fn shift(self, width: i32) -> i32 {
        match self.align {
            Align::Left => 0,
            Align::Centre => width / 2,
            Align::Right => width,
        }
    }

    /// On the stack, so that writing a frame's text allocates nothing.
    fn format(text: impl Display) -> ArrayString<256> {
        let mut line = ArrayString::new();
        // What does not fit here would not fit on a screen.
        write!(line, "{text}").ok();
        line
    }
}

/// Text cut short, with dots, if it would be wider than this in this font.
pub struct Fitted<'a>(pub &'a str, pub &'a Font, pub i32);

impl Display for Fitted<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self(text, font, width) = *self;
        if font.width(text) <= width {
            return out.write_str(text);
        }
        let starts = text.char_indices().map(|(end, _)| &text[..end]);
        write!(
            out,
            "{}...",
            starts.take_while(|start| font.width(start) + font.width("...") <= width).last().unwrap_or("")
        )
    }
}

/// The look that a game gives its widgets.
pub struct Style {
    pub small: Font,
    pub large: Font,
    pub text: Color,
    pub faint: Color,
    pub accent: Color,
    pub panel: Color,
    pub edge: Color,
    pub highlight: Color,
}

impl Style {
    pub fn small(&self) -> Pen<'_> {
        Pen::new(&self.small).color(self.text)
    }

    pub fn large(&self) -> Pen<'_> {
        Pen::new(&self.large).color(self.text)
    }

    /// A panel with a thin border.
    pub fn panel(&self, list: &mut DrawList, rect: Rect) {
        plate(list, rect, self.panel);
        frame(list, rect, self.edge);
    }
}

/// A filled rectangle with its corners nicked off.
pub fn plate(list: &mut DrawList, rect: Rect, color: Color) {
    let narrower = Rect { left: rect.left + 1, right: rect.right - 1, ..rect };
    list.rect(Rect { bottom: rect.top + 1, ..narrower }, color);
    list.rect(Rect { top: rect.top + 1, bottom: rect.bottom - 1, ..rect }, color);
    list.rect(Rect { top: rect.bottom - 1, ..narrower }, color);
}

/// The outline of a [`plate`].
pub fn frame(list: &mut DrawList, rect: Rect, color: Color) {
    for y in [rect.top, rect.bottom - 1] {
        list.rect(Rect::new(rect.left + 1, y, rect.width() - 2, 1), color);
    }
    for x in [rect.left, rect.right - 1] {
        list.rect(Rect::new(x, rect.top + 1, 1, rect.height() - 2), color);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent {
    Moved,
    Chose(usize),
    Back,
}

/// A cursor over some choices.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    pub selected: usize,
    choices: usize,
}

impl Menu {
    pub fn new(choices: usize) -> Self {
        Self { selected: 0, choices }
    }

    pub fn update(&mut self, keys: &Keys) -> Option<MenuEvent> {
        let step = match () {
            () if keys.was_pressed(CONFIRM) => return Some(MenuEvent::Chose(self.selected)),
            () if keys.was_pressed(BACK) => return Some(MenuEvent::Back),
            () if keys.was_pressed(UP) || keys.was_pressed(LEFT) => self.choices - 1,
            () if keys.was_pressed(DOWN) || keys.was_pressed(RIGHT) => 1,
            () => return None,
        };
        self.selected = (self.selected + step) % self.choices;
        Some(MenuEvent::Moved)
    }

    /// Draws a button for each label: the first at `first`, and each of the others `step` further on.
    pub fn draw<'a>(
        &self,
        list: &mut DrawList<'a>,
        style: &'a Style,
        labels: &[&str],
        first: Rect,
        step: IVec2,
    ) {
        for (index, label) in labels.iter().enumerate() {
            let corner = IVec2::new(first.left, first.top) + step * index as i32;
            let button = Rect::new(corner.x, corner.y, first.width(), first.height());
            let is_selected = index == self.selected;
            plate(list, button, if is_selected { style.highlight } else { style.panel });
            frame(list, button, if is_selected { style.text } else { style.edge });
            let pen =
                style.large().align(Align::Centre).color(if is_selected { style.text } else { style.faint });
            let top = button.top + (button.height() - style.large.line_height()) / 2 + 1;
            pen.write(list, button.left + button.width() / 2, top, label);
        }
    }
}
