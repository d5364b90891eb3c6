//! Traces a shape's outline within a tile, as the upright faces that the chase view draws.

use glam::{IVec2, Vec2};
use sim::Grid;

use super::TILE_SIDE;

/// Between the points at which a shape is sampled. A barrier is never thinner.
const PITCH: i32 = 4;

/// Faces are joined while the corner between them is less than this far off the line.
const STRAIGHTNESS: f32 = 0.3;

/// A face is sorted among the sprites by its middle, so it must not be long.
const LONGEST: f32 = 26.0;

/// Seen from outside its shape, `from` is on the right.
#[derive(Clone, Copy)]
pub struct Face {
    pub from: Vec2,
    pub to: Vec2,
    pub facade: Facade,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Facade {
    Barrier {
        stripe: usize,
    },
    /// The side of a bridge overhead.
    Span,
    /// Under the end of one.
    Abutment,
    /// Across its underside.
    Beam,
}

/// `depth` is positive for the pixels inside the shape, and is asked up to two pixels outside the tile.
pub fn trace(corner: IVec2, depth: impl Fn(IVec2) -> f32, facade: impl Fn(Vec2) -> Facade) -> Vec<Face> {
    const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
    // Blurred, so that a slanting wall is straight and not a staircase.
    let blurred = |at: IVec2| (0..16).map(|step| depth(at + IVec2::new(step % 4, step / 4) - 2)).sum::<f32>();
    let depths = Grid::from_fn(IVec2::splat(TILE_SIDE / PITCH + 1), |point| blurred(corner + point * PITCH));
    let mut faces = Vec::new();
    for square in (0..TILE_SIDE / PITCH).flat_map(|y| (0..TILE_SIDE / PITCH).map(move |x| IVec2::new(x, y))) {
        let point = |index: usize| square + CORNERS[index % 4];
        let is_inside = |index: usize| depths[point(index)] > 0.0;
        // Measured from the inside, so that the two squares that share a crossing agree on it exactly.
        let crossing = |inside: usize, outside: usize| {
            let part = depths[point(inside)] / (depths[point(inside)] - depths[point(outside)]);
            corner.as_vec2() + point(inside).as_vec2().lerp(point(outside).as_vec2(), part) * PITCH as f32
        };
        for leaving in (0..4).filter(|&index| is_inside(index) && !is_inside(index + 1)) {
            let entering = (leaving + 2..leaving + 4).find(|&index| is_inside(index)).unwrap_or(leaving + 4);
            let (from, to) = (crossing(leaving, leaving + 1), crossing(entering, entering - 1));
            faces.push(Face { from, to, facade: facade(from.midpoint(to)) });
        }
    }
    joined(faces)
}

fn joined(mut loose: Vec<Face>) -> Vec<Face> {
    let mut faces = Vec::new();
    while let Some(mut face) = loose.pop() {
        let join = |a: Face, b: Face| {
            let off_line = (b.to - a.from).normalize_or_zero().perp_dot(a.to - a.from).abs();
            (a.to == b.from
                && a.facade == b.facade
                && off_line < STRAIGHTNESS
                && a.from.distance(b.to) < LONGEST)
                .then_some(Face { to: b.to, ..a })
        };
        while let Some((index, longer)) = loose
            .iter()
            .enumerate()
            .find_map(|(index, &other)| Some((index, join(face, other).or_else(|| join(other, face))?)))
        {
            face = longer;
            loose.swap_remove(index);
        }
        faces.push(face);
    }
    faces
}
