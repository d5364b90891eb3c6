//! The racing line: as straight as the road allows.

use super::Station;
use super::stations::curvature;
use crate::Terrain;

/// Sets the line through the main lap's stations.
pub(super) fn optimise(stations: &mut [Station], terrain: &Terrain) {
    let count = stations.len();
    let line = |stations: &[Station], index: usize, offset: isize| {
        stations[(index as isize + offset).rem_euclid(count as isize) as usize].line()
    };
    // Long strides shape whole corners quickly, and short ones then take out the kinks.
    for stride in [12, 8, 5, 3, 2, 1].into_iter().filter(|&stride| stride * 10 < count as isize) {
        for _ in 0..30 {
            for index in 0..count {
                let pair = |steps: isize| {
                    line(stations, index, -steps * stride) + line(stations, index, steps * stride)
                };
                let smoothest = (4.0 * pair(1) - pair(2)) / 6.0;
                let station = &mut stations[index];
                let offset = station.direction.perp_dot(smoothest - station.position);
                station.line_offset = offset.clamp(station.room[0], station.room[1]);
            }
        }
    }
    for index in 0..count {
        stations[index].line_curvature = curvature([-2, 0, 2].map(|offset| line(stations, index, offset)));
        stations[index].surface = terrain.surface_at(stations[index].line());
    }
}
