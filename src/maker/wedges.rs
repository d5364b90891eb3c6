//! Finds gaps between walls that a kart's nose fits into and its body does not.

use glam::Vec2;
use sim::{Course, KART_LENGTH, KART_WIDTH, Station, Terrain};

use super::problem::{Problem, apart};

/// Gaps of these widths catch a kart.
const WEDGING: std::ops::Range<f32> = 0.45 * KART_WIDTH..1.1 * KART_WIDTH;

/// Only gaps this close to the road's edge are likely to be driven into.
const REACH: f32 = 5.0 * KART_WIDTH;

const STEP: f32 = 4.0;

pub fn find(course: &Course) -> Vec<Problem> {
    let terrain = course.terrain();
    let beside = |station: &'_ Station| {
        let (station, steps) = (*station, ((station.clearance + REACH) / STEP) as i32);
        (-steps..=steps).flat_map(move |across| {
            (-2..2).map(move |along| {
                (
                    station.beside(across as f32 * STEP) + station.direction * along as f32 * STEP,
                    station.position,
                )
            })
        })
    };
    let near_walls = course
        .stations()
        .iter()
        .filter(|station| terrain.has_wall_within(station.position, station.clearance + REACH));
    let found =
        near_walls.flat_map(beside).filter_map(|(point, road)| Some((point, gap_at(terrain, point, road)?)));
    let problem = |(at, width): (Vec2, f32)| {
        let what = format!("a gap {:.1} karts wide between walls can wedge a kart", width / KART_WIDTH);
        Problem::warning("wedge", at / terrain.scale(), what, "close it, or open it to two karts' width")
    };
    apart(found, 150.0).into_iter().map(problem).collect()
}

/// How far it is to a wall, up to `most`.
fn free(terrain: &Terrain, from: Vec2, direction: Vec2, most: f32) -> f32 {
    (0..most as u32).take_while(|&step| !terrain.has_wall_within(from + direction * step as f32, 1.1)).count()
        as f32
}

/// The width of the gap that a point is in the middle of, if it is one that wedges and a kart can get to it.
fn gap_at(terrain: &Terrain, point: Vec2, road: Vec2) -> Option<f32> {
    let mut walls = Vec::new();
    terrain.walls_within(point, WEDGING.end / 2.0 + STEP / 2.0, |wall| walls.push(wall - point));
    let nearest = walls.iter().copied().min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let is_between = nearest.length() > WEDGING.start / 2.0 - 1.0
        && walls.iter().any(|wall| wall.dot(nearest) < -0.7 * wall.length() * nearest.length());
    if !is_between || terrain.surface_at(point) >= sim::Surface::Water {
        return None;
    }
    let width = |at: Vec2, across: Vec2| {
        free(terrain, at, across, WEDGING.end) + free(terrain, at, -across, WEDGING.end) + 1.0
    };
    let directions = (0..8).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::PI / 8.0));
    let (across, narrowest) = directions
        .map(|across| (across, width(point, across)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .filter(|found| WEDGING.contains(&found.1))?;
    // A corner narrows to nothing at once. A gap goes on, or opens out again.
    let goes_on = |along: Vec2| {
        free(terrain, point, along, KART_LENGTH) == KART_LENGTH
            && width(point + along * KART_LENGTH * 0.75, across) > 0.75 * narrowest
    };
    let is_reached = |along: Vec2| {
        let mouth = point + along * KART_LENGTH * 0.75;
        free(terrain, mouth, (road - mouth).normalize_or_zero(), mouth.distance(road))
            >= mouth.distance(road).floor()
    };
    let ways = [across.perp(), -across.perp()];
    (ways.into_iter().all(goes_on) && ways.into_iter().any(is_reached)).then_some(narrowest)
}
