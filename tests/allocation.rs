//! A warm frame of a race allocates nothing. This is a program of its own because it replaces the allocator.

use std::sync::Arc;

use engine::{FRAME_TIME, Later, Mixer, Stage};
use paintkart::content::Track;
use paintkart::runner::{Driver, Entrant, Field};
use paintkart::scene::View;
use paintkart::screens::{App, Launch, Plan};

/// The countdown and the first seconds, in which the lists grow to their size.
const COLD_FRAMES: u32 = 200;

/// `rest` is whatever happens between frames.
fn frames_that_allocate(
    stage: &mut Stage<App>,
    frames: u32,
    mut rest: impl FnMut(&mut Stage<App>),
) -> Vec<u32> {
    let allocates = |frame: &u32| {
        let counted = allocation_counter::measure(|| _ = stage.frame(FRAME_TIME));
        Later::wait();
        rest(stage);
        *frame >= COLD_FRAMES && counted.count_total > 0
    };
    (0..frames).filter(allocates).collect()
}

fn local(track: &str, view: View, players: usize, elimination: bool) -> Vec<u32> {
    let seats = Vec::from_iter((0..players).map(|seat| Entrant::new(seat, Driver::Autopilot(seat))));
    let mut field = Field { elimination, ..Field::new(3, sim::MAX_KARTS, Some(5), &seats) };
    field.entrants[0].driver = Driver::Bot(1);
    let (plan, (mixer, mut speakers)) =
        (Plan::new(Arc::new(Track::load(track.as_ref()).unwrap()), field), Mixer::recorded());
    let mut stage = App::stage(Launch { plan: Some(plan), view: Some(view), ..Launch::default() }, mixer);
    frames_that_allocate(&mut stage, 900, |_| _ = speakers.take(FRAME_TIME / 8))
}

/// At the game's own pace, since the server keeps real time. Something is said in every second.
#[cfg(feature = "server")]
fn online() -> Vec<u32> {
    use std::time::Instant;

    use paintkart::net::Chat;
    use paintkart::net::protocol::{Ask, Choice, Entry, Rules};
    use paintkart::screens::{Next, OnlineRace, Shared};
    use paintkart::server::{Config, Server};

    let home = tempfile::tempdir().unwrap();
    let (tracks, rules) =
        (vec![Track::load("heron-lake".as_ref()).unwrap()], Rules { karts: 16, ..Rules::default() });
    let server = Server::start(Config { tracks, rules, ..Config::new(home.path().into()) }).unwrap();
    let (invite, entry) = (
        server.invite.clone(),
        Entry { choice: Choice { is_ready: true, ..Choice::default() }, ..Entry::default() },
    );
    let first = Box::new(move |shared: &Shared| Next::join(invite, None, entry, shared));
    let mut stage = App::stage(Launch { first: Some(first), ..Launch::default() }, Mixer::silent());
    stage.input.keys.press(engine::Key::W);
    let ticks = |stage: &Stage<App>| {
        stage.game.screen::<OnlineRace>().map_or(0, |screen| screen.race.shown.race.tick)
    };
    let has_begun = |_| {
        std::thread::sleep(FRAME_TIME);
        stage.frame(FRAME_TIME);
        ticks(&stage) > 0
    };
    assert!((0..3000).any(has_begun));
    let (began, mut frame) = (Instant::now(), 0);
    let allocating = frames_that_allocate(&mut stage, 450, |stage| {
        frame += 1;
        if frame % 25 == 0 {
            stage.game.shared.network.session.as_ref().unwrap().ask(Ask::Say(Chat::new("good luck")));
        }
        std::thread::sleep((FRAME_TIME * frame).saturating_sub(began.elapsed()));
    });
    assert!(ticks(&stage) > 4 * COLD_FRAMES);
    allocating
}

#[test]
fn a_race_with_sixteen_karts_items_and_sound_allocates_nothing_on_the_frames_thread() {
    engine::join_the_workers();
    assert_eq!(local("heron-lake", View::Top, 1, false), [0; 0]);
    assert_eq!(local("lighthouse-loop", View::Chase, 1, true), [0; 0], "an elimination");
    assert_eq!(local("meadow-run", View::Chase, 3, false), [0; 0], "split screen");
    #[cfg(feature = "server")]
    {
        // A stall of the machine makes the race leap ahead, and such a frame is a cold one.
        let frames = online();
        assert!(frames.len() < 10, "online: {frames:?}");
    }
}
