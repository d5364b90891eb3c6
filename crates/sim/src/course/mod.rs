//! The lap, derived from the paint alone.
//!
//! `docs/architecture.md` describes the stages, which have a file each.

mod bridges;
mod cells;
mod centre;
mod crossings;
mod derive;
mod error;
mod field;
mod gap;
mod jumps;
mod lap;
mod line;
mod markers;
mod network;
mod path;
mod skeleton;
mod start;
mod stations;
mod variant;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::bridges::Levels;
pub use self::cells::rough_road_width;
pub use self::derive::Hints;
use self::derive::Survey;
pub use self::error::{CourseError, Gap, Place};
use self::field::Field;
use self::jumps::Jump;
pub(crate) use self::markers::Marker;
pub use self::stations::Station;
pub use self::variant::{OneWay, Variant};
use crate::{KART_LENGTH, KART_WIDTH, Surface, Terrain};

const STATION_SPACING: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    /// Of length one.
    pub facing: Vec2,
}

/// A place on the lap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub station: u32,
    /// Distance past the start line, up to the lap's length.
    pub along: f32,
}

/// Everything about a track that never changes during a race.
#[derive(Clone)]
pub struct Course {
    terrain: Terrain,
    levels: Option<Levels>,
    /// The main lap in driving order, then the branches.
    stations: Vec<Station>,
    main_stations: usize,
    field: Field,
    jumps: Vec<Jump>,
    pub(crate) boxes: Vec<Marker>,
    pub(crate) pads: Vec<Marker>,
    start: Pose,
    length: f32,
    is_round_the_margin: bool,
}

impl Course {
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The walls that a kart meets on a bridge's deck, or anywhere else.
    pub fn walls(&self, upper: bool) -> &Terrain {
        self.levels.as_ref().map_or(&self.terrain, |levels| if upper { &levels.upper } else { &levels.lower })
    }

    /// Whether the lap is on road that fills the picture's corners, which may be only its background.
    pub fn is_round_the_margin(&self) -> bool {
        self.is_round_the_margin
    }

    pub fn has_bridges(&self) -> bool {
        self.levels.is_some()
    }

    /// Whether a point is on a bridge's deck, or under it.
    pub fn is_deck(&self, point: Vec2) -> bool {
        self.has_bridges() && self.terrain.surface_at(point) == Surface::Bridge
    }

    /// The main lap from the start line, then every branch.
    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    pub fn main_lap(&self) -> &[Station] {
        &self.stations[..self.main_stations]
    }

    pub fn station(&self, index: u32) -> &Station {
        &self.stations[index as usize]
    }

    /// The middle of the start line, facing square across it.
    pub fn start(&self) -> Pose {
        self.start
    }

    pub fn length(&self) -> f32 {
        self.length
    }

    /// How far forwards `to` is from `from`, the shorter way round.
    pub fn gap(&self, from: f32, to: f32) -> f32 {
        shorter_way(to - from, self.length)
    }

    /// A place on the grid, counted from pole position: two staggered files behind the line.
    pub fn grid_slot(&self, slot: usize) -> (Pose, Spot) {
        const ROW_GAP: f32 = 1.1 * KART_LENGTH;
        let behind = 1.4 * KART_LENGTH + slot as f32 * ROW_GAP;
        let steps = (1.0 - behind / self.length) * self.main_stations as f32;
        let station = &self.stations[steps as usize];
        let side = if slot.is_multiple_of(2) { -1.4 } else { 1.4 } * KART_WIDTH;
        let offset = side.clamp(station.room[0], station.room[1]);
        let position = station.beside(offset).lerp(self.station(station.next).beside(offset), steps % 1.0);
        (Pose { position, facing: station.direction }, self.measure(steps as u32, position))
    }

    /// Where on the lap a point is, for something that was last at `last`.
    pub fn locate(&self, point: Vec2, last: Spot) -> Spot {
        // Keeping to its own stations is what takes a kart straight over a crossing.
        let own = self.slide(last.station, point);
        let station = self.station(own);
        let reach = station.clearance * if station.crossing { 2.0 } else { 0.85 };
        if point.distance_squared(station.position) < reach * reach {
            return self.measure(own, point);
        }
        let leap = |index: &u32| self.gap(last.along, self.station(*index).along).abs();
        let nearest = self.field.candidates(point).min_by(|a, b| leap(a).total_cmp(&leap(b)));
        self.measure(nearest.map_or(own, |station| self.slide(station, point)), point)
    }

    /// The station that a point is nearest to by ground, if a kart could drive there at all.
    pub fn station_near(&self, point: Vec2) -> Option<u32> {
        self.field.candidates(point).next().map(|station| self.slide(station, point))
    }

    /// Clean, roomy road at or before `spot`, to put a rescued kart down on.
    pub fn rescue_spot(&self, spot: Spot) -> (Pose, Spot) {
        const FARTHEST_BACK: usize = 120;
        let at_centre = |index: u32| self.measure(index, self.station(index).position);
        let backwards =
            std::iter::successors(Some(spot.station), |&index| Some(self.station(index).previous));
        let mut earlier = backwards
            .take(FARTHEST_BACK)
            .filter(|&index| self.gap(at_centre(index).along, spot.along) >= 0.0);
        let is_safe = |index: &u32| {
            let station = self.station(*index);
            let surface = self.terrain.surface_at(station.position);
            matches!(surface, Surface::Road | Surface::Start)
                && station.clearance > KART_WIDTH
                && !(station.crossing || station.upper || station.in_jump)
        };
        let index = earlier.clone().find(is_safe).or_else(|| earlier.next()).unwrap_or(spot.station);
        let station = self.station(index);
        (Pose { position: station.position, facing: station.direction }, at_centre(index))
    }

    /// The middle of the good road a few stations on, for whatever follows the course by itself.
    pub(crate) fn guide(&self, spot: Spot, stations: usize) -> Vec2 {
        let station = (0..stations).fold(self.station(spot.station), |station, _| self.station(station.next));
        station.beside(0.0_f32.clamp(station.room[0], station.room[1]))
    }

    /// Follows the route from a station for as long as that gets nearer to the point.
    fn slide(&self, mut index: u32, point: Vec2) -> u32 {
        let distance = |index: u32| self.station(index).position.distance_squared(point);
        loop {
            let station = self.station(index);
            match [station.next, station.previous].into_iter().find(|&near| distance(near) < distance(index))
            {
                Some(nearer) => index = nearer,
                None => return index,
            }
        }
    }

    /// How far round the lap a point is, given the station nearest to it.
    pub fn measure(&self, index: u32, point: Vec2) -> Spot {
        let station = self.station(index);
        let past = |station: &Station| station.direction.dot(point - station.position);
        let (from, to) = if past(station) < 0.0 {
            (self.station(station.previous), station)
        } else {
            (station, self.station(station.next))
        };
        let part = (past(from) / (past(from) - past(to)).max(1e-3)).clamp(0.0, 1.0);
        let mut along = shorter_way(from.along + part * self.gap(from.along, to.along), self.length);

        // Near the start the painted line decides, so that a lap ends on it from edge to edge.
        let zone = (1.2 * self.stations[0].clearance + STATION_SPACING).min(self.length / 16.0);
        if along.abs() < zone && station.direction.dot(self.start.facing) > 0.0 {
            let from_line = self.start.facing.dot(point - self.start.position).clamp(-zone, zone);
            let blend = (2.0 * along.abs() / zone - 1.0).max(0.0);
            along = if from_line * along > 0.0 { from_line + (along - from_line) * blend } else { from_line };
        }
        Spot { station: index, along: if along < 0.0 { along + self.length } else { along } }
    }
}

/// Brings a difference of up to one and a half laps within half a lap of zero.
fn shorter_way(difference: f32, lap_length: f32) -> f32 {
    match difference {
        _ if difference > lap_length / 2.0 => difference - lap_length,
        _ if difference < -lap_length / 2.0 => difference + lap_length,
        _ => difference,
    }
}

/// The index and value of the first least item; infinity if there is none.
fn least(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values.enumerate().fold((0, f32::INFINITY), |best, this| if this.1 < best.1 { this } else { best })
}

fn median(values: &mut [f32]) -> f32 {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}
