//! Finds where two roads cross, and joins each one straight through.
//!
//! After this a crossing is no junction at all: the lap simply passes the same place twice.

use glam::Vec2;

use super::network::{Exit, Network, Stretch};
use super::path::Point;

/// A shallow crossing thins to two forks joined by a neck of up to this many road widths.
const LONGEST_NECK: f32 = 5.0;

/// Four arms, paired as they are driven.
struct Crossing {
    roads: [[Exit; 2]; 2],
    neck: Option<usize>,
    /// How far the two roads must bend to meet, in radians.
    misfit: f32,
}

pub(super) fn join(network: &mut Network) {
    while let Some(crossing) = candidates(network).into_iter().min_by(|a, b| a.misfit.total_cmp(&b.misfit)) {
        join_through(network, &crossing);
    }
}

fn candidates(network: &Network) -> Vec<Crossing> {
    let mut found = Vec::new();
    for (index, stretch) in network.stretches.iter().enumerate() {
        for junction in stretch.ends {
            found.extend(fit(network, network.exits(junction).collect(), None));
        }
        let [a, b] = stretch.ends;
        let is_fork = |junction| network.exits(junction).count() == 3;
        if a != b && is_fork(a) && is_fork(b) && stretch.path.length() < LONGEST_NECK * network.road_width {
            let arms = network.exits(a).chain(network.exits(b)).filter(|exit| exit.stretch != index);
            found.extend(fit(network, arms.collect(), Some(index)));
        }
    }
    found
}

/// A crossing, if there are four arms and they line up best when paired across each other.
fn fit(network: &Network, exits: Vec<Exit>, neck: Option<usize>) -> Option<Crossing> {
    let mut exits: [Exit; 4] = exits.try_into().ok()?;
    let middle = exits.iter().map(|&exit| network.arm(exit).0).sum::<Vec2>() / 4.0;
    let bearing = |exit: &Exit| (network.arm(*exit).0 - middle).to_angle();
    exits.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));

    let arms = exits.map(|exit| network.arm(exit));
    let bend = |from: usize, to: usize| {
        let chord = (arms[to].0 - arms[from].0).normalize_or(Vec2::X);
        chord.angle_to(-arms[from].1).abs() + chord.angle_to(arms[to].1).abs()
    };
    let misfit = bend(0, 2) + bend(1, 3);
    let side_by_side = (bend(0, 1) + bend(2, 3)).min(bend(1, 2) + bend(3, 0));
    (misfit < side_by_side).then_some(Crossing {
        roads: [[exits[0], exits[2]], [exits[1], exits[3]]],
        neck,
        misfit,
    })
}

fn join_through(network: &mut Network, crossing: &Crossing) {
    // Each road gets a junction of its own, with only its two arms, in the middle of the crossing.
    let unused = network.stretches.iter().flat_map(|stretch| stretch.ends).max().unwrap_or(0) + 1;
    let middles = crossing.roads.map(|[a, b]| network.arm(a).0.midpoint(network.arm(b).0));
    for ((junction, road), middle) in (unused..).zip(crossing.roads).zip(middles) {
        for exit in road {
            let path = network.path(exit);
            let reach = network.road_width.min(path.length() / 2.0);
            let mut path = path.after(0.6 * reach);
            path.0[0].crossing = true;
            path.0.insert(0, Point { at: middle, crossing: true });
            let Stretch { ends, path: stored } = &mut network.stretches[exit.stretch];
            ends[exit.end] = junction;
            *stored = if exit.end == 0 { path } else { path.reversed() };
        }
    }
    if let Some(neck) = crossing.neck {
        network.stretches.remove(neck);
    }
}
