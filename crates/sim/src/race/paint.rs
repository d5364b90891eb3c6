//! Paint that items lay over the collision map, and the one look-up that reads the two together.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Kart;
use crate::items::Stroke;
use crate::{Course, KART_LENGTH, Surface, TICK_SECONDS, Terrain};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    pub(super) stamps: Vec<Stamp>,
}

/// A disc of ice or of boost pad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub surface: Surface,
    pub position: Vec2,
    /// It reaches no wall.
    pub radius: f32,
    /// On a bridge's level.
    pub upper: bool,
    pub seconds_left: f32,
}

/// A stroke that a kart is laying.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Brush {
    surface: Surface,
    /// What is left of it.
    stroke: Stroke,
    /// Where the next stamp goes, and whether that is on a bridge's level.
    next: (Vec2, bool),
}

impl Brush {
    pub fn new(surface: Surface, stroke: Stroke, kart: &Kart) -> Self {
        Self { surface, stroke, next: (kart.pose.position, kart.upper) }
    }
}

impl Stamp {
    /// Whether it takes on this surface of the map, for someone on this level.
    pub fn covers(&self, surface: Surface, upper: bool) -> bool {
        match surface {
            Surface::Wall | Surface::Water | Surface::Ramp => false,
            Surface::Bridge => self.upper == upper,
            _ => true,
        }
    }
}

impl Paint {
    /// Past this many stamps, the one nearest its end makes way.
    pub const MOST_STAMPS: usize = 128;

    pub(super) fn new() -> Self {
        Self { stamps: Vec::with_capacity(Self::MOST_STAMPS) }
    }

    /// Oldest first. Later ones cover earlier ones.
    pub fn stamps(&self) -> &[Stamp] {
        &self.stamps
    }

    /// What a kart drives on, at points within a kart's length of each other.
    pub fn surfaces_at<const N: usize>(
        &self,
        points: [Vec2; N],
        upper: bool,
        terrain: &Terrain,
    ) -> [Surface; N] {
        let ground = points.map(|point| terrain.surface_at(point));
        let mut surfaces = ground;
        let is_within =
            |stamp: &Stamp, point: Vec2, reach: f32| stamp.position.distance_squared(point) < reach * reach;
        for stamp in
            self.stamps.iter().filter(|stamp| is_within(stamp, points[0], stamp.radius + KART_LENGTH))
        {
            for index in 0..N {
                if is_within(stamp, points[index], stamp.radius) && stamp.covers(ground[index], upper) {
                    surfaces[index] = stamp.surface;
                }
            }
        }
        surfaces
    }

    pub(super) fn dry(&mut self) {
        self.stamps.retain_mut(|stamp| {
            stamp.seconds_left -= TICK_SECONDS;
            stamp.seconds_left > 0.0
        });
    }

    /// Lays the next stamp of a kart's stroke, once the kart is far enough past its place.
    pub(super) fn follow(&mut self, kart: &mut Kart, course: &Course) {
        let Some(Brush { surface, stroke, next: (position, upper) }) = kart.brush else { return };
        if kart.pose.position.distance(position) < stroke.spacing {
            return;
        }
        let rest = Stroke { stamps: stroke.stamps.saturating_sub(1), ..stroke };
        kart.brush = (rest.stamps > 0).then(|| Brush::new(surface, rest, kart));
        let mut stamp =
            Stamp { surface, position, radius: stroke.radius, upper, seconds_left: stroke.seconds };
        if kart.flight.is_some() || !stamp.covers(course.terrain().surface_at(position), upper) {
            return;
        }
        let walls = course.walls(upper);
        walls.walls_within(position, stroke.radius, |wall| {
            stamp.radius = stamp.radius.min(wall.distance(position))
        });
        if self.stamps.len() == Self::MOST_STAMPS {
            let left = |index: &usize| self.stamps[*index].seconds_left;
            let driest = (0..Self::MOST_STAMPS).min_by(|a, b| left(a).total_cmp(&left(b)));
            self.stamps.remove(driest.unwrap_or(0));
        }
        self.stamps.push(stamp);
    }
}
