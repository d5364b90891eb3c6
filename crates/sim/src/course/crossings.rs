//! Finds where two roads cross, and joins each one straight through.
//!
//! After this a crossing is no junction at all: the lap simply passes the same place twice.

use glam::Vec2;

use super::cells::Cells;
use super::network::{Exit, Network, Stretch};
use super::path::Point;
use crate::Surface;

/// A shallow crossing thins to two forks joined by a neck of up to this many road widths.
const LONGEST_NECK: f32 = 5.0;

/// Crossing is in doubt unless it bends the roads less than this share of what passing side by side would.
const CLEARLY_BETTER: f32 = 0.8;

/// How four arms, counted round their meeting, are driven.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Paired([[usize; 2]; 2]),
    /// They are left as junctions.
    Forks,
}

impl Reading {
    const ACROSS: Self = Self::Paired([[0, 2], [1, 3]]);
    pub const ALL: [Self; 4] =
        [Self::ACROSS, Self::Paired([[0, 1], [2, 3]]), Self::Paired([[1, 2], [3, 0]]), Self::Forks];
}

/// A place where four arms meet.
pub(super) struct Meeting {
    pub at: Vec2,
    /// How far the roads must bend to cross, over how far they must bend to pass side by side.
    misfit: f32,
    arms: [Exit; 4],
    neck: Option<usize>,
}

impl Meeting {
    pub fn is_doubtful(&self) -> bool {
        (CLEARLY_BETTER..1.0 / CLEARLY_BETTER).contains(&self.misfit)
    }
}

/// Reads every meeting by its shape, but for one that is `told` by its number. Returns them all.
pub(super) fn join(network: &mut Network, cells: &Cells, told: Option<(usize, Reading)>) -> Vec<Meeting> {
    let mut settled: Vec<Meeting> = Vec::new();
    loop {
        let open = meetings(network, cells)
            .into_iter()
            .filter(|meeting| settled.iter().all(|done| done.at.distance(meeting.at) > 1.0));
        let Some(meeting) = open.min_by(|a, b| a.misfit.total_cmp(&b.misfit)) else { return settled };
        let by_shape = if meeting.misfit < 1.0 { Reading::ACROSS } else { Reading::Forks };
        if let Reading::Paired(pairs) =
            told.filter(|told| told.0 == settled.len()).map_or(by_shape, |told| told.1)
        {
            join_through(network, pairs.map(|pair| pair.map(|arm| meeting.arms[arm])), meeting.neck);
        }
        settled.push(meeting);
    }
}

fn meetings(network: &Network, cells: &Cells) -> Vec<Meeting> {
    let mut found = Vec::new();
    for (index, stretch) in network.stretches.iter().enumerate() {
        for junction in stretch.ends {
            found.extend(measure(network, cells, network.exits(junction).collect(), None));
        }
        let [a, b] = stretch.ends;
        let is_fork = |junction| network.exits(junction).count() == 3;
        if a != b && is_fork(a) && is_fork(b) && stretch.path.length() < LONGEST_NECK * network.road_width {
            let arms = network.exits(a).chain(network.exits(b)).filter(|exit| exit.stretch != index);
            found.extend(measure(network, cells, arms.collect(), Some(index)));
        }
    }
    found
}

fn measure(network: &Network, cells: &Cells, exits: Vec<Exit>, neck: Option<usize>) -> Option<Meeting> {
    let mut exits: [Exit; 4] = exits.try_into().ok()?;
    let at = exits.iter().map(|&exit| network.arm(exit).0).sum::<Vec2>() / 4.0;
    let bearing = |exit: &Exit| (network.arm(*exit).0 - at).to_angle();
    exits.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));

    let arms = exits.map(|exit| network.arm(exit));
    let bend = |from: usize, to: usize| {
        let chord = (arms[to].0 - arms[from].0).normalize_or(Vec2::X);
        chord.angle_to(-arms[from].1).abs() + chord.angle_to(arms[to].1).abs()
    };
    let side_by_side = (bend(0, 1) + bend(2, 3)).min(bend(1, 2) + bend(3, 0));
    // A deck over the meeting leaves no doubt.
    let has_deck = cells.surface.get(cells.cell_at(at)) == Some(Surface::Bridge);
    let misfit = if has_deck { 0.0 } else { (bend(0, 2) + bend(1, 3)) / side_by_side.max(1e-3) };
    Some(Meeting { at, misfit, arms: exits, neck })
}

fn join_through(network: &mut Network, roads: [[Exit; 2]; 2], neck: Option<usize>) {
    // Each road gets a junction of its own, with only its two arms, in the middle of the crossing.
    let unused = network.stretches.iter().flat_map(|stretch| stretch.ends).max().unwrap_or(0) + 1;
    let middles = roads.map(|[a, b]| network.arm(a).0.midpoint(network.arm(b).0));
    for ((junction, road), middle) in (unused..).zip(roads).zip(middles) {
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
    if let Some(neck) = neck {
        network.stretches.remove(neck);
    }
}
