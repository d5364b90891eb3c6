//! A sprite that moves by itself.

mod bounds;
mod group;
mod overlap;
mod pictures;
#[cfg(test)]
mod properties;

use std::sync::Arc;

use blit::{Color, DrawList, Sprite, Transform};
use glam::{IVec2, Vec2};

pub use self::bounds::{AtEdge, Bounds};
pub use self::group::Group;
pub use self::overlap::Hull;
pub use self::pictures::{Ramp, paint, sketch};

/// An animation's pictures, all the same size.
pub type Frames = Arc<[Sprite]>;

#[derive(Clone)]
pub struct Actor {
    pub frames: Frames,
    pub frames_per_second: f32,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The share of its velocity that it loses in a second.
    pub drag: f32,
    /// Radians, clockwise.
    pub angle: f32,
    /// Radians a second.
    pub spin: f32,
    pub scale: Vec2,
    /// The point of the picture that is at `position`.
    pub origin: Vec2,
    pub z: i32,
    pub is_visible: bool,
    pub tint: Color,
    pub bounds: Option<Bounds>,
    /// Whether its last update took it past an edge of its bounds.
    pub met_edge: bool,
    pub hull: Hull,
    pub age_seconds: f32,
    pub life_seconds: f32,
    /// It fades out over this last part of its life.
    pub fade_seconds: f32,
}

impl Actor {
    /// At rest, centred on `position`, and living for ever.
    pub fn new(frames: &Frames, position: Vec2) -> Self {
        Self {
            frames: Arc::clone(frames),
            frames_per_second: 0.0,
            position,
            velocity: Vec2::ZERO,
            drag: 0.0,
            angle: 0.0,
            spin: 0.0,
            scale: Vec2::ONE,
            origin: size_of(frames) / 2.0,
            z: 0,
            is_visible: true,
            tint: Color::WHITE,
            bounds: None,
            met_edge: false,
            hull: Hull::Box,
            age_seconds: 0.0,
            life_seconds: f32::INFINITY,
            fade_seconds: 0.0,
        }
    }

    /// Plays its frames through once in this time, and then ends.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { life_seconds: seconds, frames_per_second: self.frames.len() as f32 / seconds, ..self }
    }

    pub fn is_alive(&self) -> bool {
        self.age_seconds < self.life_seconds
    }

    pub fn end(&mut self) {
        self.life_seconds = 0.0;
    }

    pub fn update(&mut self, seconds: f32) {
        self.age_seconds += seconds;
        self.position += self.velocity * seconds;
        self.velocity *= (1.0 - self.drag * seconds).max(0.0);
        self.angle += self.spin * seconds;
        if let Some(bounds) = self.bounds {
            bounds.hold(self);
        }
    }

    /// Which of its frames it has come to.
    pub fn frame_number(&self) -> usize {
        (self.age_seconds * self.frames_per_second) as usize % self.frames.len().max(1)
    }

    /// Its tint, as far as it has faded; clear while it is hidden.
    pub fn colour(&self) -> Color {
        let strength = ((self.life_seconds - self.age_seconds) / self.fade_seconds).min(1.0);
        self.tint.faded(if self.is_visible { (strength * 255.0) as u8 } else { 0 })
    }

    /// Draws it as seen by a camera whose top left corner is at `camera`.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, camera: IVec2) {
        self.showings().for_each(|shift| self.draw_at(list, self.position + shift - camera.as_vec2()));
    }

    fn draw_at<'a>(&'a self, list: &mut DrawList<'a>, position: Vec2) {
        let Some(sprite) = self.frames.get(self.frame_number()) else { return };
        let tint = self.colour();
        list.set_z(self.z);
        if self.angle == 0.0 && self.scale == Vec2::ONE {
            let corner = (position - self.origin).round().as_ivec2();
            list.tinted(sprite, corner.x, corner.y, tint);
        } else {
            let (origin, scale) = (self.origin.into(), self.scale.into());
            list.transformed(
                sprite,
                Transform { position: position.into(), origin, angle: self.angle, scale },
                tint,
            );
        }
    }
}

fn size_of(frames: &Frames) -> Vec2 {
    frames.first().map_or(Vec2::ZERO, |frame| Vec2::new(frame.width() as f32, frame.height() as f32))
}
