//! A course driven backwards, or seen in a mirror. Turning the finished course round, and not its map,
//! means that a variant has exactly the same route.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::jumps::{self, Jump};
use super::{Course, Place, Pose, Station, line};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub reverse: bool,
    /// Left and right change places.
    pub mirror: bool,
}

impl Variant {
    /// 0 to 3: as drawn, reversed, mirrored, and both. Stored records are filed under it.
    pub fn index(self) -> usize {
        usize::from(self.reverse) + 2 * usize::from(self.mirror)
    }
}

/// Why a course cannot be driven in reverse: a ramp, in map pixels, with none on the far bank.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it cannot be raced in reverse: the jump at {} has a ramp on one bank only", Place(self.0))]
pub struct OneWay(pub Vec2);

impl Course {
    /// What forbids driving it in reverse, if anything does.
    pub fn one_way(&self) -> Option<OneWay> {
        let is_on_the_lap = |jump: &&Jump| {
            let flies_it = |station: &Station| jump.is_flown_at(station.position, station.direction);
            self.stations.iter().filter(|station| station.in_jump).any(flies_it)
        };
        let has_a_way_back = |jump: &Jump| {
            let middle = jump.from.midpoint(jump.to);
            let faces_it = |other: &&Jump| other.direction().dot(jump.direction()) < 0.0;
            self.jumps.iter().filter(faces_it).any(|other| other.is_flown_at(middle, jump.direction()))
        };
        let jump = self.jumps.iter().filter(is_on_the_lap).find(|jump| !has_a_way_back(jump))?;
        Some(OneWay(jump.from / self.terrain.scale()))
    }

    pub fn varied(&self, variant: Variant) -> Result<Self, OneWay> {
        let mut course = self.clone();
        if variant.reverse {
            self.one_way().map_or(Ok(()), Err)?;
            course.reverse();
        }
        if variant.mirror {
            course.mirror();
        }
        Ok(course.with_markers())
    }

    fn reverse(&mut self) {
        let (main, length) = (self.main_stations as u32, self.length);
        let renumbered = |index: u32| if index < main { (main - index) % main } else { index };
        self.stations[1..self.main_stations].reverse();
        for station in &mut self.stations {
            *station = Station {
                direction: -station.direction,
                along: if station.along > 0.0 { length - station.along } else { 0.0 },
                next: renumbered(station.previous),
                previous: renumbered(station.next),
                ..with_sides_swapped(station)
            };
        }
        self.field.renumber(renumbered);
        self.start.facing = -self.start.facing;
        if !self.jumps.is_empty() {
            jumps::line_up(&mut self.stations, &self.jumps);
            line::optimise(&mut self.stations[..self.main_stations], &self.terrain);
        }
    }

    fn mirror(&mut self) {
        let width = self.terrain.size().x;
        let point = |point: Vec2| Vec2::new(width - point.x, point.y);
        let way = |way: Vec2| Vec2::new(-way.x, way.y);
        for station in &mut self.stations {
            let (position, direction) = (point(station.position), way(station.direction));
            *station = Station { position, direction, ..with_sides_swapped(station) };
        }
        for jump in &mut self.jumps {
            (jump.from, jump.to) = (point(jump.from), point(jump.to));
        }
        self.field.mirror(width);
        self.start = Pose { position: point(self.start.position), facing: way(self.start.facing) };
        self.terrain = self.terrain.mirrored();
        self.levels = self.levels.as_ref().map(|levels| levels.mirrored(&self.terrain));
    }
}

fn with_sides_swapped(station: &Station) -> Station {
    Station {
        room: [-station.room[1], -station.room[0]],
        curvature: -station.curvature,
        line_offset: -station.line_offset,
        line_curvature: -station.line_curvature,
        ..*station
    }
}
