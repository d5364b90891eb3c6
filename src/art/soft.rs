//! Light and shade: white shapes in a few steps of strength, to be tinted.

use blit::{Color, Sprite};
use glam::{IVec2, Vec2};

use super::grids::sprite;

/// `strength` is given places from -1 to 1 each way. The steps keep it looking like pixel art.
fn stepped(size: IVec2, steps: f32, strength: impl Fn(Vec2) -> f32) -> Sprite {
    sprite(size, |at| {
        let dither = ((at.x + at.y) & 1) as f32 * 0.3;
        let strength = strength((at.as_vec2() + 0.5) / size.as_vec2() * 2.0 - 1.0).clamp(0.0, 1.0);
        Color::WHITE.faded(((strength * steps + dither).floor() / steps * 255.0) as u8)
    })
}

pub fn disc() -> Sprite {
    stepped(IVec2::splat(48), 1.0, |at| f32::from(at.length() < 1.0))
}

pub fn glow(side: i32) -> Sprite {
    stepped(IVec2::splat(side), 7.0, |at| 1.25 * (1.0 - at.length()))
}

pub fn shade() -> Sprite {
    stepped(IVec2::splat(96), 8.0, |at| 2.6 * (1.0 - at.length()))
}

/// Headlights, shining east from the middle of the left side.
pub fn beam() -> Sprite {
    stepped(IVec2::new(120, 72), 7.0, |at| {
        let along = (at.x + 1.0) / 2.0;
        let across = 1.0 - (at.y / (0.2 + 0.8 * along)).abs();
        (3.0 * across).min(1.0) * (1.3 * (1.0 - Vec2::new(along, 0.5 * at.y).length()))
    })
}
