//! The route: stations a few pixels apart along the lap and its branches, each linked to the next.

use glam::Vec2;

use super::path::Path;
use super::{Survey, shorter_way};
use crate::{KART_WIDTH, Surface};

/// A bot keeps its middle this far from the road's edge.
const EDGE_MARGIN: f32 = KART_WIDTH * 0.625;

const PATCH_MARGIN: f32 = 2.0 * KART_WIDTH;

/// The farthest that the racing line strays from the centre line.
const WIDEST_ROOM: f32 = 120.0;

/// This many stations either side of a crossing count as part of it.
const CROSSING_STATIONS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Station {
    /// On the road's centre line.
    pub position: Vec2,
    pub direction: Vec2,
    /// Distance round the lap. A branch shares out the distance between its two ends.
    pub along: f32,
    pub next: u32,
    pub previous: u32,
    /// How far the road's nearest edge is.
    pub clearance: f32,
    /// The offsets to the right of the centre between which a kart keeps to good road.
    pub room: [f32; 2],
    /// Radians that the centre line turns in a pixel; positive is to the right.
    pub curvature: f32,
    /// How far right of the centre the racing line is.
    pub line_offset: f32,
    pub line_curvature: f32,
    /// Under the racing line.
    pub surface: Surface,
    /// The lap crosses itself near here.
    pub crossing: bool,
    /// On a bridge's deck, or about to be.
    pub upper: bool,
    /// From the run up to a ramp, to the landing.
    pub in_jump: bool,
}

impl Station {
    /// The point this far right of the centre.
    pub fn beside(&self, offset: f32) -> Vec2 {
        self.position + self.direction.perp() * offset
    }

    /// How far right of the centre a point is.
    pub fn offset_of(&self, point: Vec2) -> f32 {
        self.direction.perp_dot(point - self.position)
    }

    pub fn line(&self) -> Vec2 {
        self.beside(self.line_offset)
    }
}

/// The main lap's stations, from the start.
pub(super) fn round(ring: &Path, survey: &Survey) -> Vec<Station> {
    let count = ring.0.len() - 1;
    let spacing = ring.length() / count as f32;
    let station = |index: usize| {
        let near = |offset: isize| ring.0[(index as isize + offset).rem_euclid(count as isize) as usize];
        let reach = CROSSING_STATIONS as isize;
        Station {
            along: index as f32 * spacing,
            next: ((index + 1) % count) as u32,
            previous: ((index + count - 1) % count) as u32,
            crossing: (-reach..=reach).any(|offset| near(offset).crossing),
            ..surveyed([near(-2).at, near(0).at, near(2).at], survey)
        }
    };
    (0..count).map(station).collect()
}

/// Adds a branch's stations, running the way that the lap runs between its ends.
pub(super) fn add_branch(stations: &mut Vec<Station>, branch: Path, lap_length: f32, survey: &Survey) {
    let nearest = |at: Vec2| super::least(stations.iter().map(|station| station.position.distance(at))).0;
    let last = branch.0.len() - 1;
    let (from, to) = (nearest(branch.0[0].at), nearest(branch.0[last].at));
    let gain = shorter_way(stations[to].along - stations[from].along, lap_length);
    let (points, from, to) = if gain < 0.0 { (branch.reversed().0, to, from) } else { (branch.0, from, to) };

    for index in 1..last {
        let own = stations.len();
        let along = stations[from].along + gain.abs() * index as f32 / last as f32;
        let near = &points[index.saturating_sub(CROSSING_STATIONS)..last.min(index + CROSSING_STATIONS)];
        stations.push(Station {
            along: if along < lap_length { along } else { along - lap_length },
            next: if index + 1 == last { to } else { own + 1 } as u32,
            previous: if index == 1 { from } else { own - 1 } as u32,
            crossing: near.iter().any(|point| point.crossing),
            ..surveyed(
                [index.saturating_sub(2), index, (index + 2).min(last)].map(|near| points[near].at),
                survey,
            )
        });
    }
}

/// A station at the middle point, as yet unlinked.
fn surveyed([before, position, after]: [Vec2; 3], survey: &Survey) -> Station {
    let direction = (after - before).normalize_or(Vec2::X);
    let curvature = curvature([before, position, after]);
    let surface = survey.terrain.surface_at(position);
    let room = room(position, direction, curvature, survey);
    Station {
        position,
        direction,
        along: 0.0,
        next: 0,
        previous: 0,
        clearance: survey.clearance(position),
        room,
        curvature,
        line_offset: 0.0_f32.clamp(room[0], room[1]),
        line_curvature: curvature,
        surface,
        crossing: false,
        upper: false,
        in_jump: false,
    }
}

/// The offsets from the centre between which a kart is on the road, and off any patch it can get round.
fn room(position: Vec2, direction: Vec2, curvature: f32, survey: &Survey) -> [f32; 2] {
    const STEP: f32 = 2.0;
    let beside = |step: i32| position + direction.perp() * step as f32 * STEP;
    let reach = |side: i32| {
        // Inside a tight bend, neighbouring stations' offsets would cross.
        let fits = |step: &i32| {
            (side * step) as f32 * STEP * curvature < 0.85
                && survey.has_room(beside(side * step), EDGE_MARGIN)
        };
        // In strides shorter than a kart's width, which can miss no wall, and then step by step.
        const STRIDE: i32 = 6;
        let strides = STRIDE
            * (STRIDE..=(WIDEST_ROOM / STEP) as i32).step_by(STRIDE as usize).take_while(fits).count() as i32;
        side * (strides + (strides + 1..strides + STRIDE).take_while(fits).count() as i32)
    };
    let (left, right) = (reach(-1), reach(1));
    if !survey.has_patches {
        return [left as f32 * STEP, right as f32 * STEP];
    }
    let is_clean = |step: i32| {
        // It looks well ahead and behind, since a kart cannot jump from one side of a patch to the other.
        let around = [direction.perp() * EDGE_MARGIN, direction * PATCH_MARGIN, Vec2::ZERO];
        let mut points = around.into_iter().flat_map(|offset| [beside(step) + offset, beside(step) - offset]);
        !points.any(|point| survey.terrain.surface_at(point).is_patch())
    };
    let steps: Vec<(i32, bool)> = (left..=right).map(|step| (step, is_clean(step))).collect();
    let lanes = steps.chunk_by(|a, b| a.1 == b.1).filter(|lane| lane[0].1 && lane.len() > 5);
    let lane = lanes.min_by_key(|lane| 0.clamp(lane[0].0, lane[lane.len() - 1].0).abs()).unwrap_or(&steps);
    [lane[0].0, lane[lane.len() - 1].0].map(|step| step as f32 * STEP)
}

/// Of the circle through three points; positive is to the right.
pub(super) fn curvature([a, b, c]: [Vec2; 3]) -> f32 {
    2.0 * (b - a).perp_dot(c - b) / (a.distance(b) * b.distance(c) * c.distance(a)).max(1e-3)
}
