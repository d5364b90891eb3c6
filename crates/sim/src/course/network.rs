//! The skeleton as a small graph: junctions, and the stretches of road between them.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::cells::Cells;
use super::path::{Path, Point};
use super::skeleton::{self, Links};
use crate::grid::{AROUND, SIDES};

/// Only this many holes in the road count as islands, which keeps the search for the lap small.
const MOST_ISLANDS: usize = 12;

/// A hole in the road less than this many road widths across is an obstacle, not an island.
const SMALLEST_ISLAND: f32 = 1.0;

/// Road between two junctions, which may be the same one.
#[derive(Clone)]
pub(super) struct Stretch {
    pub ends: [usize; 2],
    pub path: Path,
}

/// One end of a stretch, as the way out of its junction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Exit {
    pub stretch: usize,
    pub end: usize,
}

impl Exit {
    /// The same stretch, entered from its other end.
    pub fn opposite(self) -> Self {
        Self { end: 1 - self.end, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Network {
    pub stretches: Vec<Stretch>,
    /// The road's usual width, in map pixels.
    pub road_width: f32,
}

impl Network {
    pub fn new(cells: &Cells) -> Self {
        let mut links = skeleton::thin(cells);
        let mut clearances: Vec<_> = links
            .find(|links| links != 0)
            .into_iter()
            .map(|cell| cells.clearance_at(cells.centre(cell)))
            .collect();
        let road_width = 2.0 * super::median(&mut clearances);
        close_obstacles(&mut links, cells, road_width / cells.pitch as f32);

        let (traced, _) = trace(&links);
        let to_stretch = |Traced { ends, cells: walked }: Traced| {
            let points = walked.into_iter().map(|cell| Point { at: cells.centre(cell), crossing: false });
            Stretch { ends, path: Path(points.collect()).rounded() }
        };
        Self { stretches: traced.into_iter().map(to_stretch).collect(), road_width }
    }

    pub fn exits(&self, junction: usize) -> impl Iterator<Item = Exit> {
        let all = (0..self.stretches.len()).flat_map(|stretch| [0, 1].map(|end| Exit { stretch, end }));
        all.filter(move |&exit| self.junction(exit) == junction)
    }

    pub fn junction(&self, exit: Exit) -> usize {
        self.stretches[exit.stretch].ends[exit.end]
    }

    /// The stretch's points, leading away from the exit's junction.
    pub fn path(&self, exit: Exit) -> Path {
        let path = self.stretches[exit.stretch].path.clone();
        if exit.end == 0 { path } else { path.reversed() }
    }

    /// Where the road is just clear of the junction, and which way it runs there.
    pub fn arm(&self, exit: Exit) -> (Vec2, Vec2) {
        let path = self.path(exit);
        let reach = self.road_width.min(path.length() / 2.0);
        let (near, far) = (path.point_at(0.6 * reach), path.point_at(1.4 * reach));
        (near, (far - near).normalize_or(Vec2::X))
    }
}

struct Traced {
    ends: [usize; 2],
    cells: Vec<IVec2>,
}

/// The skeleton's stretches, and for each junction its exit on each of [`SIDES`].
fn trace(links: &Links) -> (Vec<Traced>, Vec<[Option<Exit>; 4]>) {
    let mut unwalked = links.clone();
    let (mut stretches, mut exits) = (Vec::new(), Vec::new());
    let mut junctions = BTreeMap::new();
    // Forks first; whatever is left after them is a plain ring, and any cell of it serves as its junction.
    for start in links.find(|links| links.count_ones() > 2).into_iter().chain(links.find(|links| links != 0))
    {
        while unwalked[start] != 0 {
            let first_side = unwalked[start].trailing_zeros() as usize;
            let (mut at, mut side, mut cells) = (start, first_side, vec![start]);
            let last_side = loop {
                let back = (side + 2) % 4;
                unwalked[at] &= !(1 << side);
                at += SIDES[side];
                unwalked[at] &= !(1 << back);
                cells.push(at);
                if at == start || links[at].count_ones() != 2 {
                    break back;
                }
                side = unwalked[at].trailing_zeros() as usize;
            };
            let ends = [(0, start, first_side), (1, at, last_side)].map(|(end, cell, side)| {
                let junction = *junctions.entry(cell.to_array()).or_insert_with(|| {
                    exits.push([None; 4]);
                    exits.len() - 1
                });
                exits[junction][side] = Some(Exit { stretch: stretches.len(), end });
                junction
            });
            stretches.push(Traced { ends, cells });
        }
    }
    (stretches, exits)
}

/// Keeps only the wider way past each small hole, by merging its face of the graph into a neighbour.
fn close_obstacles(links: &mut Links, cells: &Cells, road_width: f32) {
    let (stretches, exits) = trace(links);
    let (faces, areas) = faces(&stretches, &exits);

    // A network's outer face is walked the other way round, and so has a negative area.
    let mut kept: Vec<bool> = areas.iter().map(|&area| area < 0).collect();
    let holes = hole_sizes(&stretches, &faces, cells);
    let mut by_size: Vec<usize> = (0..areas.len()).filter(|&face| areas[face] >= 0).collect();
    by_size.sort_by_key(|&face| (holes[face] <= SMALLEST_ISLAND * road_width, -areas[face]));
    for (rank, &face) in by_size.iter().enumerate().take(MOST_ISLANDS) {
        kept[face] = rank == 0 || holes[face] > SMALLEST_ISLAND * road_width;
    }

    let mut merged_into: Vec<usize> = (0..areas.len()).collect();
    let mut by_width: Vec<usize> = (0..stretches.len()).collect();
    by_width.sort_by_cached_key(|&stretch| {
        stretches[stretch].cells.iter().map(|&cell| cells.clearance[cell]).min()
    });
    for stretch in by_width {
        let [a, b] = faces[stretch].map(|mut face| {
            while merged_into[face] != face {
                merged_into[face] = merged_into[merged_into[face]];
                face = merged_into[face];
            }
            face
        });
        if a != b && !(kept[a] && kept[b]) {
            merged_into[a] = b;
            kept[b] |= kept[a];
            let walked = &stretches[stretch].cells;
            let side = SIDES.iter().position(|&side| walked[0] + side == walked[1]).unwrap_or(0);
            skeleton::cut(links, walked[0], side);
        }
    }
}

/// For each face, the longer side of the box round its hole, in cells.
fn hole_sizes(stretches: &[Traced], faces: &[[usize; 2]], cells: &Cells) -> Vec<f32> {
    let mut shores: Vec<Vec<IVec2>> =
        vec![Vec::new(); faces.as_flattened().iter().max().map_or(0, |last| last + 1)];
    for (stretch, faces) in stretches.iter().zip(faces) {
        for step in stretch.cells.windows(2).step_by(2) {
            let right = (step[1] - step[0]).perp();
            for (face, side) in [(faces[0], right), (faces[1], -right)] {
                // Downhill from just beside the skeleton is that side's hole.
                let lower = |&cell: &IVec2| {
                    let here = cells.clearance.get(cell).filter(|&clearance| clearance > 0)?;
                    AROUND
                        .map(|step| cell + step)
                        .into_iter()
                        .min_by_key(|&near| cells.clearance[near])
                        .filter(|&near| cells.clearance[near] < here)
                };
                shores[face].extend(std::iter::successors(Some(step[0] + 2 * side), lower).last());
            }
        }
    }
    // A few descents go astray near junctions, so the outermost sixth at each end is left out.
    let spread = |mut values: Vec<i32>| {
        values.sort_unstable();
        values.get(values.len() * 5 / 6).map_or(0, |high| high - values[values.len() / 6])
    };
    let size = |shore: &Vec<IVec2>| {
        [0, 1].map(|axis| spread(shore.iter().map(|cell| cell[axis]).collect())).into_iter().fold(0, i32::max)
    };
    shores.iter().map(|shore| size(shore) as f32).collect()
}

/// The face on each side of each stretch, and each face's area in cells.
fn faces(stretches: &[Traced], exits: &[[Option<Exit>; 4]]) -> (Vec<[usize; 2]>, Vec<i64>) {
    const UNSEEN: usize = usize::MAX;
    let mut faces = vec![[UNSEEN; 2]; stretches.len()];
    let mut areas = Vec::new();
    for mut exit in exits.iter().flatten().flatten().copied() {
        if faces[exit.stretch][exit.end] != UNSEEN {
            continue;
        }
        let mut twice_area = 0;
        while faces[exit.stretch][exit.end] == UNSEEN {
            faces[exit.stretch][exit.end] = areas.len();
            let stretch = &stretches[exit.stretch];
            let swept: i64 = stretch.cells.windows(2).map(|step| i64::from(step[0].perp_dot(step[1]))).sum();
            twice_area += if exit.end == 0 { swept } else { -swept };
            let junction = exits[stretch.ends[1 - exit.end]];
            let arrived = junction.iter().position(|&side| side == Some(exit.opposite())).unwrap_or(0);
            exit = [3, 2, 1]
                .into_iter()
                .find_map(|turn| junction[(arrived + turn) % 4])
                .unwrap_or(exit.opposite());
        }
        areas.push(twice_area / 2);
    }
    (faces, areas)
}
