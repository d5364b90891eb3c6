//! Keeps the chase view's floor once it is painted, for later laps and for the other panes.

use std::sync::Arc;

use blit::Framebuffer;
use glam::IVec2;
use parking_lot::Mutex;

use super::{Landscape, Relief, halved, wrapped_slot};
use crate::content::Packed;

/// They wrap both ways, so that the memory that a large world takes is bounded.
const SLOTS: IVec2 = IVec2::splat(72);

pub struct FloorTile {
    pub picture: Framebuffer,
    pub relief: Arc<Relief>,
}

/// How finely the floor is painted. Its value is the world pixels across a texel.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// It has holes where water shows through.
    Sharp = 1,
    Distant = 2,
}

struct Kept {
    corner: IVec2,
    is_beneath: bool,
    picture: Packed,
    relief: Arc<Relief>,
}

pub struct Floors(Vec<Mutex<Option<Arc<Kept>>>>);

impl Floors {
    pub fn new() -> Self {
        Self((0..SLOTS.element_product()).map(|_| Mutex::default()).collect())
    }

    pub fn get(&self, landscape: &Landscape, detail: Detail, corner: IVec2, is_beneath: bool) -> FloorTile {
        let slot = &self.0[wrapped_slot(corner, SLOTS)];
        let kept = slot.lock().clone().filter(|kept| (kept.corner, kept.is_beneath) == (corner, is_beneath));
        let (picture, relief) =
            kept.map(|kept| (kept.picture.unpack(), Arc::clone(&kept.relief))).unwrap_or_else(|| {
                // Painted with the slot let go of, so that a frame never waits for a worker.
                let (picture, mut relief) = landscape.floor(corner, is_beneath);
                relief.props.shrink_to_fit();
                relief.faces.shrink_to_fit();
                let relief = Arc::new(relief);
                let kept =
                    Kept { corner, is_beneath, picture: Packed::new(&picture), relief: Arc::clone(&relief) };
                *slot.lock() = Some(kept.into());
                (picture, relief)
            });
        let picture = match detail {
            Detail::Sharp => picture,
            Detail::Distant if relief.has_water => with_still_water(&halved(&picture), corner, landscape),
            Detail::Distant => halved(&picture),
        };
        FloorTile { picture, relief }
    }
}

/// For a distant tile, which is too far off for its waves to be seen moving.
fn with_still_water(half: &Framebuffer, corner: IVec2, landscape: &Landscape) -> Framebuffer {
    Framebuffer::from_fn(half.width(), half.height(), |x, y| match half.pixel(x, y) {
        ground if ground.alpha() == 255 => ground,
        ground => {
            ground.over(landscape.theme.ground.water.pixel(corner + 2 * IVec2::new(x as i32, y as i32)))
        }
    })
}
