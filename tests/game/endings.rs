//! The ways that a command can be cut short.

use std::process::{Command, Stdio};

use engine::Key;
use paintkart::replay::Replay;
use paintkart::runner::Driver;

use crate::support::{Game, folder, paintkart, plan, run};

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    for arguments in [
        "map list",
        "race sunbowl --laps 1 --json",
        "map check sunbowl --json",
        "bench --quick --scene floor",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = paintkart().args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("paintkart:"),
            "{arguments}: {output:?}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_an_old_export_whole_and_nothing_else_behind() {
    let here = folder("");
    run(here.path(), "race . --laps 40 --record race.replay --json").json();
    std::fs::write(here.path().join("race.gif"), "old").unwrap();
    let arguments = "replay export race.replay --track . -o race.gif".split(' ');
    let mut export = paintkart().current_dir(&here).args(arguments).stderr(Stdio::null()).spawn().unwrap();
    let is_writing = || {
        let mut files = std::fs::read_dir(format!("/proc/{}/fd", export.id())).unwrap().flatten();
        files.any(|file| file.path().metadata().is_ok_and(|file| file.is_file() && file.len() > 1 << 20))
    };
    assert!((0..3000).any(|_| (std::thread::sleep(engine::FRAME_TIME), is_writing()).1));
    crate::support::signal("INT", &export);
    assert!(!export.wait().unwrap().success());
    assert_eq!(
        (std::fs::read(here.path().join("race.gif")).unwrap(), here.path().read_dir().unwrap().count()),
        (b"old".to_vec(), 4)
    );
}

/// The hook is the whole program's, so the test runs itself again to panic.
#[test]
fn a_panic_leaves_the_replay_and_a_report_and_says_where() {
    const DATA: &str = "PAINTKART_TEST_DATA";
    if let Some(data) = std::env::var_os(DATA) {
        paintkart::store::report_panics(data.clone().into());
        let mut game = Game::saving_in(data.as_ref(), Some(plan("meadow-run", 3, Driver::Human(0))));
        game.set(Key::Up, true);
        game.wait(150);
        panic!("the wheels came off");
    }
    let data = tempfile::tempdir().unwrap();
    let mut again = Command::new(std::env::current_exe().unwrap());
    let said = again
        .args(["endings::a_panic_leaves", "--nocapture"])
        .env(DATA, data.path())
        .output()
        .unwrap()
        .stderr;
    let mut files =
        Vec::from_iter(data.path().join("crashes").read_dir().unwrap().map(|file| file.unwrap().path()));
    files.sort();
    let [replay, report] = &files[..] else { panic!("{files:?}") };
    assert!(String::from_utf8_lossy(&said).contains(report.to_str().unwrap()));
    assert!(std::fs::read_to_string(report).unwrap().contains("the wheels came off"));
    assert_eq!(
        Replay::load(replay)
            .unwrap()
            .verify(&plan("meadow-run", 0, Driver::Human(0)).track)
            .unwrap()
            .race
            .tick,
        600
    );
}
