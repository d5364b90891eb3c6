//! The rules of Rocks.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/rocks.rs"]
mod example;

use engine::arcade::SCREEN;
use engine::{Actor, Key, Vec2, vec2};

use self::example::Rocks;
use crate::machine::{Machine, pauses_on_lost_focus, plays_to_game_over, towards};

/// Fires all the time, and turns to lead the nearest rock.
fn script(game: &Rocks) -> Vec<Key> {
    let gap = |rock: &Actor| {
        let gap = rock.position - game.ship.position;
        gap + rock.velocity * gap.length() / 250.0
    };
    let nearest = game.rocks.iter().map(gap).min_by(|a, b| a.length().total_cmp(&b.length()));
    let turn = nearest.map_or(0.0, |gap| Vec2::from_angle(game.ship.angle).angle_to(gap));
    towards(turn, 0.09, [Key::Left, Key::Right]).into_iter().chain([Key::Space]).collect()
}

/// The ship points up from the middle, and one large rock lies still.
fn with_a_rock_at(position: Vec2) -> Machine<Rocks> {
    let mut machine = Machine::<Rocks>::started(0);
    let rocks = &mut machine.game().rocks;
    rocks.truncate(1);
    (rocks[0].position, rocks[0].velocity) = (position, Vec2::ZERO);
    machine
}

#[test]
fn a_script_plays_to_a_score_and_to_game_over() {
    plays_to_game_over(script, 1500);
}

#[test]
fn lost_focus_pauses_it() {
    pauses_on_lost_focus::<Rocks>();
}

#[test]
fn the_ship_turns_thrusts_coasts_and_fires_along_its_nose() {
    let mut machine = with_a_rock_at(Vec2::ZERO);
    machine.hold(&[Key::Right], 9);
    assert_eq!(machine.game().ship.position, SCREEN / 2.0);
    machine.hold(&[Key::Up], 10);
    machine.tap(Key::Space);
    let game = machine.game();
    assert_eq!(game.shots.len(), 1);
    for velocity in [game.ship.velocity, game.shots[0].velocity - game.ship.velocity] {
        assert!(velocity.x > 50.0 && velocity.to_angle().abs() < 0.1, "{velocity}");
    }
}

#[test]
fn a_rock_splits_twice_and_its_last_piece_brings_a_larger_wave() {
    let mut machine = with_a_rock_at(vec2(60.0, 60.0));
    let mut counts = Vec::new();
    while machine.game().wave == 1 && counts.len() < 10 {
        machine.tap(Key::Space);
        let game = machine.game();
        game.shots[0].position = game.rocks[0].position;
        machine.hold(&[], 1);
        counts.push(machine.game().rocks.len());
    }
    assert_eq!(counts, [2, 3, 4, 3, 2, 1, 5]);
    assert_eq!(machine.score(), 20 + 2 * 50 + 4 * 100);
}

#[test]
fn the_ship_its_shots_and_the_rocks_all_wrap() {
    let mut machine = with_a_rock_at(vec2(5.0, 100.0));
    let game = machine.game();
    (game.rocks[0].velocity.x, game.ship.position.y) = (-50.0, 12.0);
    machine.tap(Key::Space);
    machine.hold(&[Key::Up], 12);
    let game = machine.game();
    assert!(game.rocks[0].position.x > 350.0);
    assert!(game.ship.position.y > 190.0 && game.shots[0].position.y > 50.0);
}

#[test]
fn a_rock_wrecks_the_ship_even_across_an_edge_but_spares_a_new_one() {
    let mut machine = with_a_rock_at(vec2(SCREEN.x - 5.0, 100.0));
    machine.game().ship.position = vec2(5.0, 100.0);
    machine.hold(&[], 50);
    assert_eq!(machine.lives(), 3);
    machine.hold(&[], 20);
    assert_eq!((machine.lives(), machine.game().ship.is_visible), (2, false));
    machine.wait_until(|cabinet| cabinet.game.ship.is_visible);
    assert_eq!(machine.game().ship.position, SCREEN / 2.0);
}
