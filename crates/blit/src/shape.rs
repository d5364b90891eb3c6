//! Lines, rectangles and ellipses, as the spans that they cover in each row.

use std::ops::Range;

use crate::Rect;

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    /// The outermost `thickness` pixels of a rectangle.
    Frame { rect: Rect, thickness: i32 },
    /// The same of the ellipse that fills a rectangle.
    Ellipse { rect: Rect, thickness: i32 },
    /// One pixel thick, with both ends drawn. `from` is not below `to`.
    Line { from: [i32; 2], to: [i32; 2] },
}

impl Shape {
    /// Whether the shape covers a pixel inside its bounds: the definition that [`Shape::spans`] must meet.
    pub fn contains(self, x: i32, y: i32) -> bool {
        match self {
            Self::Frame { rect, thickness } => !inset(rect, thickness).contains(x, y),
            Self::Ellipse { rect, thickness } => {
                in_ellipse(rect, x, y) && !in_ellipse(inset(rect, thickness), x, y)
            }
            Self::Line { from, to } => side_of_line(from, to, x, y) == 0,
        }
    }

    /// The pixels of `row` that it covers in line `y`.
    pub fn spans(self, row: Range<i32>, y: i32) -> [Range<i32>; 2] {
        let first = |is_reached: &dyn Fn(i32) -> bool| {
            let (mut low, mut high) = (row.start, row.end);
            while low < high {
                let middle = low.midpoint(high);
                (low, high) = if is_reached(middle) { (low, middle) } else { (middle + 1, high) };
            }
            low
        };
        let ring = |rect: Rect, thickness: i32, is_inside: fn(Rect, i32, i32) -> bool| {
            let middle = rect.left.midpoint(rect.right);
            let [outer, inner] = [rect, inset(rect, thickness)].map(|rect| {
                first(&|x| x >= middle || is_inside(rect, x, y))..first(&|x| {
                    x >= middle && !is_inside(rect, x, y)
                })
            });
            [outer.start..inner.start, inner.end..outer.end]
        };
        match self {
            Self::Frame { rect, thickness } => ring(rect, thickness, Rect::contains),
            Self::Ellipse { rect, thickness } => ring(rect, thickness, in_ellipse),
            Self::Line { from, to } => [
                first(&|x| side_of_line(from, to, x, y) >= 0)..first(&|x| side_of_line(from, to, x, y) > 0),
                0..0,
            ],
        }
    }
}

fn inset(rect: Rect, by: i32) -> Rect {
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
