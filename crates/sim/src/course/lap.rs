//! Chooses the lap among the network's loops. The other roads become branches of it.

use glam::Vec2;

use super::cells::Cells;
use super::network::{Exit, Network};
use super::path::Path;

/// A right-angle turn at a fork counts against a loop like this many road widths of lost road.
const TURN_COST: f32 = 3.0;

/// A loop through the start is preferred even when it uses only this share of the best loop's road.
const START_PREFERENCE: f32 = 0.2;

pub(super) struct Lap {
    pub main: Path,
    /// Each starts and ends on the main path or on an earlier branch.
    pub branches: Vec<Path>,
}

/// The loop that a person would read as the track: the one that uses the most road, most smoothly.
pub(super) fn choose(network: &Network, cells: &Cells, start: Option<Vec2>) -> Option<Lap> {
    let width = network.road_width;
    let road_used: Vec<f32> = (network.stretches.iter())
        .map(|stretch| {
            let steps = stretch.path.0.windows(2);
            let share = |at| (2.0 * cells.clearance_at(at) / width).min(1.0);
            steps.map(|step| step[0].at.distance(step[1].at) * share(step[0].at)).sum()
        })
        .collect();
    let headings: Vec<[Vec2; 2]> =
        (0..road_used.len()).map(|stretch| [0, 1].map(|end| network.arm(Exit { stretch, end }).1)).collect();
    let passes_start: Vec<bool> = (network.stretches.iter())
        .map(|stretch| start.is_some_and(|start| stretch.path.nearest(start).1 < width))
        .collect();

    let score = |exits: &Vec<Exit>| {
        let mut score = 0.0;
        for (index, exit) in exits.iter().enumerate() {
            let arriving = exits[(index + exits.len() - 1) % exits.len()].opposite();
            let is_fork = network.exits(network.junction(*exit)).count() > 2;
            let turn = 1.0 + headings[arriving.stretch][arriving.end].dot(headings[exit.stretch][exit.end]);
            score += road_used[exit.stretch] - if is_fork { TURN_COST * width * turn } else { 0.0 };
        }
        if exits.iter().any(|exit| passes_start[exit.stretch]) {
            score
        } else {
            score.min(score * START_PREFERENCE)
        }
    };
    let loops = all_loops(network);
    let (best, _) = super::least(loops.iter().map(|exits| -score(exits)));
    let best = loops.get(best)?;

    let along = |exits: &[Exit]| Path(exits.iter().flat_map(|&exit| network.path(exit).0).collect());
    let mut used = best.clone();
    let mut branches = Vec::new();
    while let Some(branch) = next_branch(network, &used) {
        branches.push(along(&branch));
        used.extend(branch);
    }
    Some(Lap { main: along(best), branches })
}

/// Every loop that visits no junction twice, once each.
fn all_loops(network: &Network) -> Vec<Vec<Exit>> {
    fn extend(network: &Network, trail: &mut Vec<Exit>, loops: &mut Vec<Vec<Exit>>) {
        let (first, here) = (trail[0], network.junction(trail[trail.len() - 1].opposite()));
        if here == network.junction(first) {
            loops.push(trail.clone());
        } else if trail.iter().all(|&exit| network.junction(exit) != here) {
            // A loop is found from its lowest stretch only.
            for exit in network.exits(here).filter(|exit| exit.stretch > first.stretch) {
                trail.push(exit);
                extend(network, trail, loops);
                trail.pop();
            }
        }
    }
    let mut loops = Vec::new();
    for stretch in 0..network.stretches.len() {
        extend(network, &mut vec![Exit { stretch, end: 0 }], &mut loops);
    }
    loops
}

/// A way along unused stretches from one used junction to another.
fn next_branch(network: &Network, used: &[Exit]) -> Option<Vec<Exit>> {
    fn extend(network: &Network, used: &[Exit], trail: &mut Vec<Exit>, from: usize) -> bool {
        for exit in network.exits(from) {
            if used.iter().chain(&*trail).any(|taken| taken.stretch == exit.stretch) {
                continue;
            }
            trail.push(exit);
            let to = network.junction(exit.opposite());
            let visits = |exits: &[Exit]| exits.iter().any(|&exit| network.junction(exit) == to);
            if visits(used) || (!visits(trail) && extend(network, used, trail, to)) {
                return true;
            }
            trail.pop();
        }
        false
    }
    let mut trail = Vec::new();
    used.iter().any(|&exit| extend(network, used, &mut trail, network.junction(exit))).then_some(trail)
}
