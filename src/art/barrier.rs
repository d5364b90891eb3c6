//! The striped barrier along every wall's edge: painted for the top view, and traced for the chase view.

use blit::Color;
use glam::{IVec2, Vec2};
use sim::Course;

use super::faces::{self, Facade, Face};
use super::patch::Patch;
use super::{Ramp, SHADOW};

/// It reaches this far into a wall and this far out from it, in fifths of a pixel.
const INWARDS: i32 = 25;
const OUTWARDS: i32 = 10;

/// How far up the screen its top is from its foot.
const RISE: i32 = 5;

const STRIPE_LENGTH: f32 = 24.0;

/// For one tile.
pub struct Barrier<'a> {
    pub course: &'a Course,
    pub patch: &'a Patch,
    pub stripes: &'a [Ramp; 2],
}

impl Barrier<'_> {
    /// As seen from above: a lit top, a darker face towards the viewer, and a shadow. Clear anywhere else.
    pub fn raised(&self, at: IVec2) -> Color {
        if self.depth(at) < -40 {
            return Color::CLEAR;
        }
        let stands = |x, y| self.depth(at + IVec2::new(x, y)) >= 0;
        let Some(height) = (0..=RISE).rev().find(|&height| stands(0, height)) else {
            return if stands(-1, -1) || stands(-3, -3) || stands(-5, -5) {
                SHADOW.faded(90)
            } else {
                Color::CLEAR
            };
        };
        let ramp = &self.stripes[self.stripe((at + IVec2::Y * height).as_vec2() + 0.5)];
        let is_outside = |x| (0..=RISE).all(|height| !stands(x, height));
        ramp.shade(match height {
            0 => 0,
            RISE if !stands(0, RISE - 1) => 0,
            RISE if !stands(2, RISE) => 2,
            _ if is_outside(-1) || is_outside(1) => 0,
            RISE if !stands(0, RISE + 1) || !stands(-2, RISE) => 4,
            RISE => 3,
            1 | 2 => 1,
            _ => 2,
        })
    }

    /// The ground under it, which shows wherever its top is too long for its faces to cover.
    pub fn footprint(&self, at: IVec2) -> Color {
        match self.depth(at) {
            0.. => self.stripes[self.stripe(at.as_vec2() + 0.5)].shade(3),
            -15..0 => SHADOW.faded(70),
            _ => Color::CLEAR,
        }
    }

    pub fn faces(&self, corner: IVec2) -> Vec<Face> {
        faces::trace(
            corner,
            |at| self.depth(at) as f32 + 2.5,
            |middle| Facade::Barrier { stripe: self.stripe(middle) },
        )
    }

    /// How far inside it a pixel is; negative outside.
    #[inline]
    fn depth(&self, at: IVec2) -> i32 {
        let to_wall = self.patch.to_wall(at);
        (OUTWARDS - to_wall).min(to_wall + INWARDS)
    }

    /// Stripes follow the lap, as the kerbs' do.
    fn stripe(&self, point: Vec2) -> usize {
        // No station is near the inside of a wall, so the ground beside it is asked.
        let beside = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|step| point + step * 9.0);
        let station = beside.into_iter().find_map(|point| self.course.station_near(point));
        let along = station.map_or(0.0, |station| self.course.measure(station, point).along);
        (along / STRIPE_LENGTH) as usize % 2
    }
}
