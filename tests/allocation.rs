//! A warm frame of a race allocates nothing. This is a program of its own because it replaces the allocator.

use std::sync::Arc;

use engine::{FRAME_TIME, Later, Mixer};
use paintkart::content::Track;
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::scene::View;
use paintkart::screens::{App, Launch, Plan};

/// The countdown and the first seconds, in which the lists grow to their size.
const COLD_FRAMES: u32 = 200;

fn frames_that_allocate(track: &str, view: View) -> Vec<u32> {
    let field = Field::new(3, 15, Some(5), &[Entrant::new(0, Driver::Autopilot(0))]);
    let (plan, (mixer, mut speakers)) =
        (Plan::new(Arc::new(Track::load(track.as_ref()).unwrap()), field), Mixer::recorded());
    let mut stage = App::stage(Launch { plan: Some(plan), view: Some(view), ..Launch::default() }, mixer);
    let allocates = |frame: &u32| {
        let counted = allocation_counter::measure(|| _ = stage.frame(FRAME_TIME));
        // What other threads do in the rest of the 40 ms.
        speakers.take(FRAME_TIME / 8);
        Later::wait();
        *frame >= COLD_FRAMES && counted.count_total > 0
    };
    (0..800).filter(allocates).collect()
}

#[test]
fn a_lap_with_sixteen_karts_items_and_sound_allocates_nothing_on_the_frames_thread() {
    engine::join_the_workers();
    for (track, view) in [("heron-lake", View::Top), ("lighthouse-loop", View::Chase)] {
        assert_eq!(frames_that_allocate(track, view), [0; 0], "{track}");
    }
}
