//! Arithmetic that several peers need. A matrix is `[a, b, c, d, e, f]`: x becomes `a x + c y + e`.

use bench::{Placement, Target};
use paintkart_blit::Floor;

pub type Matrix = [f64; 6];

/// x, y, width and height.
pub type Rect = [i32; 4];

pub fn inverse([a, b, c, d, e, f]: Matrix) -> Matrix {
    let over = 1.0 / (a * d - b * c);
    [d * over, -b * over, -c * over, a * over, (c * f - d * e) * over, (b * e - a * f) * over]
}

/// The upright box round a placed sprite.
pub fn bounds(at: Placement, size: [usize; 2], [a, b, c, d, ..]: Matrix) -> Rect {
    let reach =
        |across: f64, down: f64| (across.abs() * size[0] as f64 + down.abs() * size[1] as f64) as f32 / 2.0;
    let side = |centre: f32, reach: f32| {
        ((centre - reach + 0.5).floor() as i32, (centre + reach + 0.5).floor() as i32)
    };
    let ((left, right), (top, bottom)) = (side(at.centre[0], reach(a, c)), side(at.centre[1], reach(b, d)));
    [left, top, right - left, bottom - top]
}

/// From the target to the texture, right for one row of the floor.
pub fn floor_row(floor: Floor, y: i32) -> Matrix {
    let [[u, v], [du, dv]] = floor.row(y);
    let middle = f64::from(y) + 0.5;
    [du, dv, -dv, du, u - 0.5 * du + middle * dv, v - 0.5 * dv - middle * du]
}

/// The corners of the copies of a background that cover the target.
pub fn tiles(size: [usize; 2], x: i32, y: i32, target: &Target) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (right, bottom) = (target.width as i32, target.height as i32);
    (-y..bottom)
        .step_by(size[1])
        .flat_map(move |top| (-x..right).step_by(size[0]).map(move |left| (left, top)))
}

/// Every image's width and height.
pub fn sizes(scene: &bench::Scene) -> Vec<[usize; 2]> {
    scene.images.iter().map(|image| [image.width, image.height]).collect()
}
