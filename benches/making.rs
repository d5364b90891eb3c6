//! How long a map maker waits, at the game's own pace: `cargo bench --bench making`.

mod common;

use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::Click;
use glam::IVec2;
use paintkart::content::Track;
use paintkart::content::disk::write_in_folder;
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::screens::{Launch, Next, PaintScreen, Plan, RaceScreen};

use self::common::{Game, map, studio};

const TRIES: u8 = 7;

fn save_to_screen(folder: &Path, side: i32) -> Result<(Vec<Duration>, Duration), Box<dyn Error>> {
    let field = Field::new(9, 7, None, &[Entrant::new(0, Driver::Autopilot(0))]);
    let plan = Plan::new(Arc::new(Track::load(folder)?), field);
    let (mut game, mut waits) = (Game::new(Launch { plan: Some(plan), ..Launch::default() }), Vec::new());
    game.until(|app| app.screen().is_some_and(|race: &RaceScreen| race.runner.race.has_started()));
    game.longest_frame = Duration::ZERO;
    for version in 1..=TRIES {
        write_in_folder(&folder.join("collision.png"), &map(side, version))?;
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
            // The press halfway ends one stroke and begins the next in the same frame, which is the worst case.
            if step % 5 == 0 {
                game.stage.input.mouse.set(Click::Left, step < 10);
            }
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
    engine::return_freed_memory();
    engine::join_the_workers();
    for side in [1024, 2048, 4096] {
        let folder = tempfile::tempdir()?;
        write_in_folder(&folder.path().join("collision.png"), &map(side, 0))?;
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
