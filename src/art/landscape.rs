//! One square of a track at a time, for either view, from the track's own images or from its theme.

use std::sync::Arc;

use blit::{Color, DrawList, Framebuffer, Renderer, Sprite};
use glam::{IVec2, Vec2};

use super::barrier::Barrier;
use super::deck::Deck;
use super::faces::Face;
use super::floors::{Detail, FloorTile, Floors};
use super::grids::sprite;
use super::ground::{self, Painter};
use super::markings::Markings;
use super::patch::Patch;
use super::scenery::{self, Standing};
use super::{ART, POOL_SIDE, SHADOW, Theme, rules};
use crate::content::{Layer, Track};

pub const TILE_SIDE: i32 = 64;

/// A tile's place among `size` slots that wrap both ways.
pub fn wrapped_slot(corner: IVec2, size: IVec2) -> usize {
    let place = (corner / TILE_SIDE).rem_euclid(size);
    (place.y * size.x + place.x) as usize
}

/// A square as seen from above.
pub struct Tile {
    /// Clear where the theme's water shows through.
    pub ground: Sprite,
    /// Above the karts that pass under a bridge.
    pub deck: Option<Sprite>,
    pub overlay: Option<Sprite>,
}

/// What stands up from a square in the chase view.
#[derive(Default)]
pub struct Relief {
    pub faces: Vec<Face>,
    pub props: Vec<Standing>,
    /// The floor has holes, for water to show through.
    pub has_water: bool,
}

/// A track and everything needed to paint any part of it. Corners are in world pixels.
pub struct Landscape {
    pub track: Arc<Track>,
    pub theme: Arc<Theme>,
    /// The hidden map lies over the picture.
    pub shows_rules: bool,
    markings: Markings,
    floors: Floors,
}

impl Landscape {
    pub fn new(track: Arc<Track>, high_contrast: bool) -> Self {
        Self {
            theme: Theme::get(&track.listing.theme, high_contrast),
            shows_rules: false,
            markings: Markings::plan(&track.course),
            floors: Floors::new(),
            track,
        }
    }

    /// [`Self::floor`], painted only if it has not been lately.
    pub fn floor_tile(&self, detail: Detail, corner: IVec2, is_beneath: bool) -> FloorTile {
        self.floors.get(self, detail, corner, is_beneath)
    }

    pub fn tile(&self, corner: IVec2) -> Tile {
        let (course, theme) = (&self.track.course, &self.theme);
        let own = self.stretched(&self.track.ground, corner);
        let ground = own.clone().filter(Sprite::is_opaque).unwrap_or_else(|| {
            let patch = Patch::survey(course.terrain(), corner, TILE_SIDE);
            let barrier = Barrier { course, patch: &patch, stripes: &theme.ground.barrier };
            let props = self.props(corner, own.as_ref());
            let mut picture = self.flat(corner, &patch, &props);
            lay(&mut picture, |at| barrier.raised(corner + at));
            let actors = Vec::from_iter(props.iter().map(|standing| standing.actors(&theme.scenery)));
            let mut list = DrawList::new();
            actors.iter().for_each(|[prop, _]| prop.draw(&mut list, corner));
            list.set_z(i32::MAX);
            own.iter().for_each(|own| list.sprite(own, 0, 0));
            Renderer::new().render(&list, &mut picture.canvas());
            Sprite::from(&picture)
        });
        let deck = Deck::survey(course, corner)
            .map(|deck| deck.picture(&theme.ground, own.as_ref().map(|_| &ground)));
        if self.shows_rules {
            let ground = sprite(IVec2::splat(TILE_SIDE), |at| {
                rules::pixel(course, corner + at).over(ground.pixel(at.x, at.y))
            });
            return Tile { ground, deck: None, overlay: None };
        }
        Tile { ground, deck, overlay: self.stretched(&self.track.overlay, corner) }
    }

    /// The chase view's floor and what stands on it. The world is flat, so a bridge is part of the floor
    /// unless the driver is to pass beneath it.
    pub fn floor(&self, corner: IVec2, is_beneath: bool) -> (Framebuffer, Relief) {
        let (course, ground) = (&self.track.course, &self.theme.ground);
        let (own, deck) = (self.stretched(&self.track.ground, corner), Deck::survey(course, corner));
        let patch = Patch::survey(course.terrain(), corner, TILE_SIDE);
        let mut props = self.props(corner, own.as_ref());
        let mut picture = self.flat(corner, &patch, &props);
        props.retain(|standing| standing.at.div_euclid(IVec2::splat(TILE_SIDE)) * TILE_SIDE == corner);
        props.retain(|standing| standing.shows_from_low_down(course));

        let railed = deck.as_ref().filter(|_| !is_beneath);
        let walls = railed.map(|_| Patch::survey(course.walls(true), corner, TILE_SIDE));
        let barrier = Barrier { course, patch: walls.as_ref().unwrap_or(&patch), stripes: &ground.barrier };
        let mut faces = barrier.faces(corner);
        railed.iter().for_each(|deck| {
            lay(&mut picture, |at| if deck.covers(at) { deck.plank(at, &ground.deck) } else { Color::CLEAR })
        });
        own.iter().for_each(|own| lay(&mut picture, |at| own.pixel(at.x, at.y)));
        if !faces.is_empty() {
            lay(&mut picture, |at| barrier.footprint(corner + at));
        }
        if let Some(deck) = deck.filter(|_| is_beneath) {
            lay(&mut picture, |at| SHADOW.faded(if deck.covers(at) { 110 } else { 0 }));
            faces.extend(deck.faces());
        }
        if self.shows_rules {
            lay(&mut picture, |at| rules::pixel(course, corner + at));
        }
        let has_water = picture.bytes().iter().skip(3).step_by(4).any(|&alpha| alpha < 255);
        (picture, Relief { faces, props, has_water })
    }

    /// A track with its own picture has its own scenery too, but for where that picture has holes.
    fn props(&self, corner: IVec2, own: Option<&Sprite>) -> Vec<Standing> {
        let mut props = scenery::plan(&self.theme.scenery, &self.track.course, corner, corner + TILE_SIDE);
        let is_painted_over = |at: IVec2| own.is_some_and(|own| own.pixel(at.x, at.y).alpha() > 0);
        props.retain(|standing| !is_painted_over(standing.at - corner));
        props
    }

    /// The ground, with the light and the shadows that fall on it.
    fn flat(&self, corner: IVec2, patch: &Patch, props: &[Standing]) -> Framebuffer {
        let (course, theme, side) = (&self.track.course, &self.theme, TILE_SIDE as usize);
        let painter = Painter::new(course, &theme.ground, &self.markings, patch, corner);
        let mut picture =
            Framebuffer::from_fn(side, side, |x, y| painter.pixel(corner + IVec2::new(x as i32, y as i32)));
        let actors = Vec::from_iter(props.iter().map(|standing| standing.actors(&theme.scenery)));
        let mut list = DrawList::new();
        ground::add_decals(&mut list, theme, course, corner);

        let floodlit = theme
            .air
            .floodlights
            .iter()
            .flat_map(|light| self.markings.lights.iter().map(move |at| (at.as_ivec2(), light)));
        let lamplit = props
            .iter()
            .filter_map(|standing| Some((standing.at, standing.prop(&theme.scenery).light.as_ref()?)));
        for (at, light) in floodlit.chain(lamplit) {
            let IVec2 { x, y } = at - corner - POOL_SIDE / 2;
            if x.abs().max(y.abs()) < POOL_SIDE {
                list.tinted(&ART.pool, x, y, light.0.additive());
            }
        }
        actors.iter().for_each(|[_, shadow]| shadow.draw(&mut list, corner));
        Renderer::new().render(&list, &mut picture.canvas());
        picture
    }

    fn stretched(&self, layer: &Option<Layer>, corner: IVec2) -> Option<Sprite> {
        let layer = layer.as_ref()?;
        let per_pixel: Vec2 = layer.size().as_vec2() / self.track.course.terrain().size();
        let steps = |step: i32| (((corner + step).as_vec2() + 0.5) * per_pixel).floor().as_ivec2();
        Some(Sprite::from(&layer.pick(&Vec::from_iter((0..TILE_SIDE).map(steps)))))
    }
}

/// Lays a coat of colour over a tile's picture.
fn lay(picture: &mut Framebuffer, coat: impl Fn(IVec2) -> Color) {
    for index in 0..TILE_SIDE * TILE_SIDE {
        let at = IVec2::new(index % TILE_SIDE, index / TILE_SIDE);
        let colour = coat(at);
        if colour != Color::CLEAR {
            picture.pixels_mut()[index as usize] =
                colour.over(picture.pixel(at.x as usize, at.y as usize)).bits();
        }
    }
}
