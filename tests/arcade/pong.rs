//! The rules of Pong.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/pong.rs"]
mod example;

use engine::arcade::Phase;
use engine::{FRAME_TIME, Key, Vec2, vec2};

pub use self::example::Pong;
use crate::machine::{Machine, loudest, pauses_on_lost_focus, plays_to_game_over, towards};

pub fn script(pong: &Pong) -> Vec<Key> {
    let gap = pong.ball.position.y + 0.1 * pong.ball.velocity.y - pong.player.position.y;
    Vec::from_iter(towards(gap, 7.0, [Key::Up, Key::Down]))
}

/// The ball has been served, and flies level, just in front of the player's paddle.
fn about_to_hit() -> Machine<Pong> {
    let mut machine = Machine::<Pong>::started(0);
    machine.wait_until(|cabinet| cabinet.game.ball.velocity != Vec2::ZERO);
    let pong = machine.game();
    (pong.ball.position, pong.ball.velocity) = (pong.player.position + vec2(18.0, 0.0), vec2(-160.0, 0.0));
    machine
}

#[test]
fn a_script_plays_to_a_score_and_to_game_over() {
    plays_to_game_over(script, 300);
}

#[test]
fn lost_focus_pauses_it() {
    pauses_on_lost_focus::<Pong>();
}

#[test]
fn the_ball_speeds_up_with_each_hit() {
    let mut machine = about_to_hit();
    let mut speed = 160.0;
    for way in [1.0, -1.0, 1.0, -1.0] {
        machine.wait_until(|cabinet| cabinet.game.ball.velocity.x * way > 0.0);
        let faster = machine.game().ball.velocity.length();
        assert!(faster > speed * 1.03, "{speed} became {faster}");
        speed = faster;
    }
}

#[test]
fn a_moving_paddle_curls_the_ball_its_own_way() {
    let curl = |keys: &[Key]| {
        let mut machine = about_to_hit();
        machine.hold(keys, 2);
        let leaving = machine.game().ball.velocity;
        assert!(leaving.x > 0.0);
        machine.hold(&[], 10);
        machine.game().ball.velocity.y - leaving.y
    };
    assert_eq!(curl(&[]), 0.0);
    assert!(curl(&[Key::Up]) < -20.0 && curl(&[Key::Down]) > 20.0);
}

#[test]
fn a_ball_past_the_rival_scores_and_costs_nothing() {
    let mut machine = about_to_hit();
    let ball = &mut machine.game().ball;
    (ball.position, ball.velocity) = (vec2(350.0, 40.0), vec2(200.0, 0.0));
    machine.hold(&[], 10);
    assert_eq!((machine.score(), machine.lives()), (100, 3));
}

#[test]
fn the_third_miss_ends_the_game() {
    let mut machine = Machine::<Pong>::started(0);
    for (lives, phase) in [(2, Phase::Running), (1, Phase::Running), (0, Phase::Over)] {
        machine.play_until(|_| vec![Key::Up], |cabinet| cabinet.lives == lives);
        assert_eq!(machine.phase(), phase);
    }
}

#[test]
fn a_bounce_rings_on_under_the_next() {
    // What is heard after a bounce off the wall, with or without one off the paddle just before it.
    let heard = |hears_paddle: bool, hits_wall: bool| {
        let mut machine = about_to_hit();
        let early = hears_paddle.then(|| machine.listen());
        machine.hold(&[], 3);
        let mut recorder = early.unwrap_or_else(|| machine.listen());
        // A new mixer is silent until a frame has ended.
        machine.hold(&[], 1);
        recorder.take(2 * FRAME_TIME);
        if hits_wall {
            let ball = &mut machine.game().ball;
            (ball.position.y, ball.velocity.y) = (25.0, -100.0);
        }
        machine.hold(&[], 1);
        recorder.take(3 * FRAME_TIME)
    };
    let (paddle, wall, both) = (heard(true, false), heard(false, true), heard(true, true));
    assert!(loudest(&paddle) > 0.05 && loudest(&wall) > 0.05);
    assert!((0..both.len()).all(|at| (paddle[at][0] + wall[at][0] - both[at][0]).abs() < 0.001));
}
