//! The screens and the race, played by keys through the same frames as the window.

use std::time::Duration;

use engine::{FRAME_TIME, Flow, Key};
use paintkart::content::{TEXT, built_in_tracks};
use paintkart::runner::Driver;
use paintkart::scene::VIEW;
use paintkart::screens::{Splash, Stress, Title, Tracks};

use crate::support::{Game, drive_like_a_beginner, folder, plan};
use crate::tour::look;

pub const COUNTDOWN_FRAMES: u32 = 75;

pub fn driving() -> Game {
    let mut game = Game::new(Some(plan("meadow-run", 7, Driver::Human(0))));
    game.set(Key::Up, true);
    game.wait(COUNTDOWN_FRAMES + 30);
    game
}

#[test]
fn a_kart_far_behind_the_winner_is_counted_down_and_told_why_its_race_ends() {
    let here = folder("laps = 1");
    let mut game = Game::new(Some(plan(here.path(), 3, Driver::Human(0))));
    game.wait(COUNTDOWN_FRAMES + 30);
    assert!(!game.says(&TEXT.time_left));
    game.until("the countdown", |game| game.says(&format!("{} 3", TEXT.time_left)));
    look(&mut game, "time-left");
    game.wait(3 * 25);
    assert!(game.says(&TEXT.time_up_why) && !game.says(&TEXT.time_left));
}

#[test]
fn the_splash_lasts_a_second_and_fades_out_and_in() {
    let mut game = Game::new(None);
    game.wait(24);
    assert!(game.is_on::<Splash>() && !game.0.game.is_fading());
    let is_black = |game: &mut Game| game.picture().pixels().all(|pixel| pixel.0 == [0, 0, 0, 255]);
    let frames: Vec<_> = (0..13).map(|_| (is_black(&mut game), game.0.game.is_fading())).collect();
    assert_eq!(frames.iter().filter(|frame| frame.0).count(), 1);
    assert!((10..=11).contains(&frames.iter().filter(|frame| frame.1).count()) && game.is_on::<Title>());
}

#[test]
fn four_hurried_presses_of_enter_start_three_laps_against_seven_bots() {
    let mut game = Game::new(None);
    (0..3).for_each(|_| _ = game.tap(Key::Enter));
    game.settle();
    game.keys(&[Key::Enter]);
    game.settle();
    let race = &game.runner().race;
    assert_eq!((race.karts.len(), race.setup.laps, race.has_started()), (8, 3, false));
    assert!(game.runner().field.has_humans());
}

#[test]
fn escape_leads_back_out_of_every_screen() {
    let mut game = driving();
    game.keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter]);
    assert!(game.is_on::<Tracks>());
    game.keys(&[Key::Escape]);
    assert!(game.is_on::<Title>());
    assert_eq!(
        [Key::Escape, Key::Escape, Key::Enter].map(|key| game.tap(key)),
        [Flow::Continue, Flow::Continue, Flow::Quit]
    );
}

#[test]
fn arrows_and_wasd_drive_alike() {
    let hash = |[forward, back, left, right]: [Key; 4]| {
        let mut game = Game::new(Some(plan("meadow-run", 0, Driver::Human(0))));
        game.wait(COUNTDOWN_FRAMES);
        let mut hashes = Vec::new();
        for (key, frames) in [(forward, 20), (left, 4), (right, 8), (back, 30)] {
            game.set(key, true);
            game.wait(frames);
            hashes.push((
                game.kart().steer.signum() * game.kart().steer.abs().ceil(),
                game.kart().throttle,
                game.runner().race.hash(),
            ));
            game.set(key, key == forward);
        }
        hashes
    };
    let arrows = hash([Key::Up, Key::Down, Key::Left, Key::Right]);
    assert_eq!(
        arrows.iter().map(|step| (step.0, step.1)).collect::<Vec<_>>(),
        [(0.0, 1.0), (-1.0, 1.0), (1.0, 1.0), (0.0, -1.0)]
    );
    assert_eq!(arrows, hash([Key::W, Key::S, Key::A, Key::D]));
}

#[test]
fn throttle_and_late_taps_are_enough_to_beat_some_bots_and_race_again() {
    for track in built_in_tracks() {
        let mut game = Game::new(Some(plan(&track.id, 7, Driver::Human(0))));
        drive_like_a_beginner(&mut game);
        let place = game.runner().race.place(7, &game.runner().course);
        assert!(game.kart().finished && place <= 6, "{}: place {place}", track.id);
        game.keys(&[Key::Enter]);
        assert_eq!(
            (game.runner().race.has_started(), &game.screen().plan().track.listing.id),
            (false, &track.id)
        );
    }
}

#[test]
fn losing_focus_pauses_lets_go_of_keys_and_resumes_without_a_jump() {
    let mut game = driving();
    game.0.input.set_focused(false);
    let before = game.runner().race.clone();
    game.wait(100);
    game.0.input.set_focused(true);
    while game.runner().race == before {
        game.wait(1);
    }
    assert_eq!((game.runner().race.tick, game.kart().throttle), (before.tick + 4, 0.0));
}

#[test]
fn a_race_paused_by_hand_stays_paused_when_focus_comes_and_goes() {
    let mut game = driving();
    game.tap(Key::Escape);
    let tick = game.runner().race.tick;
    for focused in [false, true] {
        game.0.input.set_focused(focused);
        game.wait(50);
    }
    assert_eq!(game.runner().race.tick, tick);
    game.tap(Key::Escape);
    assert_eq!(game.runner().race.tick, tick + 4);
}

#[test]
fn the_autopilot_never_pauses_for_focus() {
    let mut game = Game::new(Some(plan("meadow-run", 1, Driver::Autopilot(0))));
    game.0.input.set_focused(false);
    game.wait(100);
    assert_eq!(game.runner().race.tick, 400);
}

#[test]
fn a_stall_costs_one_frame() {
    let mut game = driving();
    let tick = game.runner().race.tick;
    game.0.frame(Duration::from_secs(30));
    assert_eq!(game.runner().race.tick, tick + 4);
}

#[test]
fn the_frame_rate_never_changes_the_race() {
    let hash = |frame: Duration| {
        let mut game = Game::new(Some(plan("heron-lake", 7, Driver::Autopilot(0))));
        for _ in 0..12_000 / frame.as_millis() {
            game.0.update(frame);
        }
        game.runner().race.hash()
    };
    assert_eq!([3, 16, 75].map(|ms| hash(Duration::from_millis(ms))), [hash(FRAME_TIME); 3]);
}

#[test]
fn the_camera_leads_smoothly_and_stops_at_the_edge() {
    let here = folder("");
    let mut game = Game::new(Some(plan(here.path(), 0, Driver::Autopilot(0))));
    let world = game.runner().course.terrain().size().as_ivec2();
    let (mut last, mut touched_an_edge, mut leads) = (game.screen().scene.panes[0].corner(), false, 0.0_f32);
    for _ in 0..400 {
        game.wait(1);
        let (camera, pose) = (game.screen().scene.panes[0].corner(), game.kart().pose);
        assert!(camera.min_element() >= 0 && (world - VIEW - camera).min_element() >= 0);
        assert!((camera - std::mem::replace(&mut last, camera)).abs().max_element() < 30);
        touched_an_edge |= camera.min_element() == 0;
        leads = leads.max(pose.facing.dot((camera + VIEW / 2).as_vec2() - pose.position));
    }
    assert!(touched_an_edge && leads > 100.0, "{leads}");
}

#[test]
fn f3_shows_and_hides_the_frame_rate() {
    let mut game = driving();
    game.tap(Key::Escape);
    let shown = [(); 3].map(|()| (game.says("fps"), game.tap(Key::F3)).0);
    assert_eq!(shown, [false, true, false]);
}

#[test]
fn the_stress_test_settles_on_the_most_sprites_that_kept_up() {
    let mut game = Game::new(None);
    game.change(|settings| settings.frame_cap = engine::FrameCap::ALL[3]);
    game.keys(&[Key::Space, Key::B]);
    assert_eq!(game.0.host.frame_cap.frame_time(), FRAME_TIME);
    let state = |game: &Game| {
        game.0.game.screen().map(|stress: &Stress| (stress.count(), stress.is_settled())).unwrap()
    };
    // A machine that manages 5,000 sprites, and that hiccups once.
    for frame in 0..400 {
        let is_late = state(&game).0 > 5000 || frame == 20;
        game.0.update(if is_late { 2 * FRAME_TIME } else { FRAME_TIME });
    }
    let (count, is_settled) = state(&game);
    assert!(is_settled && (4700..=5000).contains(&count), "{count}");
}
