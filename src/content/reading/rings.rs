//! Ranks a picture's regions by how much each looks like a race track.

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use super::inks::Inks;
use super::regions::{Region, Regions, Runs};

/// A busy picture has fewer sets of inks tried, so that no picture takes long.
const RUNS_TO_SPEND: usize = 40_000_000;

/// Of rings, and of ribbons, of each kind.
const MOST_OF_A_SORT: usize = 3;

/// A loop smaller than this share of the picture is a detail, unless there is nothing else.
const SMALL: f32 = 0.15;

/// A track is at least this many of its widths long; stubbier shapes lose in proportion.
const USUAL_LENGTH: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Track,
    /// The paper round everything else. It is the road only in a maze of open walls.
    Margin,
    /// Something small, or a frame.
    Detail,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub inks: u32,
    /// Among the [`regions`] of those inks.
    pub index: usize,
    pub region: Region,
    /// Otherwise it is a long ribbon, which may be a ring with a band across it.
    pub is_ring: bool,
    pub kind: Kind,
    /// Its loop's, as a share of the picture's.
    pub extent: f32,
    score: f32,
}

/// Class 1 is the inks, which join only at sides, so that the thinnest line between them still parts them.
pub fn regions(runs: &Runs, inks: u32) -> Regions<'_> {
    runs.regions(|ink| (inks >> ink & 1) as u8, |class| class == 0)
}

/// The best first. With a `start`, only those near it.
pub fn rank(runs: &Runs, inks: &Inks, start: Option<Vec2>) -> Vec<Candidate> {
    let mut sets = inks.sets();
    sets.truncate(RUNS_TO_SPEND / runs.len());
    let mut found: Vec<_> = sets.par_iter().flat_map_iter(|&inks| candidates(runs, inks, start)).collect();
    let plain: Vec<_> =
        found.iter().filter(|ring| ring.is_ring && !inks.is_mixed(ring.inks)).copied().collect();
    let has_a_plain_ring_inside = |mixed: &Candidate| {
        let is_most_of_it = |ring: &Candidate| {
            ring.inks & !mixed.inks == 0
                && 5 * ring.region.area > 3 * mixed.region.area
                && ring.extent > 0.8 * mixed.extent
        };
        inks.is_mixed(mixed.inks) && plain.iter().any(is_most_of_it)
    };
    // Bare paper goes round any stray stroke, and that is no maze unless somebody puts a start on it.
    let is_bare_paper = |found: &Candidate| {
        found.kind == Kind::Margin && found.region.parent.is_none() && inks.is_on_paper() && start.is_none()
    };
    found.retain(|found| !has_a_plain_ring_inside(found) && !is_bare_paper(found));
    found.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.score.total_cmp(&a.score)));
    // The best ring may be one lane of a road that has a line down its middle.
    if let Some(&lane) = found.first() {
        let road = found.iter().position(|other| lane.is_lane_of(other)).unwrap_or(0);
        found[..=road].rotate_right(1);
    }
    // Or it may be the road together with its verges. If so, the road alone comes first.
    if let Some(&widest) = found.first() {
        let cores = found.iter().enumerate().filter(|(_, other)| other.is_core_of(&widest));
        let core = cores.min_by_key(|(_, core)| core.region.area).map_or(0, |(index, _)| index);
        found[..=core].rotate_right(1);
    }
    // Many sets of inks give nearly the same region.
    let mut distinct: Vec<Candidate> = Vec::new();
    for candidate in found {
        let of_its_sort = distinct
            .iter()
            .filter(|other| (other.is_ring, other.kind) == (candidate.is_ring, candidate.kind))
            .count();
        if of_its_sort < MOST_OF_A_SORT && distinct.iter().all(|other| !other.is_like(&candidate)) {
            distinct.push(candidate);
        }
    }
    distinct
}

impl Candidate {
    fn is_core_of(&self, whole: &Self) -> bool {
        let (own, theirs) = (self.region, whole.region);
        let is_inside = own.low.cmpge(theirs.low).all()
            && own.high.cmple(theirs.high).all()
            && self.inks & !whole.inks == 0;
        let is_as_smooth = (own.outline as f32) < 1.06 * theirs.outline as f32;
        self.is_ring
            && own.class == 1
            && is_inside
            && is_as_smooth
            && self.extent > 0.95 * whole.extent
            && own.width() > 0.6 * theirs.width()
    }

    fn is_lane_of(&self, road: &Self) -> bool {
        let (own, theirs) = (self.region, road.region);
        let shares_its_edge =
            (own.low - theirs.low).abs().max((own.high - theirs.high).abs()).max_element() <= 3;
        self.is_ring
            && road.is_ring
            && road.kind == self.kind
            && shares_its_edge
            && self.inks & !road.inks == 0
            && (1.8..2.4).contains(&(theirs.width() / own.width()))
    }

    fn is_like(&self, other: &Self) -> bool {
        let (own, theirs) = (self.region, other.region);
        let is_near = |a: IVec2, b: IVec2| (a - b).abs().max_element() <= 2;
        self.is_ring == other.is_ring
            && is_near(own.low, theirs.low)
            && is_near(own.high, theirs.high)
            && own.area.abs_diff(theirs.area) < own.area / 20
    }
}

fn candidates(runs: &Runs, inks: u32, start: Option<Vec2>) -> Vec<Candidate> {
    let (regions, size) = (regions(runs, inks), runs.size.as_vec2());
    let mut holes = vec![0.0_f32; regions.all.len()];
    for (region, parent) in regions.all.iter().filter_map(|region| Some((region, region.parent?))) {
        holes[parent] = holes[parent].max(region.extent());
    }
    let margins = margins(&regions, size);
    // A start is often given on the painted line, which is no part of the road's region.
    let near_start = start.map(|start| {
        let around = (0..96).map(|step| {
            start + Vec2::from_angle(step as f32 * 2.4) * (step as f32 / 96.0) * size.max_element() / 30.0
        });
        let closer = (0..49).map(|step| start + Vec2::new((step % 7 - 3) as f32, (step / 7 - 3) as f32));
        around.chain(closer).map(|point| regions.at(point.as_ivec2())).collect::<Vec<_>>()
    });

    let candidate = |(index, &region): (usize, &Region)| {
        let (width, is_ring) = (region.width(), holes[index] > 0.2 * region.extent());
        let length = region.area as f32 / (width * width);
        // Only a pencil line needs to join at corners.
        let is_possible = (region.class == 1 || width < 2.5)
            && (is_ring || length > USUAL_LENGTH)
            && region.extent() > 0.05 * size.length();
        if !is_possible || near_start.as_ref().is_some_and(|near| !near.contains(&index)) {
            return None;
        }
        let extent = if is_ring { holes[index] } else { 0.8 * region.extent() } / size.length();
        let is_frame = ((region.high - region.low).as_vec2() / size).min_element() > 0.92 && extent > 0.9;
        let kind = match () {
            () if extent < SMALL || is_frame => Kind::Detail,
            () if margins.contains(&index) => Kind::Margin,
            () => Kind::Track,
        };
        let is_under_start = near_start.as_ref().is_some_and(|near| near[0] == index);
        // Wider wins, so that the road between two outlines beats either outline, even when a line cuts it.
        let (usual_length, trust) = if is_ring { (USUAL_LENGTH, 1.0) } else { (2.0 * USUAL_LENGTH, 0.7) };
        let shape =
            extent * width.min(size.max_element() / 40.0).sqrt() * (length / usual_length).min(1.0).powi(2);
        let score = shape * trust * if is_under_start { 1.3 } else { 1.0 };
        Some(Candidate { inks, index, region, is_ring, kind, extent, score })
    };
    let mut found: Vec<_> = regions.all.iter().enumerate().filter_map(candidate).collect();
    found.sort_by(|a, b| b.score.total_cmp(&a.score));
    found.truncate(6);
    found
}

/// The regions that fill at least two of the picture's corners, there or just inside a frame.
pub fn margins(regions: &Regions, size: Vec2) -> Vec<usize> {
    let at_inset = |share: f32| {
        let corners = [
            Vec2::splat(share),
            Vec2::new(1.0 - share, share),
            Vec2::new(share, 1.0 - share),
            Vec2::splat(1.0 - share),
        ];
        let corners = corners.map(|corner| regions.at((corner * size).as_ivec2()));
        corners.into_iter().filter(move |corner| corners.iter().filter(|&other| other == corner).count() >= 2)
    };
    [0.0, 0.01, 0.025].into_iter().flat_map(at_inset).collect()
}
