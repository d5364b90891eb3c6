//! Finds the loop in a picture of any colours, and draws it again in the palette.

use std::sync::Arc;

use glam::Vec2;
use sim::{Course, CourseError, Grid, Hints, Map, Pose, Surface};

use super::Reading;
use super::bands::{with_bands_mended, with_crack_mended};
use super::colours::Legend;
use super::inks::Inks;
use super::regions::{Region, Runs};
use super::rings::{self, Candidate};
use crate::content::pixels::{Pixels, Rgba};

/// A loop that spans this share of the picture is no accident of its scenery.
const LARGE: f32 = 0.4;

/// A stroke narrower than this share of the picture's longer side is a pencil's, and is widened.
const PENCIL: f32 = 1.0 / 150.0;

/// The widths that a stroke is widened to, as shares of the longer side: the first that merges nothing.
const WIDENED: [f32; 6] = [1.0 / 20.0, 1.0 / 28.0, 1.0 / 40.0, 1.0 / 58.0, 1.0 / 85.0, 1.0 / 125.0];

/// A picture whose road is narrower than this many pixels is enlarged.
const NARROWEST_ROAD: f32 = 4.2;

/// The likeliest loop that makes a course of even width; failing that, the longest that makes one at all;
/// failing that, the likeliest with its fault.
pub fn find_loop(pixels: &Pixels, hints: &Hints) -> Option<Reading> {
    let inks = Inks::new(pixels);
    let runs = Runs::new(&inks.picture, |ink| ink)?;
    let (mut uneven, mut faulty) = (Vec::new(), None);
    let mut doubtful: Option<(Candidate, Reading)> = None;
    let mut large_ring: Option<Candidate> = None;
    for candidate in rings::rank(&runs, &inks, hints.start.map(|start| start.position)) {
        // Doubt is not settled by racing something else, only by a cleaner reading of the same road.
        let is_same_road = |whole: &Candidate| {
            candidate.inks & !whole.inks == 0 && 2 * candidate.region.area > whole.region.area
        };
        if doubtful.as_ref().is_some_and(|(whole, _)| !is_same_road(whole)) {
            continue;
        }
        // Nor does a large ring with a neck in it give way to anything less like a track.
        if large_ring.is_some_and(|ring| candidate.kind != ring.kind || (ring.is_ring && !candidate.is_ring))
        {
            continue;
        }
        let reading = attempt(&candidate, &inks, &runs, hints);
        match &reading.course {
            Ok(course) if !goes_all_round(course, &candidate) => {}
            Ok(course) if is_even(course) => return Some(reading),
            Ok(course) => {
                large_ring = large_ring.or(Some(candidate).filter(|ring| ring.extent > LARGE));
                uneven.push((
                    course.length() / course.terrain().scale() * candidate.region.width().sqrt(),
                    reading,
                ));
            }
            Err(CourseError::Doubtful(_) | CourseError::ViaMissed(_)) => {
                doubtful = doubtful.or(Some((candidate, reading)))
            }
            Err(CourseError::Broken(_) | CourseError::StartOffRoad(_)) => faulty = faulty.or(Some(reading)),
            Err(_) => {}
        }
    }
    let longest = || {
        let (_, reading) = uneven.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mended = with_crack_mended(&reading, &enlarged(hints, reading.enlargement));
        Some(mended.filter(|mended| mended.course.as_ref().is_ok_and(is_even)).unwrap_or(reading))
    };
    doubtful.map(|doubtful| doubtful.1).or_else(longest).or(faulty)
}

/// Whether the lap is the loop that the candidate promised, and not some small one within it.
fn goes_all_round(course: &Course, candidate: &Candidate) -> bool {
    let places = || course.main_lap().iter().map(|station| station.position);
    let extent = places().fold(Vec2::MIN, Vec2::max).distance(places().fold(Vec2::MAX, Vec2::min));
    extent > 0.7 * candidate.extent * course.terrain().size().length()
}

/// Scenery can happen to make a ring, but seldom one without a thin neck.
fn is_even(course: &Course) -> bool {
    let mut clearances: Vec<f32> = course.main_lap().iter().map(|station| station.clearance).collect();
    clearances.sort_by(f32::total_cmp);
    clearances[0] > 0.3 * clearances[clearances.len() / 2]
}

fn attempt(candidate: &Candidate, inks: &Inks, runs: &Runs, hints: &Hints) -> Reading {
    let (mut map, is_outlined) = paint(candidate, inks, runs);
    let (width, side) = (candidate.region.width(), runs.size.max_element() as f32);
    let is_pencil = width < PENCIL * side && !is_outlined;
    let narrowest = if is_pencil { WIDENED[WIDENED.len() - 1] * side } else { width };
    // Only a small picture is enlarged, so that the result is never near the limit.
    let enlargement = if narrowest < NARROWEST_ROAD && side <= 400.0 {
        (2.0 * NARROWEST_ROAD / narrowest).ceil().min(8.0) as i32
    } else {
        1
    };
    if enlargement > 1 {
        map = Map::from_fn(map.size() * enlargement, |at| map[at / enlargement]);
    }
    let width = width * enlargement as f32;
    if is_pencil || candidate.region.class == 0 {
        widen(&mut map, width);
    }
    Reading { enlargement, ..with_bands_mended(Arc::new(map), &enlarged(hints, enlargement)) }
}

fn enlarged(hints: &Hints, enlargement: i32) -> Hints {
    let times = enlargement as f32;
    Hints {
        scale: hints.scale.map(|scale| scale / times),
        start: hints.start.map(|start| Pose { position: start.position * times, ..start }),
        via: hints.via.iter().map(|&point| point * times).collect(),
    }
}

/// The candidate as road, with the picture's barriers. Also whether thin lines are its edges.
fn paint(candidate: &Candidate, inks: &Inks, runs: &Runs) -> (Map, bool) {
    let (regions, road) = (rings::regions(runs, candidate.inks), candidate.region);
    let (width, margins) = (road.width(), rings::margins(&regions, runs.size.as_vec2()));
    let is_dark = |colour: Rgba| colour[3] > 0 && colour[..3].iter().all(|&channel| channel < 56);
    // On white paper, the other colours mean what a painter would mean by them.
    let is_drawing = inks.is_on_paper();
    let road_ink = if road.class == 1 { candidate.inks } else { !candidate.inks }.trailing_zeros() as usize;
    let off_road = |ink: usize| match Legend::default().meaning(inks.colours[ink]) {
        _ if (candidate.inks >> ink & 1) as u8 == road.class => Surface::Grass,
        // Beside a black road, near black is its soft edge.
        _ if is_dark(inks.colours[ink]) && inks.distance(ink, road_ink) > 80.0 => Surface::Wall,
        Some(surface @ (Surface::Water | Surface::Sand | Surface::Mud)) if is_drawing => surface,
        _ => Surface::Grass,
    };
    let off_road: Vec<Surface> = (0..inks.colours.len()).map(off_road).collect();

    let is_outline = |index: usize, region: &Region| {
        let touches = region.parent == Some(candidate.index) || road.parent == Some(index);
        touches && region.width() < width / 2.5 && region.extent() > 2.0 * width
    };
    // A cut ring may be in several pieces, all about as wide.
    let is_piece = |index: usize, region: &Region| {
        let is_alike = region.class == road.class
            && (0.55..1.5).contains(&(region.width() / width))
            && region.area as f32 > width * width;
        !candidate.is_ring && is_alike && !margins.contains(&index)
    };
    let mut map = inks.picture.map(|ink| off_road[usize::from(ink)]);
    for (y, columns, index) in regions.runs() {
        let (region, pixels) =
            (&regions.all[index], &mut map.row_mut(y)[columns.start as usize..columns.end as usize]);
        // Inside the road, a speck is noise and a small light shape is a marking.
        let largest_mark = width * width / if pixels[0] == Surface::Wall { 100.0 } else { 3.0 };
        if index == candidate.index
            || is_piece(index, region)
            || (region.parent == Some(candidate.index)
                && (region.area as f32) < largest_mark
                && !is_outline(index, region))
        {
            pixels.fill(Surface::Road);
        } else if is_outline(index, region) {
            pixels.fill(Surface::Wall);
        }
    }
    (map, regions.all.iter().enumerate().any(|(index, region)| is_outline(index, region)))
}

/// Widens a stroke about its centre line, as far as it can without joining parts of it that were apart.
fn widen(map: &mut Map, width: f32) {
    let distance = map.distance_to(|surface| surface == Surface::Road);
    let side = map.size().max_element() as f32;
    let reach =
        |share: f32| (((share * side - width) / 2.0).max(1.0) * f32::from(Grid::DISTANCE_UNIT)) as u16;
    // The road's length and the number of real holes in it.
    let shape = |reach: u16| {
        let Some(runs) = Runs::new(&distance.map(|distance| distance <= reach), u8::from) else {
            return (0.0, 0);
        };
        let regions = rings::regions(&runs, 0b10);
        let area: u32 = regions.all.iter().filter(|region| region.class == 1).map(|region| region.area).sum();
        let holes = regions
            .all
            .iter()
            .filter(|region| region.class == 0 && region.parent.is_some() && region.extent() > side / 12.0);
        (area as f32 / (2.0 * f32::from(reach) / f32::from(Grid::DISTANCE_UNIT) + width), holes.count())
    };
    let least = reach(WIDENED[WIDENED.len() - 1]);
    let (length, holes) = shape(least);
    let keeps_its_shape = |&reach: &u16| {
        let (new_length, new_holes) = shape(reach);
        new_length > 0.95 * length && (holes..=holes.max(1)).contains(&new_holes)
    };
    // A step narrower than the widest that fits leaves grass between neighbouring stretches.
    let chosen = WIDENED
        .map(reach)
        .into_iter()
        .find(keeps_its_shape)
        .map_or(least, |widest| (widest * 5 / 6).max(least));
    for (surface, _) in
        map.values_mut().iter_mut().zip(distance.values()).filter(|(_, distance)| **distance <= chosen)
    {
        *surface = Surface::Road;
    }
}
