//! Changing the controls, of a race and of the menus.

use engine::ui::Command;
use engine::{Button, Key};
use paintkart::content::TEXT;
use paintkart::runner::Driver;
use paintkart::screens::{ControlsScreen, SettingsScreen, Title, Tracks};
use paintkart::store::{Action, Half, Versioned};

use crate::support::{Game, plan};
use crate::tour::{Hands, Tour, look};

#[test]
fn rebinding_takes_a_key_from_its_old_action_and_the_hints_follow() {
    let mut game = Game::new(Some(plan("meadow-run", 0, Driver::Human(0))));
    game.keys(&[Key::Escape, Key::Up, Key::Up, Key::Enter, Key::Up, Key::Enter]);
    // Throttle takes R from rescue, which gets the old key. Then Esc binds nothing.
    game.keys(&[Key::Down, Key::Enter, Key::R]);
    game.wait(10);
    assert!(game.says("R no longer does rescue"));
    game.keys(&[Key::Down, Key::Enter, Key::Escape, Key::Enter, Key::F8]);
    let bound = |game: &Game, action| game.settings().controls.keyboard.of(action).to_vec();
    assert_eq!(
        [Action::Throttle, Action::Rescue, Action::Brake].map(|action| bound(&game, action)),
        [[Key::R], [Key::Up], [Key::F8]]
    );
    game.keys(&[Key::Escape; 3]);
    assert!(game.says("F8") && !game.screen().is_paused());
    game.set(Key::R, true);
    game.wait(100);
    assert_eq!(game.kart().throttle, 1.0);

    game.keys(&[Key::Escape, Key::Up, Key::Up, Key::Enter, Key::Up, Key::Enter, Key::Up, Key::Enter]);
    assert_eq!(game.settings().controls, Default::default());
}

#[test]
fn any_run_of_bindings_leaves_every_action_a_control_of_its_own() {
    let (mut settings, mut rng) = (paintkart::store::Settings::default(), fastrand::Rng::with_seed(1));
    for _ in 0..3000 {
        let (action, key) =
            (Action::ALL[rng.usize(..Action::ALL.len())], Key::ALL[rng.usize(..Key::ALL.len())]);
        settings.controls.keyboard.bind(action, key);
        settings.controls.bind_half(if rng.bool() { Half::Left } else { Half::Right }, action, key);
        settings.controls.pad.bind(action, Button::ALL[rng.usize(..Button::ALL.len())]);
        let (command, menus) = (Command::ALL[rng.usize(..Command::ALL.len())], &mut settings.controls.menus);
        menus.keyboard.bind(command, key);
        menus.pad.bind(command, Button::ALL[rng.usize(..Button::ALL.len())]);
        assert_eq!(settings.check(), Ok(()));
    }
}

#[test]
fn pause_bound_to_a_menus_key_locks_nobody_out() {
    let mut game = Game::new(Some(plan("meadow-run", 0, Driver::Human(0))));
    game.change(|settings| settings.controls.keyboard.bind(Action::Pause, Key::Down));
    game.keys(&[Key::Down, Key::Down, Key::Down, Key::Enter]);
    assert!(game.is_on::<Tracks>());
}

fn at_the_controls(game: Game, hands: Hands) -> Game {
    let mut tour = Tour::begin(game, hands);
    tour.pick(&TEXT.settings, 7);
    tour.choose(&TEXT.options.controls, 11);
    tour.0
}

#[test]
fn the_menus_keys_can_be_rebound_and_are_kept_and_still_type_their_letters() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_the_controls(Game::saving_in(home.path(), None), Hands::Keys);
    game.keys(&[Key::Left, Key::Left, Key::Down, Key::Down, Key::Enter, Key::J]);
    game.keys(&[Key::J, Key::J, Key::J, Key::Enter, Key::B, Key::J, Key::B, Key::Q]);
    look(&mut game, "menu-keys");
    game.keys(&[Key::Escape, Key::Enter, Key::Down]);
    assert!(game.is_on::<ControlsScreen>() && !game.says("Enter") && !game.says("Esc"));
    game.keys(&[Key::Q]);
    assert!(game.is_on::<SettingsScreen>());
    drop(game);

    let mut tour = Tour::begin(Game::saving_in(home.path(), None), Hands::Keys);
    let game = &mut tour.0;
    game.keys(&[Key::Left, Key::Left, Key::B, Key::B]);
    for (key, letter) in [(Key::B, "B"), (Key::Q, "q"), (Key::J, "j")] {
        game.0.input.type_text(letter);
        game.tap(key);
    }
    game.keys(&[Key::Enter, Key::Q]);
    assert_eq!((game.is_on::<Title>(), &*game.settings().name), (true, "Bqj"));
}

#[test]
fn enter_pressed_twice_leaves_a_key_to_choose_with_and_esc_can_go_back_again() {
    let mut game = at_the_controls(Game::new(None), Hands::Keys);
    let bound = |game: &Game, command| game.settings().controls.menus.keyboard.of(command).to_vec();
    game.keys(&[Key::Left, Key::Left, Key::Up, Key::Up, Key::Enter, Key::Enter]);
    assert_eq!(bound(&game, Command::Choose), [Key::Escape, Key::NumpadEnter]);
    game.keys(&[Key::Escape, Key::Escape]);
    assert_eq!(game.settings().controls, Default::default());
}

#[test]
fn a_pad_can_swap_its_buttons_for_choosing_and_going_back() {
    let mut game = at_the_controls(Game::new(None), Hands::Pad);
    let push = |game: &mut Game, buttons: &[Button]| {
        buttons.iter().for_each(|&button| _ = game.push(button));
        game.settle();
    };
    push(
        &mut game,
        &[Button::Right, Button::Right, Button::Up, Button::Up, Button::Up, Button::South, Button::East],
    );
    let pad = &game.settings().controls.menus.pad;
    assert_eq!([pad.of(Command::Choose), pad.of(Command::Back)], [[Button::East], [Button::South]]);
    assert!(game.is_on::<ControlsScreen>());
    look(&mut game, "menu-buttons");
    push(&mut game, &[Button::South]);
    assert!(game.is_on::<SettingsScreen>());
    push(&mut game, &[Button::East, Button::Right, Button::Right, Button::Up, Button::East]);
    assert_eq!(game.settings().controls, Default::default());
}
