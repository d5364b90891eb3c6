//! Paints the road and what is marked on it.

use bake::noise::hills;
use blit::Color;
use glam::{IVec2, Vec2};
use sim::{Course, KART_LENGTH, KART_WIDTH, Pose, Spot, Station};

use super::markings::{Arrow, Lines, Markings};
use super::patch::Patch;
use super::theme::Ground;
use super::{Ramp, SHADOW};

/// For one tile.
pub struct Road<'a> {
    course: &'a Course,
    ground: &'a Ground,
    patch: &'a Patch,
    lines: &'a [Lines],
    grid: Vec<Pose>,
    arrows: Vec<Arrow>,
}

/// A pixel's place on the road.
struct OnRoad<'a> {
    station: &'a Station,
    lines: Lines,
    /// Past the start line; negative for the second half of the lap.
    along: f32,
    /// Right of the centre line.
    across: f32,
}

impl<'a> Road<'a> {
    pub fn new(course: &'a Course, ground: &'a Ground, markings: &'a Markings, patch: &'a Patch) -> Self {
        let grid = markings.grid.iter().filter(|slot| patch.is_within(slot.position, KART_LENGTH));
        let arrows =
            markings.arrows.iter().filter(|arrow| patch.is_within(arrow.pose.position, Arrow::REACH));
        Self {
            course,
            ground,
            patch,
            lines: &markings.lines,
            grid: grid.copied().collect(),
            arrows: arrows.copied().collect(),
        }
    }

    pub fn pixel(&self, at: IVec2) -> Color {
        let Ground { road, lines: paint, kerb, .. } = self.ground;
        let tarmac = road.pixel(at);
        let Some(OnRoad { station, lines, along, across }) = self.on_road(at) else { return tarmac };
        let to_verge = self.patch.to_verge(at);

        let (start, point) = (self.course.start(), at.as_vec2() + 0.5);
        let from_line = start.facing.dot(point - start.position);
        if along.abs() < 40.0 && from_line.abs() < 12.0 {
            let square = (Vec2::new(from_line, start.facing.perp_dot(point - start.position)) / 6.0).floor();
            return if (square.x + square.y) as i32 % 2 == 0 { paint.shade(4) } else { SHADOW };
        }
        if to_verge <= 45 && lines.kerb {
            let (ramp, shade) = if (along / 14.0).floor() as i32 % 2 == 0 { (kerb, 2) } else { (paint, 3) };
            return if to_verge > 40 {
                road.ramp.shade(0)
            } else {
                ramp.shade(shade - i32::from(to_verge <= 7))
            };
        }
        let is_dash = across.abs() < 1.0 && along.rem_euclid(56.0) < 22.0 && !(-470.0..30.0).contains(&along);
        match () {
            () if to_verge <= 7 => road.ramp.shade(0),
            () if (20..30).contains(&to_verge) || self.is_grid_box(point) => paint.shade(2),
            () if self.arrows.iter().any(|arrow| arrow.covers(point)) => {
                paint.shade(3).faded(215).over(tarmac)
            }
            () if is_dash && lines.dashes => road.ramp.shade(4),
            () => {
                // Tyres darken the racing line, raggedly.
                let from_line = across - station.line_offset;
                let streak = IVec2::new(along as i32 / 8, from_line as i32 * 2);
                let is_rubbered = lines.dashes
                    && from_line.abs() < 26.0
                    && hills(streak, 3, 3) > 90 + from_line.abs() as i32 * 6;
                if is_rubbered { SHADOW.faded(22).over(tarmac) } else { tarmac }
            }
        }
    }

    /// For boost pads and ramps.
    pub fn chevrons(&self, at: IVec2, ramp: &Ramp) -> Color {
        let chevron = self.on_road(at).map_or(0.0, |OnRoad { along, across, .. }| {
            (along + ((across + 12.0).rem_euclid(24.0) - 12.0).abs() * 0.8).rem_euclid(16.0)
        });
        ramp.shade(match self.patch.to_change(at) {
            0 => 0,
            ..8 => 3,
            _ => 1 + chevron as i32 / 4,
        })
    }

    /// A bracket round the nose of each kart on the grid.
    fn is_grid_box(&self, point: Vec2) -> bool {
        self.grid.iter().any(|slot| {
            let ahead = slot.facing.dot(point - slot.position) - KART_LENGTH / 2.0;
            let beside = slot.facing.perp_dot(point - slot.position).abs() - KART_WIDTH / 2.0;
            ahead > -7.0 && (2.0..4.0).contains(&ahead.max(beside))
        })
    }

    fn on_road(&self, at: IVec2) -> Option<OnRoad<'a>> {
        let point = at.as_vec2() + 0.5;
        let Spot { station, along } = self.course.measure(self.course.station_near(point)?, point);
        let (station, lines) = (self.course.station(station), self.lines[station as usize]);
        Some(OnRoad {
            station,
            lines,
            along: self.course.gap(0.0, along),
            across: station.direction.perp_dot(point - station.position),
        })
    }
}
