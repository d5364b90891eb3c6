//! The rules of Invaders.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/invaders.rs"]
mod example;

use engine::arcade::Phase;
use engine::{Actor, Key, Ramp, Vec2, vec2};

use self::example::Invaders;
use crate::machine::{Machine, pauses_on_lost_focus, plays_to_game_over, towards};

/// Fires all the time, from under the nearest invader unless a bomb is close.
fn script(game: &Invaders) -> Vec<Key> {
    let gap = |actor: &Actor| actor.position - game.cannon.position;
    let threat = game.bombs.iter().map(gap).find(|gap| gap.x.abs() < 16.0 && gap.y > -50.0);
    let nearest =
        game.invaders.iter().map(|invader| gap(invader).x).min_by(|a, b| a.abs().total_cmp(&b.abs()));
    let wish = threat.map(|bomb| -10.0 * bomb.x.signum()).or(nearest).unwrap_or(0.0);
    towards(wish, 3.0, [Key::Left, Key::Right]).into_iter().chain([Key::Space]).collect()
}

/// Fires, and moves the shot to a place.
fn shoot(machine: &mut Machine<Invaders>, at: Vec2) {
    machine.tap(Key::Up);
    machine.game().shots[0].position = at;
    machine.hold(&[], 1);
}

fn pixels(shield: &Actor) -> usize {
    let frame = &shield.frames[0];
    let places = (0..frame.height() as i32).flat_map(|y| (0..frame.width() as i32).map(move |x| (x, y)));
    places.filter(|&(x, y)| frame.pixel(x, y).alpha() > 0).count()
}

#[test]
fn a_script_plays_to_a_score_and_to_game_over() {
    plays_to_game_over(script, 600);
}

#[test]
fn lost_focus_pauses_it() {
    pauses_on_lost_focus::<Invaders>();
}

#[test]
fn the_rows_change_frame_with_each_step_and_march_faster_as_they_thin() {
    let frames_for_six_steps = [50, 25, 5].map(|left| {
        let mut machine = Machine::<Invaders>::started(0);
        machine.game().invaders.truncate(left);
        let waits = [(); 7].map(|()| {
            let before = machine.game().invaders[0].clone();
            let frames = machine.wait_until(|cabinet| cabinet.game.invaders[0].position != before.position);
            assert_ne!(machine.game().invaders[0].frame_number(), before.frame_number());
            frames
        });
        waits[1..].iter().sum::<usize>()
    });
    assert!(
        frames_for_six_steps.is_sorted_by(|full, thinner| 2 * full > 3 * thinner),
        "{frames_for_six_steps:?}"
    );
}

#[test]
fn shots_dig_through_a_shield_a_few_pixels_at_a_time() {
    let mut machine = Machine::<Invaders>::started(0);
    let game = machine.game();
    game.cannon.position.x = game.shields[0].position.x;
    let mut left = vec![pixels(&game.shields[0])];
    // The last passes through the hole, though it is well inside the shield's rectangle.
    while left.len() < 12 && machine.game().shots.is_empty() {
        machine.game().bombs.clear();
        machine.tap(Key::Up);
        machine.hold(&[], 5);
        left.push(pixels(&machine.game().shields[0]));
    }
    let bites: Vec<_> = left.windows(2).map(|pair| pair[0] - pair[1]).collect();
    let (last, earlier) = bites.split_last().unwrap();
    assert!(
        *last == 0 && earlier.len() >= 2 && earlier.iter().all(|bite| (1..40).contains(bite)),
        "{bites:?}"
    );
    assert_eq!(pixels(&machine.game().shields[1]), left[0]);
}

#[test]
fn a_bomb_bites_a_shield_and_wrecks_the_cannon() {
    let mut machine = Machine::<Invaders>::started(0);
    let (shield, cannon) = (machine.game().shields[0].clone(), machine.game().cannon.position);
    for (target, lives) in [(shield.position, 3), (cannon, 2)] {
        machine.wait_until(|cabinet| !cabinet.game.bombs.is_empty());
        machine.game().bombs[0].position = target - vec2(0.0, 20.0);
        machine.hold(&[], 8);
        assert_eq!(machine.lives(), lives);
    }
    assert!(pixels(&machine.game().shields[0]) < pixels(&shield));
}

#[test]
fn a_shot_invader_scores_and_bursts_into_particles() {
    let mut machine = Machine::<Invaders>::started(0);
    // With the green rows gone, nothing else in the sky is green.
    let victim = machine.game().invaders[49].clone();
    machine.game().invaders.drain(30..49);
    shoot(&mut machine, victim.position);
    assert_eq!((machine.score(), machine.game().invaders.len()), (10, 30));
    let green = |machine: &mut Machine<Invaders>| {
        machine.hold(&[], 6);
        machine.read();
        let sky = &machine.stage.framebuffer().pixels()[..384 * 160];
        sky.iter()
            .filter(|&&pixel| Ramp::GREEN.0.iter().any(|&shade| blit::Color::hex(shade).bits() == pixel))
            .count()
    };
    let counts = [(); 4].map(|()| green(&mut machine));
    assert!(counts[0] > 20 && counts[3] == 0, "{counts:?}");
}

#[test]
fn the_saucer_comes_by_and_is_worth_the_most() {
    let mut machine = Machine::<Invaders>::started(0);
    machine.stage.game.lives = 100;
    machine.wait_until(|cabinet| !cabinet.game.saucers.is_empty());
    machine.hold(&[], 25);
    machine.wait_until(|cabinet| cabinet.game.cannon.is_visible);
    let at = machine.game().saucers[0].position;
    shoot(&mut machine, at);
    assert!(machine.score() >= 100 && machine.game().saucers.is_empty());
}

#[test]
fn a_cleared_wave_brings_a_lower_one() {
    let mut machine = Machine::<Invaders>::started(0);
    let first = machine.game().invaders[0].position;
    machine.game().invaders.truncate(1);
    shoot(&mut machine, first);
    assert!(machine.read().contains("WAVE 2"));
    let game = machine.game();
    assert_eq!((game.wave, game.invaders.len()), (2, 50));
    assert!(game.invaders[0].position.y > first.y);
}

#[test]
fn a_landing_ends_the_game_whatever_lives_are_left() {
    let mut machine = Machine::<Invaders>::started(0);
    machine.stage.game.lives = 1000;
    machine.wait_until(|cabinet| cabinet.phase() == Phase::Over);
    assert!(machine.game().invaders[49].position.y > 190.0);
}
