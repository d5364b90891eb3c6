//! A silent race of bots, behind the menus.

use std::sync::Arc;
use std::time::Duration;

use blit::DrawList;
use engine::Later;
use sim::{MAX_LAPS, Race};

use crate::content::Track;
use crate::runner::{Field, Runner};
use crate::scene::{Scene, SceneOptions};

pub struct Backdrop {
    pub track: Arc<Track>,
    scene: Scene,
    runner: Runner,
}

impl Backdrop {
    pub fn new(track: Arc<Track>, seed: u64, options: SceneOptions) -> Self {
        let field = Field { seed, ..Field::new(MAX_LAPS, 8, Some(5), &[]) };
        let mut runner = Runner::new(Arc::clone(&track.course), field);
        runner.advance(Duration::from_millis((Race::COUNTDOWN_TICKS * sim::TICK_MS + 1000).into()), &[]);
        let scene = Scene::new(Arc::clone(&track), &runner, &[5], options);
        Self { scene, runner, track }
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.runner.advance(elapsed, &[]);
        self.scene.update(&self.runner, elapsed.as_secs_f32());
    }

    pub fn prepare(&mut self, options: SceneOptions, later: &Later) {
        self.scene.set_options(options, &self.runner);
        self.scene.prepare(later);
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.scene.draw(list, &self.runner);
    }
}
