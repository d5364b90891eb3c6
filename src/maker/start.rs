//! Checks the start line and the grid behind it.

use glam::{IVec2, Vec2};
use sim::{Course, Pose, Surface};

use super::problem::{Problem, apart};

/// The cosine of the angle, 35 degrees, past which a line is not square across the road.
const CROOKED: f32 = 0.82;

/// `typed` is the start that `track.toml` gives.
pub fn find(course: &Course, typed: Option<Pose>) -> Vec<Problem> {
    let (terrain, start, half_width) = (course.terrain(), course.start(), course.main_lap()[0].clearance);
    let warning =
        |at: Vec2, what: &str, remedy: &str| Problem::warning("start", at / terrain.scale(), what, remedy);
    let mut problems = Vec::new();

    let in_world = |pixel: &IVec2| (pixel.as_vec2() + 0.5) * terrain.scale();
    let marks =
        if typed.is_some() { Vec::new() } else { terrain.map().blobs(|surface| surface == Surface::Start) };
    let is_near = |mark: &&Vec<IVec2>| {
        mark.iter().any(|pixel| in_world(pixel).distance(start.position) < 8.0 * half_width)
    };
    let strays = marks.iter().filter(|mark| !is_near(mark)).map(|mark| (in_world(&mark[mark.len() / 2]), ()));
    for (at, ()) in apart(strays, 200.0) {
        problems.push(warning(
            at,
            "red paint away from the start is ignored",
            "a track has one red line, across its road, and one dot just behind it",
        ));
    }
    let from_start = marks.iter().filter(is_near).flatten().map(|pixel| in_world(pixel) - start.position);
    let on_the_line: Vec<f32> = from_start
        .filter(|at| start.facing.dot(*at).abs() < 12.0)
        .map(|at| start.facing.perp_dot(at))
        .collect();
    let span = on_the_line.iter().copied().fold(f32::MIN, f32::max)
        - on_the_line.iter().copied().fold(f32::MAX, f32::min);
    if !on_the_line.is_empty() && span < 1.3 * half_width {
        problems.push(warning(
            start.position,
            "the start line does not cross the road",
            "paint it square across, from edge to edge",
        ));
    }
    if start.facing.dot(course.main_lap()[0].direction) < CROOKED {
        problems.push(warning(
            start.position,
            "the start line is crooked",
            "paint it square across the road",
        ));
    }
    if typed.is_some_and(|typed| typed.facing.dot(start.facing) < 0.5) {
        problems.push(warning(
            start.position,
            "the start's heading is across the road",
            "point it along the road, in degrees clockwise from east",
        ));
    }

    let is_bad = |slot: &Pose| {
        let is_firm = |wheel: &Vec2| {
            matches!(
                terrain.surface_at(*wheel),
                Surface::Road | Surface::Start | Surface::Item | Surface::Bridge
            )
        };
        !slot.wheels().iter().all(is_firm)
    };
    if let Some(slot) = (0..8).map(|slot| course.grid_slot(slot).0).find(is_bad) {
        problems.push(warning(
            slot.position,
            "the grid is not all on plain road",
            "move the start, so that there is clear road behind it",
        ));
    }
    problems
}
