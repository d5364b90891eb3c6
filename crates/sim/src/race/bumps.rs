//! Karts against each other, as rotated boxes.

use glam::Vec2;

use super::{Happening, Kart, walls};
use crate::{Course, KART_LENGTH, KART_WIDTH, Pose, Tuning};

const HALF_SIZE: Vec2 = Vec2::new(KART_LENGTH / 2.0 - 1.5, KART_WIDTH / 2.0 - 1.0);

/// Slower contact is rubbing, not a bump.
const BUMP_SPEED: f32 = 30.0;

/// Parts two karts if they overlap. The lighter one gives way more.
pub(super) fn collide(
    [a, b]: [&mut Kart; 2],
    weights: [f32; 2],
    course: &Course,
    tuning: &Tuning,
) -> Option<Happening> {
    let (normal, depth) = overlap(a.pose, b.pose)?;
    let shares = [weights[1], weights[0]].map(|other| other / (weights[0] + weights[1]));
    // Through the walls' own routine, so that no crowd can press a kart through a fence.
    let push = normal * depth.min(4.0);
    walls::sweep(&mut a.pose, -push * shares[0], 0.0, course.walls(a.upper));
    walls::sweep(&mut b.pose, push * shares[1], 0.0, course.walls(b.upper));

    let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
    let impulse = normal * closing * (1.0 + tuning.contact.kart_bounce);
    a.velocity -= impulse * shares[0];
    b.velocity += impulse * shares[1];
    (closing > BUMP_SPEED)
        .then(|| Happening::Bump { speed: closing, at: a.pose.position.midpoint(b.pose.position) })
}

/// The direction from `a` to `b` in which they overlap least, and by how much.
#[inline]
pub(super) fn overlap(a: Pose, b: Pose) -> Option<(Vec2, f32)> {
    let are_apart = a.position.distance_squared(b.position) > 4.0 * HALF_SIZE.length_squared();
    if are_apart { None } else { least_overlap(a, b) }
}

fn least_overlap(a: Pose, b: Pose) -> Option<(Vec2, f32)> {
    let between = b.position - a.position;
    let depth_along = |axis: Vec2| {
        let reach =
            |pose: Pose| HALF_SIZE.dot(Vec2::new(axis.dot(pose.facing), axis.perp_dot(pose.facing)).abs());
        (axis * axis.dot(between).signum(), reach(a) + reach(b) - axis.dot(between).abs())
    };
    let axes = [a.facing, a.facing.perp(), b.facing, b.facing.perp()];
    axes.map(depth_along).into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, depth)| depth > 0.0)
}
