//! Gives each soft edge to one of the two surfaces that it lies between.

use glam::{IVec2, Vec3};
use rayon::prelude::*;
use sim::{Map, Surface};

use crate::content::pixels::Pixels;

/// The widest band of a third surface, in pixels, that counts as part of an edge.
const WIDEST_EDGE: i32 = 16;

/// JPEG overshoots beside a sharp edge, by up to this many pixels.
const WIDEST_RINGING: i32 = 2;

pub fn mend(map: &mut Map, pixels: &Pixels) {
    let mended: Vec<Vec<_>> =
        (1..map.size().y).into_par_iter().map(|y| corrections(map, pixels, y)).collect();
    mended.into_iter().flatten().for_each(|(at, surface)| map[at] = surface);
}

/// For the runs that begin on row `y`, across it or down from it.
fn corrections(map: &Map, pixels: &Pixels, y: i32) -> Vec<(IVec2, Surface)> {
    const RUN: usize = 32;
    let (row, above) = (map.row(y), map.row(y - 1));
    let mut mended = Vec::new();
    for (step, before) in [(IVec2::X, row), (IVec2::Y, &above[1..])] {
        for (start, (these, before)) in (1..).step_by(RUN).zip(row[1..].chunks(RUN).zip(before.chunks(RUN))) {
            let differs = || these.iter().zip(before).map(|(this, before)| this != before);
            // Without a branch, the usual run of one surface is passed over a vector at a time.
            if differs().fold(false, |any, differs| any | differs) {
                for (x, _) in (start..).zip(differs()).filter(|&(_, differs)| differs) {
                    mend_run(map, pixels, IVec2::new(x, y), step, &mut mended);
                }
            }
        }
    }
    mended
}

/// A short run of one surface is only an edge if its colours fade from one neighbour to the other.
fn mend_run(map: &Map, pixels: &Pixels, first: IVec2, step: IVec2, mended: &mut Vec<(IVec2, Surface)>) {
    let surface = map[first];
    let length =
        (0..=WIDEST_EDGE).take_while(|&along| map.get(first + step * along) == Some(surface)).count() as i32;
    let last = first + step * (length - 1);
    if length > WIDEST_EDGE || map.get(last + step).is_none() {
        return;
    }
    if length <= WIDEST_RINGING && surface != Surface::Wall {
        let sides = [first - 2 * step, last + 2 * step].map(|side| side.clamp(IVec2::ZERO, pixels.size - 1));
        let run = (0..length).map(|along| first + step * along);
        mended.extend(run.filter_map(|at| {
            Some((at, map[sides.into_iter().find(|&side| is_ringing(map, pixels, at, side))?]))
        }));
    }
    let (from, to) = (end_of_fade(pixels, first, -step), end_of_fade(pixels, last, step));
    let fade = pixels.colour(to) - pixels.colour(from);
    if map[from] == surface || map[to] == surface || fade.length() < 40.0 {
        return;
    }
    // Crisp paint can happen to lie between its neighbours' colours. White is no surface's own
    // colour, so grey between black and white is still taken for an edge.
    let is_exact = |at: IVec2| pixels.rgba(at)[..3] == map[at].rgb();
    if [first - step, first, last, last + step].into_iter().all(is_exact) {
        return;
    }
    let run = (0..length).map(|along| first + step * along);
    let part = |at: IVec2| (pixels.colour(at) - pixels.colour(from)).dot(fade) / fade.length_squared();
    // JPEG, and programs that blend in linear light, stray some way from the straight line.
    let is_on_fade = |at: IVec2| {
        let stray = (pixels.colour(from) + fade * part(at)).distance(pixels.colour(at));
        (0.0..=1.0).contains(&part(at)) && stray < 0.16 * fade.length()
    };
    // A real strip between two others has a level stretch in it somewhere.
    let is_level =
        |at: IVec2| (1..=2).all(|along| (part(at + step * along) - part(at)).abs() < 0.012 * along as f32);
    if !run.clone().take((length - 2).max(0) as usize).any(is_level) && run.clone().all(is_on_fade) {
        mended.extend(run.map(|at| (at, map[if part(at) < 0.5 { from } else { to }])));
    }
}

/// Whether a pixel is only a slightly wrong shade of the surface beside it, and little like its own.
fn is_ringing(map: &Map, pixels: &Pixels, at: IVec2, side: IVec2) -> bool {
    let (own, from_side) = (pixels.colour(at), pixels.colour(at).distance(pixels.colour(side)));
    let usual = [Vec3::from(map[at].rgb().map(f32::from)), Vec3::splat(255.0)];
    map[side] != map[at]
        && from_side < 64.0
        && usual.iter().all(|usual| own.distance(*usual) > from_side + 16.0)
}

/// Steps out from a run's end for as long as the colour keeps changing the same way.
fn end_of_fade(pixels: &Pixels, end: IVec2, step: IVec2) -> IVec2 {
    let onwards = (pixels.colour(end + step) - pixels.colour(end)).normalize_or_zero();
    let mut at = end + step;
    for _ in 0..WIDEST_EDGE {
        let next = (at + step).clamp(IVec2::ZERO, pixels.size - 1);
        let change = pixels.colour(next) - pixels.colour(at);
        if change.dot(onwards) < 3.0_f32.max(0.8 * change.length()) {
            break;
        }
        at = next;
    }
    at
}
