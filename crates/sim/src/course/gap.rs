//! Finds where a road that should be a loop is cut: two places that are close by air and far by road.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::cells::Cells;
use super::error::Gap;
use crate::grid::SIDES;
use crate::{Grid, Surface};

/// A shorter road, in its own widths, is a blob and not a broken loop.
const SHORTEST_ROAD: f32 = 6.0;

/// Ends further apart than this share of the road's length were never meant to meet.
const LONGEST_GAP: f32 = 0.3;

const FAR: u32 = u32::MAX;

/// The gap, and the length in map pixels of the road that it would close. `road_width` is in map pixels.
pub(super) fn find(cells: &Cells, road_width: f32) -> Option<(Gap, f32)> {
    let (pitch, width) = (cells.pitch as f32, road_width / cells.pitch as f32);
    let mut pieces = cells.clearance.map(|clearance| clearance > 0).blobs_by(&SIDES, |is_road| is_road);
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
    let largest = pieces.first()?.len();
    pieces.retain(|piece| {
        piece.len() == largest || piece.len() as f32 > (width * width).max(largest as f32 / 40.0)
    });

    let end = walk(cells, pieces[0][0]).1;
    let (from_end, other_end) = walk(cells, end);
    let length = from_end[other_end];
    let road = pieces.iter().map(Vec::len).sum::<usize>() as f32 / width;
    if road < SHORTEST_ROAD * width || (length as f32) < 2.0 * width {
        return None;
    }

    // Joining to another piece of road is worth most at either end of this one.
    let worth = |[a, b]: [IVec2; 2]| {
        let by_road = match (from_end[a], from_end[b]) {
            (FAR, FAR) => 0,
            (own, FAR) | (FAR, own) => own.max(length - own),
            (a, b) => a.abs_diff(b),
        };
        by_road as f32 - 1.5 * (a - b).as_vec2().length()
    };
    let links = facing_cells(cells, &pieces, (LONGEST_GAP * road / 2.0) as u32 + 2);
    let (best, _) = super::least(links.iter().map(|&link| -worth(link)));
    let best = *links.get(best).filter(|&&best| worth(best) > 0.4 * length as f32)?;

    let span = |[a, b]: [IVec2; 2]| (a - b).as_vec2().length();
    let middle = |[a, b]: [IVec2; 2]| (a + b).as_vec2() / 2.0;
    let mut near: Vec<_> = links
        .into_iter()
        .filter(|&link| {
            worth(link) > worth(best) - 3.0 * width
                && middle(link).distance(middle(best)) < 1.5 * width + span(best) / 2.0
        })
        .collect();
    let shortest = near.iter().map(|&link| span(link)).fold(f32::MAX, f32::min);
    near.retain(|&link| span(link) <= shortest + 0.5 * width + 1.0);

    let spans: Vec<_> = near.iter().map(|link| link.map(|cell| cells.centre(cell))).collect();
    let at = spans.as_flattened().iter().sum::<Vec2>() / (2 * spans.len()) as f32;
    let [from, to] = spans[super::least(spans.iter().map(|span| span[0].midpoint(span[1]).distance(at))).0];
    let across = (0..=2 * shortest as u32 + 2)
        .map(|step| cells.surface[cells.cell_at(from.move_towards(to, step as f32 * pitch / 2.0))]);
    let surface = across.fold(Surface::Road, Surface::max);
    Some((
        Gap { at, surface, length: (shortest - 1.0) / width, spans, pitch, road_width },
        worth(best) * pitch,
    ))
}

/// Steps by road from one cell to all that it can reach, and the furthest of them.
fn walk(cells: &Cells, from: IVec2) -> (Grid<u32>, IVec2) {
    let (mut steps, mut last) = (Grid::filled(cells.clearance.size(), FAR), from);
    let mut queue = VecDeque::from([from]);
    steps[from] = 0;
    while let Some(cell) = queue.pop_front() {
        last = cell;
        for near in SIDES.map(|side| cell + side) {
            if cells.clearance[near] > 0 && steps[near] == FAR {
                steps[near] = steps[cell] + 1;
                queue.push_back(near);
            }
        }
    }
    (steps, last)
}

/// Pairs of road cells that face each other across other ground, up to twice `reach` apart.
fn facing_cells(cells: &Cells, pieces: &[Vec<IVec2>], reach: u32) -> Vec<[IVec2; 2]> {
    let sources = pieces.concat();
    let mut nearest = Grid::filled(cells.clearance.size(), FAR);
    (0..).zip(&sources).for_each(|(index, &cell)| nearest[cell] = index);
    let mut queue: VecDeque<_> = sources.iter().map(|&cell| (cell, 0)).collect();
    let mut links = Vec::new();
    while let Some((cell, steps)) = queue.pop_front() {
        for near in SIDES.map(|side| cell + side) {
            match nearest.get(near) {
                Some(FAR) if steps < reach => {
                    nearest[near] = nearest[cell];
                    queue.push_back((near, steps + 1));
                }
                Some(other) if other != FAR && steps > 0 => {
                    let link = [nearest[cell], other].map(|source| sources[source as usize]);
                    links.extend(((link[0] - link[1]).abs().element_sum() > 1).then_some(link));
                }
                _ => {}
            }
        }
    }
    links
}
