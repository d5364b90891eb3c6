//! The map at about a tenth of a road's width: where the road is, and how much room it has.

use glam::{IVec2, Vec2};

use super::jumps::Jump;
use crate::grid::SIDES;
use crate::terrain::floor;
use crate::{Grid, Map, Surface};

/// A larger grid gets coarser cells, for as long as four of them still span the road.
const MOST_CELLS_A_SIDE: i32 = 2048;

/// A cell takes the worst surface in it, so that no wall is lost, however thin. A ring of wall cells
/// stands for the image's edge, and so every other cell has all its neighbours.
#[derive(Clone)]
pub(super) struct Cells {
    /// Map pixels along a cell's side.
    pub pitch: i32,
    pub surface: Grid<Surface>,
    /// The distance to the nearest cell that is not road; zero off the road.
    pub clearance: Grid<u16>,
    /// The road that runs right round the picture through its corners, if any does.
    margin: Option<Grid<bool>>,
}

impl Cells {
    /// `road_width` is in map pixels, and `across` is how many cells should span it. The ground under `jumps`
    /// counts as road.
    pub fn new(map: &Map, road_width: f32, across: f32, jumps: &[Jump]) -> Self {
        let finest = (map.size().max_element() - 1) / MOST_CELLS_A_SIDE + 1;
        let pitch = ((road_width / across + 0.5) as i32).max(finest.min((road_width / 4.0) as i32)).max(1);
        let surface = worst_surfaces(map, pitch);
        let mut is_road = surface.map(Surface::is_paved);
        for patch in surface.blobs(Surface::is_patch) {
            if carries_the_road(&patch, &surface, road_width / pitch as f32) {
                patch.into_iter().for_each(|cell| is_road[cell] = true);
            }
        }
        for jump in jumps.iter().map(|jump| jump.scaled(1.0 / pitch as f32)) {
            let half_width = jump.width.max(0.5 * road_width / pitch as f32) / 2.0;
            let corners = [jump.from.min(jump.to) - half_width, jump.from.max(jump.to) + half_width + 2.0];
            let [low, high] = corners.map(|corner| corner.as_ivec2().clamp(IVec2::ONE, surface.size() - 2));
            for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
                let Vec2 { x: past, y: beside } = jump.local(cell.as_vec2() - 0.5);
                let is_under =
                    (0.0..jump.from.distance(jump.to) + 2.0).contains(&past) && beside.abs() < half_width;
                is_road[cell] |= is_under && surface[cell] != Surface::Wall;
            }
        }
        Self { pitch, surface, clearance: is_road.distance_to(|is_road| !is_road), margin: margin(&is_road) }
    }

    pub fn is_round_the_margin(&self, point: Vec2) -> bool {
        self.margin.as_ref().is_some_and(|margin| margin.get(self.cell_at(point)) == Some(true))
    }

    /// The cell that holds a point of the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        floor(point / self.pitch as f32).saturating_add(IVec2::ONE)
    }

    /// The point of the map in the middle of a cell.
    pub fn centre(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() - 0.5) * self.pitch as f32
    }

    /// Map pixels from a point to the road's edge, give or take half a cell.
    pub fn clearance_at(&self, point: Vec2) -> f32 {
        let at = point / self.pitch as f32 + 0.5;
        let cell = floor(at);
        let part = at - cell.as_vec2();
        let value = |x, y| f32::from(self.clearance.get(cell.saturating_add(IVec2::new(x, y))).unwrap_or(0));
        let row = |y| value(0, y) * (1.0 - part.x) + value(1, y) * part.x;
        (row(0) * (1.0 - part.y) + row(1) * part.y) * self.pitch as f32 / f32::from(Grid::DISTANCE_UNIT)
    }
}

fn margin(is_road: &Grid<bool>) -> Option<Grid<bool>> {
    let far = is_road.size() - 2;
    let corners = [IVec2::ONE, IVec2::new(far.x, 1), far, IVec2::new(1, far.y)];
    corners.iter().all(|&corner| is_road[corner]).then(|| {
        let mut margin = Grid::filled(is_road.size(), false);
        // The first blob is the one at the top left corner.
        is_road.blobs_by(&SIDES, |is_road| is_road)[0].iter().for_each(|&cell| margin[cell] = true);
        margin
    })
}

/// A first guess at the road's width in map pixels, from its area and outline. `None` if there is no road.
pub fn rough_road_width(map: &Map) -> Option<f32> {
    let is_road = |surface: Surface| surface <= Surface::Ice;
    let changes = |a: &[Surface], b: &[Surface]| count(a, b, |a, b| is_road(a) != is_road(b));
    let (mut area, mut outline) = (0, map.size().element_sum() as u32 / 4);
    for y in 0..map.size().y {
        let row = map.row(y);
        area += count(row, row, |surface, _| is_road(surface));
        outline += changes(row, row.get(1..)?) + changes(row, map.row((y - 1).max(0)));
    }
    // Counting pixel edges makes an outline 4/π too long, on average over its directions.
    (area > 0).then(|| 2.0 * area as f32 / (outline.max(1) as f32 * std::f32::consts::FRAC_PI_4))
}

/// How many pairs pass a test. They are counted in bytes, since four times as many of those fit a vector.
fn count(a: &[Surface], b: &[Surface], test: impl Fn(Surface, Surface) -> bool) -> u32 {
    let ((whole_a, _), (whole_b, _)) = (a.as_chunks::<128>(), b.as_chunks::<128>());
    let part = |a: &[Surface], b: &[Surface]| {
        u32::from(a.iter().zip(b).map(|(&a, &b)| u8::from(test(a, b))).sum::<u8>())
    };
    let rest = 128 * whole_a.len().min(whole_b.len());
    whole_a.iter().zip(whole_b).map(|(a, b)| part(a, b)).sum::<u32>() + part(&a[rest..], &b[rest..])
}

fn worst_surfaces(map: &Map, pitch: i32) -> Grid<Surface> {
    let inner = (map.size() + pitch - 1) / pitch;
    let mut cells = Grid::filled(inner + 2, Surface::Wall);
    let mut columns = vec![0; map.size().x as usize];
    for y in 0..inner.y {
        columns.fill(0);
        for row in y * pitch..((y + 1) * pitch).min(map.size().y) {
            columns
                .iter_mut()
                .zip(map.row(row))
                .for_each(|(worst, &pixel)| *worst = (pixel as u8).max(*worst));
        }
        for (cell, columns) in cells.row_mut(y + 1)[1..].iter_mut().zip(columns.chunks(pitch as usize)) {
            *cell = Surface::ALL[usize::from(columns.iter().fold(0, |worst, &column| column.max(worst)))];
        }
    }
    cells
}

/// Mud across the road is part of it. A desert round it, a beach beside it or a frozen lake is not.
fn carries_the_road(patch: &[IVec2], surfaces: &Grid<Surface>, road_width: f32) -> bool {
    let own = surfaces[patch[0]];
    let border =
        patch.iter().flat_map(|&cell| SIDES.map(|side| surfaces[cell + side])).filter(|&near| near != own);
    let (outline, shared) =
        border.fold((0, 0), |(all, shared), near| (all + 1, shared + u32::from(near.is_paved())));
    let thickness = 2.0 * patch.len() as f32 / outline as f32;
    thickness < 1.5 * road_width && (own == Surface::Ice || (shared as f32) < 7.0 * road_width)
}
