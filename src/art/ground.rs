//! Paints themed ground from the collision map, as a pure function of position.

use blit::Color;
use glam::{IVec2, Vec2};
use sim::{Course, KART_LENGTH, KART_WIDTH, Pose, Spot, Station, Surface};

use super::Ramp;
use super::markings::Markings;
use super::noise::{hash, hills};
use super::patch::Patch;
use super::theme::Look;

/// A barrier reaches this far out from a wall and this far into it, in fifths of a pixel.
const BARRIER: std::ops::RangeInclusive<i32> = -25..=10;

const GRID_BOXES: usize = 8;

pub const SHADOW: Color = Color::hex(0x10102c);

pub struct Painter<'a> {
    course: &'a Course,
    look: &'a Look,
    markings: &'a [Markings],
    patch: &'a Patch,
    /// The places on the grid that are near this tile.
    grid: Vec<Pose>,
}

/// A pixel's place on the road.
struct OnRoad<'a> {
    station: &'a Station,
    markings: Markings,
    /// Past the start line; negative for the second half of the lap.
    along: f32,
    /// Right of the centre line.
    across: f32,
}

impl<'a> Painter<'a> {
    pub fn new(course: &'a Course, look: &'a Look, markings: &'a [Markings], patch: &'a Patch) -> Self {
        let slots = (0..GRID_BOXES).map(|slot| course.grid_slot(slot).0);
        let grid = slots.filter(|slot| patch.is_within(slot.position, KART_LENGTH)).collect();
        Self { course, look, markings, patch, grid }
    }

    pub fn pixel(&self, at: IVec2) -> Color {
        if self.is_barrier(at) {
            return self.barrier(at);
        }
        let color = match self.patch.surface(at) {
            Surface::Wall => self.look.wild.shade(i32::from(hills(at, 3, 1) > 90)),
            Surface::Water => self.shallows(at),
            Surface::Grass => self.grass(at),
            Surface::Sand => self.sand(at),
            Surface::Mud => self.mud(at),
            Surface::Ice => self.ice(at),
            Surface::Boost => self.chevrons(at, &self.look.boost),
            Surface::Ramp => self.chevrons(at, &self.look.ramp),
            _ => self.road(at),
        };
        let is_shaded = self.is_barrier(at - IVec2::new(3, 3)) || self.is_barrier(at - 1);
        if is_shaded { SHADOW.faded(80).over(color) } else { color }
    }

    pub fn is_barrier(&self, at: IVec2) -> bool {
        BARRIER.contains(&self.patch.to_wall(at))
    }

    /// A rail with a lit top, and a darker face on the side towards the viewer.
    pub fn barrier(&self, at: IVec2) -> Color {
        let is_clear = |x, y| !self.is_barrier(at + IVec2::new(x, y));
        match () {
            () if is_clear(0, 1) || is_clear(0, -1) || is_clear(1, 0) || is_clear(-1, 0) => {
                self.look.barrier.shade(0)
            }
            () if is_clear(0, 2) || is_clear(2, 0) => self.look.barrier.shade(1),
            () if is_clear(0, 3) || is_clear(0, 4) && !is_clear(0, -3) => self.look.barrier.shade(2),
            () if is_clear(0, -2) || is_clear(-2, 0) => self.look.lines.shade(4),
            () => self.look.lines.shade(2),
        }
    }

    fn road(&self, at: IVec2) -> Color {
        let Look { road, lines, kerb, .. } = self.look;
        let grit = match hash(at, 2) % 64 {
            0 | 1 => 1,
            2 | 3 => -1,
            _ => 0,
        };
        let tarmac = road.shade(2 + grit);
        let Some(OnRoad { station, markings, along, across }) = self.on_road(at) else { return tarmac };
        let to_verge = self.patch.to_verge(at);

        let (start, point) = (self.course.start(), at.as_vec2() + 0.5);
        let from_line = start.facing.dot(point - start.position);
        if along.abs() < 40.0 && from_line.abs() < 9.0 {
            let square =
                (Vec2::new(from_line + 9.0, start.facing.perp_dot(point - start.position)) / 6.0).floor();
            return if (square.x + square.y) as i32 % 2 == 0 {
                lines.shade(4)
            } else {
                road.shade(0).times(lines.shade(1))
            };
        }
        if to_verge <= 40 && markings.kerb {
            let ramp = if (along / 14.0).floor() as i32 % 2 == 0 { kerb } else { lines };
            let shade = if ramp == kerb { 2 } else { 3 };
            return if to_verge > 35 { road.shade(0) } else { ramp.shade(shade - i32::from(to_verge <= 7)) };
        }
        let is_dash = across.abs() < 1.0 && along.rem_euclid(56.0) < 22.0 && !(-260.0..30.0).contains(&along);
        match () {
            () if to_verge <= 7 => road.shade(0),
            () if (20..30).contains(&to_verge) || self.is_grid_box(point) => lines.shade(2),
            () if is_dash && markings.dashes => road.shade(4),
            () => {
                // Tyres darken the racing line, raggedly.
                let from_line = (across - station.line_offset).abs() as i32;
                let is_rubbered = from_line < 26
                    && hills(IVec2::new(along as i32 / 8, (across - station.line_offset) as i32 * 2), 3, 3)
                        > 90 + from_line * 6;
                if is_rubbered && markings.dashes { road.shade(1 + grit.max(0)) } else { tarmac }
            }
        }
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
        let (station, markings) = (self.course.station(station), self.markings[station as usize]);
        Some(OnRoad {
            station,
            markings,
            along: self.course.gap(0.0, along),
            across: station.direction.perp_dot(point - station.position),
        })
    }

    fn chevrons(&self, at: IVec2, ramp: &Ramp) -> Color {
        let chevron = self.on_road(at).map_or(0.0, |OnRoad { along, across, .. }| {
            (along + ((across + 12.0).rem_euclid(24.0) - 12.0).abs() * 0.8).rem_euclid(16.0)
        });
        ramp.shade(match self.patch.to_change(at) {
            0 => 0,
            ..8 => 3,
            _ => 1 + chevron as i32 / 4,
        })
    }

    /// Mown stripes, with ragged borders.
    fn grass(&self, at: IVec2) -> Color {
        let ragged = (hash(at >> IVec2::new(0, 1), 4) % 8) as i32;
        let stripe = (at.x + at.y + ragged).div_euclid(44) & 1;
        let is_rough = hills(at, 6, 5) + hills(at, 3, 6) / 5 + ragged < 62;
        self.look.grass.shade(match self.patch.to_change(at) {
            0 => 0,
            near if near < 6 + ragged * 2 => 1,
            _ => 2 + stripe - i32::from(is_rough),
        })
    }

    fn sand(&self, at: IVec2) -> Color {
        let ripple = (at.y + at.x / 4 + hills(at, 4, 7) / 22).rem_euclid(9);
        self.look.sand.shade(match (self.patch.to_change(at), hash(at, 8) % 90) {
            (0, _) | (_, 0) => 1,
            (_, 1) => 4,
            _ if ripple < 3 && hills(at, 4, 9) > 70 => 2,
            _ => 3,
        })
    }

    fn mud(&self, at: IVec2) -> Color {
        let height = |at: IVec2| hills(at * IVec2::new(2, 3), 5, 10) + hills(at, 2, 11) / 5;
        self.look.mud.shade(match (self.patch.to_change(at), height(at)) {
            (0, _) => 0,
            (..10, _) => 3,
            (_, ..100) if height(at + IVec2::Y) >= 100 => 4,
            (_, ..100) => 1,
            (_, height) => 2 + i32::from(height > 190),
        })
    }

    fn ice(&self, at: IVec2) -> Color {
        let glint = hills(IVec2::new((at.x + at.y) * 3, (at.x - at.y) / 3), 4, 12);
        self.look.ice.shade(match (self.patch.to_change(at), glint) {
            (0, _) => 0,
            (..10, _) | (_, 228..) => 4,
            (_, 180..) => 3,
            _ => 1 + i32::from(hills(at, 5, 13) > 80),
        })
    }

    /// Foam and pale shallows at the shore. Deep water is left clear, for the moving waves beneath.
    fn shallows(&self, at: IVec2) -> Color {
        let water = self.look.water;
        let is_under_the_bank = self.patch.surface(at - IVec2::Y * 2) != Surface::Water;
        match self.patch.to_change(at) + hills(at, 3, 14) / 24 {
            _ if is_under_the_bank => self.look.mud.shade(2),
            ..18 => water.shade(4),
            18..36 => water.shade(3),
            36..56 => water.shade(3).faded(110),
            _ => Color::CLEAR,
        }
    }
}
