//! The draw list: what to draw, and in which order.

use rayon::prelude::*;

use crate::shape::{Shape, inset};
use crate::sprite::Store;
use crate::transform::{Mapping, Route};
use crate::{Color, Floor, Font, Rect, Sprite, Texture, Transform};

/// Where a command's pixels come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// The sprite's ink starts at (x, y).
    Upright {
        sprite: &'a Sprite,
        x: i32,
        y: i32,
    },
    Mapped {
        sprite: &'a Sprite,
        mapping: Mapping,
        route: Route,
    },
    /// The sprite repeats both ways, and its pixel (x, y) is at the canvas's corner.
    Wrapped {
        sprite: &'a Sprite,
        x: i32,
        y: i32,
    },
    Floor {
        texture: &'a Texture,
        floor: Floor,
    },
    Solid,
    Shape(Shape),
}

#[derive(Clone, Copy)]
pub(crate) struct Command<'a> {
    pub source: Source<'a>,
    /// Nothing outside these is touched.
    pub bounds: Rect,
    /// Multiplies the source. A solid source or a shape is this colour.
    pub tint: Color,
    pub z: i32,
    /// About how many 256ths of its bounds it hides.
    pub opaque_share: u8,
}

/// Which way to mirror a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Flip {
    LeftToRight,
    TopToBottom,
    Both,
}

/// One frame's drawing. Higher z is in front; within one z, later commands are.
///
/// A *tint* multiplies what is drawn: [`Color::WHITE`] changes nothing, [`Color::faded`] sets its opacity,
/// and [`Color::additive`] turns it into light.
#[derive(Clone)]
pub struct DrawList<'a> {
    pub(crate) commands: Vec<Command<'a>>,
    z: i32,
    clip: Rect,
    /// Empty, and kept for their memory by [`DrawList::each_in_parallel`].
    spares: Vec<Self>,
}

impl Default for DrawList<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> DrawList<'a> {
    /// An empty list at z 0, with no clip.
    pub fn new() -> Self {
        Self { commands: Vec::new(), z: 0, clip: Rect::ALL, spares: Vec::new() }
    }

    /// With room for this many commands.
    pub fn with_capacity(commands: usize) -> Self {
        Self { commands: Vec::with_capacity(commands), ..Self::new() }
    }

    /// Empties the list and lets go of its sprites, but keeps its memory for the next frame.
    #[must_use]
    pub fn recycle<'b>(mut self) -> DrawList<'b> {
        self.commands.clear();
        // Collecting in place reuses the allocation under the new lifetime.
        DrawList {
            commands: self.commands.into_iter().map(|_| unreachable!()).collect(),
            spares: self.spares.into_iter().map(DrawList::recycle).collect(),
            ..DrawList::new()
        }
    }

    /// Adds what `draw` draws for each part, in their order, but shares the parts among rayon's threads. Each
    /// begins with the list's z and clip, and changes neither for what follows.
    pub fn each_in_parallel<T: Sync>(&mut self, parts: &'a [T], draw: impl Fn(&mut Self, &'a T) + Sync) {
        let Self { commands, z, clip, spares } = self;
        spares.resize_with(parts.len().max(1), || Self::with_capacity(commands.capacity()));
        // The first part adds to the list's own commands, which saves copying them.
        std::mem::swap(commands, &mut spares[0].commands);
        spares.par_iter_mut().zip(parts).with_max_len(1).for_each(|(list, part)| {
            (list.z, list.clip) = (*z, *clip);
            draw(list, part);
        });
        std::mem::swap(commands, &mut spares[0].commands);
        spares.iter_mut().for_each(|list| commands.append(&mut list.commands));
    }

    /// Sets the z of the commands that follow.
    pub fn set_z(&mut self, z: i32) {
        self.z = z;
    }

    /// Keeps the commands that follow inside a rectangle. [`Rect::ALL`] lifts the clip.
    pub fn set_clip(&mut self, clip: Rect) {
        self.clip = clip;
    }

    /// Lays a colour over the whole canvas.
    pub fn clear(&mut self, color: Color) {
        self.rect(Rect::ALL, color);
    }

    /// Lays a colour over a rectangle.
    #[inline]
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.push(Source::Solid, rect, color);
    }

    /// Draws a rectangle's outermost `thickness` pixels.
    pub fn rect_outline(&mut self, rect: Rect, thickness: u16, color: Color) {
        let inner = inset(rect, thickness.into());
        if inner.is_empty() {
            return self.rect(rect, color);
        }
        self.rect(Rect { bottom: inner.top, ..rect }, color);
        self.rect(Rect { top: inner.bottom, ..rect }, color);
        self.rect(Rect { left: rect.left, right: inner.left, ..inner }, color);
        self.rect(Rect { left: inner.right, right: rect.right, ..inner }, color);
    }

    /// Fills the ellipse that touches a rectangle's sides.
    pub fn ellipse(&mut self, rect: Rect, color: Color) {
        self.push(Source::Shape(Shape::Ellipse { rect, thickness: i32::MAX }), rect, color);
    }

    /// Draws that ellipse's outermost `thickness` pixels.
    pub fn ellipse_outline(&mut self, rect: Rect, thickness: u16, color: Color) {
        self.push(Source::Shape(Shape::Ellipse { rect, thickness: thickness.into() }), rect, color);
    }

    /// Draws a line one pixel thick, with both its ends.
    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], color: Color) {
        let (from, to) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        let (left, right) = (from[0].min(to[0]), from[0].max(to[0]).saturating_add(1));
        let bounds = Rect { left, top: from[1], right, bottom: to[1].saturating_add(1) };
        self.push(Source::Shape(Shape::Line { from, to }), bounds, color);
    }

    /// Fills a wall seen in perspective: the shape between two upright edges, each given as its x, its top
    /// and its bottom. Slabs that share an edge neither overlap nor leave a gap.
    pub fn slab(&mut self, left: [f32; 3], right: [f32; 3], color: Color) {
        if let Some((shape, bounds)) = Shape::slab(left, right) {
            self.push(Source::Shape(shape), bounds, color);
        }
    }

    /// Covers the canvas with a repeating picture, scrolled so that its pixel (x, y) is at the top left.
    /// For parallax, draw several with holes in them, scrolled at different rates and clipped to their rows.
    pub fn background(&mut self, sprite: &'a Sprite, x: i32, y: i32) {
        if !sprite.ink.is_empty() {
            let (x, y) = (x.rem_euclid(sprite.width() as i32), y.rem_euclid(sprite.height() as i32));
            self.push(Source::Wrapped { sprite, x, y }, Rect::ALL, Color::WHITE);
        }
    }

    /// Covers the canvas below the horizon with a texture in perspective.
    pub fn floor(&mut self, texture: &'a Texture, floor: Floor) {
        self.tinted_floor(texture, floor, Color::WHITE);
    }

    /// The same with a tint.
    pub fn tinted_floor(&mut self, texture: &'a Texture, floor: Floor, tint: Color) {
        let top = (floor.vanishing_point[1] + 0.5).floor() as i32;
        self.push(Source::Floor { texture, floor }, Rect { top, ..Rect::ALL }, tint);
    }

    /// Draws a sprite with its top left corner at (x, y).
    #[inline]
    pub fn sprite(&mut self, sprite: &'a Sprite, x: i32, y: i32) {
        self.tinted(sprite, x, y, Color::WHITE);
    }

    /// The same with a tint.
    #[inline]
    pub fn tinted(&mut self, sprite: &'a Sprite, x: i32, y: i32, tint: Color) {
        let bounds = sprite.ink_at(x, y);
        self.push(Source::Upright { sprite, x: bounds.left, y: bounds.top }, bounds, tint);
    }

    /// The same, mirrored within its own rectangle.
    pub fn flipped(&mut self, sprite: &'a Sprite, x: i32, y: i32, flip: Flip, tint: Color) {
        let mirrored = [flip != Flip::TopToBottom, flip != Flip::LeftToRight].map(f32::from);
        let origin = [mirrored[0] * sprite.width() as f32, mirrored[1] * sprite.height() as f32];
        let scale = mirrored.map(|mirrored| 1.0 - 2.0 * mirrored);
        self.transformed(
            sprite,
            Transform { position: [x as f32, y as f32], origin, angle: 0.0, scale },
            tint,
        );
    }

    /// Draws a sprite turned and scaled, taking the nearest pixel. A transform with a NaN, an infinity or
    /// a vanishing scale draws nothing.
    pub fn transformed(&mut self, sprite: &'a Sprite, transform: Transform, tint: Color) {
        if let Some((mapping, mut bounds)) = transform.invert(sprite.ink).filter(|_| !sprite.ink.is_empty()) {
            let route = mapping.route(sprite.ink, &mut bounds);
            self.push(Source::Mapped { sprite, mapping, route }, bounds, tint);
        }
    }

    /// Draws lines of text with their top left corner at (x, y). [`Font::size`] measures them.
    pub fn text(&mut self, font: &'a Font, text: &str, x: i32, y: i32, tint: Color) {
        for (glyph, right, down) in font.layout(text) {
            self.tinted(glyph, x.saturating_add(right), y.saturating_add(down), tint);
        }
    }

    #[inline]
    fn push(&mut self, source: Source<'a>, bounds: Rect, tint: Color) {
        let bounds = bounds.intersect(self.clip);
        if !bounds.is_empty() && tint != Color::CLEAR {
            let opaque_share = match source {
                _ if tint.alpha() < 255 => 0,
                // It has no mask to say where it hides.
                Source::Upright { sprite: Sprite { store: Store::Compact(_), .. }, .. } => 0,
                Source::Upright { sprite, .. } => sprite.opaque_share,
                // Only its core is known to hide anything.
                Source::Mapped { sprite, .. } => sprite.opaque_share / 2,
                Source::Wrapped { sprite, .. } if !sprite.is_opaque() => 0,
                Source::Floor { texture, .. } if !texture.is_opaque => 0,
                Source::Shape(_) => 0,
                Source::Wrapped { .. } | Source::Floor { .. } | Source::Solid => u8::MAX,
            };
            self.commands.push(Command { source, bounds, tint, z: self.z, opaque_share });
        }
    }
}
