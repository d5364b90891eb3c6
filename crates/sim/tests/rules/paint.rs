//! Paints maps: plain shapes, and seeded loops.

use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};
use paintkart_sim::{Map, Surface};

pub fn field(width: i32, height: i32) -> Map {
    Map::filled(ivec2(width, height), Surface::Grass)
}

pub fn rect(map: &mut Map, left: i32, top: i32, width: i32, height: i32, surface: Surface) {
    for y in top..top + height {
        map.row_mut(y)[left as usize..(left + width) as usize].fill(surface);
    }
}

/// A round brush dragged through the points.
pub fn stroke(map: &mut Map, points: &[Vec2], width: f32, surface: Surface) {
    for pair in points.windows(2) {
        let low = (pair[0].min(pair[1]) - width).as_ivec2().max(IVec2::ZERO);
        let high = (pair[0].max(pair[1]) + width).as_ivec2().min(map.size());
        let step = pair[1] - pair[0];
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let from_start = vec2(x as f32, y as f32) + 0.5 - pair[0];
            let part = (from_start.dot(step) / step.length_squared().max(1e-6)).clamp(0.0, 1.0);
            if from_start.distance(step * part) <= width / 2.0 {
                map[ivec2(x, y)] = surface;
            }
        }
    }
}

pub fn dot(map: &mut Map, at: Vec2, width: f32, surface: Surface) {
    stroke(map, &[at, at], width, surface);
}

/// A wall 1 px thick and joined only at its corners, all round the road.
pub fn fence(map: &mut Map) {
    let before = map.clone();
    for at in before.find(|surface| surface == Surface::Grass) {
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        if sides.iter().any(|&side| before.get(at + side).is_some_and(|near| near < Surface::Grass)) {
            map[at] = Surface::Wall;
        }
    }
}

/// A line across the road at `at`, and a dot behind it.
pub fn start(map: &mut Map, at: Vec2, facing: Vec2, road_width: f32) {
    let before = map.clone();
    let across = facing.perp() * road_width * 0.55;
    stroke(map, &[at - across, at + across], (road_width / 20.0).max(1.5), Surface::Start);
    dot(map, at - facing * road_width * 0.45, (road_width / 10.0).max(1.5), Surface::Start);
    for at in before.find(|surface| surface != Surface::Road) {
        map[at] = before[at];
    }
}

/// Three item boxes across the road.
pub fn boxes(map: &mut Map, at: Vec2, facing: Vec2, road_width: f32) {
    for side in [-0.28, 0.0, 0.28] {
        dot(map, at + facing.perp() * side * road_width, (road_width / 10.0).max(1.5), Surface::Item);
    }
}

pub fn closed(corners: &[(f32, f32)]) -> Vec<Vec2> {
    corners.iter().chain(&corners[..1]).map(|&(x, y)| vec2(x, y)).collect()
}

/// A 1600x1000 ring with 120 px of road and the start at (800, 200), heading east.
pub fn oval() -> Map {
    let mut map = field(1600, 1000);
    stroke(&mut map, &closed(&OVAL), 120.0, Surface::Road);
    start(&mut map, vec2(800.0, 200.0), Vec2::X, 120.0);
    map
}

pub const OVAL: [(f32, f32); 4] = [(200.0, 200.0), (1400.0, 200.0), (1400.0, 800.0), (200.0, 800.0)];

/// The corners of a loop that crosses itself at (800, 500).
pub fn figure_eight(half_height: f32) -> [(f32, f32); 8] {
    let (top, bottom) = (500.0 - half_height, 500.0 + half_height);
    [
        (150.0, top),
        (450.0, top),
        (1150.0, bottom),
        (1450.0, bottom),
        (1450.0, top),
        (1150.0, top),
        (450.0, bottom),
        (150.0, bottom),
    ]
}

pub struct Loop {
    pub map: Map,
    /// The centre line in driving order, closed.
    pub centre: Vec<Vec2>,
}

/// The outline of a random tree of squares: hairpins, straights and stretches side by side, at any angle.
pub fn random_loop(seed: u64, clockwise: bool) -> Loop {
    let mut rng = Rng::with_seed(seed);
    let mut squares = vec![IVec2::ZERO];
    let mut outline = vec![ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1)];
    for _ in 0..rng.usize(4..12) {
        let edge = rng.usize(..outline.len());
        let (from, to) = (outline[edge], outline[(edge + 1) % outline.len()]);
        let out = -(to - from).perp();
        let square = from.min(to).min(from + out);
        if ![from + out, to + out].iter().any(|corner| outline.contains(corner)) && !squares.contains(&square)
        {
            squares.push(square);
            outline.splice(edge + 1..edge + 1, [from + out, to + out]);
        }
    }
    let width = rng.choice([9.0, 14.0, 25.0, 40.0, 64.0, 100.0, 150.0]).unwrap();
    let spacing = width * (1.5 + 1.5 * rng.f32());
    let turn = if rng.bool() { Vec2::X } else { Vec2::from_angle(rng.f32() * 7.0) };
    let mut jitter = || vec2(rng.f32() - 0.5, rng.f32() - 0.5) * (spacing - 1.4 * width) * 0.4;
    let mut centre: Vec<Vec2> =
        outline.iter().map(|corner| turn.rotate(corner.as_vec2() * spacing) + jitter()).collect();
    for _ in 0..rng.usize(0..4) {
        let pairs = (0..centre.len()).map(|index| (centre[index], centre[(index + 1) % centre.len()]));
        centre = pairs.flat_map(|(a, b)| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect();
    }
    if !clockwise {
        centre.reverse();
    }
    centre.push(centre[0]);

    let low = centre.iter().copied().fold(Vec2::MAX, Vec2::min) - width * (0.4 + rng.f32());
    centre.iter_mut().for_each(|point| *point -= low);
    let size = (centre.iter().copied().fold(Vec2::MIN, Vec2::max) + width).as_ivec2();
    let mut map = field(size.x, size.y);
    stroke(&mut map, &centre, width, Surface::Road);
    let longest = centre.windows(2).max_by_key(|pair| pair[0].distance(pair[1]) as i32).unwrap();
    start(&mut map, longest[0].midpoint(longest[1]), (longest[1] - longest[0]).normalize(), width);
    Loop { map, centre }
}
