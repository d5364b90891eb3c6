//! The shapes that a texture's layers paint. Lengths are in pixels, and sizes stretch a little to fit the tile.

use glam::{IVec2, Vec2};
use serde::Deserialize;

use crate::noise::hash;

/// How much of its square a scattered point may be in. The margin keeps neighbours apart.
const JITTER: f32 = 0.75;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub enum Shape {
    /// Blobs that `cover` from none of the ground at 0 to all of it at 1.
    Patches {
        size: Vec2,
        cover: f32,
    },
    /// `count` of them cross the tile's top edge and its left edge.
    Stripes {
        count: IVec2,
        width: f32,
    },
    Cells(Cells),
    /// The gaps between cells.
    Cracks(Cells),
    /// Each course is half a brick along from the last.
    Bricks {
        size: Vec2,
        gap: f32,
    },
    /// Grids of digits and dots with a space between rows, no larger than they are `apart`.
    /// In a moving texture each stamp steps through the grids.
    Stamps {
        apart: f32,
        grids: Vec<String>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cells {
    size: Vec2,
    gap: f32,
    /// The radius of their corners.
    #[serde(default)]
    round: f32,
}

/// Eats up to `by` pixels into a shape's edges, in blotches of this `size`. It thins stamps out into clumps.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wear {
    size: Vec2,
    by: f32,
}

/// Randomness that repeats every `side` pixels.
#[derive(Clone, Copy)]
pub struct Tile {
    pub side: f32,
    pub frame: u32,
    pub seed: u8,
}

impl Shape {
    /// A number for the piece that covers `at`, if one does.
    pub fn piece(&self, tile: Tile, at: Vec2, wear: Wear) -> Option<u32> {
        let worn = |at| wear.by * tile.hills(at, wear.size, 4);
        let (depth, piece) = match *self {
            Self::Patches { size, cover } => {
                (cover - 0.75 * tile.hills(at, size, 5) - 0.25 * tile.hills(at, size / 2.7, 6), 0)
            }
            Self::Stripes { count, width } => {
                let phase = count.as_vec2().dot(at).rem_euclid(tile.side) - tile.side / 2.0;
                (width / 2.0 - (phase + 0.25).abs() / count.as_vec2().length(), 0)
            }
            Self::Cells(ref cells) => cells.depth(tile, at),
            Self::Cracks(ref cells) => (-cells.depth(tile, at).0, 0),
            Self::Bricks { size, gap } => {
                let (pitch, course) = (tile.pitch(size), tile.square(at, size).0.y);
                let is_odd = course.rem_euclid(tile.count(size).y) % 2.0;
                let (brick, part) = tile.square(at + Vec2::X * is_odd * (pitch.x / 2.0).floor(), size);
                ((part * pitch).min_element() + 0.5 - gap, tile.bits(brick, size, 7))
            }
            Self::Stamps { apart, ref grids } => {
                let size = Vec2::splat(apart);
                return tile.points_near(at, size).into_iter().find_map(|(offset, square)| {
                    let choice = tile.bits(square, size, 7) + tile.frame;
                    let grid = grids.get((choice as usize).checked_rem(grids.len())?)?;
                    let within = (apart / 2.0 - offset).floor();
                    let row = grid.split(' ').nth(usize::try_from(within.y as i32).ok()?)?;
                    let digit = row.chars().nth(usize::try_from(within.x as i32).ok()?)?.to_digit(10)?;
                    (tile.chance(square, size, 8) >= worn(at - within)).then_some(digit)
                });
            }
        };
        (depth > 0.0 && depth > worn(at)).then_some(piece)
    }
}

impl Cells {
    /// How far `at` is inside the nearest cell, and that cell's bits.
    fn depth(&self, tile: Tile, at: Vec2) -> (f32, u32) {
        let points = tile.points_near(at, self.size);
        // Distance is measured as if the cells were square, so that wide ones look squashed.
        let squash = self.size.min_element() / self.size;
        let nearer = |a: (Vec2, Vec2), b: (Vec2, Vec2)| {
            if (b.0 * squash).length_squared() < (a.0 * squash).length_squared() { b } else { a }
        };
        let (own, square) = points.into_iter().fold(points[0], nearer);
        let reach = self.gap / 2.0 + self.round + 0.5;
        let others = points.iter().filter(|point| point.1 != square);
        let to_edges =
            others.map(|&(other, _)| ((other - own) * squash * squash).normalize().dot(other + own) / 2.0);
        let overlap: f32 = to_edges.map(|to_edge| (reach - to_edge).max(0.0)).map(|by| by * by).sum();
        (reach - libm::sqrtf(overlap) - self.gap / 2.0, tile.bits(square, self.size, 7))
    }
}

impl Tile {
    /// How many squares of about this size fit across and down.
    fn count(self, size: Vec2) -> Vec2 {
        (self.side / size.max(Vec2::ONE)).round().max(Vec2::ONE)
    }

    fn pitch(self, size: Vec2) -> Vec2 {
        self.side / self.count(size)
    }

    /// The square of a lattice that `at` is in, and how far through it.
    pub fn square(self, at: Vec2, size: Vec2) -> (Vec2, Vec2) {
        let place = at * self.count(size) / self.side;
        (place.floor(), place - place.floor())
    }

    fn bits(self, square: Vec2, size: Vec2, salt: u32) -> u32 {
        hash(square.as_ivec2().rem_euclid(self.count(size).as_ivec2()), u32::from(self.seed) * 16 + salt)
    }

    /// From 0 to 1.
    pub fn chance(self, square: Vec2, size: Vec2, salt: u32) -> f32 {
        (self.bits(square, size, salt) >> 16) as f32 / 256.0
    }

    /// Smooth, from 0 to 1.
    pub fn hills(self, at: Vec2, size: Vec2, salt: u32) -> f32 {
        let (square, part) = self.square(at, size);
        let ease = part * part * (3.0 - 2.0 * part);
        let corner = |x, y| self.chance(square + Vec2::new(x, y), size, salt);
        let row = |y| corner(0.0, y) * (1.0 - ease.x) + corner(1.0, y) * ease.x;
        row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
    }

    /// The way from `at` to a point in each of the nine squares round it, with that square.
    fn points_near(self, at: Vec2, size: Vec2) -> [(Vec2, Vec2); 9] {
        let ((home, part), pitch) = (self.square(at, size), self.pitch(size));
        std::array::from_fn(|index| {
            let step = Vec2::new((index % 3) as f32, (index / 3) as f32) - 1.0;
            let bits = self.bits(home + step, size, 9);
            let stray = Vec2::new((bits >> 8 & 255) as f32, (bits >> 16) as f32) / 256.0 - 0.5;
            ((step + 0.5 + stray * JITTER - part) * pitch, home + step)
        })
    }
}
