//! Lines, ellipses and slabs, as the spans that they cover in each row.

use std::ops::Range;

use crate::transform::fixed;
use crate::{MAX_SIDE, Rect};

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// The outermost `thickness` pixels of the ellipse that fills a rectangle.
    Ellipse { rect: Rect, thickness: i32 },
    /// One pixel thick, with both ends drawn. `from` is not below `to`.
    Line { from: [i32; 2], to: [i32; 2] },
    /// What is below one line and not below another.
    Slab { top: Slope, bottom: Slope },
}

/// A line across the canvas: the first row below it in each column, in 16.16 fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    at_zero: i64,
    per_x: i64,
}

impl Slope {
    fn is_above(self, x: i32, y: i32) -> bool {
        self.at_zero + self.per_x * i64::from(x) <= i64::from(y) << 16
    }

    /// The pixels of `row` in line `y` that it is above, and then those that it is not.
    #[inline(always)]
    fn split(self, row: Range<i32>, y: i32) -> [Range<i32>; 2] {
        let (at_start, at_end) = (self.is_above(row.start, y), self.is_above(row.end - 1, y));
        let change = if at_start == at_end {
            row.end
        } else {
            let room = (i64::from(y) << 16) - self.at_zero;
            if at_start { room.div_euclid(self.per_x) + 1 } else { -room.div_euclid(-self.per_x) }
                .try_into()
                .unwrap_or(row.end)
        };
        if at_start { [row.start..change, change..row.end] } else { [change..row.end, row.start..change] }
    }
}

impl Shape {
    /// A slab and its bounds; `None` if it is too thin or too far off the canvas to matter.
    pub fn slab(left: [f32; 3], right: [f32; 3]) -> Option<(Self, Rect)> {
        let is_sensible = left.iter().chain(&right).all(|at| at.abs() < 64.0 * MAX_SIDE as f32);
        let [left, right] = [left, right].map(|edge| edge.map(f64::from));
        // The first pixel whose middle is past a place. Anything off the canvas's near sides is at 0.
        let pixel = |at: f64| (at + 0.5) as i32;
        let (top, bottom) = (pixel(left[1].min(right[1])), pixel(left[2].max(right[2])));
        let bounds = Rect { left: pixel(left[0]), top, right: pixel(right[0]), bottom };
        let slope = |end: usize| {
            let per_x = (right[end] - left[end]) / (right[0] - left[0]).max(0.01);
            Slope { at_zero: fixed(left[end] - 0.5 + per_x * (0.5 - left[0])), per_x: fixed(per_x) }
        };
        (is_sensible && !bounds.is_empty()).then(|| (Self::Slab { top: slope(1), bottom: slope(2) }, bounds))
    }

    /// Whether the shape covers a pixel inside its bounds: the definition that [`Shape::spans`] must meet.
    pub fn contains(self, x: i32, y: i32) -> bool {
        match self {
            Self::Ellipse { rect, thickness } => {
                in_ellipse(rect, x, y) && !in_ellipse(inset(rect, thickness), x, y)
            }
            Self::Line { from, to } => side_of_line(from, to, x, y) == 0,
            Self::Slab { top, bottom } => top.is_above(x, y) && !bottom.is_above(x, y),
        }
    }

    /// The pixels of `row` that it covers in line `y`.
    #[inline(always)]
    pub fn spans(self, row: Range<i32>, y: i32) -> [Range<i32>; 2] {
        let first = |is_reached: &dyn Fn(i32) -> bool| {
            let (mut low, mut high) = (row.start, row.end);
            while low < high {
                let middle = low.midpoint(high);
                (low, high) = if is_reached(middle) { (low, middle) } else { (middle + 1, high) };
            }
            low
        };
        match self {
            Self::Ellipse { rect, thickness } => {
                let middle = rect.left.midpoint(rect.right);
                let [outer, inner] = [rect, inset(rect, thickness)].map(|rect| {
                    first(&|x| x >= middle || in_ellipse(rect, x, y))..first(&|x| {
                        x >= middle && !in_ellipse(rect, x, y)
                    })
                });
                [outer.start..inner.start, inner.end..outer.end]
            }
            Self::Line { from, to } => [
                first(&|x| side_of_line(from, to, x, y) >= 0)..first(&|x| side_of_line(from, to, x, y) > 0),
                0..0,
            ],
            Self::Slab { top, bottom } => {
                let ([under, _], [_, over]) = (top.split(row.clone(), y), bottom.split(row.clone(), y));
                [under.start.max(over.start)..under.end.min(over.end), 0..0]
            }
        }
    }
}

pub(crate) fn inset(rect: Rect, by: i32) -> Rect {
    Rect {
        left: rect.left.saturating_add(by),
        top: rect.top.saturating_add(by),
        right: rect.right.saturating_sub(by),
        bottom: rect.bottom.saturating_sub(by),
    }
}

fn in_ellipse(rect: Rect, x: i32, y: i32) -> bool {
    let part = |at: i32, low: i32, high: i32| {
        let (at, low, high) = (f64::from(at), f64::from(low), f64::from(high));
        (2.0 * at + 1.0 - low - high) / (high - low)
    };
    let (across, down) = (part(x, rect.left, rect.right), part(y, rect.top, rect.bottom));
    !rect.is_empty() && across * across + down * down <= 1.0
}

/// -1 left of the line, 0 on it and 1 right of it.
fn side_of_line(from: [i32; 2], to: [i32; 2], x: i32, y: i32) -> i32 {
    let gap = |a: i32, b: i32| i128::from(a) - i128::from(b);
    let (across, down) = (gap(to[0], from[0]), gap(to[1], from[1]));
    let (length, twice_off) =
        (across.abs().max(down).max(1), 2 * (gap(x, from[0]) * down - gap(y, from[1]) * across));
    i32::from(twice_off >= length) - i32::from(twice_off < -length)
}
