//! Every screen, by keys, by a pad alone and by the mouse. The tours leave their pictures in `target/tmp`.

use blit::DrawList;
use engine::ui::{self, Layout, Page, Ui};
use engine::{Button, Click, FRAME_TIME, Flow, Key, PadEvent, Stick};
use glam::IVec2;
use paintkart::art::ART;
use paintkart::content::{TEXT, built_in_tracks};
use paintkart::runner::Driver;
use paintkart::scene::VIEW;
use paintkart::screens::{
    ControlsScreen, RaceScreen, SettingsScreen, Setup, Stress, StudioPicker, Title, Tracks,
};
use paintkart::store::{Action, LONGEST_NAME, Versioned};

use crate::support::{Game, folder, plan};
use crate::tour::{Hands, Tour, assert_fits, look, overflowing};

fn tour(hands: Hands) {
    let mut tour = Tour::begin(Game::new(None), hands);
    tour.look("title", |game| game.is_on::<Title>());
    tour.pick(&TEXT.settings, 7);
    tour.choose(&TEXT.options.name, 0);
    if hands == Hands::Keys {
        tour.0.0.input.type_text("Ajx\u{8}");
    } else {
        tour.choose("A", 0);
        tour.choose("J", 1);
    }
    tour.look("name", |game| game.says("Aj"));
    if hands == Hands::Pad {
        // Up twice wraps to the last row, and its far end is one step back from the start.
        tour.0.push(Button::Up);
        tour.0.push(Button::Left);
    }
    tour.choose("OK", 0);
    tour.choose(&TEXT.options.shake, 5);
    tour.look("settings", |game| {
        game.is_on::<SettingsScreen>() && game.settings().name == "Aj" && !game.settings().shake
    });
    tour.choose(&TEXT.options.controls, 6);
    tour.look("controls", |game| game.is_on::<ControlsScreen>());
    tour.choose("drift", 5);
    tour.look("binding", |game| game.says("Press the"));
    tour.0.wait(130);
    tour.back();
    tour.0.0.input.mouse.scroll(f32::from(hands == Hands::Mouse));
    tour.choose(&TEXT.stress_test, 1);
    tour.look("stress", |game| game.is_on::<Stress>());
    tour.back();
    tour.pick(&TEXT.studio.title, 5);
    tour.look("studio-list", |game| game.is_on::<StudioPicker>());
    tour.back();
    tour.pick(&TEXT.modes.quick, 0);
    tour.look("tracks", |game| game.is_on::<Tracks>());
    tour.choose(&built_in_tracks()[0].name, 0);
    tour.look("setup", |game| game.is_on::<Setup>());
    tour.choose(&TEXT.setup.start, 0);
    tour.look("race", |game| game.is_on::<RaceScreen>());
    tour.pause();
    tour.look("pause", |game| game.screen().is_paused());
    tour.choose(&TEXT.settings, 3);
    assert!(tour.0.is_on::<SettingsScreen>());
    tour.back();
    tour.choose(&TEXT.resume, -3);
    assert!(!tour.0.screen().is_paused());
    while !tour.0.screen().shows_results() {
        tour.0.wait(1);
    }
    tour.look("results", |game| game.says("Aj"));
    assert_eq!(tour.choose(&TEXT.quit, 3), Flow::Quit);
}

#[test]
fn keys_reach_every_screen() {
    tour(Hands::Keys);
}

#[test]
fn a_pad_alone_reaches_every_screen() {
    tour(Hands::Pad);
}

#[test]
fn the_mouse_reaches_every_screen() {
    tour(Hands::Mouse);
}

#[test]
fn the_longest_names_fit() {
    let wide = "W".repeat(40);
    let here = folder(format!("name = '{wide}'\nauthor = '{wide}'\nlaps = 1"));
    for bots in [3, 15] {
        let mut game = Game::new(Some(plan(here.path(), bots, Driver::Human(0))));
        game.change(|settings| {
            settings.name = "ßЖ".repeat(LONGEST_NAME / 2);
            settings.auto_throttle = true;
            let mut widest = Key::ALL.to_vec();
            widest.sort_by_key(|key| -ART.style.small.width(key.name()));
            for (action, key) in Action::ALL.into_iter().zip(widest) {
                settings.controls.keyboard.bind(action, key);
            }
        });
        look(&mut game, "long-race");
        game.keys(&[Key::Escape]);
        look(&mut game, "long-pause");
        game.keys(&[Key::Up, Key::Up, Key::Enter]);
        look(&mut game, "long-settings");
        game.keys(&[Key::Enter]);
        look(&mut game, "long-name");
        game.keys(&[Key::Escape, Key::Up, Key::Enter]);
        for key in [[Key::Right; 4].as_slice(), &[Key::Down; 11]].concat() {
            game.tap(key);
            assert_fits(&mut game);
        }
        game.0
            .game
            .shared
            .warnings
            .warn(&TEXT.warnings.not_read, &format!("/{}\n{}", wide.repeat(20), "some cause ".repeat(40)));
        look(&mut game, "long-dialog");
        game.keys(&[Key::Escape; 4]);
        for frame in 0.. {
            if game.screen().shows_results() {
                break;
            }
            if frame % 40 == 0 { assert_fits(&mut game) } else { game.wait(1) }
        }
        look(&mut game, &format!("long-results-{bots}"));
        game.keys(&[Key::Escape]);
        look(&mut game, "long-tracks");
        assert!(game.says("WW..."));
    }
}

#[test]
fn the_check_for_overflow_sees_a_label_that_is_too_long_and_text_off_the_screen() {
    let mut game = Game::new(None);
    game.wait(1);
    let (ui, mut page): (&mut Ui, _) = (&mut game.0.game.shared.ui, Page::new(Layout::menu(10, 2)));
    let mut form = page.declare(ui);
    _ = (form.button("Short"), form.button("Far too long for a button"));
    let lines = ui::transcribe(|| {
        let list = &mut DrawList::new();
        page.draw(list, &ART.style);
        ART.style.small().write(list, VIEW.x - 5, 0, "Edge");
    });
    assert_eq!(
        overflowing(&lines, VIEW).iter().map(|line| &line.text).collect::<Vec<_>>(),
        ["Far too long for a button", "Edge"]
    );
}

#[test]
fn the_picker_loads_only_what_shows_and_lets_go_of_a_track_that_the_cursor_leaves() {
    let mut game = Game::new(None);
    game.keys(&[Key::Enter, Key::Enter]);
    let library = &game.0.game.shared.library;
    assert_eq!(
        library.entries.iter().filter(|entry| entry.card.is_some()).count(),
        library.entries.len().min(8)
    );
    let first = std::sync::Arc::downgrade(library.track().unwrap());
    game.keys(&[Key::Left]);
    // Threads that paint ground may hold it a moment longer.
    let is_gone = (0..3000).any(|_| (std::thread::sleep(FRAME_TIME / 4), first.strong_count() == 0).1);
    let last = built_in_tracks().pop().unwrap();
    assert!(is_gone && game.says(&last.name));
    game.keys(&[Key::Enter; 2]);
    assert_eq!(game.screen().plan().track.listing.id, last.id);
}

#[test]
fn a_held_stick_repeats_and_a_drag_sets_a_slider() {
    let mut game = Game::new(None);
    game.keys(&[Key::Enter, Key::Down, Key::Down, Key::Right, Key::Enter, Key::Down]);
    game.pad(0, PadEvent::Connected);
    game.pad(0, PadEvent::Stick(Stick::LeftX, -1.0));
    let levels = [1, 6, 40].map(|frames| (game.wait(frames), game.settings().volumes.music).1);
    assert_eq!(levels, [9, 9, 0]);
    game.pad(0, PadEvent::Disconnected);

    game.0.input.mouse.move_to(IVec2::new(403, 78));
    game.0.input.mouse.set(Click::Left, true);
    let levels = [(403, 78), (639, 200), (0, 0)].map(|at| {
        game.0.input.mouse.move_to(at.into());
        (game.wait(1), game.settings().volumes.music).1
    });
    assert_eq!((levels, game.settings().volumes.effects), ([5, 10, 0], 10));
}

#[test]
fn a_warning_waits_until_the_driving_stops_and_never_holds_up_the_autopilot() {
    for player in [Driver::Human(0), Driver::Autopilot(0)] {
        let mut game = Game::new(Some(plan("meadow-run", 0, player)));
        game.0.game.shared.warnings.warn("Trouble", "Something broke");
        game.0.game.shared.warnings.notice(&TEXT.warnings.no_sound);
        game.wait(10);
        assert!(game.says(&TEXT.warnings.no_sound));
        look(&mut game, "notice");
        game.wait(100);
        assert!(
            game.runner().race.has_started() && !game.says("broke") && !game.says(&TEXT.warnings.no_sound)
        );
        game.keys(&[Key::Escape]);
        assert!(game.says("broke"));
        look(&mut game, "warning");
        game.keys(&[Key::Enter]);
        assert!(!game.says("broke") && game.screen().is_paused());
    }
}

fn fumble(game: &mut Game, rng: &mut fastrand::Rng) {
    let common = [Key::Enter, Key::Enter, Key::Up, Key::Down, Key::Down, Key::Left, Key::Right, Key::Escape];
    let pad = rng.usize(..2);
    match rng.u8(..20) {
        0..8 => _ = game.tap(common[rng.usize(..common.len())]),
        8 | 9 => game.set(Key::ALL[rng.usize(..Key::ALL.len())], rng.bool()),
        10..13 => game.pad(pad, PadEvent::Button(Button::ALL[rng.usize(..Button::ALL.len())], rng.f32())),
        13 => game.pad(pad, if rng.u8(..4) == 0 { PadEvent::Disconnected } else { PadEvent::Connected }),
        14 | 15 => game.0.input.mouse.move_to(IVec2::new(rng.i32(-20..660), rng.i32(-20..380))),
        16 => game.0.input.mouse.set([Click::Left, Click::Left, Click::Right][rng.usize(..3)], rng.bool()),
        17 => game.0.input.mouse.scroll(rng.f32() * 8.0 - 4.0),
        18 => game.0.input.type_text(&rng.char('\0'..'\u{600}').to_string()),
        _ => game.0.input.set_focused(rng.u8(..5) > 0),
    }
    game.wait(1);
}

#[test]
fn random_input_never_panics_overflows_or_traps() {
    let from_the_title = |steps: usize, then: &[Key]| {
        [&[Key::Enter], &vec![Key::Right; steps][..], &[Key::Enter], then].concat()
    };
    let starts = [
        vec![],
        from_the_title(7, &[Key::Enter]),
        from_the_title(7, &[Key::Up, Key::Up, Key::Enter, Key::Down]),
        from_the_title(0, &[]),
        from_the_title(0, &[Key::Enter, Key::Down, Key::Down, Key::Left]),
        from_the_title(0, &[Key::Enter; 2]),
        from_the_title(1, &[]),
        from_the_title(1, &[Key::Left, Key::Enter]),
        from_the_title(1, &[Key::Enter; 2]),
        from_the_title(2, &[Key::Enter; 2]),
        from_the_title(3, &[Key::Enter]),
        from_the_title(4, &[]),
        from_the_title(6, &[]),
    ];
    for (seed, start) in (0..).zip(starts) {
        let mut game = Game::new(None);
        game.keys(&start);
        fumble_and_go_home(game, seed);
    }
}

/// Gives the game random input, and then sees that Esc and the pause menu still lead to the title.
pub fn fumble_and_go_home(mut game: Game, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for step in 0..300 {
        fumble(&mut game, &mut rng);
        if step % 10 == 0 {
            assert_fits(&mut game);
        }
    }
    assert_eq!(game.settings().check(), Ok(()), "seed {seed}");
    game.0.input = engine::Input::default();
    game.settle();
    let is_home = (0..16).any(|_| {
        let was_driving =
            game.0.game.screen().is_some_and(|race: &RaceScreen| !race.is_paused() && !race.shows_results());
        let is_home = game.is_on::<Title>();
        game.keys(if was_driving {
            &[Key::Escape, Key::Down, Key::Down, Key::Enter]
        } else {
            &[Key::Escape]
        });
        is_home
    });
    assert!(is_home, "seed {seed}");
}
