//! The draw list: what to draw, and in which order.

use crate::transform::Mapping;
use crate::{Color, Font, Rect, Sprite, Transform};

/// Where a command's pixels come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Solid,
    /// The sprite's ink starts at (x, y).
    Upright {
        sprite: &'a Sprite,
        x: i32,
        y: i32,
    },
    /// The sprite repeats both ways, and its pixel (x, y) is at the canvas's corner.
    Wrapped {
        sprite: &'a Sprite,
        x: i32,
        y: i32,
    },
    Mapped {
        sprite: &'a Sprite,
        mapping: Mapping,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Command<'a> {
    pub source: Source<'a>,
    /// Nothing outside these is touched.
    pub bounds: Rect,
    /// Multiplies the source. A solid source is this colour.
    pub tint: Color,
    pub z: i32,
}

/// One frame's drawing. Higher z is in front; within one z, later commands are.
#[derive(Clone, Default)]
pub struct DrawList<'a> {
    pub(crate) commands: Vec<Command<'a>>,
    z: i32,
}

impl<'a> DrawList<'a> {
    /// An empty list at z 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties the list and lets go of its sprites, but keeps its memory for the next frame.
    #[must_use]
    pub fn recycle<'b>(mut self) -> DrawList<'b> {
        self.commands.clear();
        // Collecting in place reuses the allocation under the new lifetime.
        DrawList { commands: self.commands.into_iter().map(|_| unreachable!()).collect(), z: 0 }
    }

    /// Sets the z of the commands that follow.
    pub fn set_z(&mut self, z: i32) {
        self.z = z;
    }

    /// Lays a colour over the whole canvas.
    pub fn clear(&mut self, color: Color) {
        self.rect(Rect::ALL, color);
    }

    /// Lays a colour over a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.push(Source::Solid, rect, color);
    }

    /// Covers the canvas with a repeating picture, scrolled so that its pixel (x, y) is at the top left.
    pub fn background(&mut self, sprite: &'a Sprite, x: i32, y: i32) {
        if !sprite.ink.is_empty() {
            let (x, y) = (x.rem_euclid(sprite.width() as i32), y.rem_euclid(sprite.height() as i32));
            self.push(Source::Wrapped { sprite, x, y }, Rect::ALL, Color::WHITE);
        }
    }

    /// Draws a sprite with its top left corner at (x, y).
    pub fn sprite(&mut self, sprite: &'a Sprite, x: i32, y: i32) {
        self.tinted(sprite, x, y, Color::WHITE);
    }

    /// Draws a sprite multiplied by `tint`, whose alpha fades it.
    pub fn tinted(&mut self, sprite: &'a Sprite, x: i32, y: i32, tint: Color) {
        let bounds = sprite.ink_at(x, y);
        self.push(Source::Upright { sprite, x: bounds.left, y: bounds.top }, bounds, tint);
    }

    /// Draws a sprite turned and scaled, taking the nearest pixel. A transform with a NaN, an infinity or
    /// a vanishing scale draws nothing.
    pub fn transformed(&mut self, sprite: &'a Sprite, transform: Transform, tint: Color) {
        if let Some((mapping, bounds)) = transform.invert(sprite.ink).filter(|_| !sprite.ink.is_empty()) {
            self.push(Source::Mapped { sprite, mapping }, bounds, tint);
        }
    }

    /// Draws lines of text with their top left corner at (x, y).
    pub fn text(&mut self, font: &'a Font, text: &str, x: i32, y: i32, tint: Color) {
        for (glyph, right, down) in font.layout(text) {
            self.tinted(glyph, x.saturating_add(right), y.saturating_add(down), tint);
        }
    }

    fn push(&mut self, source: Source<'a>, bounds: Rect, tint: Color) {
        if !bounds.is_empty() && tint != Color::CLEAR {
            self.commands.push(Command { source, bounds, tint, z: self.z });
        }
    }
}
