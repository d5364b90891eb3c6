//! The lap, derived from the paint alone.
//!
//! The stages, a file each: `cells`, `skeleton`, `network`, `crossings`, `lap`, `centre`, `start`,
//! `stations`, `line` and `field`.

mod cells;
mod centre;
mod crossings;
mod field;
mod lap;
mod line;
mod network;
mod path;
mod skeleton;
mod start;
mod stations;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::cells::Cells;
use self::field::Field;
use self::network::Network;
use self::path::Path;
pub use self::stations::Station;
use crate::{KART_LENGTH, KART_WIDTH, Map, Surface, Terrain};

const STATION_SPACING: f32 = 16.0;

/// The road's width when the painter has not chosen a scale.
const USUAL_ROAD_WIDTH: f32 = 7.5 * KART_WIDTH;

/// A shorter lap cannot hold a full grid behind its line.
const SHORTEST_LAP: f32 = 500.0;

/// About an hour's driving.
const LONGEST_LAP: f32 = 1_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec2,
    /// Of length one.
    pub facing: Vec2,
}

/// What a map maker may say besides painting. Positions are in map pixels.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub scale: Option<f32>,
    pub start: Option<Pose>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CourseError {
    #[error("it has no road: paint the loop in mid grey (#808080)")]
    NoRoad,
    #[error(
        "its road makes no loop: join the ends, and keep walls, water and grass from cutting right across it"
    )]
    NoLoop,
    #[error("its loop is only {0:.0} karts long: paint a longer loop or a narrower road, or raise the scale")]
    TooShort(f32),
    #[error("its lap would take over an hour: paint a wider road, or lower the scale")]
    TooLong,
    #[error("at this scale its road is narrower than a kart: raise the scale, or leave it out")]
    TooNarrow,
    #[error("the start at ({}, {}) is not on the loop", .0.x, .0.y)]
    StartOffRoad(Vec2),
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
    /// The main lap in driving order, then the branches.
    stations: Vec<Station>,
    main_stations: usize,
    field: Field,
    start: Pose,
    length: f32,
}

/// The fine and the coarse map together, in world pixels.
struct Survey<'a> {
    terrain: &'a Terrain,
    cells: &'a Cells,
}

impl Survey<'_> {
    fn clearance(&self, point: Vec2) -> f32 {
        self.cells.clearance_at(point / self.terrain.scale()) * self.terrain.scale()
    }

    fn cell_size(&self) -> f32 {
        self.cells.pitch as f32 * self.terrain.scale()
    }
}

impl Course {
    pub fn derive(map: Map, hints: &Hints) -> Result<Self, CourseError> {
        let rough_width = cells::rough_road_width(&map).ok_or(CourseError::NoRoad)?;
        let marks = start::marks(&map);
        let start_near = hints.start.map(|start| start.position).or(marks.first().map(|mark| mark.centre));
        let find_lap = |cells_across: f32| {
            let cells = Cells::new(&map, rough_width, cells_across);
            let mut network = Network::new(&cells);
            crossings::join(&mut network);
            lap::choose(&network, &cells, start_near).map(|lap| (cells, lap))
        };
        // A neck far narrower than the rest of the road shows only in finer cells.
        let (cells, lap) = find_lap(10.0).or_else(|| find_lap(40.0)).ok_or(CourseError::NoLoop)?;

        let mut widths: Vec<f32> =
            lap.main.0.iter().map(|point| 2.0 * cells.clearance_at(point.at)).collect();
        let road_width = median(&mut widths) - cells.pitch as f32 / 2.0;
        let scale = hints.scale.unwrap_or_else(|| fitting_scale(road_width));
        match lap.main.length() * scale {
            length if length < SHORTEST_LAP => return Err(CourseError::TooShort(length / KART_LENGTH)),
            length if length > LONGEST_LAP => return Err(CourseError::TooLong),
            _ if road_width * scale < KART_WIDTH => return Err(CourseError::TooNarrow),
            _ => {}
        }
        if let Some(start) = hints.start
            && (lap.main.nearest(start.position).1 > 2.0 * road_width
                || cells.clearance_at(start.position) <= 0.0)
        {
            return Err(CourseError::StartOffRoad(start.position));
        }

        let terrain = Terrain::new(map, scale);
        let survey = Survey { terrain: &terrain, cells: &cells };
        let centre_line = |path: Path, closed| centre::smooth(&path.scaled(scale), closed, &survey);
        let mut ring = centre_line(lap.main, true);
        let given = hints.start.map(|start| Pose { position: start.position * scale, ..start });
        let start = start::orient(&mut ring, &marks, given, &survey);
        let length = ring.length();

        let mut stations = stations::round(&ring, &survey);
        line::optimise(&mut stations, &terrain);
        let main_stations = stations.len();
        for branch in lap.branches {
            stations::add_branch(&mut stations, centre_line(branch, false), length, &survey);
        }
        let field = Field::new(&stations, &survey);
        Ok(Self { terrain, stations, main_stations, field, start, length })
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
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
        const FARTHEST_BACK: usize = 60;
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
                && !station.crossing
        };
        let index = earlier.clone().find(is_safe).or_else(|| earlier.next()).unwrap_or(spot.station);
        let station = self.station(index);
        (Pose { position: station.position, facing: station.direction }, at_centre(index))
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

/// A scale that makes the road about the usual width; a whole one if that is near enough.
fn fitting_scale(road_width: f32) -> f32 {
    let exact = USUAL_ROAD_WIDTH / road_width.max(1.0);
    let whole = (exact + 0.5) as u32 as f32;
    if (0.85..1.15).contains(&(whole / exact)) {
        whole
    } else {
        ((exact * 32.0 + 0.5) as u32).max(1) as f32 / 32.0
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
