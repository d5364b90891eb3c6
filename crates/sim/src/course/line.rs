//! The racing line: as straight as the road allows, and no longer than it need be.

use super::Station;
use super::stations::curvature;
use crate::Terrain;

/// Over distances well above this the line is pulled taut; below it, it is only made smooth.
const TAUT_LENGTH: f32 = 400.0;

const PASSES: usize = 40;

/// Sets the line through the main lap's stations.
pub(super) fn optimise(stations: &mut [Station], terrain: &Terrain) {
    let count = stations.len();
    // Never more than a lap either way, so no division is needed.
    let near = |index: usize, steps: isize| match index as isize + steps {
        before @ ..0 => (before + count as isize) as usize,
        after if after as usize >= count => after as usize - count,
        within => within as usize,
    };
    let mut line: Vec<_> = stations.iter().map(Station::line).collect();
    // Long strides shape whole corners quickly, and short ones then take out the kinks.
    for stride in [16, 11, 8, 6, 4, 3, 2, 1].into_iter().filter(|&stride| stride * 10 < count as isize) {
        for _ in 0..PASSES {
            for (index, station) in stations.iter_mut().enumerate() {
                let point = |steps: isize| line[near(index, steps * stride)];
                let (a, before, here, after, b) = (point(-2), point(-1), point(0), point(1), point(2));
                let (behind, ahead) = (before.distance(here), here.distance(after));
                // Curvature that changes evenly from one point to the next has the least square in all.
                let even = (curvature([a, before, here]) * ahead + curvature([here, after, b]) * behind)
                    / (behind + ahead).max(1e-3);
                let wanted = even / (1.0 + behind * ahead / (2.0 * TAUT_LENGTH * TAUT_LENGTH));
                // Moving right turns this point left, and its neighbours half as much the other way.
                let shift = (curvature([before, here, after]) - wanted) * behind * ahead / 3.0;
                station.line_offset = (station.line_offset + shift).clamp(station.room[0], station.room[1]);
                line[index] = station.line();
            }
        }
    }
    for (index, station) in stations.iter_mut().enumerate() {
        station.line_curvature = curvature([-2, 0, 2].map(|steps| line[near(index, steps)]));
        station.surface = terrain.surface_at(line[index]);
    }
}
