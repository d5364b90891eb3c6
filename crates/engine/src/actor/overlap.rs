//! Whether two actors touch.

use blit::{Color, Sprite};
use glam::{IVec2, Vec2};

use super::Actor;

/// The shape that an actor is taken to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hull {
    /// The largest circle that fits its picture.
    Circle,
    /// Its picture's rectangle, held upright however it turns.
    Box,
    TurnedBox,
    /// Whatever of its present frame can be seen.
    Mask,
}

/// A rectangle with rounded corners, which every hull but a mask is.
struct Outline {
    centre: Vec2,
    axis: Vec2,
    half_size: Vec2,
    radius: f32,
}

impl Outline {
    fn reach(&self, direction: Vec2) -> f32 {
        self.half_size.dot(Vec2::new(self.axis.dot(direction), self.axis.perp_dot(direction)).abs())
            + self.radius
    }

    /// From the nearest point of the rectangle to a point.
    fn gap_to(&self, point: Vec2) -> Vec2 {
        let local = Vec2::new(self.axis.x, -self.axis.y).rotate(point - self.centre);
        local - local.clamp(-self.half_size, self.half_size)
    }
}

impl Actor {
    /// Hidden actors touch nothing.
    pub fn overlaps(&self, other: &Self) -> bool {
        let shift = self.shortcut_to(other);
        let (own, mut theirs) = (self.outline(self.hull), other.outline(other.hull));
        theirs.centre += shift;
        let are_close = match (self.hull, other.hull) {
            (Hull::Circle, _) => theirs.gap_to(own.centre).length() < own.radius + theirs.radius,
            (_, Hull::Circle) => own.gap_to(theirs.centre).length() < theirs.radius,
            _ => [own.axis, own.axis.perp(), theirs.axis, theirs.axis.perp()].into_iter().all(|axis| {
                axis.dot(theirs.centre - own.centre).abs() < own.reach(axis) + theirs.reach(axis)
            }),
        };
        let is_by_pixel = self.hull == Hull::Mask || other.hull == Hull::Mask;
        self.is_visible
            && other.is_visible
            && are_close
            && (!is_by_pixel || self.shares_a_pixel(other, shift))
    }

    /// Whether a point is in its hull.
    pub fn contains(&self, point: Vec2) -> bool {
        if self.hull != Hull::Mask {
            let outline = self.outline(self.hull);
            return outline.gap_to(point).length() <= outline.radius;
        }
        let local = Vec2::from_angle(-self.angle).rotate(point - self.position) / self.scale + self.origin;
        let pixel = local.floor().as_ivec2();
        self.frames.get(self.frame_number()).is_some_and(|frame| frame.pixel(pixel.x, pixel.y).alpha() > 0)
    }

    /// The corners of the upright rectangle round its hull.
    pub fn extent(&self) -> [Vec2; 2] {
        self.extent_as(self.hull)
    }

    /// Clears the pixels of its pictures that are in another's hull. Actors that shared them keep theirs.
    pub fn carve(&mut self, hole: &Self) {
        let axis = Vec2::from_angle(self.angle);
        let carved = |frame: &Sprite| {
            Sprite::from_fn(frame.width(), frame.height(), |x, y| {
                let local = (Vec2::new(x as f32, y as f32) + 0.5 - self.origin) * self.scale;
                let is_gone = hole.contains(self.position + axis.rotate(local));
                if is_gone { Color::CLEAR } else { frame.pixel(x as i32, y as i32) }
            })
        };
        self.frames = self.frames.iter().map(carved).collect();
    }

    pub(super) fn extent_as(&self, hull: Hull) -> [Vec2; 2] {
        let outline = self.outline(hull);
        let reach = Vec2::new(outline.reach(Vec2::X), outline.reach(Vec2::Y));
        [outline.centre - reach, outline.centre + reach]
    }

    /// Its frame and the first pixel whose middle that covers, if the blitter's own test will serve.
    fn upright_mask(&self, shift: Vec2) -> Option<(&Sprite, IVec2)> {
        let is_upright = self.hull == Hull::Mask && self.angle == 0.0 && self.scale == Vec2::ONE;
        let corner = (self.position + shift - self.origin - 0.5).ceil().as_ivec2();
        self.frames.get(self.frame_number()).filter(|_| is_upright).map(|frame| (frame, corner))
    }

    fn shares_a_pixel(&self, other: &Self, shift: Vec2) -> bool {
        if let Some(((own, at), (theirs, its))) = self.upright_mask(Vec2::ZERO).zip(other.upright_mask(shift))
        {
            return own.overlaps(theirs, its.x - at.x, its.y - at.y);
        }
        let (own, theirs) = (self.extent(), other.extent().map(|corner| corner + shift));
        let (low, high) = (own[0].max(theirs[0]).floor().as_ivec2(), own[1].min(theirs[1]).ceil().as_ivec2());
        let mut middles =
            (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| Vec2::new(x as f32, y as f32) + 0.5));
        middles.any(|point| self.contains(point) && other.contains(point - shift))
    }

    fn outline(&self, hull: Hull) -> Outline {
        let middle = super::size_of(&self.frames) / 2.0;
        let axis = if hull == Hull::Box { Vec2::X } else { Vec2::from_angle(self.angle) };
        let (centre, half_size) =
            (self.position + axis.rotate((middle - self.origin) * self.scale), (middle * self.scale).abs());
        match hull {
            Hull::Circle => Outline { centre, axis, half_size: Vec2::ZERO, radius: half_size.min_element() },
            _ => Outline { centre, axis, half_size, radius: 0.0 },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_4;

    use super::*;

    #[test]
    fn each_hull_touches_by_its_own_shape() {
        let square = |ink: fn(usize) -> bool| {
            [Sprite::from_fn(20, 20, |x, _| if ink(x) { Color::WHITE } else { Color::CLEAR })].into()
        };
        let touches = |hull, angle, x, y| {
            let own = Actor { hull, angle, ..Actor::new(&square(|x| x < 10), Vec2::ZERO) };
            let other = Actor::new(&square(|_| true), Vec2::new(x, y));
            assert_eq!(own.overlaps(&other), other.overlaps(&own));
            assert!(!Actor { is_visible: false, ..other.clone() }.overlaps(&own));
            own.overlaps(&other)
        };
        let places = [(19.0, 0.0), (19.0, 19.0), (23.0, 0.0), (-19.0, 19.0)];
        let at_each = |hull, angle| places.map(|(x, y)| touches(hull, angle, x, y));
        assert_eq!(at_each(Hull::Circle, 0.0), [true, false, false, false]);
        assert_eq!(at_each(Hull::Box, FRAC_PI_4), [true, true, false, true]);
        assert_eq!(at_each(Hull::TurnedBox, FRAC_PI_4), [true, false, true, false]);
        assert_eq!(at_each(Hull::Mask, 0.0), [false, false, false, true]);
        assert_eq!(at_each(Hull::Mask, 4.0 * FRAC_PI_4), [true, true, false, false]);
    }
}
