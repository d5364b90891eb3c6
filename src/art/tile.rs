//! One square of a track's picture, from its own images or from its theme.

use std::sync::Arc;

use blit::{DrawList, Framebuffer, Renderer, Sprite};
use glam::{IVec2, Vec2};

use super::ground::Painter;
use super::markings::{self, Markings};
use super::patch::Patch;
use super::{ART, Theme, deck, scenery};
use crate::content::{Layer, Track};

pub struct Tile {
    /// Clear where the theme's water shows through.
    pub ground: Sprite,
    /// Above the karts that pass under a bridge.
    pub deck: Option<Sprite>,
    pub overlay: Option<Sprite>,
}

impl Tile {
    pub const SIDE: i32 = 64;
}

/// A track and everything needed to paint any part of it.
pub struct Landscape {
    track: Arc<Track>,
    pub theme: &'static Theme,
    markings: Vec<Markings>,
}

impl Landscape {
    pub fn new(track: Arc<Track>) -> Self {
        Self { theme: ART.theme(&track.listing.theme), markings: markings::plan(&track.course), track }
    }

    /// `corner` is in world pixels.
    pub fn tile(&self, corner: IVec2) -> Tile {
        let stretch = |layer: &Layer| stretched(layer, self.track.course.terrain().size(), corner);
        let ground = match self.track.ground.as_ref().map(stretch) {
            Some(own) if own.is_opaque() => own,
            own => self.themed(corner, own.as_ref()),
        };
        let own = self.track.ground.as_ref().map(|_| &ground);
        let deck = deck::paint(&self.track.course, &self.theme.look, &self.markings, corner, own);
        Tile { ground, deck, overlay: self.track.overlay.as_ref().map(stretch) }
    }

    /// `own` is the track's own ground, which has holes here.
    fn themed(&self, corner: IVec2, own: Option<&Sprite>) -> Sprite {
        let (course, side) = (&self.track.course, Tile::SIDE as usize);
        let patch = Patch::survey(course.terrain(), corner, Tile::SIDE);
        let painter = Painter::new(course, &self.theme.look, &self.markings, &patch);
        let mut picture =
            Framebuffer::from_fn(side, side, |x, y| painter.pixel(corner + IVec2::new(x as i32, y as i32)));

        let mut list = DrawList::new();
        scenery::add(&mut list, self.theme, course.terrain(), &patch, corner, Tile::SIDE);
        if let Some(own) = own {
            list.set_z(i32::MAX);
            list.sprite(own, 0, 0);
        }
        Renderer::new().render(&list, &mut picture.canvas());
        Sprite::from(&picture)
    }
}

fn stretched(layer: &Layer, world: Vec2, corner: IVec2) -> Sprite {
    let per_pixel = layer.size().as_vec2() / world;
    let steps = |step: i32| (((corner + step).as_vec2() + 0.5) * per_pixel).floor().as_ivec2();
    let steps: Vec<IVec2> = (0..Tile::SIDE).map(steps).collect();
    Sprite::from_fn(steps.len(), steps.len(), |x, y| layer.pixel(IVec2::new(steps[x].x, steps[y].y)))
}
