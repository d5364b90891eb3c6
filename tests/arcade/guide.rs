//! The program in `docs/engine.md`, which is `bee.rs`.

#![expect(dead_code, reason = "its `main` opens a window")]

use crate::machine::{Machine, loudest};

include!("bee.rs");

#[test]
fn the_page_shows_this_very_program() {
    let lines = |text: &'static str| text.lines().collect::<Vec<_>>();
    let (page, program) = (lines(include_str!("../../docs/engine.md")), lines(include_str!("bee.rs")));
    assert!(page.windows(program.len()).any(|part| part == program));
}

#[test]
fn the_bee_flies_to_the_edge_and_bounces_with_a_sound() {
    let mut machine = Machine::<Bee>::started(0);
    let mut recorder = machine.listen();
    machine.wait_until(|cabinet| cabinet.game.bee.position.x > 350.0);
    assert_eq!(loudest(&recorder.take(engine::FRAME_TIME)), 0.0);
    machine.wait_until(|cabinet| cabinet.game.bee.velocity.x < 0.0);
    assert!(loudest(&recorder.take(engine::FRAME_TIME)) > 0.05);
}
