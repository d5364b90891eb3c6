//! What is in the air: snow, embers or birds round a camera, and the shadows of clouds.

use blit::{Color, DrawList};
use engine::{Actor, AtEdge, Bounds};
use fastrand::Rng;
use glam::Vec2;

use crate::art::{ART, Landscape, SHADOW};
use crate::scene::layer;
use crate::scene::lens::Lens;

/// Things in the air wrap round in a box of this size, which moves with the camera.
const BOX: Vec2 = Vec2::new(720.0, 620.0);
const CEILING: f32 = 96.0;

const CLOUDS: usize = 9;
const CLOUD_WIND: Vec2 = Vec2::new(17.0, 7.0);

/// A cloud's shadow is these round patches, each with its place and radius.
const PUFFS: [(Vec2, f32); 3] =
    [(Vec2::ZERO, 88.0), (Vec2::new(-78.0, 22.0), 62.0), (Vec2::new(84.0, 16.0), 68.0)];

pub struct Weather {
    /// Each with its height.
    motes: Vec<(Actor, f32)>,
    rise: f32,
    clouds: Vec<Actor>,
}

impl Weather {
    pub fn new(Landscape { theme, track, .. }: &Landscape) -> Self {
        // A map maker's own picture is shown as it was painted.
        let mut rng = Rng::with_seed(1);
        let cloud = |shade: Color| Actor {
            velocity: CLOUD_WIND,
            scale: Vec2::splat(0.8 + 0.5 * rng.f32()),
            tint: shade,
            ..Actor::new(ART.frames("smoke"), Vec2::new(rng.f32(), rng.f32()) * 2.5 * BOX)
        };
        let shade = theme.air.cloud_shadows.filter(|_| track.ground.is_none());
        let clouds = shade.into_iter().flat_map(|shade| [shade.0; CLOUDS]).map(cloud).collect();
        let Some(weather) = &theme.air.weather else { return Self { motes: Vec::new(), rise: 0.0, clouds } };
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
        for cloud in &mut self.clouds {
            cloud.bounds = round(2.5 * BOX);
            cloud.update(seconds);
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
        for (cloud, (offset, radius)) in self.clouds.iter().flat_map(|cloud| PUFFS.map(|puff| (cloud, puff)))
        {
            let (centre, radius) = (cloud.position + offset * cloud.scale, radius * cloud.scale.x);
            if !lens.is_above() {
                list.set_z(layer::SHADOWS);
                lens.circle(list, centre, 0.8 * radius, cloud.colour().faded(150));
            } else if let Some(place) = lens.place_anyhow(centre, 0.0) {
                lens.flat(list, &ART.shade, place, layer::OVERLAY + 1, 2.0 * radius, cloud.colour());
            }
        }
    }
}
