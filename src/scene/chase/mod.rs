//! The chase view: the same flat map, seen from behind a kart.

mod camera;
mod floor;
mod walls;

use std::sync::Arc;

use blit::{Color, DrawList, Rect, Sprite, Texture};
use engine::Later;
use glam::Vec2;
use sim::Pose;

use self::camera::Camera;
pub use self::camera::{FAR, NEAR, Perspective, haze, presence};
use self::floor::{Level, SHARP_DEPTH};
pub use self::walls::DECK_HEIGHT;
use super::lens::Lens;
use super::stream::Late;
use super::{Moment, layer};
use crate::art::{KartPose, Landscape, Theme};

/// Screen pixels that the horizon's nearest layer moves for each radian turned. The sky moves half as far.
const HORIZON_SCROLL: f32 = 420.0;
const WIND_SPEED: f32 = 4.0;

pub struct ChaseView {
    pub camera: Camera,
    sharp: Level,
    distant: Level,
    waves: Vec<Texture>,
}

impl ChaseView {
    pub fn new(pose: Pose, theme: &Theme) -> Self {
        let waves = theme.ground.water.frames.iter().map(texture).collect();
        Self { camera: Camera::new(pose), sharp: Level::sharp(), distant: Level::distant(), waves }
    }

    pub fn prepare(
        &mut self,
        landscape: &Arc<Landscape>,
        view: &Perspective,
        late: Late,
        later: &Later,
    ) -> bool {
        self.sharp.prepare(landscape, view, late, later) & self.distant.prepare(landscape, view, late, later)
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lens: &Lens, view: &Perspective, moment: Moment<'a>) {
        let (pane, theme) = (lens.pane, moment.theme);
        list.set_z(layer::WATER);
        self.draw_horizon(list, Rect { bottom: view.row(FAR), ..pane }, moment);
        if self.sharp.reliefs().any(|relief| relief.has_water) {
            let (waves, drift) = moment.waves();
            list.set_clip(Rect { top: view.row(SHARP_DEPTH), ..pane });
            list.floor(&self.waves[waves], view.floor(1.0, -drift));
        }

        list.set_z(layer::GROUND);
        self.sharp.draw(list, pane, view);
        self.distant.draw(list, pane, view);

        list.set_z(layer::HAZE);
        for row in view.row(FAR)..pane.bottom {
            let thickness = (255.0 * haze(view.depth_of_row(row))) as u8;
            list.rect(Rect { top: row, bottom: row + 1, ..pane }, theme.air.haze.0.faded(thickness));
        }

        for relief in self.distant.reliefs() {
            relief.faces.iter().for_each(|face| walls::draw(list, face, view, theme));
            for standing in &relief.props {
                if let Some(place) = lens.place_anyhow(standing.at.as_vec2(), 0.0) {
                    let figure = &standing.prop(&theme.scenery).figure;
                    lens.figure(list, figure, place, standing.facing, KartPose::Straight, Color::WHITE);
                }
            }
        }
    }

    fn draw_horizon<'a>(&self, list: &mut DrawList<'a>, sky: Rect, moment: Moment<'a>) {
        let horizon = moment.theme.horizon();
        horizon.draw(list, sky, |layer| {
            let nearness = 0.5 + 0.5 * layer as f32 / (horizon.layer_count() - 1) as f32;
            let wind = if layer == 1 { moment.seconds * WIND_SPEED } else { 0.0 };
            (self.camera.yaw * HORIZON_SCROLL * nearness + wind).floor() as i32
        });
    }

    /// Streaks at the sides of the view, while the kart boosts.
    pub fn draw_rush(&self, list: &mut DrawList, view: &Perspective, seconds: f32) {
        list.set_z(layer::WEATHER);
        for streak in 0..14 {
            let age = seconds * 4.0 + streak as f32 * 0.37;
            let outwards = Vec2::from_angle(streak as f32 * 2.4 + age.floor() * 1.1) * Vec2::new(1.0, 0.6);
            let [from, to] = [0.0, 45.0].map(|length| {
                (view.vanishing_point + Vec2::Y * 60.0 + outwards * (210.0 + 150.0 * age.fract() + length))
                    .as_ivec2()
                    .into()
            });
            list.line(from, to, Color::WHITE.faded((self.camera.rush() * 150.0) as u8));
        }
    }
}

fn texture(sprite: &Sprite) -> Texture {
    Texture::from_fn(sprite.width(), sprite.height(), |x, y| sprite.pixel(x as i32, y as i32))
        .expect("a texture's sides are powers of two")
}
