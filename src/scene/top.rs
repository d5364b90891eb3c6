//! The top view: a camera that looks ahead of its kart, over tiles of ground.

use std::sync::Arc;

use blit::{DrawList, Rect};
use glam::{IVec2, Vec2};
use sim::{Kart, Pose};

use super::stream::{Late, Order, Stream};
use super::{Moment, layer};
use crate::art::{Landscape, TILE_SIDE, Tile};

/// At top speed it leads by this share of the view. Less road shows vertically, so it leads more that way.
const LEAD: Vec2 = Vec2::new(0.25, 0.29);
const EASING_PER_SECOND: f32 = 2.6;

/// Tiles this close to the view are painted early.
const AHEAD: i32 = 72;

pub struct TopView {
    size: IVec2,
    world: IVec2,
    lead: Vec2,
    /// The world pixel at the top left of the view.
    pub corner: IVec2,
    stream: Stream<Tile>,
    tiles: Vec<Option<Tile>>,
}

impl TopView {
    pub fn new(size: IVec2, world: Vec2, pose: Pose) -> Self {
        let stream = Stream::new((size + 2 * AHEAD) / TILE_SIDE + 2);
        let tiles = (0..stream.slot_count()).map(|_| None).collect();
        let lead = pose.facing * 0.45 * LEAD * size.as_vec2();
        let mut view = Self { size, world: world.as_ivec2(), lead, corner: IVec2::ZERO, stream, tiles };
        view.aim(pose.position);
        view
    }

    pub fn follow(&mut self, pose: Pose, kart: &Kart, top_speed: f32, seconds: f32) {
        let heading = (pose.facing * 0.45 + kart.velocity / top_speed * 0.6).clamp_length_max(1.1);
        self.lead =
            self.lead.lerp(heading * LEAD * self.size.as_vec2(), 1.0 - (-EASING_PER_SECOND * seconds).exp());
        self.aim(pose.position);
    }

    fn aim(&mut self, position: Vec2) {
        // Rounded apart, so that the kart holds still on screen while the ground scrolls.
        let wanted = position.round().as_ivec2() + self.lead.round().as_ivec2() - self.size / 2;
        // A world smaller than the view sits in the middle of it.
        let spare = self.world - self.size;
        self.corner = wanted.clamp((spare / 2).min(IVec2::ZERO), spare.max(spare / 2));
    }

    pub fn prepare(&mut self, landscape: &Arc<Landscape>, shake: IVec2, late: Late) -> bool {
        let (corner, size, landscape) = (self.corner + shake, self.size, Arc::clone(landscape));
        let order = |tile: IVec2| (Order { corner: tile, is_beneath: false }, shows(tile - corner, size));
        let wanted = self.stream.window(self.corner + size / 2).map(order);
        self.stream.update(
            wanted,
            late,
            move |order| landscape.tile(order.corner),
            |slot, _, tile| self.tiles[slot] = Some(tile),
        )
    }

    /// `camera` is the world pixel at the corner of the whole canvas.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, pane: Rect, camera: IVec2, moment: Moment<'a>) {
        let (waves, drift) = moment.waves();
        list.set_z(layer::WATER);
        list.background(
            &moment.theme.ground.water.frames[waves],
            camera.x + drift.x as i32,
            camera.y + drift.y as i32,
        );
        for corner in self.stream.window(self.corner + self.size / 2) {
            let at = corner - camera;
            let is_in_view = shows(at - IVec2::new(pane.left, pane.top), self.size);
            let Some(tile) = self.tiles[self.stream.slot(corner)].as_ref().filter(|_| is_in_view) else {
                continue;
            };
            list.set_z(layer::GROUND);
            list.sprite(&tile.ground, at.x, at.y);
            for (z, sprite) in [(layer::DECK, &tile.deck), (layer::OVERLAY, &tile.overlay)] {
                list.set_z(z);
                sprite.iter().for_each(|sprite| list.sprite(sprite, at.x, at.y));
            }
        }
    }
}

/// Whether a tile this far from a view's corner is in that view.
fn shows(at: IVec2, size: IVec2) -> bool {
    at.min_element() > -TILE_SIDE && at.cmplt(size).all()
}
