//! Paints a start line, and the dot that says which side the grid is.

use glam::{IVec2, Vec2};
use sim::{KART_WIDTH, Map, Pose, Surface};

/// Across a plaza or a side road, the line stops a little past the road's usual edge.
const LONGEST_REACH: f32 = 6.0 * KART_WIDTH;

/// How far the road goes on from a point. Both are in world pixels, of which a map pixel has `scale`.
pub fn reach(map: &Map, scale: f32, from: Vec2, direction: Vec2) -> f32 {
    let is_road = |step: &u32| {
        map.get(((from + direction * *step as f32) / scale).floor().as_ivec2())
            .is_some_and(|surface| surface <= Surface::Ice)
    };
    (0..LONGEST_REACH as u32).take_while(is_road).count() as f32
}

/// It takes the place of any others. `start` is in world pixels.
pub fn paint(map: &mut Map, start: Pose, scale: f32) {
    let [left, right] = [-1.0, 1.0].map(|side| reach(map, scale, start.position, side * start.facing.perp()));
    let half_thickness = (0.75 * scale).max(2.5);
    let dot = start.offset(Vec2::NEG_X * (2.0 * KART_WIDTH + 2.0 * scale));

    map.values_mut()
        .iter_mut()
        .filter(|surface| **surface == Surface::Start)
        .for_each(|surface| *surface = Surface::Road);
    let [low, high] = [-1.0, 1.0].map(|side| {
        ((start.position + side * (7.0 * KART_WIDTH + 4.0 * scale)) / scale)
            .as_ivec2()
            .clamp(IVec2::ZERO, map.size())
    });
    for pixel in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| IVec2::new(x, y))) {
        let point = (pixel.as_vec2() + 0.5) * scale;
        let is_line = start.facing.dot(point - start.position).abs() <= half_thickness
            && (-left..=right).contains(&start.facing.perp_dot(point - start.position));
        if (is_line || point.distance(dot) <= 1.6 * half_thickness) && map[pixel] <= Surface::Sand {
            map[pixel] = Surface::Start;
        }
    }
}
