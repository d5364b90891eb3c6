//! Turns the skeleton's rough path into a smooth, evenly spaced centre line.

use glam::Vec2;

use super::path::Path;
use super::{STATION_SPACING, Survey};

/// `path` is in world pixels. An open path keeps its ends.
pub(super) fn smooth(path: &Path, closed: bool, survey: &Survey) -> Path {
    let fewest = if closed { 12 } else { 2 };
    let mut path = path.resampled(STATION_SPACING, fewest);
    let least_clearance: Vec<f32> = path.0.iter().map(|point| 0.75 * survey.clearance(point.at)).collect();
    let mut relax = |passes: usize, target: &dyn Fn([Vec2; 5]) -> Vec2| {
        let last = path.0.len() - 1;
        for _ in 0..passes {
            let before: Vec<Vec2> = path.0.iter().map(|point| point.at).collect();
            for index in usize::from(!closed)..last {
                let near = |offset: usize| match closed {
                    true => before[(index + last + offset - 2) % last],
                    false => before[(index + offset).saturating_sub(2).min(last)],
                };
                let moved = target(std::array::from_fn(near));
                if survey.clearance(moved) >= least_clearance[index] {
                    path.0[index].at = moved;
                }
            }
            if closed {
                path.0[last] = path.0[0];
            }
        }
    };
    relax(6, &|[_, before, here, after, _]| (before + 2.0 * here + after) / 4.0);
    relax(1, &|[_, before, here, after, _]| {
        between_the_edges(here, (after - before).normalize_or(Vec2::X), survey)
    });
    // This filter smooths without shrinking the bends.
    relax(40, &|[a, b, here, c, d]| here - (a - 4.0 * b + 6.0 * here - 4.0 * c + d) / 16.0);
    path.resampled(STATION_SPACING, fewest)
}

/// The cells place the middle only roughly; the map's own pixels place it exactly.
fn between_the_edges(point: Vec2, direction: Vec2, survey: &Survey) -> Vec2 {
    let reach = survey.clearance(point) + 2.0 * survey.cell_size();
    let edge = |side: Vec2| {
        let steps =
            ((reach - 3.0 * survey.cell_size()).max(1.0) as u32..=reach as u32).map(|step| step as f32);
        steps.into_iter().find(|&step| {
            let point = point + side * step;
            let surface = survey.terrain.surface_at(point);
            !(surface.is_paved() || (surface.is_patch() && survey.clearance(point) > 0.0))
        })
    };
    match (edge(direction.perp()), edge(-direction.perp())) {
        (Some(right), Some(left)) => point + direction.perp() * (right - left) / 2.0,
        _ => point,
    }
}
