//! The ground in perspective: a sharp texture close by and a half-size one beyond, each wrapping round the eye.

use std::sync::Arc;

use blit::{Color, DrawList, Floor, Rect, Texture};
use engine::Later;
use glam::{IVec2, Vec2};

use super::camera::{FAR, Perspective, haze};
use crate::art::{Detail, FloorTile, Landscape, Relief, TILE_SIDE};
use crate::scene::stream::{Late, Order, Stream};

const TEXTURE_SIDE: i32 = 1024;

/// The sharp texture serves up to this depth.
pub const SHARP_DEPTH: f32 = 320.0;

/// A tile's props may show from this far outside it.
const TILE_RADIUS: f32 = 0.71 * TILE_SIDE as f32;
const PROP_RADIUS: f32 = 40.0;

/// A tile this near the texture's edge is past the view's corners, and has a frame or two to be painted in.
const GRACE: f32 = 38.0;

/// A row of the screen is the average of at most this many lines of texels.
const MOST_TAPS: f32 = 8.0;

pub struct Level {
    detail: Detail,
    depths: [f32; 2],
    texture: Texture,
    stream: Stream<FloorTile>,
    reliefs: Vec<Arc<Relief>>,
    /// The corners of the tiles that show.
    in_view: Vec<IVec2>,
}

impl Level {
    pub fn sharp() -> Self {
        Self::new(Detail::Sharp, [1.0, SHARP_DEPTH])
    }

    pub fn distant() -> Self {
        Self::new(Detail::Distant, [SHARP_DEPTH, FAR])
    }

    fn new(detail: Detail, depths: [f32; 2]) -> Self {
        let side = TEXTURE_SIDE as usize;
        let stream = Stream::new(IVec2::splat(TEXTURE_SIDE * detail as i32 / TILE_SIDE));
        Self {
            texture: Texture::from_fn(side, side, |_, _| Color::BLACK).expect("its side is a power of two"),
            reliefs: vec![Arc::default(); stream.slot_count()],
            in_view: Vec::with_capacity(stream.slot_count()),
            detail,
            depths,
            stream,
        }
    }

    pub fn prepare(
        &mut self,
        landscape: &Arc<Landscape>,
        view: &Perspective,
        late: Late,
        later: &Later,
    ) -> bool {
        let (detail, depth, landscape) = (self.detail, self.depths[1], Arc::clone(landscape));
        let texel = detail as i32;
        let edge = (TEXTURE_SIDE * texel / 2) as f32;
        self.in_view.clear();
        let order = |corner: IVec2| {
            let (middle, shows) = ((corner + TILE_SIDE / 2).as_vec2(), shows(view, corner, depth));
            self.in_view.extend(shows.then_some(corner));
            let (order, distance) =
                (Order { corner, is_beneath: view.is_beneath(middle) }, middle.distance(view.eye));
            (distance < edge + TILE_RADIUS).then_some((order, shows && distance < edge - GRACE))
        };
        let paint = move |order: Order| landscape.floor_tile(detail, order.corner, order.is_beneath);
        let wanted = self.stream.window(view.eye.as_ivec2()).filter_map(order);
        self.stream.update(wanted, late, later, paint, |slot, order, FloorTile { picture, relief }| {
            let corner = (order.corner / texel).rem_euclid(IVec2::splat(TEXTURE_SIDE));
            self.texture.paste(&picture, corner.x as usize, corner.y as usize);
            self.reliefs[slot] = relief;
        })
    }

    /// Of the tiles that show.
    pub fn reliefs(&self) -> impl Iterator<Item = &Relief> {
        self.in_view.iter().map(|&corner| &*self.reliefs[self.stream.slot(corner)])
    }

    /// A distant row of the screen spans many lines of texels. Drawing just one would shimmer as the camera
    /// moves, so each row is the running average of several, spread evenly across it.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, pane: Rect, view: &Perspective) {
        let texel = self.detail as i32 as f32;
        let taps = |row: i32| {
            let lines = (view.depth_of_row(row - 1) - view.depth_of_row(row)) / texel;
            // Haze hides shimmer as it hides all else.
            (lines * 0.75 * (1.0 - haze(view.depth_of_row(row)))).round().clamp(1.0, MOST_TAPS) as u8
        };
        let (mut top, end) = (view.row(self.depths[1]), view.row(self.depths[0]).min(pane.bottom));
        while top < end {
            let count = taps(top);
            let bottom = (top..end).find(|&row| taps(row) != count).unwrap_or(end);
            list.set_clip(Rect { top, bottom, ..pane }.intersect(pane));
            for tap in 0..count {
                let part = (f32::from(tap) + 0.5) / f32::from(count) - 0.5;
                let aside = (f32::from(tap) * 0.618 + 0.5).fract() - 0.5;
                let vanishing_point = (view.vanishing_point + Vec2::new(aside, part)).into();
                let floor = Floor { vanishing_point, ..view.floor(texel, Vec2::ZERO) };
                list.tinted_floor(&self.texture, floor, Color::WHITE.faded(255 / (tap + 1)));
            }
            top = bottom;
        }
        list.set_clip(pane);
    }
}

fn shows(view: &Perspective, corner: IVec2, depth: f32) -> bool {
    let local = view.local((corner + TILE_SIDE / 2).as_vec2());
    local.x < depth + TILE_RADIUS
        && view.sees(local, TILE_RADIUS + PROP_RADIUS * (1.0 - local.x / depth), depth)
}
