//! Rotation and scale, turned into exact integer steps through the sprite.

use std::ops::Range;

use crate::{MAX_SIDE, Rect};

/// Places a sprite: its `origin` lands on `position`, and it is scaled and then turned about that point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// On the canvas.
    pub position: [f32; 2],
    /// In the sprite, from its top left corner.
    pub origin: [f32; 2],
    /// Radians, clockwise.
    pub angle: f32,
    /// Along the sprite's own x and y. A negative scale mirrors.
    pub scale: [f32; 2],
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: [0.0; 2], origin: [0.0; 2], angle: 0.0, scale: [1.0; 2] }
    }
}

/// One texel coordinate as a function of the canvas pixel, in 16.16 fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    /// At the centre of pixel (0, 0).
    pub start: i64,
    pub per_x: i32,
    pub per_y: i32,
}

impl Axis {
    #[inline]
    pub fn at(self, x: i32, y: i32) -> i64 {
        self.start + i64::from(self.per_x) * i64::from(x) + i64::from(self.per_y) * i64::from(y)
    }

    /// Narrows `span` to the pixels of row `y` whose texel is in `0..size`.
    #[inline]
    pub fn inside(self, size: i32, y: i32, span: Range<i32>) -> Range<i32> {
        let (at, step, last) = (self.at(0, y), i64::from(self.per_x), (i64::from(size) << 16) - 1);
        let (before, after) = if step < 0 { (at - last, at) } else { (-at, last - at) };
        if step == 0 {
            return if before <= 0 && after >= 0 { span } else { 0..0 };
        }
        let clamp = |x: i64| x.clamp(span.start.into(), span.end.max(span.start).into()) as i32;
        clamp(-(-before).div_euclid(step.abs()))..clamp(after.div_euclid(step.abs()) + 1)
    }
}

/// A transform run backwards: from a canvas pixel to a texel of the sprite's ink.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mapping {
    pub u: Axis,
    pub v: Axis,
}

impl Transform {
    /// The mapping and the canvas pixels it can reach; `None` when nothing sensible can be drawn.
    pub(crate) fn invert(&self, ink: Rect) -> Option<(Mapping, Rect)> {
        let (sin, cos) = f64::from(self.angle).sin_cos();
        let [x, y] = self.position.map(f64::from);
        let [scale_x, scale_y] = self.scale.map(f64::from);
        let origin_x = f64::from(self.origin[0]) - f64::from(ink.left);
        let origin_y = f64::from(self.origin[1]) - f64::from(ink.top);

        let (width, height) = (f64::from(ink.width()), f64::from(ink.height()));
        let (to_centre_x, to_centre_y) =
            ((width / 2.0 - origin_x) * scale_x, (height / 2.0 - origin_y) * scale_y);
        let centre_x = x + to_centre_x * cos - to_centre_y * sin;
        let centre_y = y + to_centre_x * sin + to_centre_y * cos;
        let reach_x = ((width * scale_x * cos).abs() + (height * scale_y * sin).abs()) / 2.0;
        let reach_y = ((width * scale_x * sin).abs() + (height * scale_y * cos).abs()) / 2.0;
        let edge = |at: f64| at.clamp(0.0, MAX_SIDE as f64) as i32;
        let bounds = Rect {
            left: edge(centre_x - reach_x),
            top: edge(centre_y - reach_y),
            right: edge(centre_x + reach_x + 1.0),
            bottom: edge(centre_y + reach_y + 1.0),
        };

        // Anchored at the bounds' corner, so that rounding the steps costs least where it shows.
        let axis = |origin: f64, per_x: f64, per_y: f64| {
            let at_corner = origin
                + (f64::from(bounds.left) + 0.5 - x) * per_x
                + (f64::from(bounds.top) + 0.5 - y) * per_y;
            // Written so that NaN fails it.
            let in_range =
                per_x.abs() <= MAX_SIDE as f64 && per_y.abs() <= MAX_SIDE as f64 && at_corner.abs() < 1e9;
            let fixed = |value: f64| (value * 65_536.0).round() as i64;
            in_range.then(|| {
                let steps = Axis { start: 0, per_x: fixed(per_x) as i32, per_y: fixed(per_y) as i32 };
                Axis { start: fixed(at_corner) - steps.at(bounds.left, bounds.top), ..steps }
            })
        };
        let u = axis(origin_x, cos / scale_x, sin / scale_x)?;
        let v = axis(origin_y, -sin / scale_y, cos / scale_y)?;
        Some((Mapping { u, v }, bounds))
    }
}
