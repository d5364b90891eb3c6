//! What the benchmarks that play the game share.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use engine::{FRAME_TIME, Mixer, Stage};
use glam::{IVec2, Vec2};
use paintkart::maker::folder::{map_image, png};
use paintkart::screens::{App, Launch};
use paintkart::studio::{Canvas, Studio};
use sim::{Map, Surface};

pub struct Game {
    pub stage: Stage<App>,
    pub due: Instant,
    pub longest_frame: Duration,
}

impl Game {
    pub fn new(launch: Launch) -> Self {
        Self {
            stage: App::stage(launch, Mixer::silent()),
            due: Instant::now(),
            longest_frame: Duration::ZERO,
        }
    }

    /// Runs frames until one has been drawn of which this is so.
    pub fn until(&mut self, mut is_so: impl FnMut(&App) -> bool) {
        loop {
            self.due = (self.due + FRAME_TIME).max(Instant::now());
            std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
            self.stage.frame(FRAME_TIME);
            self.longest_frame = self.longest_frame.max(self.stage.meter().last_work);
            if is_so(&self.stage.game) {
                return;
            }
        }
    }
}

pub fn studio(app: &App) -> &Studio {
    &app.shared.bench.as_ref().expect("the studio is open").studio
}

/// A wavy loop with a lake in it, which is another size for each `version`.
pub fn map(side: i32, version: u8) -> Vec<u8> {
    let (mut canvas, size) =
        (Canvas::new(Map::filled(IVec2::splat(side), Surface::Grass).into()), side as f32);
    let point = |step: u8| {
        let turn = f32::from(step) / 120.0 * TAU;
        size * (0.5 + (0.35 + 0.07 * (4.0 * turn).sin()) * Vec2::from_angle(turn))
    };
    (0..120).for_each(|step| canvas.line(point(step), point(step + 1), 0.05 * size, Surface::Road));
    let middle = Vec2::splat(size / 2.0);
    canvas.line(middle, middle, size * (0.2 + f32::from(version) / 100.0), Surface::Water);
    png(&map_image(canvas.map()))
}
