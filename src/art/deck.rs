//! Paints a bridge: planks, rails and its shadow on what is below.

use blit::{Color, Sprite};
use glam::IVec2;
use sim::{Course, Surface};

use super::Tile;
use super::ground::{Painter, SHADOW};
use super::markings::Markings;
use super::noise::hash;
use super::patch::Patch;
use super::theme::Look;

const SHADOW_OFFSET: i32 = 8;
const PLANK: f32 = 9.0;

/// The part of any bridge that is in the tile at `corner`. With `own` ground, the deck is cut out of that.
pub fn paint(
    course: &Course,
    look: &Look,
    markings: &[Markings],
    corner: IVec2,
    own: Option<&Sprite>,
) -> Option<Sprite> {
    const MARGIN: i32 = 2 * SHADOW_OFFSET;
    let side = Tile::SIDE;
    let painted = course
        .has_bridges()
        .then(|| course.terrain().raster(corner - MARGIN, IVec2::splat(side + 2 * MARGIN)))?;
    let middle = (corner + side / 2).as_vec2();
    let is_near = |station: &&sim::Station| {
        station.upper && station.position.distance(middle) < station.clearance + 3.0 * side as f32
    };
    let road: Vec<_> = painted
        .values()
        .contains(&Surface::Bridge)
        .then(|| course.stations().iter().filter(is_near).collect())?;
    road.first()?;

    let is_deck = |at: IVec2| painted[at + MARGIN] == Surface::Bridge;
    let rails = Patch::survey(course.walls(true), corner, side);
    let rails = Painter::new(course, look, markings, &rails);
    let plank = |at: IVec2| {
        let point = at.as_vec2() + 0.5;
        let station = road
            .iter()
            .min_by_key(|station| station.position.distance_squared(point) as u32)
            .unwrap_or(&road[0]);
        let along = (station.along + station.direction.dot(point - station.position)) / PLANK;
        let grain = hash(
            IVec2::new(along as i32, station.direction.perp_dot(point - station.position) as i32 / 7),
            30,
        )
        .is_multiple_of(9);
        look.deck.shade(if along.fract() < 0.13 {
            1
        } else {
            2 + i32::from(hash(IVec2::splat(along as i32), 31).is_multiple_of(3) == grain)
        })
    };
    Some(Sprite::from_fn(side as usize, side as usize, |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        let is_by_deck =
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].iter().any(|&step| is_deck(at + 5 * step));
        match own {
            Some(own) if is_deck(at) => own.pixel(at.x, at.y),
            None if is_by_deck && rails.is_barrier(corner + at) => rails.barrier(corner + at),
            None if is_deck(at) => plank(corner + at),
            // No shadow falls where the deck comes down to meet its own road.
            None if is_deck(at - SHADOW_OFFSET) && !is_on(&road, corner + at) => SHADOW.faded(90),
            _ => Color::CLEAR,
        }
    }))
}

fn is_on(road: &[&sim::Station], at: IVec2) -> bool {
    let ends = road.iter().filter(|station| !station.surface.eq(&Surface::Bridge));
    ends.into_iter().any(|station| station.position.distance(at.as_vec2()) < station.clearance)
}
