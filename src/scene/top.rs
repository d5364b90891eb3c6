//! The top view: a camera that looks ahead of its kart, over tiles of ground.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::Later;
use glam::{IVec2, Vec2};
use sim::{Course, Kart, Pose};

use super::stream::{Late, Order, Stream};
use super::{Moment, layer};
use crate::art::{Landscape, TILE_SIDE, Tile};

/// At top speed it leads by this share of the view. Less road shows vertically, so it leads more that way.
const LEAD: Vec2 = Vec2::new(0.25, 0.29);
const EASING_PER_SECOND: f32 = 2.6;

/// The view always holds this much of the racing line, at the speed that the kart is doing.
const SIGHT_SECONDS: f32 = 0.75;

/// The kart's middle comes no nearer to the edge of the view.
const KART_MARGIN: f32 = 12.0;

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

    pub fn follow(&mut self, pose: Pose, kart: &Kart, course: &Course, top_speed: f32, seconds: f32) {
        let heading = (pose.facing * 0.45 + kart.velocity / top_speed * 0.6).clamp_length_max(1.1);
        self.lead =
            self.lead.lerp(heading * LEAD * self.size.as_vec2(), 1.0 - (-EASING_PER_SECOND * seconds).exp());
        // Whatever the easing says, the road ahead stays in view, and before that the kart does.
        let half = self.size.as_vec2() / 2.0;
        for offset in road_ahead(kart, course) {
            self.lead = self.lead.clamp(offset - half, offset + half);
        }
        self.lead = self.lead.clamp(KART_MARGIN - half, half - KART_MARGIN);
        self.aim(pose.position);
    }

    pub fn take_over_from(&mut self, other: &Self, pose: Pose) {
        self.lead = other.lead;
        self.aim(pose.position);
    }

    fn aim(&mut self, position: Vec2) {
        // Rounded apart, so that the kart holds still on screen while the ground scrolls.
        let wanted = position.round().as_ivec2() + self.lead.round().as_ivec2() - self.size / 2;
        // A world smaller than the view sits in the middle of it.
        let spare = self.world - self.size;
        self.corner = wanted.clamp((spare / 2).min(IVec2::ZERO), spare.max(spare / 2));
    }

    pub fn prepare(&mut self, landscape: &Arc<Landscape>, shake: IVec2, late: Late, later: &Later) -> bool {
        let (corner, size, landscape) = (self.corner + shake, self.size, Arc::clone(landscape));
        let order = |tile: IVec2| (Order { corner: tile, is_beneath: false }, shows(tile - corner, size));
        let wanted = self.stream.window(self.corner + size / 2).map(order);
        self.stream.update(
            wanted,
            late,
            later,
            move |order| landscape.tile(order.corner),
            |slot, _, tile| self.tiles[slot] = Some(tile),
        )
    }

    /// `camera` is the world pixel at the corner of the whole canvas.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, pane: Rect, camera: IVec2, moment: Moment<'a>) {
        let mut has_water = false;
        for corner in self.stream.window(self.corner + self.size / 2) {
            let at = corner - camera;
            let is_in_view = shows(at - IVec2::new(pane.left, pane.top), self.size);
            let Some(tile) = self.tiles[self.stream.slot(corner)].as_ref().filter(|_| is_in_view) else {
                continue;
            };
            has_water |= !tile.ground.is_opaque();
            list.set_z(layer::GROUND);
            list.sprite(&tile.ground, at.x, at.y);
            for (z, sprite) in [(layer::DECK, &tile.deck), (layer::OVERLAY, &tile.overlay)] {
                list.set_z(z);
                sprite.iter().for_each(|sprite| list.sprite(sprite, at.x, at.y));
            }
        }
        if has_water {
            let (waves, drift) = moment.waves();
            let IVec2 { x, y } = camera + drift.as_ivec2();
            list.set_z(layer::WATER);
            list.background(&moment.theme.ground.water.frames[waves], x, y);
        }
    }
}

/// Points along the racing line, measured from the kart. The last moves smoothly as the kart does.
fn road_ahead(kart: &Kart, course: &Course) -> impl Iterator<Item = Vec2> {
    let here = course.station(kart.progress.spot().station);
    // All of its speed counts in a slide, and none once it is crossing the road.
    let sight = SIGHT_SECONDS * kart.speed().min(2.0 * kart.velocity.dot(here.direction));
    let steps = std::iter::successors(Some((here, course.station(here.next))), |&(_, to)| {
        Some((to, course.station(to.next)))
    });
    steps.take(64).map_while(move |(from, to)| {
        let ahead = course.gap(kart.progress.spot().along, from.along);
        let part = (sight - ahead) / course.gap(from.along, to.along).max(1.0);
        // A kart that is far from the road, or going the wrong way, is better served by what is round it.
        let is_on_course = sight > 0.0 && here.position.distance(kart.pose.position) < 2.0 * here.clearance;
        (part >= 0.0 && is_on_course).then(|| from.line().lerp(to.line(), part.min(1.0)) - kart.pose.position)
    })
}

/// Whether a tile this far from a view's corner is in that view.
fn shows(at: IVec2, size: IVec2) -> bool {
    at.min_element() > -TILE_SIDE && at.cmplt(size).all()
}
