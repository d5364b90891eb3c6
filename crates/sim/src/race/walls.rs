//! Moves a kart without ever letting it through a wall.
//!
//! A kart is a rotated box with rounded corners. It moves in steps much shorter than half its width, and a
//! step that cannot be pushed clear is taken back. So no wall, however thin, gets as far as its middle.

use glam::Vec2;

use super::{Happening, Kart};
use crate::{KART_LENGTH, KART_WIDTH, Pose, TICK_SECONDS, Terrain, Tuning};

const CORNER_RADIUS: f32 = 5.0;

/// A little inside the picture of the kart, so that a touch looks like one.
const HALF_SIZE: Vec2 = Vec2::new(KART_LENGTH / 2.0 - 1.0, KART_WIDTH / 2.0 - 0.5);

const LONGEST_STEP: f32 = 4.0;

/// How far a wall may stay inside the box.
const TOLERANCE: f32 = 0.75;

/// Outline this close to the box helps to give a wall's direction, which evens out its pixels.
const SKIN: f32 = 1.5;

/// Slower impacts are scrapes, not hits.
const HIT_SPEED: f32 = 55.0;

/// Moves and turns a kart by one tick, and lets walls slow and steer it.
pub(super) fn travel(
    kart: &mut Kart,
    turn: f32,
    terrain: &Terrain,
    tuning: &Tuning,
    tell: &mut impl FnMut(Happening),
) {
    kart.ticks_since_wall = kart.ticks_since_wall.saturating_add(1);
    let Some(normal) = sweep(&mut kart.pose, kart.velocity * TICK_SECONDS, turn, terrain) else { return };
    let impact = -kart.velocity.dot(normal);
    if impact <= 0.0 {
        return;
    }
    if impact > HIT_SPEED && kart.ticks_since_wall > 15 {
        kart.wall_hits += 1;
        tell(Happening::WallHit { speed: impact, at: kart.pose.position - normal * HALF_SIZE.y });
    }
    kart.ticks_since_wall = 0;

    let contact = tuning.contact;
    let along = kart.velocity + normal * impact;
    let squareness = impact / kart.speed().max(0.5 * tuning.engine.top_speed);
    let kept = (1.0 - contact.wall_loss * squareness * squareness) * (1.0 - contact.wall_drag * TICK_SECONDS);
    kart.velocity =
        along * kept + normal * if impact > HIT_SPEED { impact * contact.wall_bounce } else { 0.0 };
    if impact > 0.5 * tuning.engine.top_speed {
        kart.drift = None;
    }

    let nose_in = -kart.pose.facing.dot(normal);
    if (0.0..0.97).contains(&nose_in) {
        let turn = (contact.wall_turn_rate * TICK_SECONDS + 0.3 * squareness).min(nose_in).min(0.25);
        let away = turn * kart.pose.facing.perp_dot(normal).signum();
        sweep(&mut kart.pose, Vec2::ZERO, away, terrain);
    }
}

/// Moves a pose as far as the walls let it. Returns the way out of the wall it met, if it met one.
pub(super) fn sweep(pose: &mut Pose, mut movement: Vec2, turn: f32, terrain: &Terrain) -> Option<Vec2> {
    let steps = ((movement.length() + turn.abs() * HALF_SIZE.x) / LONGEST_STEP) as u32 + 1;
    let mut met = None;
    for _ in 0..steps {
        let mut moved =
            Pose { position: pose.position + movement / steps as f32, ..pose.turned(turn / steps as f32) };
        let Some(first) = overlap(moved, terrain) else {
            *pose = moved;
            continue;
        };
        let mut touch = Some(first);
        for _ in 0..3 {
            let Some(Overlap { push, .. }) = touch.filter(|touch| touch.push.length() > 0.1) else { break };
            moved.position += push;
            touch = overlap(moved, terrain);
        }
        let is_clear = touch.is_none_or(|touch| touch.push.length() <= TOLERANCE);
        if !is_clear || moved.position.distance(pose.position) > 2.0 * LONGEST_STEP {
            // Pinched between walls: stop dead, facing the way back out.
            return Some(-movement.normalize_or(-first.normal));
        }
        *pose = moved;
        movement -= first.normal * first.normal.dot(movement).min(0.0);
        met = met.or(Some(first.normal));
    }
    met
}

/// Whether a kart could stand here.
pub(super) fn is_clear(pose: Pose, terrain: &Terrain) -> bool {
    overlap(pose, terrain).is_none_or(|touch| touch.push.length() <= TOLERANCE)
}

#[derive(Clone, Copy)]
struct Overlap {
    /// Clears the deepest point.
    push: Vec2,
    normal: Vec2,
}

fn overlap(pose: Pose, terrain: &Terrain) -> Option<Overlap> {
    let core = HALF_SIZE - CORNER_RADIUS;
    // A point's distance outside the box, and the direction from it into the box.
    let gap = |point: Vec2| {
        let local =
            Vec2::new(pose.facing.dot(point - pose.position), pose.facing.perp_dot(point - pose.position));
        let outside = local - local.clamp(-core, core);
        let (direction, distance) = outside.normalize_and_length();
        (distance - CORNER_RADIUS, -direction)
    };
    let reach = pose.facing.abs() * core.x + pose.facing.perp().abs() * core.y + CORNER_RADIUS + SKIN;
    let (mut deepest, mut way_out, mut normal) = (0.0, Vec2::ZERO, Vec2::ZERO);
    let near = |point| gap(point).0 - SKIN;
    terrain.wall_points(pose.position - reach, pose.position + reach, near, |point| {
        let (distance, inwards) = gap(point);
        normal += inwards * (SKIN - distance).max(0.0);
        if -distance > deepest {
            (deepest, way_out) = (-distance, inwards);
        }
    });
    (deepest > 0.0).then(|| Overlap {
        push: pose.facing.rotate(way_out) * deepest,
        normal: pose.facing.rotate(normal.normalize_or(way_out)),
    })
}
