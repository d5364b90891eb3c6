//! What is in the air: snow, embers or birds round a camera, and the shadows of clouds.

use std::sync::LazyLock;

use blit::{Color, DrawList, Rect, Sprite, Texture};
use engine::{Actor, AtEdge, Bounds};
use fastrand::Rng;
use glam::{IVec2, Vec2};

use crate::art::soft::{CLOUD_SPAN, cloud};
use crate::art::{ART, Landscape, SHADOW, sprite};
use crate::scene::chase::{FAR, texture};
use crate::scene::layer;
use crate::scene::lens::{Eye, Lens};

/// Things in the air wrap round in a box of this size, which moves with the camera.
const BOX: Vec2 = Vec2::new(720.0, 620.0);
const CEILING: f32 = 96.0;
const CLOUD_WIND: Vec2 = Vec2::new(17.0, 7.0);

/// World pixels across a pixel of the clouds' picture.
const CLOUD_PIXEL: i32 = 2;

static CLOUDS: LazyLock<(engine::Frames, Texture)> = LazyLock::new(|| {
    let picture: Sprite =
        sprite(IVec2::splat(CLOUD_SPAN / CLOUD_PIXEL), |at| Color::WHITE.faded(cloud(at * CLOUD_PIXEL)));
    let floor = texture(&picture);
    ([picture].into(), floor)
});

pub struct Weather {
    /// Each with its height.
    motes: Vec<(Actor, f32)>,
    rise: f32,
    clouds: Option<Actor>,
}

impl Weather {
    pub fn new(Landscape { theme, track, .. }: &Landscape) -> Self {
        // A map maker's own picture is shown as it was painted.
        let clouds = theme.air.cloud_shadows.filter(|_| track.ground.is_none()).map(|shade| Actor {
            velocity: CLOUD_WIND,
            origin: Vec2::ZERO,
            scale: Vec2::splat(CLOUD_PIXEL as f32),
            tint: shade.0,
            z: layer::OVERLAY + 1,
            ..Actor::new(&CLOUDS.0, Vec2::ZERO)
        });
        let Some(weather) = &theme.air.weather else { return Self { motes: Vec::new(), rise: 0.0, clouds } };
        let mut rng = Rng::with_seed(1);
        let mote = |index: usize| {
            let actor = Actor {
                velocity: weather.wind.rotate(Vec2::new(0.6 + 0.8 * rng.f32(), rng.f32() * 0.6 - 0.3)),
                tint: weather.colours[index % weather.colours.len()].0,
                frames_per_second: 7.0,
                age_seconds: rng.f32(),
                ..Actor::new(ART.frames(&weather.sprite), Vec2::new(rng.f32(), rng.f32()) * BOX)
            };
            // What neither rises nor falls is flying, and keeps well up.
            (actor, CEILING * if weather.rise == 0.0 { 0.75 + 0.2 * rng.f32() } else { rng.f32() })
        };
        Self { motes: (0..weather.count).map(mote).collect(), rise: weather.rise, clouds }
    }

    pub fn update(&mut self, focus: Vec2, seconds: f32) {
        let round = |size: Vec2| {
            Some(Bounds { low: focus - size / 2.0, high: focus + size / 2.0, at_edge: AtEdge::Wrap })
        };
        for (actor, height) in &mut self.motes {
            // Birds have room to be out of sight for most of the time.
            actor.bounds = round(if self.rise == 0.0 { 2.5 * BOX } else { BOX });
            actor.update(seconds);
            *height = (*height + self.rise * seconds).rem_euclid(CEILING);
        }
        if let Some(clouds) = &mut self.clouds {
            clouds.bounds = round(Vec2::splat(CLOUD_SPAN as f32));
            clouds.update(seconds);
        }
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lens: &Lens) {
        for (actor, height) in &self.motes {
            let Some(mut place) = lens.place_anyhow(actor.position, *height) else { continue };
            let frame = &actor.frames[actor.frame_number()];
            if lens.is_above() {
                place.z = layer::WEATHER;
            }
            lens.billboard(list, frame, place, if lens.is_above() { 1.0 } else { 1.7 }, actor.colour());
            if self.rise == 0.0 && lens.is_above() {
                place.at += Vec2::new(0.3, 0.6) * *height;
                lens.billboard(list, frame, place, 1.0, SHADOW.faded(50));
            }
        }
        match (&self.clouds, lens.eye) {
            (None, _) => {}
            // Its picture repeats, and its corner keeps near the camera, so four copies cover the view.
            (Some(clouds), Eye::Above(camera)) => {
                for copy in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                    clouds.draw(list, camera + copy * CLOUD_SPAN);
                }
            }
            (Some(clouds), Eye::Behind(view)) => {
                list.set_z(layer::SHADOWS);
                list.set_clip(Rect { top: view.row(0.7 * FAR), ..lens.pane });
                list.tinted_floor(
                    &CLOUDS.1,
                    view.floor(CLOUD_PIXEL as f32, clouds.position),
                    clouds.colour(),
                );
                list.set_clip(lens.pane);
            }
        }
    }
}
