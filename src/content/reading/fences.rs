//! Finds thin black lines that smoothing has spread over two pixels, neither of them black.

use glam::IVec2;
use rayon::prelude::*;
use sim::{Grid, Map, Surface};

use crate::content::pixels::{Pixels, on_paper};

/// A line's darker pixel is at most this many hundredths as light as the ground on either side of it.
const DARKEST_SHARE: u16 = 60;

/// How far to either side the ground is looked at: past the blur, and just past the line itself.
const FAR: i32 = 3;
const NEAR: i32 = 2;

pub fn restore(map: &mut Map, pixels: &Pixels) {
    let light = pixels.map(|rgba| on_paper(rgba).max_element() as u8);
    let found: Vec<Vec<IVec2>> =
        (FAR..map.size().y - FAR).into_par_iter().map(|y| in_row(map, pixels, &light, y)).collect();
    found.into_iter().flatten().for_each(|at| map[at] = Surface::Wall);
}

fn is_valley(light: &Grid<u8>, at: IVec2) -> bool {
    let across = |step: IVec2| {
        let darker_side = |reach: i32| {
            u16::from(
                light.get(at + reach * step).unwrap_or(0).min(light.get(at - reach * step).unwrap_or(0)),
            )
        };
        let own = u16::from(light[at]);
        own + 8 < darker_side(NEAR) && 100 * own <= DARKEST_SHARE * darker_side(NEAR).max(darker_side(FAR))
    };
    across(IVec2::X) || across(IVec2::Y)
}

fn in_row(map: &Map, pixels: &Pixels, light: &Grid<u8>, y: i32) -> Vec<IVec2> {
    const RUN: usize = 32;
    let (row, above) = (light.row(y), light.row(y - NEAR));
    // Only a pixel that is darker than the one to its left or above it needs a closer look.
    let dips = |own: &[u8], before: &[u8]| {
        own.iter().zip(before).fold(false, |any, (own, before)| any | (own.saturating_add(8) < *before))
    };
    let starts = (NEAR as usize..row.len()).step_by(RUN).map(|start| start..row.len().min(start + RUN));
    let runs = starts.filter(|run| {
        dips(&row[run.clone()], &row[run.start - NEAR as usize..])
            || dips(&row[run.clone()], &above[run.start..])
    });
    let places = runs.flatten().map(|x| IVec2::new(x as i32, y));
    places
        .filter(|&at| {
            map[at] != Surface::Wall
                && is_valley(light, at)
                && is_dimmed_ground(map, pixels, at)
                && !is_tip_of_an_area(map, light, at)
        })
        .collect()
}

/// Black spread over the ground keeps the ground's hue. A strip of road between two bright colours does not.
fn is_dimmed_ground(map: &Map, pixels: &Pixels, at: IVec2) -> bool {
    let (own, is_exact) = (pixels.colour(at), pixels.rgba(at)[..3] == map[at].rgb());
    [IVec2::X, IVec2::Y].into_iter().any(|step| {
        let ground = (pixels.colour(at + FAR * step) + pixels.colour(at - FAR * step)) / 2.0;
        let is_dimmed = own.length() < 0.7 * ground.length()
            && own.normalize_or_zero().dot(ground.normalize_or_zero()) > 0.95;
        // Half black on white is the road's own grey, and nothing else dims to a palette colour.
        is_dimmed && (!is_exact || ground.min_element() > 240.0)
    })
}

/// The sharp corner of a grey road on white is between lighter pixels too, but it leads to more of its own.
fn is_tip_of_an_area(map: &Map, light: &Grid<u8>, at: IVec2) -> bool {
    let mut around = (-3..=3).flat_map(|y| (-3..=3).map(move |x| at + IVec2::new(x, y)));
    around.any(|near| {
        map.get(near) == Some(map[at])
            && light[near] <= light[at].saturating_add(12)
            && !is_valley(light, near)
    })
}
