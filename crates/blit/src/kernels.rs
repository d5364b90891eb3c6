//! Draws the commands of one band. Each kernel is written once, over [`Lanes`].
//!
//! Everything here is `#[inline(always)]`: only code inlined into [`Simd::run`](crate::Simd) is compiled
//! with the chosen instruction set.

use crate::list::{Command, Source};
use crate::simd::{Job, Lanes, MAX_LANES};
use crate::sprite::Coverage;
use crate::transform::Mapping;
use crate::{Color, Rect, Sprite};

/// Some whole rows of the canvas, and what to draw on them.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    pub bounds: Rect,
    pub commands: &'a [Command<'a>],
    pub order: &'a [u32],
}

impl Job for Band<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        for &index in self.order {
            let command = &self.commands[index as usize];
            let tint = lanes.splat(command.tint.bits());
            let coverage = match command.source {
                Source::Solid if command.tint.alpha() == 255 => Coverage::Opaque,
                Source::Solid => Coverage::Alpha,
                _ if command.tint != Color::WHITE => {
                    self.draw(lanes, command, Tinted(tint));
                    continue;
                }
                Source::Upright { sprite, .. }
                | Source::Wrapped { sprite, .. }
                | Source::Mapped { sprite, .. } => sprite.coverage,
            };
            match coverage {
                Coverage::Opaque => self.draw(lanes, command, Replace),
                Coverage::Keyed => self.draw(lanes, command, Key),
                Coverage::Alpha => self.draw(lanes, command, Over),
            }
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    fn draw<L: Lanes>(&mut self, lanes: L, command: &Command, blend: impl Blend<L>) {
        let area = command.bounds.intersect(self.bounds);
        match command.source {
            Source::Solid => {
                for y in area.top..area.bottom {
                    self.span(lanes, area.left..area.right, y, Solid(command.tint), blend);
                }
            }
            Source::Upright { sprite, x, y } => self.upright(lanes, sprite, x, y, area, blend),
            Source::Wrapped { sprite, x, y } => {
                let (width, height) = (sprite.width(), sprite.height());
                let first_top = area.top - (area.top + y) % height as i32;
                let first_left = area.left - (area.left + x) % width as i32;
                for top in (first_top..area.bottom).step_by(height) {
                    for left in (first_left..area.right).step_by(width) {
                        let ink = sprite.ink_at(left, top);
                        self.upright(lanes, sprite, ink.left, ink.top, ink.intersect(area), blend);
                    }
                }
            }
            Source::Mapped { sprite, mapping: Mapping { u, v } } => {
                for y in area.top..area.bottom {
                    let span = u.inside(sprite.ink.width(), y, area.left..area.right);
                    let span = v.inside(sprite.ink.height(), y, span);
                    let texels = Texels {
                        sprite,
                        u: lanes.ramp(u.at(span.start, y) as i32, u.per_x),
                        v: lanes.ramp(v.at(span.start, y) as i32, v.per_x),
                        u_step: lanes.splat((u.per_x as u32).wrapping_mul(L::COUNT as u32)),
                        v_step: lanes.splat((v.per_x as u32).wrapping_mul(L::COUNT as u32)),
                    };
                    self.span(lanes, span, y, texels, blend);
                }
            }
        }
    }

    /// Draws `area` of a sprite whose ink starts at (left, top).
    #[inline(always)]
    fn upright<L: Lanes>(
        &mut self,
        lanes: L,
        sprite: &Sprite,
        left: i32,
        top: i32,
        area: Rect,
        blend: impl Blend<L>,
    ) {
        if area.is_empty() {
            return;
        }
        for y in area.top..area.bottom {
            let from = (y - top) * sprite.ink.width() + area.left - left;
            self.span(lanes, area.left..area.right, y, Row(&sprite.pixels[from as usize..]), blend);
        }
    }

    #[inline(always)]
    fn span<L: Lanes>(
        &mut self,
        lanes: L,
        span: std::ops::Range<i32>,
        y: i32,
        mut source: impl Fetch<L>,
        blend: impl Blend<L>,
    ) {
        if span.is_empty() {
            return;
        }
        let row = &mut self.pixels[(y - self.bounds.top) as usize * self.stride + span.start as usize..];
        let (whole, rest) = row.split_at_mut(span.len() / L::COUNT * L::COUNT);
        for target in whole.chunks_exact_mut(L::COUNT) {
            lanes.store(blend.apply(lanes, source.next(lanes), lanes.load(target)), target);
        }
        let left_over = span.len() % L::COUNT;
        if left_over == 0 {
            return;
        }
        let (above, wanted) = (source.next(lanes), lanes.first(left_over));
        if rest.len() >= L::COUNT {
            let below = lanes.load(rest);
            lanes.store(lanes.select(wanted, blend.apply(lanes, above, below), below), rest);
        } else {
            // A whole vector would run off the end of the band.
            let mut padded = [0; MAX_LANES];
            padded[..left_over].copy_from_slice(&rest[..left_over]);
            lanes.store(blend.apply(lanes, above, lanes.load(&padded)), &mut padded);
            rest[..left_over].copy_from_slice(&padded[..left_over]);
        }
    }
}

/// Yields a span's source pixels, a vector at a time.
trait Fetch<L: Lanes> {
    fn next(&mut self, lanes: L) -> L::Vector;
}

struct Solid(Color);

impl<L: Lanes> Fetch<L> for Solid {
    #[inline(always)]
    fn next(&mut self, lanes: L) -> L::Vector {
        lanes.splat(self.0.bits())
    }
}

struct Row<'a>(&'a [u32]);

impl<L: Lanes> Fetch<L> for Row<'_> {
    #[inline(always)]
    fn next(&mut self, lanes: L) -> L::Vector {
        let (these, rest) = self.0.split_at(L::COUNT);
        self.0 = rest;
        lanes.load(these)
    }
}

struct Texels<'a, V> {
    sprite: &'a Sprite,
    u: V,
    v: V,
    u_step: V,
    v_step: V,
}

impl<L: Lanes> Fetch<L> for Texels<'_, L::Vector> {
    #[inline(always)]
    fn next(&mut self, lanes: L) -> L::Vector {
        let index = lanes.texel_index(self.u, self.v, self.sprite.ink.width() as u16);
        self.u = lanes.add(self.u, self.u_step);
        self.v = lanes.add(self.v, self.v_step);
        lanes.gather(&self.sprite.pixels, index)
    }
}

/// Combines source pixels with those already on the canvas.
trait Blend<L: Lanes>: Copy {
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector;
}

#[derive(Clone, Copy)]
struct Replace;

impl<L: Lanes> Blend<L> for Replace {
    #[inline(always)]
    fn apply(self, _: L, above: L::Vector, _: L::Vector) -> L::Vector {
        above
    }
}

#[derive(Clone, Copy)]
struct Key;

impl<L: Lanes> Blend<L> for Key {
    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        // An opaque pixel's top bit is set, so it is its own mask.
        lanes.select(above, above, below)
    }
}

#[derive(Clone, Copy)]
struct Over;

impl<L: Lanes> Blend<L> for Over {
    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        lanes.add_channels(above, lanes.multiply(below, lanes.transparency(above)))
    }
}

#[derive(Clone, Copy)]
struct Tinted<V>(V);

impl<L: Lanes> Blend<L> for Tinted<L::Vector> {
    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        Over.apply(lanes, lanes.multiply(above, self.0), below)
    }
}
