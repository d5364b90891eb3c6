//! What the ground painter needs to know about one tile and its surroundings.

use glam::{IVec2, Vec2};
use sim::{Grid, Surface, Terrain};

/// Nothing painted depends on ground this far away.
const MARGIN: i32 = 14;

/// Positions are world pixels, and distances are in fifths of one.
pub struct Patch {
    corner: IVec2,
    surfaces: Grid<Surface>,
    to_wall: Grid<u16>,
    to_open: Grid<u16>,
    to_verge: Grid<u16>,
    to_change: Grid<u16>,
}

impl Patch {
    pub fn survey(terrain: &Terrain, corner: IVec2, side: i32) -> Self {
        let corner = corner - MARGIN;
        // Marks that only mean something to the rules look like the road they are on.
        let seen = |surface: Surface| {
            if surface.is_paved() && !matches!(surface, Surface::Boost | Surface::Ramp) {
                Surface::Road
            } else {
                surface
            }
        };
        let surfaces = terrain.raster(corner, IVec2::splat(side + 2 * MARGIN)).map(seen);
        Self {
            corner,
            to_wall: surfaces.distance_to(|surface| surface == Surface::Wall),
            to_open: surfaces.distance_to(|surface| surface != Surface::Wall),
            to_verge: surfaces.distance_to(|surface| surface >= Surface::Sand),
            to_change: changes(&surfaces).distance_to(|changes| changes),
            surfaces,
        }
    }

    /// Whether a point is in the patch, or no further from it than `reach`.
    pub fn is_within(&self, point: Vec2, reach: f32) -> bool {
        point.distance(point.clamp(self.corner.as_vec2(), (self.corner + self.surfaces.size()).as_vec2()))
            <= reach
    }

    #[inline]
    pub fn surface(&self, at: IVec2) -> Surface {
        self.surfaces[at - self.corner]
    }

    /// To the nearest wall; negative inside one.
    #[inline]
    pub fn to_wall(&self, at: IVec2) -> i32 {
        i32::from(self.to_wall[at - self.corner]) - i32::from(self.to_open[at - self.corner])
    }

    /// To where the road ends.
    #[inline]
    pub fn to_verge(&self, at: IVec2) -> i32 {
        self.to_verge[at - self.corner].into()
    }

    /// To the last pixel before any other surface.
    #[inline]
    pub fn to_change(&self, at: IVec2) -> i32 {
        self.to_change[at - self.corner].into()
    }
}

/// Which pixels have a different surface beside them. The outermost ones, which nothing reads, may be wrong.
fn changes(surfaces: &Grid<Surface>) -> Grid<bool> {
    let mut changes = Grid::filled(surfaces.size(), false);
    for step in [1, surfaces.size().x as usize] {
        let differs = || surfaces.values().iter().zip(&surfaces.values()[step..]).map(|(a, b)| a != b);
        for side in [0, step] {
            changes.values_mut()[side..]
                .iter_mut()
                .zip(differs())
                .for_each(|(changes, differs)| *changes |= differs);
        }
    }
    changes
}
