//! Draws the karts, with their shadows and boost flames.

use blit::{Color, DrawList, Transform};
use glam::{IVec2, Vec2};
use sim::{KART_LENGTH, Kart, Rescue, RescueCause, Surface};

use super::layer;
use crate::art::{ART, Ramp, SHADOW};
use crate::runner::{Runner, carried};

pub fn draw(list: &mut DrawList, runner: &Runner, camera: IVec2) {
    let frame_count = runner.race.tick / 4;
    for (index, kart) in runner.race.karts.iter().enumerate() {
        let pose = runner.pose(index);
        let at = pose.position.round().as_ivec2() - camera;
        // A drifting kart hangs its tail out a little further than it really does, and steers against it.
        let (facing, steer) = match kart.drift {
            Some(drift) => (pose.facing.rotate(Vec2::from_angle(0.12 * drift.side)), -drift.side),
            None => (pose.facing, kart.steer),
        };
        let sheet = ART.kart(runner.team(index));
        let sprite = sheet.frame(facing, steer);
        let corner = at - sheet.origin();
        list.set_z(layer::of(kart) + layer::KARTS + at.y.clamp(-100, 1000));

        if let Some(sunk) = kart.rescue.and_then(sinking) {
            let place = Transform {
                position: at.as_vec2().into(),
                origin: sheet.origin().as_vec2().into(),
                angle: 0.0,
                scale: [1.0 - 0.6 * sunk; 2],
            };
            list.transformed(
                sprite,
                place,
                Ramp::named("water").shade(4).faded((255.0 * (1.0 - sunk)) as u8),
            );
            continue;
        }
        let is_blinking = kart.ghost_ticks > 0 && frame_count % 4 < 2;
        let tint = Color::WHITE.faded(if is_blinking { 120 } else { 255 });
        let lift = lift(kart) + rattle(kart, frame_count + index as u32);
        if kart.boost_seconds > 0.0 {
            let tail = at.as_vec2() - facing * (KART_LENGTH / 2.0 - 2.0) - Vec2::Y * (2 + lift) as f32;
            draw_flames(list, tail, facing, kart.boost_seconds, frame_count);
        }
        list.tinted(sprite, corner.x, corner.y - lift, tint);

        if kart.surface == Surface::Bridge && !kart.upper {
            // Under a bridge it shows faintly through the deck.
            list.set_z(layer::DECK + layer::MARKS);
            list.tinted(sprite, corner.x, corner.y, Color::WHITE.faded(70));
        }
        list.set_z(layer::of(kart) + layer::SHADOWS);
        list.tinted(
            ART.kart_shadow.frame(facing, 0.0),
            corner.x + 2 + lift / 3,
            corner.y + 3,
            SHADOW.faded(95),
        );
    }
}

/// How far under it is, from 0 to 1, for a kart that has just driven into water.
fn sinking(rescue: Rescue) -> Option<f32> {
    let sunk = rescue.ticks as f32 / (0.3 * Rescue::TICKS as f32);
    (rescue.cause == RescueCause::Water && sunk < 1.0).then_some(sunk)
}

/// Pixels above the ground: in flight, or carried by a rescue.
pub fn lift(kart: &Kart) -> i32 {
    if let Some(flight) = kart.flight {
        let part = flight.ticks as f32 / flight.total_ticks as f32;
        return (4.0 * part * (1.0 - part) * (10.0 + 0.2 * flight.total_ticks as f32).min(36.0)) as i32;
    }
    kart.rescue.map_or(0, |rescue| {
        let rise = (rescue.ticks as f32 / 25.0).min(1.0);
        (22.0 * rise * (1.0 - carried(rescue).powi(6))) as i32
    })
}

/// A pixel up on every other frame, over rough ground.
fn rattle(kart: &Kart, frame_count: u32) -> i32 {
    let is_rolling = kart.flight.is_none() && kart.rescue.is_none() && kart.speed() > 40.0;
    i32::from(is_rolling && kart.surface > Surface::Ice && frame_count.is_multiple_of(2))
}

fn draw_flames(list: &mut DrawList, tail: Vec2, facing: Vec2, seconds_left: f32, frame_count: u32) {
    let flame = &ART.flame[frame_count as usize % ART.flame.len()];
    let length = (0.6 + 1.5 * seconds_left).min(1.4);
    for (ramp, shade, size) in [("orange", 2, 1.0), ("yellow", 4, 0.55)] {
        for side in [-2.5, 2.5] {
            let place = Transform {
                position: (tail + facing.perp() * side).into(),
                origin: [flame.width() as f32, flame.height() as f32 / 2.0],
                angle: facing.to_angle(),
                scale: [length * size, size],
            };
            list.transformed(flame, place, Ramp::named(ramp).shade(shade));
        }
    }
}
