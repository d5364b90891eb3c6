//! The ways of getting source pixels, a vector at a time.

use super::texels::Texels;
use crate::floor::TILE_ROWS;
use crate::simd::Lanes;
use crate::transform::{Axis, Mapping};
use crate::{Sprite, Texture};

/// Yields one row's pixels from left to right.
pub(super) trait Along<L: Lanes> {
    fn next(&mut self, lanes: L) -> L::Vector;
}

/// Yields `VECTORS` side by side, from any row of the band.
pub(super) trait Down<L: Lanes, const VECTORS: usize> {
    fn row(&self, lanes: L, row: usize) -> [L::Vector; VECTORS];
}

pub(super) struct Solid<V>(pub V);

impl<L: Lanes> Along<L> for Solid<L::Vector> {
    #[inline(always)]
    fn next(&mut self, _: L) -> L::Vector {
        self.0
    }
}

/// A sprite's pixels, from the one `at` this index on.
pub(super) struct Row<T> {
    pub texels: T,
    pub at: usize,
    pub stride: usize,
}

impl<L: Lanes, T: Texels<L>> Along<L> for Row<T> {
    #[inline(always)]
    fn next(&mut self, lanes: L) -> L::Vector {
        let these = self.texels.part(self.at, L::COUNT);
        // The processor does not foresee the jump to the next row.
        if let Some(pixels) = these.plain() {
            lanes.prefetch(pixels, self.stride);
        }
        self.at += L::COUNT;
        these.colours(lanes, these.load(lanes, 0))
    }
}

/// A straight line through a repeating texture.
pub(super) struct TextureLine<'a, V> {
    pixels: &'a [u32],
    at: [V; 2],
    step: [V; 2],
    /// The bits of an index that come from the column, the tile and the row within it.
    fields: [V; 3],
    width_bits: u32,
}

impl<'a, V> TextureLine<'a, V> {
    #[inline(always)]
    pub fn new<L: Lanes<Vector = V>>(
        lanes: L,
        texture: &'a Texture,
        [start, step]: [[u32; 2]; 2],
        x: i32,
    ) -> Self {
        let first = |axis: usize| start[axis].wrapping_add(step[axis].wrapping_mul(x as u32));
        let stride = |axis: usize| step[axis].wrapping_mul(L::COUNT as u32);
        let (last_x, last_y, tile) = (texture.width as u32 - 1, texture.height as u32 - 1, TILE_ROWS as u32);
        Self {
            pixels: &texture.pixels,
            at: [lanes.ramp(first(0), step[0]), lanes.ramp(first(1), step[1])],
            step: [lanes.splat(stride(0)), lanes.splat(stride(1))],
            fields: [
                lanes.splat(last_x * tile),
                lanes.splat(last_y & !(tile - 1)),
                lanes.splat(last_y & (tile - 1)),
            ],
            width_bits: texture.width.ilog2(),
        }
    }
}

impl<L: Lanes> Along<L> for TextureLine<'_, L::Vector> {
    #[inline(always)]
    fn next(&mut self, lanes: L) -> L::Vector {
        let [u, v] = self.at;
        self.at = [lanes.add(u, self.step[0]), lanes.add(v, self.step[1])];
        let (column, y) = (
            lanes.and(lanes.shift_right(u, 16 - TILE_ROWS.ilog2()), self.fields[0]),
            lanes.shift_right(v, 16),
        );
        let tile = lanes.shift_left(lanes.and(y, self.fields[1]), self.width_bits);
        lanes.gather(self.pixels, lanes.or(lanes.or(column, lanes.and(y, self.fields[2])), tile))
    }
}

/// An upright sprite's pixels. `start` is where the band's first row would be, and may wrap below zero.
pub(super) struct Strip<T> {
    pub texels: T,
    pub start: usize,
    pub stride: usize,
}

impl<L: Lanes, T: Texels<L>, const VECTORS: usize> Down<L, VECTORS> for Strip<T> {
    #[inline(always)]
    fn row(&self, lanes: L, row: usize) -> [L::Vector; VECTORS] {
        let start = self.start.wrapping_add(row * self.stride) as u32 as usize;
        let texels = self.texels.part(start, VECTORS * L::COUNT);
        let mut vectors = [lanes.splat(0); VECTORS];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = texels.colours(lanes, texels.load(lanes, index * L::COUNT));
        }
        vectors
    }
}

/// An axis's value down one column of a band.
#[derive(Clone, Copy)]
struct Column {
    first: u32,
    per_row: u32,
}

impl Column {
    #[inline(always)]
    fn new(axis: Axis, x: i32, top: i32) -> Self {
        Self { first: axis.at(x, top) as u32, per_row: axis.per_y as u32 }
    }

    #[inline(always)]
    fn at(self, row: usize) -> u32 {
        self.first.wrapping_add(self.per_row.wrapping_mul(row as u32))
    }
}

/// A vector's width of a sprite at any angle: each texel is fetched by itself.
pub(super) struct Turned<T, V> {
    texels: T,
    size: [u16; 2],
    down: [Column; 2],
    across: [V; 2],
}

impl<T, V> Turned<T, V> {
    #[inline(always)]
    pub fn new<L: Lanes<Vector = V>>(
        lanes: L,
        sprite: &Sprite,
        texels: T,
        Mapping { u, v }: Mapping,
        x: i32,
        top: i32,
    ) -> Self {
        Self {
            texels,
            size: [sprite.ink.width() as u16, sprite.ink.height() as u16],
            down: [Column::new(u, x, top), Column::new(v, x, top)],
            across: [lanes.ramp(0, u.per_x as u32), lanes.ramp(0, v.per_x as u32)],
        }
    }
}

impl<L: Lanes, T: Texels<L>> Down<L, 1> for Turned<T, L::Vector> {
    #[inline(always)]
    fn row(&self, lanes: L, row: usize) -> [L::Vector; 1] {
        let u = lanes.add(self.across[0], lanes.splat(self.down[0].at(row)));
        let v = lanes.add(self.across[1], lanes.splat(self.down[1].at(row)));
        // An index outside the ink is all ones, and so reads the last of the clear padding.
        let stored = self.texels.gather(lanes, lanes.texel_index(u, v, self.size[0], self.size[1]));
        [self.texels.colours(lanes, stored)]
    }
}

/// A strip of an upright, scaled sprite, all of whose texels are inside it. In every row, each vector takes
/// the same few neighbouring texels, by a shuffle of one vector of them or, if `WIDE`, of two.
pub(super) struct Scaled<T, V, const VECTORS: usize, const WIDE: bool> {
    texels: T,
    stride: usize,
    down: Column,
    /// For each vector, its leftmost texel and the shuffle from there.
    picks: [(usize, V); VECTORS],
}

impl<T, V: Copy, const VECTORS: usize, const WIDE: bool> Scaled<T, V, VECTORS, WIDE> {
    #[inline(always)]
    pub fn new<L: Lanes<Vector = V>>(
        lanes: L,
        sprite: &Sprite,
        texels: T,
        Mapping { u, v }: Mapping,
        x: i32,
        top: i32,
    ) -> Self {
        let (across, mut picks) = (lanes.ramp(0, u.per_x as u32), [(0, lanes.splat(0)); VECTORS]);
        for (index, pick) in picks.iter_mut().enumerate() {
            let first = u.at(x + (index * L::COUNT) as i32, top) as i32;
            let leftmost = (first.min(first + u.per_x * (L::COUNT as i32 - 1)) >> 16).max(0);
            *pick = (
                leftmost as usize,
                lanes.shift_right(lanes.add(across, lanes.splat((first - (leftmost << 16)) as u32)), 16),
            );
        }
        Self { texels, stride: sprite.stride() as u16 as usize, down: Column::new(v, x, top), picks }
    }
}

impl<L: Lanes, T: Texels<L>, const VECTORS: usize, const WIDE: bool> Down<L, VECTORS>
    for Scaled<T, L::Vector, VECTORS, WIDE>
{
    #[inline(always)]
    fn row(&self, lanes: L, row: usize) -> [L::Vector; VECTORS] {
        let start = (self.down.at(row) >> 16) as usize * self.stride;
        let texels = self.texels.part(start, self.stride + 2 * L::COUNT);
        let mut vectors = [lanes.splat(0); VECTORS];
        for (vector, (leftmost, shuffle)) in vectors.iter_mut().zip(self.picks) {
            let texels = texels.part(leftmost.min(self.stride), 2 * L::COUNT);
            let near = texels.load(lanes, 0);
            let stored = if WIDE {
                lanes.shuffle_two(near, texels.load(lanes, L::COUNT), shuffle)
            } else {
                lanes.shuffle(near, shuffle)
            };
            *vector = texels.colours(lanes, stored);
        }
        vectors
    }
}
