//! Rotation and scale, turned into exact integer steps through the sprite.

use crate::simd::MAX_LANES;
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
    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> i64 {
        self.start + i64::from(self.per_x) * i64::from(x) + i64::from(self.per_y) * i64::from(y)
    }

    /// Whether it fits an `i32` all over an area, and for a vector either side of it.
    #[inline]
    fn fits(self, area: Rect) -> bool {
        let reach = |step: i32, pixels: i32| i64::from(step).abs() * i64::from(pixels);
        let spread = reach(self.per_x, area.width() + MAX_LANES as i32) + reach(self.per_y, area.height());
        self.at(area.left, area.top).abs() + spread <= i32::MAX.into()
    }
}

/// How a mapping's texels are best fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// Upright and no smaller than life, with every pixel of its bounds inside the sprite.
    Enlarged,
    /// The same, down to half size.
    Shrunk,
    Turned,
    /// So stretched that its coordinates overflow a lane.
    Extreme,
}

/// A transform run backwards: from a canvas pixel to a texel of the sprite's ink.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mapping {
    pub u: Axis,
    pub v: Axis,
}

impl Mapping {
    /// Also trims an upright sprite's bounds of any edge that misses its ink.
    #[inline]
    pub fn route(self, ink: Rect, bounds: &mut Rect) -> Route {
        let Self { u, v } = self;
        if !u.fits(*bounds) || !v.fits(*bounds) {
            return Route::Extreme;
        }
        if u.per_y != 0 || v.per_x != 0 || u.per_x.abs() > 2 << 16 {
            return Route::Turned;
        }
        let trim = |low: &mut i32, high: &mut i32, size: i32, texel: &dyn Fn(i32) -> i64| {
            let misses = |at: i32| !(0..i64::from(size) << 16).contains(&texel(at));
            while low < high && misses(*low) {
                *low += 1;
            }
            while low < high && misses(*high - 1) {
                *high -= 1;
            }
        };
        trim(&mut bounds.left, &mut bounds.right, ink.width(), &|x| u.at(x, 0));
        trim(&mut bounds.top, &mut bounds.bottom, ink.height(), &|y| v.at(0, y));
        if u.per_x.abs() > 1 << 16 { Route::Shrunk } else { Route::Enlarged }
    }
}

/// To the nearest 65,536th, without the library call that `round` costs on plain x86-64.
#[inline]
pub(crate) fn fixed(value: f64) -> i64 {
    (value * 65_536.0 + 0.5_f64.copysign(value)) as i64
}

impl Transform {
    /// The mapping and the canvas pixels it can reach; `None` when nothing sensible can be drawn.
    #[inline]
    pub(crate) fn invert(&self, ink: Rect) -> Option<(Mapping, Rect)> {
        let (sin, cos) = if self.angle == 0.0 { (0.0, 1.0) } else { self.angle.sin_cos() };
        let (sin, cos) = (f64::from(sin), f64::from(cos));
        let (x, y) = (f64::from(self.position[0]), f64::from(self.position[1]));
        let (scale_x, scale_y) = (f64::from(self.scale[0]), f64::from(self.scale[1]));
        let origin_x = f64::from(self.origin[0]) - f64::from(ink.left);
        let origin_y = f64::from(self.origin[1]) - f64::from(ink.top);

        let (width, height) = (f64::from(ink.width()), f64::from(ink.height()));
        let (to_centre_x, to_centre_y) =
            ((width / 2.0 - origin_x) * scale_x, (height / 2.0 - origin_y) * scale_y);
        let centre_x = x + to_centre_x * cos - to_centre_y * sin;
        let centre_y = y + to_centre_x * sin + to_centre_y * cos;
        let reach_x = ((width * scale_x * cos).abs() + (height * scale_y * sin).abs()) / 2.0;
        let reach_y = ((width * scale_x * sin).abs() + (height * scale_y * cos).abs()) / 2.0;
        let edge = |at: f64| (at as i32).clamp(0, MAX_SIDE as i32);
        // The pixels whose centres are within reach.
        let bounds = Rect {
            left: edge(centre_x - reach_x + 0.499),
            top: edge(centre_y - reach_y + 0.499),
            right: edge(centre_x + reach_x + 0.501),
            bottom: edge(centre_y + reach_y + 0.501),
        };

        // Anchored at the bounds' corner, so that rounding the steps costs least where it shows.
        let (to_corner_x, to_corner_y) = (f64::from(bounds.left) + 0.5 - x, f64::from(bounds.top) + 0.5 - y);
        let axis = |origin: f64, per_x: f64, per_y: f64| {
            let at_corner = origin + to_corner_x * per_x + to_corner_y * per_y;
            // Written so that NaN fails it.
            let in_range = per_x.abs() + per_y.abs() <= MAX_SIDE as f64 && at_corner.abs() < 1e9;
            in_range.then(|| {
                let steps = Axis { start: 0, per_x: fixed(per_x) as i32, per_y: fixed(per_y) as i32 };
                Axis { start: fixed(at_corner) - steps.at(bounds.left, bounds.top), ..steps }
            })
        };
        let (shrink_x, shrink_y) = (1.0 / scale_x, 1.0 / scale_y);
        let u = axis(origin_x, cos * shrink_x, sin * shrink_x)?;
        let v = axis(origin_y, -sin * shrink_y, cos * shrink_y)?;
        Some((Mapping { u, v }, bounds))
    }
}
