//! Ramps that have water after them and road beyond it. The flight is part of the lap.

use glam::{IVec2, Vec2};

use super::Station;
use crate::terrain::floor;
use crate::{KART_WIDTH, Map, Surface};

/// From a ramp to the far bank, in road widths.
const LONGEST_JUMP: f32 = 5.0;

/// The water may start this many road widths after the ramp.
const LONGEST_LIP: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    /// The middle of the ramp.
    pub from: Vec2,
    /// On the far bank.
    pub to: Vec2,
    /// Across the ramp.
    pub width: f32,
}

/// In map pixels.
pub(super) fn find(map: &Map, road_width: f32) -> Vec<Jump> {
    let ramps = map.blobs(|surface| surface == Surface::Ramp);
    let ramps = ramps.iter().filter(|ramp| ramp.len() as f32 > road_width * road_width / 200.0);
    ramps.take(256).filter_map(|ramp| from_ramp(ramp, map, road_width)).collect()
}

fn from_ramp(ramp: &[IVec2], map: &Map, road_width: f32) -> Option<Jump> {
    let from = super::start::measure(ramp).centre;
    let step = (road_width / 60.0).max(0.5);
    // How far the ground that passes the test goes on.
    let run = |start: Vec2, direction: Vec2, most: f32, is_wanted: fn(Surface) -> bool| {
        let steps =
            (0..(most * road_width / step) as u32).map(|index| start + direction * step * index as f32);
        step * steps.take_while(|&point| map.get(floor(point)).is_some_and(is_wanted)).count() as f32
    };
    let is_road = |surface| surface <= Surface::Sand;
    let flight = |direction: Vec2| {
        let lip = run(from, direction, LONGEST_LIP, is_road);
        let length = lip
            + run(from + direction * lip, direction, LONGEST_JUMP, |surface| {
                matches!(surface, Surface::Water | Surface::Grass)
            });
        let (run_up, landing) =
            (run(from, -direction, 2.0, is_road), run(from + direction * length, direction, 2.0, is_road));
        let is_wet = map.get(floor(from + direction * lip.midpoint(length))) == Some(Surface::Water);
        // The straightest way has the most road before it and after it.
        let is_jump = is_wet && length < LONGEST_JUMP * road_width && run_up.min(landing) > 0.7 * road_width;
        is_jump.then_some((from + direction * length, run_up + landing - length))
    };
    let flights: Vec<_> = (0..96)
        .filter_map(|turn| flight(Vec2::from_angle(turn as f32 * std::f32::consts::TAU / 96.0)))
        .collect();
    let (best, least) = super::least(flights.iter().map(|flight| -flight.1));
    let best = flights.get(best)?.0;
    // Several directions do about as well, and the middle one is the road's own.
    let good: Vec<_> = flights
        .iter()
        .filter(|flight| flight.1 > -least - 0.3 * road_width && flight.0.distance(best) < road_width)
        .collect();
    let to = good.iter().map(|flight| flight.0).sum::<Vec2>() / good.len() as f32;

    let sideways = ramp
        .iter()
        .map(|pixel| (to - from).normalize_or(Vec2::X).perp_dot(pixel.as_vec2() + 0.5 - from).abs());
    Some(Jump { from, to, width: 2.0 * sideways.fold(0.5, f32::max) })
}

impl Jump {
    pub fn scaled(self, scale: f32) -> Self {
        Self { from: self.from * scale, to: self.to * scale, width: self.width * scale }
    }

    pub fn direction(self) -> Vec2 {
        (self.to - self.from).normalize_or(Vec2::X)
    }

    /// A point as its distance past the ramp and to the right of the flight.
    pub fn local(self, point: Vec2) -> Vec2 {
        Vec2::new(self.direction().dot(point - self.from), self.direction().perp_dot(point - self.from))
    }

    /// Whether the route, running along `direction` at a point, is in this flight: forwards or backwards.
    pub fn is_flown_at(self, point: Vec2, direction: Vec2) -> bool {
        point.distance(self.from.midpoint(self.to)) < self.width.max(3.0 * KART_WIDTH)
            && direction.dot(self.direction()).abs() > 0.7
    }
}

/// Narrows the room before and over each jump to the ramp's own line. `jumps` are in world pixels.
pub(super) fn line_up(stations: &mut [Station], jumps: &[Jump]) {
    const RUN_UP: f32 = 5.0 * KART_WIDTH;
    for jump in jumps {
        for station in stations.iter_mut().filter(|station| station.direction.dot(jump.direction()) > 0.7) {
            let Vec2 { x: past, y: beside } = jump.local(station.position);
            if (-RUN_UP..jump.from.distance(jump.to) + KART_WIDTH).contains(&past)
                && beside.abs() < station.clearance + jump.width
            {
                let spare = (jump.width / 2.0 - KART_WIDTH).clamp(0.0, KART_WIDTH);
                (station.room, station.line_offset, station.in_jump) =
                    ([-beside - spare, -beside + spare], -beside, true);
            }
        }
    }
}
