//! Turns a race into a draw list.

mod camera;
mod effects;
pub mod hud;
mod karts;
pub mod minimap;
pub mod notices;
mod tiles;

use std::sync::Arc;

use blit::DrawList;
use glam::IVec2;

use self::camera::Camera;
use self::effects::Effects;
pub use self::effects::SKID_SPEED;
use self::tiles::Tiles;
use crate::art::{ART, Landscape};
use crate::content::Track;
use crate::runner::Runner;

/// The framebuffer's size.
pub const VIEW: IVec2 = IVec2::new(640, 360);

/// The z of everything on screen, back to front.
pub mod layer {
    pub const WATER: i32 = 0;
    pub const GROUND: i32 = 1;
    pub const MARKS: i32 = 2;
    pub const SHADOWS: i32 = 3;
    pub const DUST: i32 = 4;
    /// Each kart adds its height on the screen, so that nearer ones are in front.
    pub const KARTS: i32 = 1000;
    /// A bridge's deck. What is on it adds this to its own layer.
    pub const DECK: i32 = 3000;
    pub const OVERLAY: i32 = 6000;
    pub const HUD: i32 = 6001;
    pub const MENU: i32 = 6002;
    pub const TOP: i32 = 6003;

    /// What to add to the layers of a kart and of whatever it leaves behind.
    pub fn of(kart: &sim::Kart) -> i32 {
        if kart.upper { DECK } else { 0 }
    }
}

/// The world as a camera above one kart sees it.
pub struct Scene {
    landscape: Arc<Landscape>,
    pub followed: usize,
    camera: Camera,
    tiles: Tiles,
    effects: Effects,
    seconds: f32,
}

impl Scene {
    pub fn new(track: Arc<Track>, runner: &Runner, followed: usize) -> Self {
        Self {
            followed,
            camera: Camera::new(runner.pose(followed), track.course.terrain().size()),
            tiles: Tiles::new(),
            effects: Effects::new(),
            seconds: 0.0,
            landscape: Arc::new(Landscape::new(track)),
        }
    }

    /// The world pixel at the top left of the screen.
    pub fn camera(&self) -> IVec2 {
        self.camera.corner
    }

    /// Call after the runner has advanced by `seconds`.
    pub fn update(&mut self, runner: &Runner, seconds: f32) {
        let (kart, top_speed) =
            (&runner.race.karts[self.followed], runner.race.setup.tuning.engine.top_speed);
        self.camera.follow(
            runner.pose(self.followed),
            kart,
            top_speed,
            runner.course.terrain().size(),
            seconds,
        );
        self.effects.update(runner, self.landscape.theme, self.camera(), seconds);
        self.seconds += seconds;
    }

    /// Paints the ground that the camera has come to. Call before drawing.
    pub fn prepare(&mut self) {
        self.tiles.update(&self.landscape, self.camera());
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, runner: &Runner) {
        let camera = self.camera();
        list.set_z(layer::WATER);
        let sway = (2.5 * (self.seconds * 1.3).sin()).round() as i32;
        list.background(&self.landscape.theme.water, camera.x + (self.seconds * 6.0) as i32, camera.y + sway);
        self.tiles.draw(list, camera);
        self.effects.draw(list, camera);
        karts::draw(list, runner, camera);

        if let Some(player) = runner.player() {
            let IVec2 { x, y } = runner.pose(player).position.round().as_ivec2() - camera;
            let bounce =
                if runner.race.has_started() { 0 } else { (3.0 * (self.seconds * 6.0).sin().abs()) as i32 };
            let lift = karts::lift(&runner.race.karts[player]);
            list.set_z(layer::HUD);
            list.tinted(&ART.pointer[0], x - 5, y - 27 - bounce - lift, ART.style.accent);
        }
    }
}
