//! Driving with pads and with halves of the keyboard, and what the game asks of its window.

use blit::DrawList;
use engine::{Button, Context, FRAME_TIME, Flow, FrameCap, Input, Key, Mixer, PadEvent, Stage, Stick};
use paintkart::content::TEXT;
use paintkart::runner::Driver;
use paintkart::scene::View;
use paintkart::screens::Device;
use paintkart::store::{Half, Settings};

use crate::play::{COUNTDOWN_FRAMES, driving};
use crate::support::{Game, plan};

/// Alone on the road, with pad 0 holding the throttle.
fn driving_by_pad() -> Game {
    let mut game = Game::new(Some(plan("meadow-run", 0, Driver::Human(0))));
    game.wait(COUNTDOWN_FRAMES);
    game.pad(0, PadEvent::Connected);
    game.pad(0, PadEvent::Button(Button::RightTrigger, 1.0));
    game.wait(10);
    game
}

#[test]
fn a_pad_plugged_in_mid_race_steers_by_degrees_and_the_keyboard_still_works() {
    let mut game = driving_by_pad();
    let steers = [0.1, 0.575, -1.0, 0.0].map(|position| {
        game.pad(0, PadEvent::Stick(Stick::LeftX, position));
        game.wait(12);
        (game.kart().steer * 10.0).round()
    });
    assert_eq!((steers, game.kart().throttle), ([0.0, 5.0, -10.0, 0.0], 1.0));
    game.set(Key::S, true);
    game.wait(1);
    assert_eq!(game.kart().throttle, -1.0);
}

#[test]
fn a_pad_that_drops_out_pauses_the_race_and_drives_again_when_it_is_back() {
    let mut game = driving_by_pad();
    let before = game.runner().race.clone();
    game.pad(0, PadEvent::Disconnected);
    game.wait(50);
    assert!(game.says(&TEXT.pad_lost) && game.runner().race == before);
    // The system gives it a new number.
    game.pad(4, PadEvent::Connected);
    game.pad(4, PadEvent::Button(Button::South, 1.0));
    game.wait(1);
    assert_eq!((game.runner().race.tick, game.kart().throttle), (before.tick + 4, 1.0));
    assert_eq!(game.0.input.pads.slots()[0].id().map(|id| id.number), Some(4));
}

#[test]
fn an_idle_pad_may_come_and_go() {
    let mut game = driving();
    for event in [PadEvent::Connected, PadEvent::Disconnected] {
        game.pad(0, event);
        game.wait(2);
    }
    assert!(!game.screen().is_paused());
}

#[test]
fn a_pad_does_nothing_to_a_window_in_the_background() {
    let mut game = driving_by_pad();
    game.0.input.set_focused(false);
    let tick = game.runner().race.tick;
    game.push(Button::Start);
    assert_eq!((game.screen().is_paused(), game.runner().race.tick), (false, tick));
}

#[test]
fn a_long_pause_changes_nothing_in_the_race() {
    let hashes = [0, 500].map(|frames| {
        let mut game = driving();
        if frames > 0 {
            game.tap(Key::P);
            game.wait(frames);
            game.tap(Key::P);
        } else {
            game.wait(1);
        }
        game.wait(20);
        game.runner().race.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_hit_rumbles_unless_that_is_turned_off() {
    let felt = [true, false].map(|rumble| {
        let mut game = driving_by_pad();
        game.change(move |settings| settings.rumble = rumble);
        (0..500).any(|_| (game.wait(1), game.0.host.rumbles()[0].is_some()).1)
    });
    assert_eq!(felt, [true, false]);
}

#[test]
fn each_half_of_the_keyboard_drives_its_own_kart_and_auto_throttle_yields_to_the_brake() {
    let (mut input, mut settings) = (Input::default(), Settings::default());
    [Key::A, Key::Space, Key::Down, Key::Right].into_iter().for_each(|key| input.keys.press(key));
    let asked = |settings: &Settings| {
        [Half::Left, Half::Right].map(|half| {
            let input = Device::drive([Device::Half(half)].into_iter(), settings, &input, true);
            (input.throttle, input.steer, input.drift)
        })
    };
    assert_eq!(asked(&settings), [(0, -127, true), (-127, 127, false)]);
    settings.auto_throttle = true;
    assert_eq!(asked(&settings), [(127, -127, true), (-127, 127, false)]);
}

#[test]
fn the_view_key_switches_the_view() {
    let mut game = driving();
    assert_eq!(
        [(); 2].map(|()| (game.tap(Key::V), game.picture(), game.screen().scene.panes[0].wanted_view()).2),
        [View::Chase, View::Top]
    );
}

#[test]
fn the_frame_cap_follows_its_setting_and_changes_no_result() {
    let hashes = FrameCap::ALL.map(|cap| {
        let mut game = Game::new(Some(plan("meadow-run", 3, Driver::Autopilot(0))));
        game.change(move |settings| settings.frame_cap = cap);
        game.0.update(std::time::Duration::from_millis(1));
        assert_eq!(game.0.host.frame_cap, cap);
        (0..6 * cap.per_second()).for_each(|_| _ = game.0.update(cap.frame_time()));
        game.runner().race.hash()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn a_game_can_resize_its_framebuffer() {
    struct Growing;
    impl engine::Game for Growing {
        fn update(&mut self, context: &mut Context) -> Flow {
            context.host.size = context.host.size * 3 / 2;
            Flow::Continue
        }
        fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
            list.clear(blit::Color::WHITE);
        }
    }
    let mut stage = Stage::new(Growing, 640, 360, Mixer::silent());
    stage.frame(FRAME_TIME);
    assert_eq!(stage.framebuffer().pixel(959, 539), blit::Color::WHITE);
}
