//! Runs the stages that turn a map into a course.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::cells::{Cells, rough_road_width};
use super::field::Field;
use super::jumps::{self, Jump};
use super::lap::{self, Lap};
use super::network::Network;
use super::path::Path;
use super::{Course, CourseError, Gap, Pose, bridges, centre, gap, line, start, stations};
use crate::grid::AROUND;
use crate::{KART_WIDTH, Map, Terrain};

/// The road's width when the painter has not chosen a scale.
const USUAL_ROAD_WIDTH: f32 = 7.5 * KART_WIDTH;

/// A shorter lap cannot hold a full grid behind its line.
const SHORTEST_LAP: f32 = 500.0;

/// About an hour's driving.
const LONGEST_LAP: f32 = 1_000_000.0;

/// Up to this many spreading patches, each up to this many road widths long, may lie across the loop.
const MOST_FORDS: usize = 8;
const LONGEST_FORD: f32 = 10.0;

/// What a map maker may say besides painting. Positions are in map pixels.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub scale: Option<f32>,
    pub start: Option<Pose>,
    /// Points in driving order, for where the shape leaves doubt.
    pub via: Vec<Vec2>,
}

impl Hints {
    /// A digest of everything that a course is derived from. It outlasts any change to the derivation.
    pub fn digest(&self, map: &Map) -> u64 {
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        let said = (map.size(), self.scale, self.start, &self.via);
        let mut bytes = postcard::to_stdvec(&said).expect("hints are plain data");
        digest.update(&bytes);
        for y in 0..map.size().y {
            bytes.clear();
            bytes.extend(map.row(y).iter().map(|&surface| surface as u8));
            digest.update(&bytes);
        }
        digest.digest()
    }
}

/// The fine and the coarse map together, in world pixels.
pub(super) struct Survey<'a> {
    pub terrain: &'a Terrain,
    pub cells: &'a Cells,
    pub has_patches: bool,
}

impl Survey<'_> {
    pub fn clearance(&self, point: Vec2) -> f32 {
        self.cells.clearance_at(point / self.terrain.scale()) * self.terrain.scale()
    }

    pub fn cell_size(&self) -> f32 {
        self.cells.pitch as f32 * self.terrain.scale()
    }

    /// Whether there is road for `radius` all round a point. Near the edge, the map's own pixels decide.
    pub fn has_room(&self, point: Vec2, radius: f32) -> bool {
        let clearance = self.clearance(point);
        let is_road = |step: &IVec2| {
            let point = point + step.as_vec2() * if step.x * step.y == 0 { radius } else { 0.707 * radius };
            let is_sure = self.clearance(point) > 1.5 * self.cell_size();
            is_sure
                || match self.terrain.surface_at(point) {
                    surface if surface.is_patch() => self.clearance(point) > 0.0,
                    surface => surface.is_paved(),
                }
        };
        // A ring of points can miss a thin post.
        clearance - 0.8 * self.cell_size() >= radius
            || (clearance > 0.0 && AROUND.iter().all(is_road) && !self.terrain.has_wall_within(point, radius))
    }
}

impl Course {
    pub fn derive(map: impl Into<Arc<Map>>, hints: &Hints) -> Result<Self, CourseError> {
        let map = map.into();
        let rough_width = rough_road_width(&map).ok_or(CourseError::NoRoad)?;
        let (marks, jumps) = (start::marks(&map), jumps::find(&map, rough_width));
        let start_near = hints.start.map(|start| start.position).or(marks.first().map(|mark| mark.centre));
        let (cells, lap) = find_lap(&map, rough_width, &jumps, start_near, &hints.via)?;
        let scale = check_size(&lap, &cells, hints)?;

        let is_round_the_margin = cells.is_round_the_margin(lap.main.0[0].at);

        let terrain = Terrain::new(map, scale);
        let has_patches = cells.surface.values().iter().any(|surface| surface.is_patch());
        let survey = Survey { terrain: &terrain, cells: &cells, has_patches };
        let jumps: Vec<_> = jumps.into_iter().map(|jump| jump.scaled(scale)).collect();
        let centre_line = |path: Path, closed| centre::smooth(&path.scaled(scale), closed, &survey);
        let mut ring = centre_line(lap.main, true);
        let given = hints.start.map(|start| Pose { position: start.position * scale, ..start });
        let is_in_order = hints.via.len() + usize::from(start_near.is_some()) >= 3;
        let suggested = is_in_order.then_some(false).or(backwards_jump(&ring, &jumps).map(|_| true));
        let suggested = suggested.or(backwards_jump(&ring.clone().reversed(), &jumps).map(|_| false));
        let start = start::orient(&mut ring, &marks, given, suggested, &survey);
        if let Some(jump) = backwards_jump(&ring, &jumps) {
            return Err(CourseError::BackwardsJump(jump.from / scale));
        }

        let length = ring.length();
        let mut stations = stations::round(&ring, &survey);
        let main_stations = stations.len();
        for branch in lap.branches {
            stations::add_branch(&mut stations, centre_line(branch, false), length, &survey);
        }
        jumps::line_up(&mut stations, &jumps);
        let levels = bridges::build(&mut stations, &terrain)?;
        if let Some(levels) = &levels {
            bridges::keep_between_walls(&mut stations, levels);
        }
        line::optimise(&mut stations[..main_stations], &terrain);
        let field = Field::new(&stations, &survey);
        let (boxes, pads) = (Vec::new(), Vec::new());
        let course = Self {
            terrain,
            levels,
            stations,
            main_stations,
            field,
            jumps,
            boxes,
            pads,
            start,
            length,
            is_round_the_margin,
        };
        Ok(course.with_markers())
    }
}

/// The lap, in the coarsest cells that show it whole.
fn find_lap(
    map: &Map,
    road_width: f32,
    jumps: &[Jump],
    start: Option<Vec2>,
    via: &[Vec2],
) -> Result<(Cells, Lap), CourseError> {
    let attempt = |cells: Cells| {
        let lap = lap::find(&Network::new(&cells), &cells, start, via).transpose()?;
        let road = cells.clearance.find(|clearance| clearance > 0);
        let road_length = road.len() as f32 * (cells.pitch * cells.pitch) as f32 / road_width;
        // A loop round an island or one lobe does not excuse a gap in much other road.
        let length = lap.as_ref().map_or(0.0, |lap| lap.main.length());
        let gap = (length < 0.75 * road_length).then(|| gap::find(&cells, road_width)).flatten();
        let matters = |(gap, closes): &(Gap, f32)| {
            lap.as_ref().is_none_or(|lap| {
                let is_off_the_lap = lap
                    .branches
                    .iter()
                    .chain([&lap.main])
                    .all(|path| path.nearest(gap.at).1 > (1.5 + gap.length) * road_width);
                gap.length < 3.0 && *closes > length * if is_off_the_lap { 0.4 } else { 1.5 }
            })
        };
        let gap = gap.filter(matters);
        match (lap, gap) {
            (_, Some((gap, _))) => Err(CourseError::Broken(gap)),
            (Some(lap), None) => Ok((cells, lap)),
            (None, None) => Err(road
                .get(road.len() / 2)
                .map_or(CourseError::NoRoad, |&cell| CourseError::NoLoop(cells.centre(cell)))),
        }
    };
    let with_fords = |across: f32| {
        let (most, mut jumps) = (jumps.len() + MOST_FORDS, jumps.to_vec());
        loop {
            // Mud, sand or ice that is all that cuts the loop is part of it, however far it spreads.
            match attempt(Cells::new(map, road_width, across, &jumps)) {
                Err(CourseError::Broken(gap))
                    if gap.surface.is_patch() && gap.length < LONGEST_FORD && jumps.len() < most =>
                {
                    let way = gap.spans.iter().map(|[from, to]| {
                        (to - from) * (to - from).dot(gap.spans[0][1] - gap.spans[0][0]).signum()
                    });
                    let half =
                        way.sum::<Vec2>().normalize_or(Vec2::X) * (gap.length + 1.0) * road_width / 2.0;
                    jumps.push(Jump { from: gap.at - half, to: gap.at + half, width: road_width });
                }
                found => return found,
            }
        }
    };
    // A neck far narrower than the rest of the road shows only in finer cells.
    let can_be_finer = road_width >= 15.0;
    let (cells, lap) =
        with_fords(10.0).or_else(|error| if can_be_finer { with_fords(40.0) } else { Err(error) })?;
    lap.doubt.map_or(Ok((cells, lap)), |at| Err(CourseError::Doubtful(at)))
}

/// Returns the scale.
fn check_size(lap: &Lap, cells: &Cells, hints: &Hints) -> Result<f32, CourseError> {
    let mut widths: Vec<f32> = lap.main.0.iter().map(|point| 2.0 * cells.clearance_at(point.at)).collect();
    // Clearance runs to the middle of the first cell that is not all road: past a pixel's edge, short of a cell's.
    let road_width = super::median(&mut widths) + cells.pitch as f32 / 2.0 - 1.0;
    let scale = hints.scale.unwrap_or_else(|| fitting_scale(road_width));
    let somewhere = lap.main.0[0].at;
    let is_off_the_loop = |at: &Vec2| {
        let (nearest, distance) = lap.main.nearest(*at);
        !at.is_finite() || distance > (2.0 * cells.clearance_at(lap.main.0[nearest].at)).max(road_width)
    };
    match (lap.main.length() * scale, hints.start.map(|start| start.position).filter(is_off_the_loop)) {
        (length, _) if length < SHORTEST_LAP => Err(CourseError::TooShort(somewhere)),
        (length, _) if length > LONGEST_LAP => Err(CourseError::TooLong),
        _ if road_width * scale < KART_WIDTH => Err(CourseError::TooNarrow(somewhere)),
        (_, Some(start)) => Err(CourseError::StartOffRoad(start)),
        _ => Ok(scale),
    }
}

/// A scale that makes the road about the usual width; a whole one if that is near enough.
fn fitting_scale(road_width: f32) -> f32 {
    let exact = USUAL_ROAD_WIDTH / road_width.max(2.0);
    let whole = (exact + 0.5) as u32 as f32;
    if (0.93..1.07).contains(&(whole / exact)) {
        whole
    } else {
        ((exact * 32.0 + 0.5) as u32).max(2) as f32 / 32.0
    }
}

/// A jump that the ring meets from its far bank, where there is no second ramp.
fn backwards_jump(ring: &Path, jumps: &[Jump]) -> Option<Jump> {
    ring.0.windows(2).find_map(|step| {
        let direction = (step[1].at - step[0].at).normalize_or_zero();
        let flown = || jumps.iter().filter(|jump| jump.is_flown_at(step[0].at, direction));
        let is_over_the_middle = |jump: &&Jump| {
            (jump.local(step[0].at).x - jump.from.distance(jump.to) / 2.0).abs() < super::STATION_SPACING
        };
        let has_a_ramp = flown().any(|jump| jump.direction().dot(direction) > 0.0);
        flown().find(is_over_the_middle).filter(|_| !has_a_ramp).copied()
    })
}
