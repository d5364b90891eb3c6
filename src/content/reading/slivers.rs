//! Removes the specks and slivers of third surfaces that JPEG and soft brushes leave where colours meet.

use glam::{IVec2, Vec3};
use sim::{Grid, Map, Surface};

use super::regions::{Region, Runs};
use crate::content::pixels::Pixels;

/// Anything thicker than this, in pixels, was painted.
const THICKEST_SLIVER: f32 = 3.0;

/// How far a pixel looks for a sound neighbour.
pub const REACH: i32 = 3;

/// A wall with this many pixels is real, however thin and smeared.
const SMALLEST_WALL: u32 = 4;

pub fn remove(map: &mut Map, pixels: &Pixels, runs: &Runs) {
    let regions = runs.regions(|surface| surface, |_| true);
    let is_suspect = |region: &Region| match Surface::ALL[usize::from(region.class)] {
        Surface::Wall => region.area < SMALLEST_WALL,
        _ => region.width() < THICKEST_SLIVER,
    };
    let mut suspects: Vec<Vec<IVec2>> = vec![Vec::new(); regions.all.len()];
    for (y, run, region) in regions.runs().filter(|&(_, _, region)| is_suspect(&regions.all[region])) {
        suspects[region].extend(run.map(|x| IVec2::new(x, y)));
    }
    // Crisp paint is one colour throughout; a single pixel must also be a colour that somebody would pick.
    let is_crisp = |sliver: &Vec<IVec2>| {
        let is_exact =
            |at: IVec2| pixels.rgba(at)[..3] == map[at].rgb() || pixels.colour(at) == Vec3::splat(255.0);
        sliver.iter().all(|&at| pixels.rgba(at) == pixels.rgba(sliver[0]))
            && (sliver.len() > 8 || is_exact(sliver[0]))
    };
    // No two other colours smear into a strong red, so a start line is real however thin it is.
    let is_red =
        |&at: &IVec2| map[at] == Surface::Start && pixels.colour(at).distance(Vec3::X * 255.0) < 110.0;
    let doomed: Vec<IVec2> = suspects
        .into_iter()
        .filter(|sliver| !sliver.is_empty() && !is_crisp(sliver) && !sliver.iter().any(is_red))
        .flatten()
        .collect();
    if doomed.is_empty() {
        return;
    }
    let mut is_doomed = Grid::filled(map.size(), false);
    doomed.iter().for_each(|&at| is_doomed[at] = true);
    absorb(map, pixels, doomed, |at| is_doomed.get(at) == Some(false));
}

/// Gives each place the surface of the sound pixel near it that it is most like.
pub fn absorb(map: &mut Map, pixels: &Pixels, places: Vec<IVec2>, is_sound: impl Fn(IVec2) -> bool) {
    for at in places {
        let around = (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| IVec2::new(x, y)));
        let unlike = |step: &IVec2| {
            (pixels.colour(at + step).distance(pixels.colour(at)) + 12.0 * step.as_vec2().length()) as u32
        };
        if let Some(step) = around.filter(|&step| is_sound(at + step)).min_by_key(unlike) {
            map[at] = map[at + step];
        }
    }
}
