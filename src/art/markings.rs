//! Decides what is painted along the road: kerbs, dashes, arrows, the grid and pools of light.

use glam::Vec2;
use sim::{Course, MAX_KARTS, Pose, Station, Surface};

/// Bends tighter than this radius get kerbs.
const KERB_RADIUS: f32 = 480.0;

/// Stations either side that are looked at together, so that markings come in long runs.
const RUN: usize = 5;

/// A bend gets arrows if it is tighter than this radius and turns at least this many radians.
const CORNER_RADIUS: f32 = 520.0;
const CORNER_TURN: f32 = 0.8;

const STATIONS_BETWEEN_LIGHTS: usize = 11;

pub struct Markings {
    /// One for each of the course's stations.
    pub lines: Vec<Lines>,
    pub arrows: Vec<Arrow>,
    pub grid: Vec<Pose>,
    pub lights: Vec<Vec2>,
}

#[derive(Clone, Copy)]
pub struct Lines {
    pub kerb: bool,
    /// The road is a plain ribbon here: no fork, crossing or plaza confuses its middle.
    pub dashes: bool,
}

#[derive(Clone, Copy)]
pub struct Arrow {
    pub pose: Pose,
    /// Radians that it bends; positive is to the right.
    turn: f32,
}

impl Markings {
    pub fn plan(course: &Course) -> Self {
        let lines = lines(course);
        let lit =
            course.stations().iter().step_by(STATIONS_BETWEEN_LIGHTS).zip([-0.7, 0.7].into_iter().cycle());
        Self {
            arrows: arrows(course),
            grid: (0..MAX_KARTS).map(|slot| course.grid_slot(slot).0).collect(),
            lights: lit.map(|(station, side)| station.beside(side * station.clearance)).collect(),
            lines,
        }
    }
}

fn lines(course: &Course) -> Vec<Lines> {
    let around = |station: &Station| {
        let walk = |first: u32, step: fn(&Station) -> u32| {
            std::iter::successors(Some(course.station(first)), move |&station| {
                Some(course.station(step(station)))
            })
            .take(RUN)
        };
        walk(station.previous, |station| station.previous).chain(walk(station.next, |station| station.next))
    };
    let is_ribbon = |station: &Station| {
        let is_paved = |offset: f32| course.terrain().surface_at(station.beside(offset)).is_paved();
        let has_edge = |side: f32| {
            is_paved(side * station.clearance * 0.7) && !is_paved(side * (station.clearance + 14.0))
        };
        !station.crossing && has_edge(-1.0) && has_edge(1.0)
    };
    let lines = |station: &Station| Lines {
        kerb: around(station).map(|near| near.curvature).sum::<f32>().abs() > 2.0 * RUN as f32 / KERB_RADIUS,
        dashes: around(station).all(is_ribbon),
    };
    course.stations().iter().map(lines).collect()
}

/// A pair before each corner, on the last stretch of plain road.
fn arrows(course: &Course) -> Vec<Arrow> {
    let lap = course.main_lap();
    let side = |station: &Station| (station.curvature * CORNER_RADIUS).clamp(-1.0, 1.0) as i32;
    let is_plain = |station: &&Station| {
        let places =
            [-24.0, 0.0, 24.0].into_iter().flat_map(|ahead| [-0.6, 0.0, 0.6].map(|across| (ahead, across)));
        let mut surfaces = places.map(|(ahead, across)| {
            course
                .terrain()
                .surface_at(station.beside(across * station.clearance) + station.direction * ahead)
        });
        station.along > 40.0
            && !station.crossing
            && surfaces.all(|surface| matches!(surface, Surface::Road | Surface::Item))
    };
    let (mut arrows, mut entry) = (Vec::new(), 0);
    for bend in lap.chunk_by(|a, b| side(a) == side(b)) {
        let turn: f32 = bend.windows(2).map(|pair| pair[0].direction.angle_to(pair[1].direction)).sum();
        let mut before = (4..14).map(|back| &lap[(entry + lap.len() - back) % lap.len()]);
        if side(&bend[0]) != 0
            && turn.abs() > CORNER_TURN
            && let Some(station) = before.find(is_plain)
        {
            let lanes = if station.clearance > 44.0 { &[-0.42, 0.42][..] } else { &[0.0] };
            arrows.extend(lanes.iter().map(|lane| Arrow {
                pose: Pose { position: station.beside(lane * station.clearance), facing: station.direction },
                turn: turn.signum() * if turn.abs() > 2.4 { 2.9 } else { turn.abs().min(1.57) },
            }));
        }
        entry += bend.len();
    }
    arrows
}

impl Arrow {
    /// No part of it is further than this from its position.
    pub const REACH: f32 = 30.0;

    /// A shaft, an arc and a head.
    pub fn covers(&self, point: Vec2) -> bool {
        const RADIUS: f32 = 8.5;
        const HALF_WIDTH: f32 = 2.6;
        let offset = point - self.pose.position;
        // Measured forwards and towards the turn, from the arc's centre.
        let local = Vec2::new(
            self.pose.facing.dot(offset) - 6.0,
            self.pose.facing.perp_dot(offset) * self.turn.signum() - 1.0,
        );
        let onwards = Vec2::from_angle(self.turn.abs());
        let from_end = local + onwards.perp() * RADIUS;
        let (past_end, beside_end) = (onwards.dot(from_end), onwards.perp_dot(from_end).abs());
        let is_shaft = (-24.0..=0.0).contains(&local.x) && (local.y + RADIUS).abs() < HALF_WIDTH;
        let is_arc =
            local.x >= 0.0 && onwards.dot(local) <= 0.0 && (local.length() - RADIUS).abs() < HALF_WIDTH;
        is_shaft || is_arc || (past_end >= 0.0 && beside_end < 7.5 - 0.7 * past_end)
    }
}
