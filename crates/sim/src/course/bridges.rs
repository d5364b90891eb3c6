//! Painted decks: which road is on top, and the walls that keep the two levels apart.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::{CourseError, STATION_SPACING, Station};
use crate::grid::SIDES;
use crate::terrain::floor;
use crate::{Surface, Terrain};

/// The upper road must run at least this much further on the deck than the lower one runs under it.
const LENGTHWISE: f32 = 1.12;

/// Stations either side of a deck that are on its level too, so that a kart changes level before it gets there.
const APPROACH: usize = 4;

/// The walls that each level has besides the painted ones.
#[derive(Clone)]
pub(super) struct Levels {
    /// A wall across each end of a deck keeps karts beneath it off the upper road.
    pub lower: Terrain,
    /// A rail runs along each side.
    pub upper: Terrain,
    /// The map pixels that are walled off on the lower level, and on the upper.
    added: [Vec<IVec2>; 2],
}

impl Levels {
    fn new(terrain: &Terrain, added: [Vec<IVec2>; 2]) -> Self {
        Self { lower: terrain.with_walls(&added[0]), upper: terrain.with_walls(&added[1]), added }
    }

    /// `terrain` is mirrored already.
    pub fn mirrored(&self, terrain: &Terrain) -> Self {
        let across = |at: &IVec2| at.with_x(terrain.map().size().x - 1 - at.x);
        Self::new(terrain, self.added.each_ref().map(|added| added.iter().map(across).collect()))
    }
}

/// Marks the upper stations. `None` if the lap uses no deck.
pub(super) fn build(stations: &mut [Station], terrain: &Terrain) -> Result<Option<Levels>, CourseError> {
    let (map, scale) = (terrain.map(), terrain.scale());
    let decks = map.blobs(|surface| surface == Surface::Bridge);
    if decks.is_empty() {
        return Ok(None);
    }
    let pixel_of = |station: &Station| floor(station.position / scale);
    let on_a_deck = stations.iter().map(pixel_of).filter(|&pixel| map.get(pixel) == Some(Surface::Bridge));
    let mut deck_at: BTreeMap<_, u16> = on_a_deck.map(|pixel| (pixel.to_array(), 0)).collect();
    for (id, deck) in (1..=u16::MAX).zip(&decks) {
        for pixel in deck {
            deck_at.get_mut(&pixel.to_array()).into_iter().for_each(|deck| *deck = id);
        }
    }
    let mut runs =
        runs_on_decks(stations, |station| deck_at.get(&pixel_of(station).to_array()).copied().unwrap_or(0));
    runs.sort_by_key(|run| run.0);

    let mut walls = None;
    for runs in runs.chunk_by(|a, b| a.0 == b.0) {
        let lengths: Vec<f32> = runs.iter().map(|run| length_on_deck(&run.1, stations, terrain)).collect();
        let (longest, _) = super::least(lengths.iter().map(|length| -length));
        let (deck, run) = (&decks[usize::from(runs[0].0) - 1], &runs[longest].1);
        if (0..runs.len()).any(|other| other != longest && lengths[other] * LENGTHWISE > lengths[longest]) {
            return Err(CourseError::SquareDeck(super::start::measure(deck).centre));
        }
        // A speck of the deck's colour is no bridge.
        if lengths[longest] < 2.0 * STATION_SPACING {
            continue;
        }
        let onwards = |from: u32, step: fn(&Station) -> u32| {
            std::iter::successors(Some(from), |&index| Some(step(&stations[index as usize])))
                .skip(1)
                .take(APPROACH)
                .collect::<Vec<_>>()
        };
        let mut upper = onwards(run[0], |station| station.previous);
        upper.reverse();
        upper.extend(run.iter().copied().chain(onwards(run[run.len() - 1], |station| station.next)));
        upper.iter().for_each(|&index| stations[index as usize].upper = true);

        let [lower_walls, upper_walls] = walls.get_or_insert_with(<[Vec<IVec2>; 2]>::default);
        let road: Vec<&Station> = upper.iter().map(|&index| &stations[index as usize]).collect();
        for (inside, outside) in deck.iter().flat_map(|&pixel| SIDES.map(|side| (pixel, pixel + side))) {
            match map.get(outside) {
                None | Some(Surface::Bridge) => {}
                Some(surface) if surface <= Surface::Sand && is_at_an_end(outside, &road, terrain) => {
                    lower_walls.push(inside)
                }
                Some(_) => upper_walls.push(outside),
            }
        }
    }
    Ok(walls.map(|walls| Levels::new(terrain, walls)))
}

/// Each unbroken run of stations on a deck, with the deck's number.
fn runs_on_decks(stations: &[Station], deck_of: impl Fn(&Station) -> u16) -> Vec<(u16, Vec<u32>)> {
    let deck = |index: u32| deck_of(&stations[index as usize]);
    let starts = (0..stations.len() as u32)
        .filter(|&index| deck(index) != 0 && deck(stations[index as usize].previous) != deck(index));
    let run = |first: u32| {
        let onwards = std::iter::successors(Some(first), |&index| Some(stations[index as usize].next));
        (deck(first), onwards.take(stations.len()).take_while(|&index| deck(index) == deck(first)).collect())
    };
    starts.map(run).collect()
}

/// How far the deck's paint goes on from a point, in world pixels.
fn reach(from: Vec2, direction: Vec2, terrain: &Terrain) -> f32 {
    let is_deck = |step: &u32| {
        terrain.map().get(floor((from + direction * *step as f32) / terrain.scale())) == Some(Surface::Bridge)
    };
    (0..).take_while(is_deck).count() as f32
}

fn length_on_deck(run: &[u32], stations: &[Station], terrain: &Terrain) -> f32 {
    let [first, last] = [run[0], run[run.len() - 1]].map(|index| &stations[index as usize]);
    let ends =
        reach(first.position, -first.direction, terrain) + reach(last.position, last.direction, terrain);
    (run.len() - 1) as f32 * STATION_SPACING + ends
}

/// Whether a pixel next to the deck is where the upper road leaves it, and not along its side.
fn is_at_an_end(pixel: IVec2, road: &[&Station], terrain: &Terrain) -> bool {
    let point = (pixel.as_vec2() + 0.5) * terrain.scale();
    let (nearest, _) = super::least(road.iter().map(|station| station.position.distance_squared(point)));
    let beside = road[nearest].direction.perp_dot(point - road[nearest].position);
    // The deck's own width, taken far enough in to be clear of a round brush's end.
    let inwards = (beside.abs() / STATION_SPACING) as usize + APPROACH + 1;
    let on_deck = road[nearest
        .max(inwards.min(road.len() / 2))
        .min((road.len() - 1).saturating_sub(inwards).max(road.len() / 2))];
    beside.abs()
        < reach(on_deck.position, on_deck.direction.perp() * beside.signum(), terrain) - 4.0 - terrain.scale()
}

/// The cells see a crossing's whole width, but on a deck the room ends at the rails.
pub(super) fn keep_between_walls(stations: &mut [Station], levels: &Levels) {
    for station in stations.iter_mut().filter(|station| station.upper || station.crossing) {
        let walls = if station.upper { &levels.upper } else { &levels.lower };
        station.room = station.room.map(|limit| {
            let offsets = (0..=limit.abs() as u32).map(|step| (step as f32).copysign(limit));
            offsets
                .take_while(|&offset| !walls.has_wall_within(station.beside(offset), crate::KART_WIDTH))
                .last()
                .unwrap_or(0.0)
        });
        station.room = [station.room[0].min(station.room[1]), station.room[1].max(station.room[0])];
    }
}
