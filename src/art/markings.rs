//! Decides what is painted on the road at each station.

use sim::{Course, Station};

/// Bends tighter than this radius get kerbs.
const KERB_RADIUS: f32 = 480.0;

/// Stations either side that are looked at together, so that markings come in long runs.
const RUN: usize = 5;

#[derive(Clone, Copy)]
pub struct Markings {
    pub kerb: bool,
    /// The road is a plain ribbon here: no fork, crossing or plaza confuses its middle.
    pub dashes: bool,
}

/// One for each of the course's stations.
pub fn plan(course: &Course) -> Vec<Markings> {
    let around = |station: &Station| {
        let walk = |first: u32, step: fn(&Station) -> u32| {
            std::iter::successors(Some(course.station(first)), move |&station| {
                Some(course.station(step(station)))
            })
            .take(RUN)
        };
        walk(station.previous, |station| station.previous).chain(walk(station.next, |station| station.next))
    };
    let is_ribbon = |station: &Station| {
        let is_paved = |offset: f32| course.terrain().surface_at(station.beside(offset)).is_paved();
        let has_edge = |side: f32| {
            is_paved(side * station.clearance * 0.7) && !is_paved(side * (station.clearance + 14.0))
        };
        !station.crossing && has_edge(-1.0) && has_edge(1.0)
    };
    let markings = |station: &Station| Markings {
        kerb: around(station).map(|near| near.curvature).sum::<f32>().abs() > 2.0 * RUN as f32 / KERB_RADIUS,
        dashes: around(station).all(is_ribbon),
    };
    course.stations().iter().map(markings).collect()
}
