//! Wears the road away from its edges until only its loops are left, one cell thick.

use std::collections::VecDeque;

use glam::IVec2;

use super::cells::Cells;
use crate::Grid;
use crate::grid::{AROUND, SIDES};

/// For each cell of the skeleton, a bit for each of [`SIDES`] that leads to another.
pub(super) type Links = Grid<u8>;

/// Dead ends and plazas wear away completely; each hole in the road keeps a line round it.
pub(super) fn thin(cells: &Cells) -> Links {
    // Clean road lasts longest, so the line goes round a patch if a third of the road is left clear.
    let paved = cells.surface.distance_to(|surface| !surface.is_paved());
    let toughness = |cell: IVec2| usize::from(cells.clearance[cell]) + 2 * usize::from(paved[cell]);

    let mut left = cells.clearance.map(|clearance| clearance > 0);
    let mut waiting = Grid::filled(left.size(), false);
    let mut queues: Vec<VecDeque<IVec2>> = Vec::new();
    let enqueue = |queues: &mut Vec<VecDeque<IVec2>>, waiting: &mut Grid<bool>, cell: IVec2, level: usize| {
        let level = level.max(toughness(cell));
        queues.resize_with(queues.len().max(level + 1), VecDeque::new);
        queues[level].push_back(cell);
        waiting[cell] = true;
    };
    for cell in cells.clearance.find(|clearance| (1..2 * Grid::DISTANCE_UNIT).contains(&clearance)) {
        enqueue(&mut queues, &mut waiting, cell, 0);
    }
    let mut level = 0;
    while let Some(queue) = queues.get_mut(level) {
        let Some(cell) = queue.pop_front() else {
            level += 1;
            continue;
        };
        waiting[cell] = false;
        if can_go(AROUND.map(|step| left[cell + step])) {
            left[cell] = false;
            for near in AROUND.map(|step| cell + step) {
                if left[near] && !waiting[near] {
                    enqueue(&mut queues, &mut waiting, near, level);
                }
            }
        }
    }

    let mut links = Grid::filled(left.size(), 0);
    for cell in left.find(|left| left) {
        links[cell] = (0..4).map(|side| u8::from(left[cell + SIDES[side]]) << side).sum();
    }
    links
}

/// Whether removing a cell with these neighbours neither parts the road nor opens a hole in it.
/// Road joins only at cells' sides, so a wall that joins only at corners still parts it.
fn can_go(around: [bool; 8]) -> bool {
    let ends_a_run = |side: &usize| around[*side] && !(around[side + 1] && around[(side + 2) % 8]);
    [0, 2, 4, 6].into_iter().filter(ends_a_run).count() == 1
}

/// Cuts a link, and removes the dead ends that this leaves.
pub(super) fn cut(links: &mut Links, cell: IVec2, side: usize) {
    let mut to_cut = vec![(cell, side)];
    while let Some((cell, side)) = to_cut.pop() {
        let other = cell + SIDES[side];
        links[cell] &= !(1 << side);
        links[other] &= !(1 << ((side + 2) % 4));
        for end in [cell, other].into_iter().filter(|&end| links[end].count_ones() == 1) {
            to_cut.push((end, links[end].trailing_zeros() as usize));
        }
    }
}
