//! Where an octagon in a turned and scaled sprite falls in each row of a band.

use super::plan::Piece;
use crate::mask::{BITS, Block};
use crate::simd::Lanes;
use crate::sprite::Octagon;
use crate::transform::Mapping;

/// Rounding must never decide which side of the true edge a span ends on.
#[derive(Clone, Copy)]
pub(super) enum Margin {
    Outside,
    Inside,
}

/// For each row, pixels from the area's left edge.
pub(super) struct Spans {
    starts: [u32; BITS],
    ends: [u32; BITS],
}

impl Spans {
    /// `top` is the band's first row.
    #[inline(always)]
    pub fn new(octagon: &Octagon, Mapping { u, v }: Mapping, area: &Piece, top: i32, margin: Margin) -> Self {
        /// An edge flatter than this is tilted, and moved to make up for it, so that it crosses each row.
        const FLATTEST: f32 = 1.0 / 64.0;
        let outwards = match margin {
            Margin::Outside => 1.0,
            Margin::Inside => -1.0,
        };
        let width = area.width as f32;
        let sums = |u: i64, v: i64| [u as f32, v as f32, (u + v) as f32, (u - v) as f32];
        let at_corner = sums(u.at(area.left, top), v.at(area.left, top));
        let (per_x, per_y) = (sums(u.per_x.into(), v.per_x.into()), sums(u.per_y.into(), v.per_y.into()));

        let (mut first, mut last, mut slope) = ([0.0; 4], [0.0; 4], [0.0; 4]);
        for axis in 0..4 {
            let [low, high] = [octagon[axis][0] * 65_536.0, octagon[axis][1] * 65_536.0];
            let step = most(per_x[axis].abs(), per_y[axis].abs() * FLATTEST + 0.5).copysign(per_x[axis]);
            let rounding = 1e-6 * (at_corner[axis].abs() + low.abs() + high.abs()) + 0.01 * step.abs() + 2.0;
            let slack = outwards * ((step - per_x[axis]).abs() * width + rounding);
            let pixels = 1.0 / step;
            let (from, to) =
                ((low - slack - at_corner[axis]) * pixels, (high + slack - at_corner[axis]) * pixels);
            (first[axis], last[axis]) = if step > 0.0 { (from, to) } else { (to, from) };
            slope[axis] = -per_y[axis] * pixels;
        }

        let mut spans = Self { starts: [0; BITS], ends: [0; BITS] };
        for row in 0..BITS {
            let (mut start, mut end) = (-0.25, width - 0.75);
            for axis in 0..4 {
                start = most(start, first[axis] + slope[axis] * row as f32);
                end = least(end, last[axis] + slope[axis] * row as f32);
            }
            (spans.starts[row], spans.ends[row]) = (ceiling(least(start, width)), ceiling(most(end, -0.25)));
        }
        spans
    }

    /// The spans as a block, for the strip that starts `x` pixels from the area's left edge.
    #[inline(always)]
    pub fn block<L: Lanes>(&self, lanes: L, x: i32) -> Block {
        let mut block = [0; BITS];
        for at in (0..BITS).step_by(L::COUNT) {
            let starts = lanes.bits_from(lanes.add(lanes.load(&self.starts[at..]), lanes.splat(-x as u32)));
            let ends = lanes.bits_from(lanes.add(lanes.load(&self.ends[at..]), lanes.splat(-x as u32)));
            lanes.store(lanes.and_not(starts, ends), &mut block[at..]);
        }
        block
    }
}

// These three compile to one or two vector instructions; `max`, `min` and `as` must also handle NaN.

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// For values from -0.25 to 2²². A whole number may come out one too high.
#[inline(always)]
fn ceiling(value: f32) -> u32 {
    const NO_FRACTION: f32 = (1 << 23) as f32;
    (value + 0.5 + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
}
