//! Paints road over short bands that cut a ring, such as a chequered start.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use sim::{Course, CourseError, Gap, Grid, Hints, KART_WIDTH, Map, Surface};

use super::Reading;

/// Up to this many bands, each up to this many road widths long, may cut the ring.
const MOST_BANDS: usize = 8;
const LONGEST_BAND: f32 = 2.0;

pub fn with_bands_mended(mut map: Arc<Map>, hints: &Hints) -> Reading {
    let mut bands = Vec::new();
    loop {
        match Course::derive(Arc::clone(&map), hints) {
            Err(CourseError::Broken(gap))
                if gap.length <= LONGEST_BAND && bands.len() < MOST_BANDS && !bands.contains(&gap.at) =>
            {
                close(Arc::make_mut(&mut map), &gap);
                bands.push(gap.at);
            }
            course => {
                return Reading {
                    map,
                    course,
                    strange: None,
                    enlargement: 1,
                    mended: bands.first().copied(),
                };
            }
        }
    }
}

/// A chequered band may leave a crack that no kart fits through. Once that is stopped, it mends like any band.
pub fn with_crack_mended(reading: &Reading, hints: &Hints) -> Option<Reading> {
    let course = reading.course.as_ref().ok()?;
    let crack = course.main_lap().iter().min_by(|a, b| a.clearance.total_cmp(&b.clearance))?;
    if crack.clearance > KART_WIDTH / 2.0 {
        return None;
    }
    let scale = course.terrain().scale();
    let is_near = |at: IVec2| (at.as_vec2() * scale).distance(crack.position) < 1.5 * KART_WIDTH;
    let map =
        Map::from_fn(reading.map.size(), |at| if is_near(at) { Surface::Wall } else { reading.map[at] });
    let mended = with_bands_mended(Arc::new(map), hints);
    mended.mended.map(|_| Reading { enlargement: reading.enlargement, ..mended })
}

fn close(map: &mut Map, gap: &Gap) {
    let reach = (gap.pitch * 0.75).ceil() as i32;
    for &[from, to] in &gap.spans {
        for step in 0..=from.distance(to) as u32 {
            let middle = from.move_towards(to, step as f32).as_ivec2();
            let (low, high) = ((middle - reach).max(IVec2::ZERO), (middle + reach + 1).min(map.size()));
            (low.y..high.y).for_each(|y| {
                map.row_mut(y)[low.x.min(high.x) as usize..high.x as usize].fill(Surface::Road)
            });
        }
    }
    smooth_over(map, gap);
}

/// Fills the notches and holes that a chequered band leaves round a closed gap.
fn smooth_over(map: &mut Map, gap: &Gap) {
    let (width, half) = (gap.road_width, ((1.5 + gap.length) * gap.road_width) as i32);
    let corner = gap.at.as_ivec2() - half;
    let is_road =
        Grid::from_fn(IVec2::splat(2 * half + 1), |at| map.get(corner + at).is_some_and(Surface::is_paved));
    let notch = (width / 3.0 * f32::from(Grid::DISTANCE_UNIT)) as u16;
    let depth = is_road.distance_to(|is_road| is_road).distance_to(|to_road| to_road > notch);
    let closed = depth.find(|depth| depth > notch);
    // Only as far as the road's own edges, so that a wall to the next stretch is spared.
    let near =
        |middle: Vec2, reach: f32| closed.iter().filter(move |at| at.as_vec2().distance(middle) < reach);
    let recentre = |middle: Vec2, _| {
        near(middle, 0.8 * width).map(|at| at.as_vec2()).sum::<Vec2>()
            / near(middle, 0.8 * width).count().max(1) as f32
    };
    let middle = (0..3).fold(Vec2::splat(half as f32), recentre);
    for at in near(middle, (0.55 * width).hypot((gap.length / 2.0 + 0.25) * width)).map(|at| corner + at) {
        if map.get(at).is_some_and(|surface| !surface.is_paved()) {
            map[at] = Surface::Road;
        }
    }
    // The band's outermost squares may be left as specks, which would be walls in the road.
    let around = Grid::from_fn(is_road.size(), |at| map.get(corner + at).is_some_and(Surface::is_paved));
    let is_inside =
        |&at: &IVec2| at.min_element() > 0 && at.max_element() < 2 * half && map.get(corner + at).is_some();
    let mut specks = around.blobs(|is_road| !is_road);
    specks.retain(|speck| (speck.len() as f32) < width * width / 50.0 && speck.iter().all(is_inside));
    specks.concat().into_iter().for_each(|at| map[corner + at] = Surface::Road);
}
