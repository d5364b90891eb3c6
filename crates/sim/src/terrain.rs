//! The collision map at its own resolution, read in world pixels.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::bits::Bits;
use crate::{Grid, Map, Surface};

/// Up to this scale a map pixel is too small for its corners to show or to be felt.
const SHARP_SCALE: f32 = 1.5;

/// The most world pixels between two points of a wall's outline.
const OUTLINE_PITCH: f32 = 2.0;

const BAND: i32 = 8;

/// A square's corners are the centres of four neighbouring pixels, clockwise from its top left.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

#[derive(Clone)]
pub struct Terrain {
    map: Arc<Map>,
    scale: f32,
    /// Walls besides the map's own.
    added: Option<Bits>,
    /// A bit for each square that a wall's outline passes through, set at its bottom right pixel.
    outline: Grid<u64>,
    /// The same for each [`BAND`] of rows together, so that open road is passed over in a few steps.
    bands: Grid<u64>,
}

impl Terrain {
    pub fn new(map: Arc<Map>, scale: f32) -> Self {
        Self::build(map, scale, &[])
    }

    /// The same map, which it shares, with these pixels walled off as well.
    pub(crate) fn with_walls(&self, added: &[IVec2]) -> Self {
        Self::build(Arc::clone(&self.map), self.scale, added)
    }

    /// It leaves out any added walls.
    pub(crate) fn mirrored(&self) -> Self {
        let mut map = Map::clone(&self.map);
        (0..map.size().y).for_each(|y| map.row_mut(y).reverse());
        Self::new(map.into(), self.scale)
    }

    fn build(map: Arc<Map>, scale: f32, places: &[IVec2]) -> Self {
        let mut added = None;
        places.iter().for_each(|&at| _ = added.get_or_insert_with(|| Bits::empty(map.size())).insert(at));
        let outline = outline_squares(&map, added.as_ref());
        let mut bands = Grid::filled(IVec2::new(outline.size().x, outline.size().y / BAND + 1), 0);
        for y in 0..outline.size().y {
            bands.row_mut(y / BAND).iter_mut().zip(outline.row(y)).for_each(|(band, row)| *band |= row);
        }
        Self { map, scale, added, outline, bands }
    }

    /// As it was painted, without any added walls.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// World pixels for each map pixel.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn size(&self) -> Vec2 {
        self.map.size().as_vec2() * self.scale
    }

    /// The surface at a point, with an enlarged map's edges rounded off. Beyond the map is wall.
    #[inline]
    pub fn surface_at(&self, point: Vec2) -> Surface {
        let at = point / self.scale;
        if self.scale <= SHARP_SCALE { self.pixel(floor(at)) } else { self.smooth_surface_at(at - 0.5) }
    }

    /// [`Terrain::surface_at`] the middle of each world pixel in a rectangle, for drawing. On a shrunken map
    /// a wall can be thinner than a world pixel, and it still shows.
    pub fn raster(&self, corner: IVec2, size: IVec2) -> Map {
        let in_map = |at: IVec2| (corner + at).as_vec2() / self.scale;
        let middle = 0.5 / self.scale;
        if self.scale > SHARP_SCALE {
            let (low, high) = (floor(in_map(IVec2::ZERO) - 0.5), floor(in_map(size) + 0.5));
            let first = self.pixel(low);
            if (low.y..=high.y).all(|y| (low.x..=high.x).all(|x| self.pixel(IVec2::new(x, y)) == first)) {
                return Map::filled(size, first);
            }
            return Map::from_fn(size, |at| self.smooth_surface_at(in_map(at) + middle - 0.5));
        }
        let diagonal = |offset: f32| {
            (0..=size.max_element()).map(move |step| floor(in_map(IVec2::splat(step)) + offset))
        };
        let (edges, middles): (Vec<_>, Vec<_>) = (diagonal(0.0).collect(), diagonal(middle).collect());
        let pick = |steps: &[IVec2], at: IVec2| IVec2::new(steps[at.x as usize].x, steps[at.y as usize].y);
        let hides_a_wall = |at: IVec2| {
            let (low, high) = (pick(&edges, at), pick(&edges, at + 1));
            (low.y..high.y).any(|y| (low.x..high.x).any(|x| self.pixel(IVec2::new(x, y)) == Surface::Wall))
        };
        Map::from_fn(size, |at| {
            if self.scale < 1.0 && hides_a_wall(at) { Surface::Wall } else { self.pixel(pick(&middles, at)) }
        })
    }

    fn smooth_surface_at(&self, at: Vec2) -> Surface {
        let square = floor(at);
        let corner = |corner: usize| self.pixel(square + CORNERS[corner]);
        let surfaces = [corner(0), corner(1), corner(2), corner(3)];
        if surfaces == [surfaces[0]; 4] {
            return surfaces[0];
        }
        // Interpolating over two triangles, split along a wall's diagonal, keeps a thin wall in one piece.
        let Vec2 { x, y } = at - square.as_vec2();
        let worst = surfaces.into_iter().fold(Surface::Road, Surface::max);
        let weights = if surfaces[0] == worst && surfaces[2] == worst {
            [1.0 - x.max(y), (x - y).max(0.0), x.min(y), (y - x).max(0.0)]
        } else {
            [(1.0 - x - y).max(0.0), x.min(1.0 - y), (x + y - 1.0).max(0.0), y.min(1.0 - x)]
        };
        // Peel surfaces off from the worst down, so that a wall's edge depends on nothing but the wall.
        let mut surface = worst;
        while let Some(next) = surfaces.into_iter().filter(|&other| other < surface).max() {
            let depth = |corner: usize| weights[corner] * self.depth(square + CORNERS[corner], surface);
            if (0..4).filter(|&corner| weights[corner] > 0.0).map(depth).sum::<f32>() >= 0.0 {
                break;
            }
            surface = next;
        }
        surface
    }

    #[inline]
    fn pixel(&self, at: IVec2) -> Surface {
        match &self.added {
            Some(added) if is_added(added, at) => Surface::Wall,
            _ => self.map.get(at).unwrap_or(Surface::Wall),
        }
    }

    /// How far a pixel is inside the ground that is `surface` or worse, after blurring; negative outside.
    /// The sign always comes from the pixel itself, so that no blur can lose a line or close a gap.
    fn depth(&self, at: IVec2, surface: Surface) -> f32 {
        const BLUR: [i32; 5] = [1, 4, 6, 4, 1];
        let weigh =
            |pixels: [Surface; 5]| (0..5).map(|x| BLUR[x] * i32::from(pixels[x] >= surface)).sum::<i32>();
        let is_plain =
            self.added.is_none() && at.min_element() >= 2 && (self.map.size() - at).min_element() > 2;
        let row =
            |y: i32| match is_plain.then(|| self.map.row(y)[at.x as usize - 2..].first_chunk()).flatten() {
                Some(&pixels) => pixels,
                None => [-2, -1, 0, 1, 2].map(|x| self.pixel(IVec2::new(at.x + x, y))),
            };
        let cover: i32 = (0..5).map(|y| BLUR[y] * weigh(row(at.y + y as i32 - 2))).sum();
        let depth = (cover - 128).abs().max(4) as f32;
        if self.pixel(at) >= surface { depth } else { -depth }
    }

    /// Whether any wall's outline comes this close to a point.
    pub fn has_wall_within(&self, point: Vec2, radius: f32) -> bool {
        let mut found = false;
        self.walls_within(point, radius, |_| found = true);
        found
    }

    /// Visits the points of the walls' outlines that are this close to a point.
    pub fn walls_within(&self, point: Vec2, radius: f32, mut visit: impl FnMut(Vec2)) {
        self.wall_points(
            point - radius,
            point + radius,
            |near| near.distance(point) - radius,
            |wall| {
                if wall.distance(point) < radius {
                    visit(wall);
                }
            },
        );
    }

    /// Visits points along the walls' outlines between `low` and `high`. `distance` gives a point's
    /// distance from the region of interest, and saves smoothing squares that are outside it.
    pub(crate) fn wall_points(
        &self,
        low: Vec2,
        high: Vec2,
        distance: impl Fn(Vec2) -> f32,
        mut visit: impl FnMut(Vec2),
    ) {
        let first = floor(low / self.scale + 0.5).max(IVec2::ZERO);
        let last = floor(high / self.scale + 0.5).min(self.map.size());
        for word in first.x / 64..=last.x.div_euclid(64) {
            let from_first = u64::MAX << (first.x - word * 64).max(0);
            let to_last = u64::MAX >> (word * 64 + 63 - last.x).max(0);
            let has_any = |band: i32| self.bands[IVec2::new(word, band)] & from_first & to_last != 0;
            if !(first.y / BAND..last.y.div_euclid(BAND) + 1).any(has_any) {
                continue;
            }
            for y in first.y..last.y + 1 {
                let mut bits = self.outline[IVec2::new(word, y)] & from_first & to_last;
                while bits != 0 {
                    let middle = IVec2::new(word * 64 + bits.trailing_zeros() as i32, y);
                    bits &= bits - 1;
                    if distance(middle.as_vec2() * self.scale) < self.scale * 0.71 {
                        self.square_outline(middle - 1, &mut visit);
                    }
                }
            }
        }
    }

    /// Marching squares, for one square.
    fn square_outline(&self, square: IVec2, visit: &mut impl FnMut(Vec2)) {
        let depths = CORNERS.map(|corner| match self.pixel(square + corner) {
            _ if self.scale > SHARP_SCALE => self.depth(square + corner, Surface::Wall),
            Surface::Wall => 1.0,
            _ => -1.0,
        });
        let is_wall = |corner: usize| depths[corner % 4] > 0.0;
        let crossing = |side: usize| {
            let (from, to) = (side % 4, (side + 1) % 4);
            let along = CORNERS[from]
                .as_vec2()
                .lerp(CORNERS[to].as_vec2(), depths[from] / (depths[from] - depths[to]));
            (square.as_vec2() + 0.5 + along) * self.scale
        };
        // Each run of free corners is cut off by itself, so walls that touch at a corner stay joined.
        for leaving in (0..4).filter(|&side| is_wall(side) && !is_wall(side + 1)) {
            let entering = (leaving + 1..leaving + 4).find(|&side| is_wall(side + 1)).unwrap_or(leaving);
            let (from, to) = (crossing(leaving), crossing(entering));
            let points = (from.distance(to) / OUTLINE_PITCH) as u32 + 1;
            (0..points).for_each(|point| visit(from.lerp(to, point as f32 / points as f32)));
        }
    }
}

/// Out of line, so that the look-up under every wheel stays small enough to be inlined.
#[inline(never)]
fn is_added(added: &Bits, at: IVec2) -> bool {
    added.contains(at)
}

/// `Vec2::floor` without the library call that it costs on plain x86-64.
#[inline]
pub(crate) fn floor(at: Vec2) -> IVec2 {
    let whole = at.as_ivec2();
    whole.saturating_sub(IVec2::new((whole.x as f32 > at.x).into(), (whole.y as f32 > at.y).into()))
}

/// A bit for each of 64 pixels that is wall, or is missing.
#[inline(always)]
fn wall_word(pixels: &[Surface]) -> u64 {
    let mut flags = [1; 64];
    flags.iter_mut().zip(pixels).for_each(|(flag, &pixel)| *flag = u8::from(pixel == Surface::Wall));
    // The product has the lowest bits of the eight bytes side by side in its highest byte.
    let byte = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |word, flags| word << 8 | byte(flags))
}

fn outline_squares(map: &Map, added: Option<&Bits>) -> Grid<u64> {
    let words = map.size().x as usize / 64 + 1;
    let wall_bits = |y: i32| {
        let mut bits = vec![u64::MAX; words];
        if (0..map.size().y).contains(&y) {
            let (whole, rest) = map.row(y).as_chunks::<64>();
            bits.iter_mut().zip(whole).for_each(|(word, pixels)| *word = wall_word(pixels));
            bits[whole.len()] = wall_word(rest);
            let added = added.map_or(&[][..], |added| added.0.row(y));
            bits.iter_mut().zip(added).for_each(|(word, added)| *word |= added);
        }
        bits
    };
    let mut outline = Grid::filled(IVec2::new(words as i32, map.size().y + 1), 0);
    let mut above = wall_bits(-1);
    for y in 0..=map.size().y {
        let below = wall_bits(y);
        let (mut any_to_the_left, mut all_to_the_left) = (1, 1);
        for (word, square) in outline.row_mut(y).iter_mut().enumerate() {
            let (any, all) = (above[word] | below[word], above[word] & below[word]);
            *square = (any | any << 1 | any_to_the_left) & !(all & (all << 1 | all_to_the_left));
            (any_to_the_left, all_to_the_left) = (any >> 63, all >> 63);
        }
        above = below;
    }
    outline
}
