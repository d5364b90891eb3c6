//! A bridge: its planks and rails from above, and its sides and beams from beneath.

use bake::noise::hash;
use blit::{Color, Sprite};
use glam::{IVec2, Vec2};
use sim::{Course, Map, Station, Surface};

use super::barrier::Barrier;
use super::faces::{self, Facade, Face};
use super::grids::sprite;
use super::patch::Patch;
use super::theme::Ground;
use super::{Ramp, SHADOW, TILE_SIDE};

const SHADOW_OFFSET: i32 = 8;
const MARGIN: i32 = 2 * SHADOW_OFFSET;
const PLANK: f32 = 9.0;
const PLANK_REACH: f32 = 150.0;
const BEAM_PITCH: usize = 16;

/// The part of any bridge that is in or near one tile. Places are measured from the tile's corner.
pub struct Deck<'a> {
    course: &'a Course,
    corner: IVec2,
    painted: Map,
    /// The upper road's stations.
    road: Vec<&'a Station>,
}

impl<'a> Deck<'a> {
    pub fn survey(course: &'a Course, corner: IVec2) -> Option<Self> {
        let middle = (corner + TILE_SIDE / 2).as_vec2();
        let is_near = |station: &&Station| {
            station.upper && station.position.distance(middle) < station.clearance + 3.0 * TILE_SIDE as f32
        };
        let road: Vec<_> =
            course.has_bridges().then(|| course.stations().iter().filter(is_near).collect())?;
        road.first()?;
        let painted = course.terrain().raster(corner - MARGIN, IVec2::splat(TILE_SIDE + 2 * MARGIN));
        painted.values().contains(&Surface::Bridge).then_some(Self { course, corner, painted, road })
    }

    pub fn covers(&self, at: IVec2) -> bool {
        self.painted[at + MARGIN] == Surface::Bridge
    }

    /// With its rails and its shadow. With `own` ground, the deck is cut out of that.
    pub fn picture(&self, ground: &Ground, own: Option<&Sprite>) -> Sprite {
        let patch = Patch::survey(self.course.walls(true), self.corner, TILE_SIDE);
        let rails = Barrier { course: self.course, patch: &patch, stripes: &ground.barrier };
        sprite(IVec2::splat(TILE_SIDE), |at| {
            let floor = match own {
                Some(own) if self.covers(at) => return own.pixel(at.x, at.y),
                Some(_) => return Color::CLEAR,
                None if self.covers(at) => self.plank(at, &ground.deck),
                None if self.covers(at - SHADOW_OFFSET) && !self.is_on_approach(at) => SHADOW.faded(90),
                None => Color::CLEAR,
            };
            let is_by_deck = [IVec2::X * 5, IVec2::Y * 9, IVec2::NEG_X * 5, IVec2::NEG_Y * 5]
                .iter()
                .any(|&step| self.covers(at + step));
            if is_by_deck { rails.raised(self.corner + at).over(floor) } else { floor }
        })
    }

    pub fn plank(&self, at: IVec2, wood: &Ramp) -> Color {
        let point = (self.corner + at).as_vec2() + 0.5;
        // The road's line wavers at a crossing, so a plank lies square to all the stations near it.
        let weigh = |station: &&Station| {
            let weight =
                (1.0 - station.position.distance_squared(point) / PLANK_REACH.powi(2)).max(0.0).powi(2);
            let along = self.course.gap(self.road[0].along, station.along)
                + station.direction.dot(point - station.position);
            Vec2::new(along, 1.0) * weight
        };
        let sum: Vec2 = self.road.iter().map(weigh).sum();
        let along = (self.road[0].along + sum.x / sum.y.max(1e-6)).abs() / PLANK;
        let is_pale = hash(IVec2::splat(along as i32), 31).is_multiple_of(3);
        wood.shade(if along.fract() < 0.13 { 1 } else { 2 + i32::from(is_pale) })
    }

    /// What a driver on the lower road sees of it.
    pub fn faces(&self) -> Vec<Face> {
        let is_an_end = |middle: Vec2| {
            self.course.walls(false).has_wall_within(middle, 3.0 + self.course.terrain().scale())
        };
        let mut faces = faces::trace(
            self.corner,
            |at| if self.covers(at - self.corner) { 1.0 } else { -1.0 },
            |middle| if is_an_end(middle) { Facade::Abutment } else { Facade::Span },
        );
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            for line in (0..TILE_SIDE).step_by(BEAM_PITCH) {
                let pixels = (0..=TILE_SIDE).map(|step| across * line + along * step);
                let mut under = pixels.filter(|&at| self.covers(at)).map(|at| (self.corner + at).as_vec2());
                faces.extend(under.next().zip(under.next_back()).map(|(from, to)| Face {
                    from,
                    to,
                    facade: Facade::Beam,
                }));
            }
        }
        faces
    }

    /// No shadow falls where the deck comes down to meet its own road.
    fn is_on_approach(&self, at: IVec2) -> bool {
        let mut ends = self.road.iter().filter(|station| station.surface != Surface::Bridge);
        ends.any(|station| station.position.distance((self.corner + at).as_vec2()) < station.clearance)
    }
}
