//! Aligned, shortened and wrapped text, and a record of where it went.

use std::cell::RefCell;
use std::fmt::{Display, Write};

use arrayvec::ArrayString;
use blit::{Color, DrawList, Font, Rect};
use glam::IVec2;

/// On the stack, so that a frame's text allocates nothing.
pub type Line = ArrayString<256>;

pub fn line(text: impl Display) -> Line {
    let mut line = Line::new();
    // What does not fit here would not fit on a screen.
    write!(line, "{text}").ok();
    line
}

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
        self.put(list, IVec2::new(x, y), Rect::ALL, text)
    }

    /// Writes half way down a box that the text must fit, and returns its width.
    pub fn write_in(self, list: &mut DrawList<'a>, room: Rect, text: impl Display) -> i32 {
        let down = (room.height() - self.font.line_height() + 1) / 2;
        self.put(list, IVec2::new(room.left + self.shift(room.width()), room.top + down), room, text)
    }

    fn put(self, list: &mut DrawList<'a>, at: IVec2, room: Rect, text: impl Display) -> i32 {
        let line = line(text);
        let width = self.font.width(&line);
        let left = at.x - self.shift(width);
        note(&line, Rect::new(left, at.y, width, self.font.line_height()), room);
        list.text(self.font, &line, left, at.y, self.color);
        width
    }

    /// Writes text enlarged about its middle, which is at `centre`.
    pub fn write_enlarged(self, list: &mut DrawList<'a>, centre: IVec2, scale: f32, text: impl Display) {
        let line = line(text);
        let size = IVec2::new(self.font.width(&line), self.font.line_height());
        let middle = IVec2::new(self.shift(size.x), size.y / 2).as_vec2();
        let (corner, size) = (centre - (middle * scale).as_ivec2(), (size.as_vec2() * scale).as_ivec2());
        note(&line, Rect::new(corner.x, corner.y, size.x, size.y), Rect::ALL);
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

/// Breaks text into lines no wider than `width`: at spaces, or anywhere in a word that is too long.
pub fn wrap<'t>(text: &'t str, font: &Font, width: i32) -> impl Iterator<Item = &'t str> {
    let first_line = move |text: &'t str| {
        let ends = text.char_indices().map(|(start, letter)| start + letter.len_utf8());
        let fitting =
            ends.enumerate().take_while(|&(index, end)| index == 0 || font.width(&text[..end]) <= width);
        let most = fitting.last().map_or(0, |(_, end)| end);
        let (line, rest) =
            text.split_at(if most == text.len() { most } else { text[..most].rfind(' ').unwrap_or(most) });
        (line, rest.trim_start())
    };
    let next = move |&(_, rest): &(_, &'t str)| (!rest.is_empty()).then(|| first_line(rest));
    text.lines()
        .flat_map(move |text| std::iter::successors(Some(first_line(text)), next))
        .map(|(line, _)| line)
}

/// A line of text as it was drawn.
#[derive(Debug)]
pub struct Written {
    pub text: String,
    pub rect: Rect,
    /// The box that it was meant for.
    pub room: Rect,
}

thread_local! {
    static WRITTEN: RefCell<Option<Vec<Written>>> = const { RefCell::new(None) };
}

/// Every line that pens write during `draw`, so that a test can read a screen and see that its text fits.
pub fn transcribe(draw: impl FnOnce()) -> Vec<Written> {
    WRITTEN.set(Some(Vec::new()));
    draw();
    WRITTEN.take().unwrap_or_default()
}

fn note(text: &str, rect: Rect, room: Rect) {
    WRITTEN.with_borrow_mut(|all| {
        all.iter_mut().for_each(|all| all.push(Written { text: text.into(), rect, room }))
    });
}
