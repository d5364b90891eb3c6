//! Reads a picture as a map: by the palette if it has road in it, and otherwise by finding its loop.

mod bands;
mod colours;
mod edges;
mod fences;
mod inks;
mod redraw;
mod regions;
mod rings;
mod slivers;
mod surfaces;

use std::sync::Arc;

use glam::{IVec2, Vec2};
use sim::{Course, CourseError, Hints, Map, Surface, rough_road_width};

pub use self::colours::Legend;
pub use self::surfaces::Strange;
use super::Pixels;

/// Narrower than this, in pixels, grey is a pencil line or a soft edge, and not road.
const NARROWEST_ROAD: f32 = 3.2;

pub struct Reading {
    pub map: Arc<Map>,
    pub course: Result<Course, CourseError>,
    /// The largest area of a colour that means nothing, if there is a large one.
    pub strange: Option<Strange>,
    /// Map pixels for each of the picture's: more than one only for a tiny picture whose loop had to be found.
    pub enlargement: i32,
    /// Where a band that cut the ring was painted over. It was very likely the start.
    pub mended: Option<Vec2>,
}

impl Reading {
    /// Of a map that is already in surfaces.
    pub fn painted(map: Arc<Map>, course: Result<Course, CourseError>) -> Self {
        Self { map, course, strange: None, enlargement: 1, mended: None }
    }
}

/// How hard to look for a loop in a picture that has road in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A fault in painted road is the painter's to mend.
    Race,
    /// The colours may mean anything, so any loop will do.
    Import,
}

pub fn read(pixels: &Pixels, legend: &Legend, hints: &Hints, purpose: Purpose) -> Result<Reading, String> {
    let map = Arc::new(surfaces::read(pixels, legend)?);
    let course =
        if has_road(&map) { Course::derive(Arc::clone(&map), hints) } else { Err(CourseError::NoRoad) };
    // Grey that fills the corners may be only the paper, unless somebody has put a start on it.
    let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|corner| map[corner * (map.size() - 1)]);
    let grey_corners = corners.iter().filter(|&&corner| corner == Surface::Road).count();
    let is_shaded_paper = grey_corners > 0 && pixels.is_on_paper();
    let may_be_paper = (is_shaded_paper || grey_corners >= 2) && !map.values().contains(&Surface::Start);
    let is_settled = match &course {
        _ if may_be_paper && is_shaded_paper => false,
        Ok(course) => !(may_be_paper && course.is_round_the_margin() && hints.start.is_none()),
        Err(CourseError::NoRoad | CourseError::NoLoop(_)) => false,
        Err(CourseError::Broken(_) | CourseError::StartOffRoad(_) | CourseError::TooShort(_)) => {
            purpose == Purpose::Race && !may_be_paper
        }
        Err(_) => true,
    };
    let is_cut = matches!(course, Err(CourseError::Broken(_))) && !may_be_paper;
    let mended = || {
        is_cut
            .then(|| bands::with_bands_mended(Arc::clone(&map), hints))
            .filter(|mended| mended.course.is_ok())
    };
    let found = if is_settled {
        None
    } else {
        mended().or_else(|| redraw::find_loop(pixels.evenly_lit().as_ref().unwrap_or(pixels), hints))
    };
    let is_better = |found: &Reading| {
        course.is_err() || found.course.as_ref().is_ok_and(|found| !found.is_round_the_margin())
    };
    Ok(found.filter(is_better).unwrap_or_else(|| Reading {
        strange: surfaces::strange(pixels, legend),
        ..Reading::painted(map, course)
    }))
}

/// Whether there is an area of road colour, and not just marks that belong on a road.
fn has_road(map: &Map) -> bool {
    let is_mostly_plain = || {
        let (mut road, mut marks) = (0, 0);
        for row in (0..map.size().y).map(|y| map.row(y)) {
            road += u32::from(row.iter().map(|&surface| u16::from(surface == Surface::Road)).sum::<u16>());
            marks += u32::from(
                row.iter()
                    .map(|&surface| u16::from(surface != Surface::Road && surface <= Surface::Ice))
                    .sum::<u16>(),
            );
        }
        road > marks / 4
    };
    let is_wide = || rough_road_width(map).is_some_and(|width| width >= NARROWEST_ROAD);
    rayon::join(is_mostly_plain, is_wide) == (true, true)
}
