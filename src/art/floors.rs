//! Keeps the chase view's floor once it is painted, for later laps and for the other panes.

use std::sync::Arc;

use blit::{Color, Framebuffer};
use glam::IVec2;
use parking_lot::Mutex;

use super::{Landscape, Relief, TILE_SIDE, halved, wrapped_slot};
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
        let middle = (corner + TILE_SIDE / 2).as_vec2();
        let material = landscape.theme.ground.material(landscape.track.course.terrain().surface_at(middle));
        let exchanged = |picture: &Framebuffer| with_black_for(picture, |at| material.pixel(corner + at));
        let (picture, relief) = kept
            .map(|kept| (exchanged(&kept.picture.unpack()), Arc::clone(&kept.relief)))
            .unwrap_or_else(|| {
                // Painted with the slot let go of, so that a frame never waits for a worker.
                let (picture, mut relief) = landscape.floor(corner, is_beneath);
                relief.props.shrink_to_fit();
                relief.faces.shrink_to_fit();
                let (packed, relief) = (Packed::new(&exchanged(&picture)), Arc::new(relief));
                let kept = Kept { corner, is_beneath, picture: packed, relief: Arc::clone(&relief) };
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

/// Black and the `usual` colour change places, so a second call undoes the first. Much of a tile is its material's
/// texture, which then packs to almost nothing.
fn with_black_for(picture: &Framebuffer, usual: impl Fn(IVec2) -> Color) -> Framebuffer {
    Framebuffer::from_fn(picture.width(), picture.height(), |x, y| {
        let (colour, usual) = (picture.pixel(x, y), usual(IVec2::new(x as i32, y as i32)));
        match colour {
            Color::BLACK => usual,
            _ if colour == usual => Color::BLACK,
            _ => colour,
        }
    })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Track;

    #[test]
    fn a_kept_tile_is_the_same_as_a_freshly_painted_one() {
        let landscape = Landscape::new(Track::load("heron-lake".as_ref()).unwrap().into(), false);
        for corner in (-3..36).flat_map(|step| [IVec2::splat(step), IVec2::new(step, 16)]) {
            let corner = corner * TILE_SIDE;
            let [_, kept] = [(); 2].map(|()| landscape.floor_tile(Detail::Sharp, corner, false).picture);
            assert!(kept == landscape.floor(corner, false).0, "{corner}");
        }
    }

    #[test]
    fn black_comes_back_as_black() {
        let colours = [Color::BLACK, Color::WHITE, Color::CLEAR];
        let (picture, usual) =
            (Framebuffer::from_fn(3, 3, |x, _| colours[x]), |at: IVec2| colours[at.y as usize]);
        assert!(with_black_for(&with_black_for(&picture, usual), usual) == picture);
    }
}
