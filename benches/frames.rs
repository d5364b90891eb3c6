//! A frame's work with sixteen karts, in each view and for one player and four, at the game's own pace:
//! `cargo bench --bench frames -- [TRACK...]`.

use std::sync::Arc;
use std::time::Instant;

use engine::{FRAME_TIME, Mixer, Percentiles};
use paintkart::content::Track;
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::scene::View;
use paintkart::screens::{App, Launch, Plan};

const COUNTDOWN_FRAMES: u32 = 75;
const FRAMES: u32 = 400;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    engine::return_freed_memory();
    engine::join_the_workers();
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    println!("{:<18}{:<7}{:>8}{:>8}{:>8}{:>9}", "track", "view", "players", "p50 ms", "p99 ms", "most ms");
    for name in if named.is_empty() { vec!["meadow-run".into()] } else { named } {
        let track = Arc::new(Track::load(name.as_ref())?);
        for (view, players) in [(View::Top, 1), (View::Chase, 1), (View::Chase, 4)] {
            let seats = Vec::from_iter((0..players).map(|seat| Entrant::new(seat, Driver::Autopilot(seat))));
            let plan = Plan::new(Arc::clone(&track), Field::new(3, sim::MAX_KARTS, Some(5), &seats));
            let mut stage = App::stage(
                Launch { plan: Some(plan), view: Some(view), ..Launch::default() },
                Mixer::silent(),
            );
            let began = Instant::now();
            // Frames come 40 ms apart, so that caches are as cold and workers as idle as in play.
            let frame = |number: u32| {
                std::thread::sleep((began + FRAME_TIME * number).saturating_duration_since(Instant::now()));
                stage.frame(FRAME_TIME);
                stage.meter().last_work
            };
            let mut work = (0..COUNTDOWN_FRAMES + FRAMES)
                .map(frame)
                .collect::<Vec<_>>()
                .split_off(COUNTDOWN_FRAMES as usize);
            let Percentiles { p50, p99 } = Percentiles::of(&mut work);
            let most = work[work.len() - 1].as_secs_f64() * 1000.0;
            println!(
                "{:<18}{:<7}{players:>8}{p50:>8.2}{p99:>8.2}{most:>9.2}",
                track.listing.id,
                format!("{view:?}")
            );
        }
    }
    Ok(())
}
