//! Keeps the chase view's floor once it is painted, for later laps and for the other panes.

use std::sync::Arc;

use blit::Framebuffer;
use glam::IVec2;
use parking_lot::Mutex;

use super::{Landscape, Relief, TILE_SIDE, halved};

#[derive(Clone)]
pub struct FloorTile {
    pub picture: Arc<Framebuffer>,
    pub relief: Arc<Relief>,
}

/// How finely the floor is painted. Its value is the world pixels across a texel.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// It has holes where water shows through, and nothing stands on it.
    Sharp = 1,
    Distant = 2,
}

/// A tile's corner, and whether a bridge on it is seen from beneath.
type Key = (IVec2, bool);

/// A square of slots that wraps both ways, so that a large world takes no more memory than a usual one.
pub struct Floors {
    detail: Detail,
    slots: Vec<Mutex<Option<(Key, FloorTile)>>>,
}

impl Floors {
    /// At most 16 MiB of pictures.
    const TEXELS_ACROSS: i32 = 2048;

    pub fn new(detail: Detail) -> Self {
        Self { detail, slots: (0..Self::side(detail).pow(2)).map(|_| Mutex::default()).collect() }
    }

    fn side(detail: Detail) -> i32 {
        Self::TEXELS_ACROSS * detail as i32 / TILE_SIDE
    }

    pub fn get(&self, landscape: &Landscape, corner: IVec2, is_beneath: bool) -> FloorTile {
        let (key, side) = ((corner, is_beneath), Self::side(self.detail));
        let place = (corner / TILE_SIDE).rem_euclid(IVec2::splat(side));
        let slot = &self.slots[(place.y * side + place.x) as usize];
        let held = slot.lock().clone().filter(|held| held.0 == key);
        // Painted with the slot let go of, so that a frame never waits for a worker.
        let (_, tile) = held.unwrap_or_else(|| (key, self.paint(landscape, key)));
        *slot.lock() = Some((key, tile.clone()));
        tile
    }

    fn paint(&self, landscape: &Landscape, (corner, is_beneath): Key) -> FloorTile {
        let (picture, mut relief) = landscape.floor(corner, is_beneath);
        relief.props.shrink_to_fit();
        let (picture, relief) = match self.detail {
            Detail::Sharp => (picture, Relief { has_water: relief.has_water, ..Relief::default() }),
            Detail::Distant => (distant(&picture, corner, landscape), relief),
        };
        FloorTile { picture: picture.into(), relief: relief.into() }
    }
}

/// Too far off for its waves to be seen moving, so still water is painted in.
fn distant(picture: &Framebuffer, corner: IVec2, landscape: &Landscape) -> Framebuffer {
    let half = halved(picture);
    Framebuffer::from_fn(half.width(), half.height(), |x, y| match half.pixel(x, y) {
        ground if ground.alpha() == 255 => ground,
        ground => {
            ground.over(landscape.theme.ground.water.pixel(corner + 2 * IVec2::new(x as i32, y as i32)))
        }
    })
}
