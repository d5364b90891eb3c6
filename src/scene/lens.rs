//! Puts things from the world on the screen, in whichever view a pane has.

use std::f32::consts::TAU;

use blit::{Color, DrawList, Rect, Sprite, Transform};
use glam::{FloatExt, IVec2, Vec2};
use sim::Course;

use super::chase::{DECK_HEIGHT, FAR, NEAR, Perspective, haze, presence};
use super::layer;
use crate::art::{Figure, KartPose, Turntable, size_of};

/// Nothing drawn through a lens reaches further than this from where it stands.
const REACH: f32 = 48.0;
const REACH_FROM_ABOVE: f32 = 120.0;

/// A sheet that would be shrunk more than this gives way to its half-size copy.
const SMALLEST_SCALE: f32 = 0.62;

/// Haze thinner than this, out of 255, is not worth a second blit.
const THINNEST_HAZE: u8 = 8;

#[derive(Clone, Copy)]
pub enum Eye {
    /// The world pixel that is at the corner of the whole canvas.
    Above(IVec2),
    Behind(Perspective),
}

pub struct Lens<'a> {
    pub pane: Rect,
    pub eye: Eye,
    pub course: &'a Course,
    pub haze: Color,
}

/// A point of the world as it is seen.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: Vec2,
    /// Screen pixels for each of the world's.
    pub scale: f32,
    /// For what stands here.
    pub z: i32,
    /// To add to the layer of what lies here.
    pub level: i32,
    pub depth: f32,
    /// The way that the viewer looks at it.
    pub sight: Vec2,
}

impl Lens<'_> {
    /// `None` if it is out of sight. `upper` is whether it is on a bridge's level.
    pub fn place(&self, point: Vec2, height: f32, upper: bool) -> Option<Place> {
        let place = self.place_anyhow(point, height)?;
        match self.eye {
            Eye::Above(_) if upper => Some(Place { z: place.z + layer::DECK, level: layer::DECK, ..place }),
            _ if !self.is_parted_from(point, upper) => Some(place),
            _ => upper.then(|| place.raised(DECK_HEIGHT)),
        }
    }

    /// Whether, in the chase view, something is on the other side of a bridge's deck from the floor.
    pub fn is_parted_from(&self, point: Vec2, upper: bool) -> bool {
        matches!(self.eye, Eye::Behind(view) if upper == view.is_beneath(point) && self.course.is_deck(point))
    }

    /// For what no bridge can come between.
    pub fn place_anyhow(&self, point: Vec2, height: f32) -> Option<Place> {
        match self.eye {
            Eye::Above(camera) => {
                let (at, Rect { left, top, right, bottom }) = (point - camera.as_vec2(), self.pane);
                let nearest = at.clamp(IVec2::new(left, top).as_vec2(), IVec2::new(right, bottom).as_vec2());
                ((at - nearest).abs().max_element() < REACH_FROM_ABOVE).then(|| Place {
                    at: at - Vec2::Y * height,
                    scale: 1.0,
                    z: layer::STANDING + at.y as i32 - top,
                    level: 0,
                    depth: 0.0,
                    sight: Vec2::NEG_Y,
                })
            }
            Eye::Behind(view) => {
                let local = view.local(point);
                ((NEAR..FAR).contains(&local.x) && view.sees(local, REACH, FAR)).then(|| Place {
                    at: view.project(local, height),
                    scale: view.scale(local.x),
                    z: layer::standing_at(local.x),
                    level: 0,
                    depth: local.x,
                    sight: point - view.eye,
                })
            }
        }
    }

    /// The corners of a rectangle round all the ground that shows, as far off as `depth` in the chase view.
    pub fn ground_within(&self, depth: f32) -> [Vec2; 2] {
        const STRIDE: f32 = 24.0;
        let Rect { left, top, right, bottom } = self.pane;
        let [low, high] = match self.eye {
            Eye::Above(camera) => {
                [IVec2::new(left, top), IVec2::new(right, bottom)].map(|corner| (camera + corner).as_vec2())
            }
            Eye::Behind(view) => {
                let [a, b] = [-1.0, 1.0]
                    .map(|side| view.eye + view.forward.rotate(Vec2::new(1.0, side * view.spread)) * depth);
                [a.min(b).min(view.eye), a.max(b).max(view.eye)]
            }
        };
        [low - STRIDE, high + STRIDE]
    }

    pub fn is_above(&self) -> bool {
        matches!(self.eye, Eye::Above(_))
    }

    /// Draws a model that faces along `facing` in the world.
    pub fn figure<'a>(
        &self,
        list: &mut DrawList<'a>,
        figure: &'a Figure,
        place: Place,
        facing: Vec2,
        pose: KartPose,
        tint: Color,
    ) {
        // Turned so that the viewer looks up the screen, as the sheets were baked.
        let seen = Vec2::new(place.sight.perp_dot(facing), -place.sight.dot(facing));
        list.set_z(place.z);
        let mut draw = |sheet: &'a Turntable, tint: Color| {
            stamp(
                list,
                sheet.frame(seen, pose),
                place.at.round(),
                sheet.origin,
                Vec2::splat(place.scale / sheet.zoom),
                tint,
            );
        };
        if self.is_above() {
            return draw(&figure.top, tint);
        }
        let (sheets, tint) = (figure.chase(), self.through_the_air(place, tint));
        draw(if place.scale / sheets.near.zoom < SMALLEST_SCALE { &sheets.far } else { &sheets.near }, tint);
        let thickness = (190.0 * haze(place.depth)) as u8;
        if thickness >= THINNEST_HAZE {
            draw(&sheets.haze, self.haze.faded(thickness).faded(tint.alpha()));
        }
    }

    /// Draws a sprite that faces the viewer, centred, with `zoom` of its pixels to each of the world's.
    pub fn billboard<'a>(
        &self,
        list: &mut DrawList<'a>,
        sprite: &'a Sprite,
        place: Place,
        zoom: f32,
        tint: Color,
    ) {
        list.set_z(place.z);
        let middle = (size_of(sprite) / 2).as_vec2();
        stamp(
            list,
            sprite,
            place.at.round(),
            middle,
            Vec2::splat(place.scale / zoom),
            self.through_the_air(place, tint),
        );
    }

    /// Lays a round sprite on the ground, `width` world pixels across.
    pub fn flat<'a>(
        &self,
        list: &mut DrawList<'a>,
        sprite: &'a Sprite,
        place: Place,
        layer: i32,
        width: f32,
        tint: Color,
    ) {
        let squash = if let Eye::Behind(view) = self.eye { view.foreshortening(place.depth) } else { 1.0 };
        let size = size_of(sprite).as_vec2();
        list.set_z(place.layer(layer));
        let scale = Vec2::new(1.0, squash) * width * place.scale / size;
        stamp(list, sprite, place.at.round(), size / 2.0, scale, self.through_the_air(place, tint));
    }

    /// Lays a circle on the ground in true perspective, for one too large for [`Lens::flat`].
    pub fn circle(&self, list: &mut DrawList, centre: Vec2, radius: f32, colour: Color) {
        match self.eye {
            Eye::Above(camera) => {
                let (corner, side) = ((centre - radius).round().as_ivec2() - camera, (2.0 * radius) as i32);
                list.ellipse(Rect::new(corner.x, corner.y, side, side), colour);
            }
            Eye::Behind(view) if view.sees(view.local(centre), radius, FAR - radius) => {
                let corner = |step: usize| {
                    let local = view.local(centre) + Vec2::from_angle(step as f32 * TAU / 12.0) * radius;
                    view.project(local.with_x(local.x.max(NEAR)), 0.0)
                };
                fill::<12>(list, std::array::from_fn(corner), colour);
            }
            Eye::Behind(_) => {}
        }
    }

    fn through_the_air(&self, place: Place, tint: Color) -> Color {
        if self.is_above() { tint } else { tint.faded((255.0 * presence(place.depth)) as u8) }
    }
}

impl Place {
    /// The point this many world pixels above it.
    #[must_use]
    pub fn raised(self, height: f32) -> Self {
        Self { at: self.at - Vec2::Y * height * self.scale, ..self }
    }

    /// The z of what lies here, in one of the flat layers.
    pub fn layer(&self, layer: i32) -> i32 {
        layer + self.level
    }
}

/// Copied pixel for pixel where it is at its own size.
fn stamp<'a>(list: &mut DrawList<'a>, sprite: &'a Sprite, at: Vec2, origin: Vec2, scale: Vec2, tint: Color) {
    if scale.abs_diff_eq(Vec2::ONE, 0.01) {
        let corner = (at - origin).floor().as_ivec2();
        list.tinted(sprite, corner.x, corner.y, tint);
    } else if tint != Color::CLEAR {
        list.transformed(
            sprite,
            Transform { position: at.into(), origin: origin.into(), angle: 0.0, scale: scale.into() },
            tint,
        );
    }
}

/// Fills a convex shape, as a slab between each corner and the next across the screen.
pub fn fill<const CORNERS: usize>(list: &mut DrawList, corners: [Vec2; CORNERS], colour: Color) {
    let edge_at = |x: f32| {
        let sides = (0..CORNERS).map(|index| (corners[index], corners[(index + 1) % CORNERS]));
        let crossed = sides.filter(|(from, to)| (from.x - x) * (to.x - x) <= 0.0 && from.x != to.x);
        let rows = crossed.map(|(from, to)| x.remap(from.x, to.x, from.y, to.y));
        rows.fold([x, f32::MAX, f32::MIN], |[x, top, bottom], row| [x, top.min(row), bottom.max(row)])
    };
    let mut columns = corners.map(|corner| corner.x);
    columns.sort_unstable_by(f32::total_cmp);
    columns.map(edge_at).windows(2).for_each(|edges| list.slab(edges[0], edges[1], colour));
}
