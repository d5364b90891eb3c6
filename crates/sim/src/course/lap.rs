//! Chooses the lap among the network's loops. The other roads become branches of it.

use glam::Vec2;

use super::CourseError;
use super::cells::Cells;
use super::crossings::{self, Reading};
use super::network::{Exit, Network};
use super::path::Path;

/// A right-angle turn at a fork counts against a loop like this many road widths of lost road.
const TURN_COST: f32 = 3.0;

/// A loop through the start is preferred even when it uses only this share of the best loop's road.
const START_PREFERENCE: f32 = 0.2;

/// A different loop that scores this share of the best one's score is a real rival to it.
const RIVAL_SHARE: f32 = 0.85;

/// A branch this long, as a share of the lap, that comes back to where it left is a second lobe.
const LOBE_SHARE: f32 = 0.2;

pub(super) struct Lap {
    /// With via points, it runs in their order.
    pub main: Path,
    /// Each starts and ends on the main path or on an earlier branch.
    pub branches: Vec<Path>,
    /// Where another reading of the paint would be as good.
    pub doubt: Option<Vec2>,
}

/// The loop that a person would read as the track. `None` if there is no loop at all.
pub(super) fn find(
    network: &Network,
    cells: &Cells,
    start: Option<Vec2>,
    via: &[Vec2],
) -> Option<Result<Lap, CourseError>> {
    let read = |told, via: &[Vec2]| {
        let mut network = network.clone();
        let meetings = crossings::join(&mut network, cells, told);
        (choose(&network, cells, start, via), meetings)
    };
    let (by_shape, meetings) = read(None, &[]);
    let mut by_shape = by_shape?;
    if via.is_empty() {
        let doubtful = meetings.iter().find(|meeting| {
            meeting.is_doubtful() && by_shape.main.nearest(meeting.at).1 < 2.0 * network.road_width
        });
        by_shape.doubt = doubtful.map(|meeting| meeting.at).or(by_shape.doubt);
        return Some(Ok(by_shape));
    }
    // The shape's own reading first, and then each other reading of each meeting.
    let readings = || {
        [None].into_iter().chain(
            (0..meetings.len()).flat_map(|meeting| Reading::ALL.map(|reading| Some((meeting, reading)))),
        )
    };
    let passing = |via: &[Vec2]| readings().find_map(|told| read(told, via).0);
    Some(passing(via).map(|lap| Lap { doubt: None, ..lap }).ok_or_else(|| {
        let passed =
            (1..=via.len()).collect::<Vec<_>>().partition_point(|&count| passing(&via[..count]).is_some());
        CourseError::ViaMissed(via[passed.min(via.len() - 1)])
    }))
}

/// Of the loops that pass `via`, the one that uses the most road, most smoothly.
fn choose(network: &Network, cells: &Cells, start: Option<Vec2>, via: &[Vec2]) -> Option<Lap> {
    let mut loops = scored_loops(network, cells, start);
    loops.sort_by(|a, b| b.0.total_cmp(&a.0));
    let along = |exits: &[Exit]| Path(exits.iter().flat_map(|&exit| network.path(exit).0).collect());
    // The stretch that each via point is on, and how far along it.
    let on_stretch = |point: &Vec2| {
        let (stretch, distance) =
            super::least(network.stretches.iter().map(|stretch| stretch.path.nearest(*point).1));
        (distance < 2.0 * network.road_width.max(cells.clearance_at(*point)))
            .then(|| (stretch, network.stretches[stretch].path.nearest(*point).0))
    };
    let mut stops: Vec<_> = via.iter().map(on_stretch).collect::<Option<_>>()?;
    let start_stop = start.as_ref().and_then(on_stretch).filter(|_| !via.is_empty());
    stops.splice(0..0, start_stop);
    let (score, best) = loops.iter().find_map(|(score, exits)| Some((*score, in_order(exits, &stops)?)))?;

    let main = along(&best);
    let mut used = best.clone();
    let mut branches = Vec::new();
    while let Some(branch) = next_branch(network, &used) {
        branches.push(along(&branch));
        used.extend(branch);
    }
    let is_lobe = |branch: &&Path| {
        branch.length() > LOBE_SHARE * main.length()
            && branch.0[0].at.distance(branch.0[branch.0.len() - 1].at) < 1.5 * network.road_width
    };
    let mut rivals = loops.iter().take_while(|rival| rival.0 > RIVAL_SHARE * score);
    let doubt = branches
        .iter()
        .find(is_lobe)
        .map(|lobe| lobe.0[0].at)
        .or_else(|| rivals.find_map(|rival| disagreement(network, &best, &rival.1)));
    Some(Lap { main, branches, doubt })
}

fn scored_loops(network: &Network, cells: &Cells, start: Option<Vec2>) -> Vec<(f32, Vec<Exit>)> {
    let width = network.road_width;
    let road_used = |path: &Path| {
        let share = |at| (2.0 * cells.clearance_at(at) / width).min(1.0);
        path.0.windows(2).map(|step| step[0].at.distance(step[1].at) * share(step[0].at)).sum::<f32>()
    };
    let paths = || network.stretches.iter().map(|stretch| &stretch.path);
    let road_used: Vec<f32> = paths().map(road_used).collect();
    let passes_start: Vec<bool> =
        paths().map(|path| start.is_some_and(|start| path.nearest(start).1 < width)).collect();
    // Grey paper outside a wall is a ring of road too, but no person reads it so.
    let is_margin: Vec<bool> = paths().map(|path| cells.is_round_the_margin(path.0[0].at)).collect();
    let headings: Vec<[Vec2; 2]> =
        (0..road_used.len()).map(|stretch| [0, 1].map(|end| network.arm(Exit { stretch, end }).1)).collect();

    let score = |exits: &[Exit]| {
        let mut score = 0.0;
        for (index, exit) in exits.iter().enumerate() {
            let arriving = exits[(index + exits.len() - 1) % exits.len()].opposite();
            let is_fork = network.exits(network.junction(*exit)).count() > 2;
            let turn = 1.0 + headings[arriving.stretch][arriving.end].dot(headings[exit.stretch][exit.end]);
            score += road_used[exit.stretch] - if is_fork { TURN_COST * width * turn } else { 0.0 };
        }
        match () {
            () if exits.iter().any(|exit| passes_start[exit.stretch]) => score,
            () if is_margin[exits[0].stretch] => score.min(score * START_PREFERENCE * START_PREFERENCE),
            () => score.min(score * START_PREFERENCE),
        }
    };
    all_loops(network).into_iter().map(|exits| (score(&exits), exits)).collect()
}

/// The loop, run whichever way meets the stops in their order, if either does.
fn in_order(exits: &[Exit], stops: &[(usize, usize)]) -> Option<Vec<Exit>> {
    let backwards = exits.iter().rev().map(|exit| exit.opposite()).collect();
    [exits.to_vec(), backwards].into_iter().find(|exits| {
        let place = |&(stretch, along): &(usize, usize)| {
            let leg = exits.iter().position(|exit| exit.stretch == stretch)?;
            Some((leg, if exits[leg].end == 0 { along as isize } else { -(along as isize) }))
        };
        // Going once round the loop, the places fall back only once.
        let falls = |places: Vec<_>| {
            (0..places.len()).filter(|&index| places[(index + 1) % places.len()] < places[index]).count()
        };
        stops.iter().map(place).collect::<Option<Vec<_>>>().is_some_and(|places| falls(places) <= 1)
    })
}

/// Where a rival loop parts from the best one, if it is really another lap and not the same lap by a branch:
/// it shares no road with it, or it drives some of the same road the other way.
fn disagreement(network: &Network, best: &[Exit], rival: &[Exit]) -> Option<Vec2> {
    let shared = |turned: bool| {
        let exits = rival.iter().filter(|&&exit| best.contains(&if turned { exit.opposite() } else { exit }));
        exits.map(|exit| network.stretches[exit.stretch].path.length()).sum::<f32>()
    };
    let (same, opposite) = (shared(false), shared(true));
    let own = rival.iter().find(|exit| best.iter().all(|other| other.stretch != exit.stretch))?;
    (same + opposite == 0.0 || same.min(opposite) > 3.0 * network.road_width)
        .then(|| network.path(*own).0[0].at)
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
