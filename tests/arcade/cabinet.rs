//! What every game gets from the engine: its phases and its high score.

use std::fs;
use std::path::Path;

use engine::arcade::{HighScore, Phase};
use engine::{FRAME_TIME, Flow, Key};

use crate::machine::Machine;
use crate::pong::{Pong, script};

fn scored(file: &Path) -> Machine<Pong> {
    let mut machine = Machine::with(0, HighScore::in_file(file.into()));
    machine.tap(Key::Space);
    machine.play_until(script, |cabinet| cabinet.score > 0);
    machine
}

fn lose(machine: &mut Machine<Pong>) {
    machine.wait_until(|cabinet| cabinet.phase() == Phase::Over);
}

#[test]
fn the_keys_lead_from_ready_through_a_pause_to_another_game() {
    let mut machine = Machine::<Pong>::with(0, HighScore::default());
    machine.hold(&[], 100);
    assert_eq!((machine.phase(), machine.lives()), (Phase::Ready, 3));
    let phases = [Key::Space, Key::P, Key::P, Key::Escape, Key::Space].map(|key| {
        machine.tap(key);
        machine.phase()
    });
    assert_eq!(phases, [Phase::Running, Phase::Paused, Phase::Running, Phase::Paused, Phase::Running]);

    machine.play_until(script, |cabinet| cabinet.score > 0);
    lose(&mut machine);
    machine.tap(Key::Space);
    assert_eq!(machine.phase(), Phase::Over, "a late shot starts nothing");
    machine.hold(&[], 30);
    machine.tap(Key::Space);
    assert_eq!((machine.phase(), machine.score(), machine.lives()), (Phase::Running, 0, 3));

    machine.tap(Key::P);
    machine.stage.input.keys.press(Key::Escape);
    assert_eq!(machine.stage.update(FRAME_TIME), Flow::Quit);
}

#[test]
fn the_high_score_is_saved_at_game_over_and_shown_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/pong.txt");
    let mut machine = scored(&file);
    lose(&mut machine);
    let mut next = Machine::<Pong>::with(1, HighScore::in_file(file));
    assert!(next.read().contains(&format!("BEST\n{:06}\n", machine.score())));
}

#[test]
fn closing_in_the_middle_of_a_game_saves_it_too() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pong.txt");
    fs::write(&file, b"\xffnot a number").unwrap();
    let score = scored(&file).score();
    assert_eq!(HighScore::in_file(file).best(), score);
}

#[test]
fn a_better_score_from_another_copy_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pong.txt");
    let mut machine = scored(&file);
    HighScore::in_file(file.clone()).offer(90_000);
    lose(&mut machine);
    assert_eq!(HighScore::in_file(file).best(), 90_000);
}

#[test]
fn the_player_is_told_when_it_cannot_be_saved() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut machine = scored(&not_a_folder.path().join("pong.txt"));
    lose(&mut machine);
    assert!(machine.read().contains("COULD NOT BE SAVED"));
}

#[test]
fn each_example_is_at_most_300_lines() {
    let sources = [
        include_str!("../../examples/pong.rs"),
        include_str!("../../examples/invaders.rs"),
        include_str!("../../examples/rocks.rs"),
    ];
    assert!(sources.iter().all(|source| source.lines().count() <= 300));
}
