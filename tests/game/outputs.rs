//! What a command's output does to the files that are there already.

use std::fs;

use crate::support::{folder, ring, run};

const A_LAP: &str = "race . --bots 1 --laps 1";

#[test]
fn no_output_is_written_over_an_input() {
    let here = folder("");
    let run = |arguments: &str| run(here.path(), arguments);
    for replay in ["ghost.replay", "ghost.replay", "lap.replay"] {
        assert_eq!(run(&format!("{A_LAP} --record {replay}")).status, Some(0));
    }
    let inputs = || {
        ["collision.png", "ghost.replay", "lap.replay"].map(|name| fs::read(here.path().join(name)).unwrap())
    };
    let before = inputs();
    for arguments in [
        "shot . -o ghost.replay",
        "race . --trace ghost.replay",
        "race . --record collision.png",
        "map pack . --ghost lap.replay -o lap.replay",
        "map import collision.png -o . --force",
        "replay export lap.replay --track . -o lap.replay",
    ] {
        run(arguments).assert_refused(&["would be overwritten"]);
    }
    assert!(inputs() == before);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_pipe_gets_the_bytes() {
    let here = folder("");
    let file = |name: &str| here.path().join(name);
    fs::write(file("old"), "old").unwrap();
    for target in ["old", "not-yet"] {
        let link = format!("to-{target}");
        std::os::unix::fs::symlink(target, file(&link)).unwrap();
        assert_eq!(run(here.path(), &format!("{A_LAP} --record {link}")).status, Some(0));
        assert!(file(&link).is_symlink() && fs::read(file(target)).unwrap().starts_with(b"PKREPLAY"));
    }

    assert!(std::process::Command::new("mkfifo").arg(file("pipe")).status().unwrap().success());
    let (pipe, expected) = (file("pipe"), fs::read(file("old")).unwrap());
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    assert_eq!(run(here.path(), &format!("{A_LAP} --record pipe")).status, Some(0));
    assert!(!file("pipe").is_file() && reader.join().unwrap() == expected);
}

#[test]
fn an_imported_postcard_is_unpacked_and_never_mixed_with_another_track() {
    let here = folder("name = 'Mine'");
    let (file, run) = (|name: &str| here.path().join(name), |arguments| run(here.path(), arguments));
    assert_eq!(run("map pack . -o card.png").status, Some(0));
    assert_eq!(run("map import card.png -o copy").status, Some(0));
    assert_eq!(fs::read(file("copy/track.toml")).unwrap(), b"name = 'Mine'");

    ring().save(file("copy/ground.png")).unwrap();
    run("map unpack sunbowl -o copy --force").assert_refused(&["ground.png", "mixed"]);
    assert_eq!(fs::read(file("copy/track.toml")).unwrap(), b"name = 'Mine'");
}

#[test]
fn a_replay_finds_the_picture_that_is_beside_it() {
    let here = tempfile::tempdir().unwrap();
    fs::create_dir(here.path().join("art")).unwrap();
    ring().save(here.path().join("art/mine.bmp")).unwrap();
    let raced = run(here.path(), "race art/mine.bmp --bots 1 --laps 1 --record art/lap.replay --json").json();
    assert_eq!(run(here.path(), "replay verify art/lap.replay --json").json(), raced);
}
