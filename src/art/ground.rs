//! Paints flat ground from the collision map, as a pure function of position.

use bake::noise::{hash, hills, scatter};
use blit::{Color, DrawList};
use glam::{FloatExt, IVec2};
use sim::{Course, Surface};

use super::markings::Markings;
use super::patch::Patch;
use super::road::Road;
use super::sheets::size_of;
use super::theme::Ground;
use super::{SHADOW, TILE_SIDE, Theme};

/// For one tile.
pub struct Painter<'a> {
    ground: &'a Ground,
    patch: &'a Patch,
    road: Road<'a>,
    corner: IVec2,
    /// How far each of the tile's corners is from the road.
    remoteness: [f32; 4],
}

impl<'a> Painter<'a> {
    pub fn new(
        course: &'a Course,
        ground: &'a Ground,
        markings: &'a Markings,
        patch: &'a Patch,
        corner: IVec2,
    ) -> Self {
        const REMOTE: f32 = 150.0;
        let remoteness = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| {
            let point = (corner + step * TILE_SIDE).as_vec2();
            let station = course.station_near(point).map(|station| course.station(station));
            station.map_or(REMOTE / 2.0, |station| {
                (station.position.distance(point) - station.clearance).min(REMOTE)
            })
        });
        Self { ground, patch, road: Road::new(course, ground, markings, patch), corner, remoteness }
    }

    /// Clear where the theme's moving water shows through.
    pub fn pixel(&self, at: IVec2) -> Color {
        let surface = self.patch.surface(at);
        let material = self.ground.material(surface);
        match (surface, self.patch.to_change(at)) {
            (Surface::Road, _) => self.road.pixel(at),
            (Surface::Boost, _) => self.road.chevrons(at, &self.ground.boost),
            (Surface::Ramp, _) => self.road.chevrons(at, &self.ground.ramp),
            (Surface::Wall, _) => material.pixel(at),
            (Surface::Water, _) => self.shallows(at),
            (Surface::Sand, 0) | (Surface::Grass, 1..6) => material.ramp.shade(1),
            (_, 0) => material.ramp.shade(0),
            (Surface::Grass, to_edge) if to_edge < 6 + (hash(at >> IVec2::Y, 4) % 8) as i32 * 2 => {
                material.ramp.shade(1)
            }
            (Surface::Grass, _) if self.is_rough(at) => self.ground.rough.pixel(at),
            (Surface::Mud, ..10) => material.ramp.shade(3),
            (Surface::Ice, ..10) => material.ramp.shade(4),
            _ => material.pixel(at),
        }
    }

    /// The verge is kept neat, and further out the grass runs wild in patches.
    fn is_rough(&self, at: IVec2) -> bool {
        let ([a, b, c, d], part) = (self.remoteness, (at - self.corner).as_vec2() / TILE_SIDE as f32);
        let remoteness = a.lerp(b, part.x).lerp(c.lerp(d, part.x), part.y) as i32;
        remoteness > 16
            && remoteness + hills(at, 7, 5) * 2 / 3 + hills(at, 4, 6) / 8 + (hash(at >> 1, 7) % 8) as i32
                > 205
    }

    /// A bank, foam and pale shallows at the shore.
    fn shallows(&self, at: IVec2) -> Color {
        let water = self.ground.water.ramp;
        let is_shore = |drop: i32| self.patch.surface(at - IVec2::Y * drop) != Surface::Water;
        match self.patch.to_change(at) + hills(at, 3, 14) / 24 {
            _ if is_shore(2) => self.ground.mud.ramp.shade(2),
            _ if is_shore(3) => self.ground.mud.ramp.shade(0),
            _ if is_shore(6) => SHADOW.faded(60).over(water.shade(3)),
            ..18 => water.shade(4),
            18..36 => water.shade(3),
            36..56 => water.shade(3).faded(110),
            _ => Color::CLEAR,
        }
    }
}

/// Scatters flat things over the grass of the tile at `corner`, relative to that corner.
pub fn add_decals<'a>(list: &mut DrawList<'a>, theme: &'a Theme, course: &Course, corner: IVec2) {
    const PITCH: i32 = 46;
    for (at, bits) in scatter(corner - PITCH, corner + TILE_SIDE + PITCH / 2, PITCH, 20) {
        let (kind, variant) = ((bits >> 4 & 255) as usize, (bits >> 12) as usize);
        let Some(frames) = theme.decals.get(kind % theme.decals.len().max(1)) else { return };
        let decal = &frames[variant % frames.len()];
        let reach = size_of(decal) / 2;
        let is_grass = |step: i32| {
            let point = at + (reach + 5) * IVec2::new(step % 3 - 1, step / 3 - 1);
            course.terrain().surface_at(point.as_vec2()) == Surface::Grass
        };
        // They come in clusters, with bare ground between.
        if ((bits & 15) as i32) * 13 < hills(at, 7, 22) && (0..9).all(is_grass) {
            let IVec2 { x, y } = at - reach - corner;
            list.sprite(decal, x, y);
        }
    }
}
