//! How long a map maker waits, at the game's own pace: `cargo bench --bench making`.

use std::error::Error;
use std::f32::consts::TAU;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{Click, FRAME_TIME, Mixer, Stage};
use glam::{IVec2, Vec2};
use paintkart::content::Track;
use paintkart::maker::folder::{map_image, png, write_file};
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::screens::{App, Launch, Next, PaintScreen, Plan, RaceScreen};
use paintkart::studio::{Canvas, Studio};
use sim::{Map, Surface};

const TRIES: u8 = 7;

struct Game {
    stage: Stage<App>,
    due: Instant,
    longest_frame: Duration,
}

impl Game {
    fn new(launch: Launch) -> Self {
        Self {
            stage: App::stage(launch, Mixer::silent()),
            due: Instant::now(),
            longest_frame: Duration::ZERO,
        }
    }

    /// Runs frames until one has been drawn of which this is so.
    fn until(&mut self, mut is_so: impl FnMut(&App) -> bool) {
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

fn studio(app: &App) -> &Studio {
    &app.shared.bench.as_ref().expect("the studio is open").studio
}

/// A wavy loop with a lake in it, which is another size for each `version`.
fn map(side: i32, version: u8) -> Vec<u8> {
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

fn save_to_screen(folder: &Path, side: i32) -> Result<(Vec<Duration>, Duration), Box<dyn Error>> {
    let field = Field::new(9, 7, None, &[Entrant::new(0, Driver::Autopilot(0))]);
    let plan = Plan::new(Arc::new(Track::load(folder)?), field);
    let (mut game, mut waits) = (Game::new(Launch { plan: Some(plan), ..Launch::default() }), Vec::new());
    game.until(|app| app.screen().is_some_and(|race: &RaceScreen| race.runner.race.has_started()));
    game.longest_frame = Duration::ZERO;
    for version in 1..=TRIES {
        write_file(&folder.join("collision.png"), &map(side, version))?;
        let saved = Instant::now();
        game.until(|app| {
            app.shared.reloads == u32::from(version)
                && app.screen().is_some_and(|race: &RaceScreen| !race.scene.panes[0].is_changing())
        });
        waits.push(saved.elapsed());
    }
    Ok((waits, game.longest_frame))
}

/// From a stroke's end to the checker's marks and to the finished scenery, and the longest frame.
fn stroke_to_screen(folder: &Path) -> ([Vec<Duration>; 2], Duration) {
    let folder = folder.to_owned();
    let mut game =
        Game::new(Launch { first: Some(Box::new(|_| Next::studio(|| Ok(folder)))), ..Launch::default() });
    game.until(|app| app.screen::<PaintScreen>().is_some() && studio(app).heat.is_some());
    game.longest_frame = Duration::ZERO;
    let mut waits = [Vec::new(), Vec::new()];
    for stroke in 0..i32::from(TRIES) {
        for step in 0..=10 {
            game.stage.input.mouse.move_to(IVec2::new(330 + 5 * step, 155 + 6 * stroke));
            game.stage.input.mouse.set(Click::Left, step < 10);
            game.until(|_| true);
        }
        let ended = game.due;
        game.until(|app| studio(app).is_checked());
        waits[0].push(ended.elapsed());
        game.until(|app| studio(app).is_painted());
        waits[1].push(ended.elapsed());
    }
    (waits, game.longest_frame)
}

fn median_and_most(mut waits: Vec<Duration>) -> String {
    waits.sort();
    format!("{} ms (most {})", waits[waits.len() / 2].as_millis(), waits[waits.len() - 1].as_millis())
}

fn main() -> Result<(), Box<dyn Error>> {
    engine::join_the_workers();
    for side in [1024, 2048, 4096] {
        let folder = tempfile::tempdir()?;
        write_file(&folder.path().join("collision.png"), &map(side, 0))?;
        let (saves, racing_frame) = save_to_screen(folder.path(), side)?;
        let ([marks, scenery], painting_frame) = stroke_to_screen(folder.path());
        println!("{side}x{side}");
        println!("  save to screen     {}; longest frame {racing_frame:.1?}", median_and_most(saves));
        println!("  stroke to screen   in its own frame; longest frame {painting_frame:.1?}");
        println!("  stroke to marks    {}", median_and_most(marks));
        println!("  stroke to scenery  {}", median_and_most(scenery));
    }
    Ok(())
}
