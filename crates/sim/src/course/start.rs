//! Where the lap starts, and which way it runs.

use glam::{IVec2, Vec2};

use super::path::Path;
use super::{Pose, STATION_SPACING, Survey};
use crate::{KART_WIDTH, Map, Surface};

/// A blob of start colour, in map pixels.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub centre: Vec2,
    /// Along its length, and half as long as it.
    pub axis: Vec2,
    pub is_line: bool,
}

/// The red marks, longest first.
pub(super) fn marks(map: &Map) -> Vec<Mark> {
    let mut marks: Vec<_> =
        map.blobs(|surface| surface == Surface::Start).iter().map(|blob| measure(blob)).collect();
    marks.sort_by(|a, b| b.axis.length().total_cmp(&a.axis.length()));
    marks.truncate(64);
    marks
}

pub(super) fn measure(blob: &[IVec2]) -> Mark {
    let mean = |value: &dyn Fn(Vec2) -> f32| {
        (blob.iter().map(|pixel| f64::from(value(pixel.as_vec2() + 0.5))).sum::<f64>() / blob.len() as f64)
            as f32
    };
    let centre = Vec2::new(mean(&|at| at.x), mean(&|at| at.y));
    let spread = |a: Vec2, b: Vec2| mean(&|at| (at - centre).dot(a) * (at - centre).dot(b));
    let twice_angle =
        Vec2::new(spread(Vec2::X, Vec2::X) - spread(Vec2::Y, Vec2::Y), 2.0 * spread(Vec2::X, Vec2::Y));
    let along = Vec2::from_angle(twice_angle.to_angle() / 2.0);
    let (length, thickness) = (spread(along, along), spread(along.perp(), along.perp()));
    Mark { centre, axis: along * (3.0 * length + 0.25).sqrt(), is_line: length > 4.0 * thickness }
}

/// Turns the closed `ring` to begin at the start and run the right way, and returns the start.
/// `given` is in world pixels. With no dot, `suggested` may say whether the ring is backwards.
pub(super) fn orient(
    ring: &mut Path,
    marks: &[Mark],
    given: Option<Pose>,
    suggested: Option<bool>,
    survey: &Survey,
) -> Pose {
    let scale = survey.terrain.scale();
    let mut marks =
        (marks.iter().map(|mark| Mark { centre: mark.centre * scale, axis: mark.axis * scale, ..*mark }))
            .filter(|mark| {
                let (index, distance) = ring.nearest(mark.centre);
                distance < survey.clearance(ring.0[index].at) + survey.cell_size() + mark.axis.length()
            })
            .collect::<Vec<_>>()
            .into_iter();
    let line = marks.next().filter(|_| given.is_none());

    let backwards = if let Some(start) = given {
        heading(ring, passing(ring, start)).dot(start.facing) < 0.0
    } else if let Some(lead) = line.and_then(|line| lead_of_nearest_dot(ring, line, marks)) {
        lead > 0.0
    } else if let Some(backwards) = suggested {
        backwards
    } else {
        ring.0.windows(2).map(|step| f64::from(step[0].at.perp_dot(step[1].at))).sum::<f64>() < 0.0
    };
    if backwards {
        ring.0.reverse();
    }

    let first = match (given, line) {
        (Some(start), _) => passing(ring, start),
        (None, Some(line)) => crossing_point(ring, line),
        (None, None) => on_the_longest_straight(ring, survey),
    };
    let on_ring = Pose { position: ring.0[first].at, facing: heading(ring, first) };
    ring.0.pop();
    let steps = ring.0.len();
    ring.0.rotate_left(first % steps);
    ring.0.push(ring.0[0]);

    let (through, facing) = match (given, line) {
        (Some(start), _) => (start.position, on_ring.facing),
        // A slanted line is the line all the same, unless it runs nearly along the road.
        (None, Some(line)) if line.is_line && line.axis.normalize().perp_dot(on_ring.facing).abs() > 0.5 => {
            let across = line.axis.normalize().perp();
            (line.centre, across * across.dot(on_ring.facing).signum())
        }
        (None, Some(blob)) => (blob.centre, on_ring.facing),
        (None, None) => (on_ring.position, on_ring.facing),
    };
    Pose { position: on_ring.position + facing * facing.dot(through - on_ring.position), facing }
}

fn heading(ring: &Path, index: usize) -> Vec2 {
    let steps = ring.0.len() - 1;
    (ring.0[(index + 2) % steps].at - ring.0[(index + steps - 2) % steps].at).normalize_or(Vec2::X)
}

/// The shorter way round, in points; positive is forwards.
fn steps_between(ring: &Path, from: usize, to: usize) -> isize {
    let steps = ring.0.len() as isize - 1;
    (to as isize - from as isize + steps / 2).rem_euclid(steps) - steps / 2
}

/// The point nearest a pose; on a crossing, of the road that runs its way.
fn passing(ring: &Path, pose: Pose) -> usize {
    let askew = |index| 2.0 * STATION_SPACING * heading(ring, index).perp_dot(pose.facing).abs();
    super::least(
        ring.0.iter().enumerate().map(|(index, point)| point.at.distance(pose.position) + askew(index)),
    )
    .0
}

/// The point where the ring meets a mark. A line that overhangs onto other road counts nearest its middle.
fn crossing_point(ring: &Path, mark: Mark) -> usize {
    let miss = |at: Vec2| {
        let along = ((at - mark.centre).dot(mark.axis) / mark.axis.length_squared()).clamp(-1.0, 1.0);
        at.distance(mark.centre + mark.axis * along) + 0.3 * at.distance(mark.centre)
    };
    super::least(ring.0.iter().map(|point| miss(point.at))).0
}

/// How far along the ring the nearest other red mark is from the line; negative if it comes before it.
fn lead_of_nearest_dot(ring: &Path, line: Mark, others: impl Iterator<Item = Mark>) -> Option<f32> {
    let start = crossing_point(ring, line);
    let past = |index: usize, at: Vec2| heading(ring, index).dot(at - ring.0[index].at);
    // The pieces of a broken or chequered line lie along it, and a dot does not.
    let is_apart =
        |mark: &Mark| !line.is_line || line.axis.normalize().perp_dot(mark.centre - line.centre).abs() > 4.0;
    let lead = |dot: Mark| {
        let (index, _) = ring.nearest(dot.centre);
        steps_between(ring, start, index) as f32 * STATION_SPACING + past(index, dot.centre)
            - past(start, line.centre)
    };
    others.filter(is_apart).map(lead).min_by(|a, b| a.abs().total_cmp(&b.abs()))
}

fn on_the_longest_straight(ring: &Path, survey: &Survey) -> usize {
    let steps = ring.0.len() - 1;
    // How much bending a straight may have in all. Bad ground uses it up at once.
    const ALLOWANCE: f32 = 0.35;
    let cost = |index: usize| {
        let point = ring.0[index % steps];
        let is_roomy = survey.clearance(point.at) > 2.0 * KART_WIDTH;
        let is_clean = is_roomy && !point.crossing && survey.terrain.surface_at(point.at) == Surface::Road;
        heading(ring, index).angle_to(heading(ring, index + 1)).abs() + if is_clean { 0.0 } else { ALLOWANCE }
    };
    let (mut best, mut from, mut spent) = (0..0, 0, 0.0);
    for to in 0..2 * steps {
        spent += cost(to);
        while spent > ALLOWANCE && from <= to {
            spent -= cost(from);
            from += 1;
        }
        if (from..to).len() > best.len() {
            best = from..to;
        }
    }
    // The grid goes behind the line, and the rest is the run to the first corner.
    (best.start + best.len() * 3 / 5) % steps
}
