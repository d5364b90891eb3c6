//! Each mode, played from the title to its results.

use std::path::Path;

use engine::Key;
use paintkart::content::{CUPS, TEXT, built_in_tracks};
use paintkart::screens::{CupEditor, Cups, Podium, RaceScreen, Replays, Stakes, Standings, Title, Viewer};
use sim::SpeedClass;

use crate::menus::fumble_and_go_home;
use crate::support::{Game, drive_like_a_beginner, install_a_gutter};
use crate::tour::{Hands, Tour, look};

fn at_the_title(folder: &Path, hands: Hands) -> Tour {
    Tour::begin(Game::saving_in(folder, None), hands)
}

fn race(tour: &mut Tour) {
    drive_like_a_beginner(&mut tour.0);
    tour.0.settle();
}

fn viewer(game: &Game) -> &Viewer {
    game.0.game.screen().expect("a replay is on")
}

#[test]
fn a_quick_race_takes_every_choice_and_they_are_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut tour = at_the_title(folder.path(), Hands::Keys);
    tour.0.keys(&[Key::Enter; 2]);
    // The kart, then past the players to the speed, laps, karts, rivals, items, reverse and mirror.
    tour.0.keys(&[Key::Down, Key::Left, Key::Down]);
    for turn in [Key::Right, Key::Left, Key::Right, Key::Right, Key::Left, Key::Left, Key::Left] {
        tour.0.keys(&[Key::Down, turn]);
    }
    look(&mut tour.0, "setup-chosen");
    drop(tour);
    let mut tour = at_the_title(folder.path(), Hands::Keys);
    tour.0.keys(&[Key::Enter; 3]);
    let (plan, runner) = (tour.0.screen().plan(), tour.0.runner());
    let field = &runner.field;
    assert_eq!(
        (runner.kind(8), field.class, field.laps, field.entrants.len(), field.items),
        (7, SpeedClass::Fast, 2, 9, false)
    );
    assert!(plan.track.variant.reverse && plan.track.variant.mirror);
    race(&mut tour);
    assert!(tour.0.kart().finished && tour.0.says(&TEXT.results));
}

#[test]
fn an_elimination_drops_one_kart_each_lap() {
    let mut tour = Tour::begin(Game::new(None), Hands::Pad);
    tour.0.0.game.shared.choices.change(|choices| (choices.karts, choices.skill) = (4, Some(1)));
    tour.pick(&TEXT.modes.elimination, 3);
    tour.pick(&built_in_tracks()[0].name, 0);
    tour.choose(&TEXT.setup.start, 0);
    race(&mut tour);
    while !tour.0.runner().race.is_over() {
        tour.0.wait(1);
    }
    let mut places: Vec<_> =
        tour.0.runner().race.karts.iter().filter_map(|kart| Some(kart.eliminated?.place)).collect();
    places.sort_unstable();
    assert_eq!(places, [2, 3, 4]);
    tour.look("elimination", |game| game.read().iter().filter(|line| line.text == *TEXT.out).count() == 3);
}

fn start_a_time_trial(folder: &Path) -> Tour {
    let mut tour = at_the_title(folder, Hands::Keys);
    tour.pick(&TEXT.modes.time_trial, 2);
    tour.0.keys(&[Key::Left, Key::Enter, Key::Enter]);
    tour
}

fn has_a_ghost(game: &Game) -> bool {
    matches!(game.screen().plan().stakes, Stakes::TimeTrial { ghost: Some(_), medals: Some(_) })
}

#[test]
fn a_time_trial_keeps_its_best_run_as_a_record_and_a_ghost() {
    let folder = tempfile::tempdir().unwrap();
    install_a_gutter(folder.path(), "gutter", "harbour");
    let mut tour = start_a_time_trial(folder.path());
    assert!(!has_a_ghost(&tour.0) && tour.0.runner().race.karts.len() == 1);
    race(&mut tour);
    tour.look("trial", |game| game.says(&TEXT.trial.new_record));
    let best_ms = tour.0.kart().finish_ms();
    let record = |game: &Game| {
        game.0.game.shared.records.best(game.screen().plan().terms()).map(|record| record.time_ms)
    };

    // A run that sets off a second late is behind the ghost, and sets no record.
    tour.choose(&TEXT.again, 0);
    assert!(has_a_ghost(&tour.0));
    tour.0.wait(100);
    tour.0.set(Key::Up, true);
    tour.0.wait(40);
    tour.look("ghost", |game| game.read().iter().any(|line| line.text.starts_with("+1.")));
    race(&mut tour);
    assert!(tour.0.kart().finish_ms() > best_ms && !tour.0.says(&TEXT.trial.new_record));
    drop(tour);
    let tour = start_a_time_trial(folder.path());
    assert!(has_a_ghost(&tour.0) && record(&tour.0) == best_ms);
    drop(tour);

    // Under other rules the time is kept apart, and its ghost still serves.
    let (records, version) = (folder.path().join("records.toml"), sim::RULES_VERSION);
    let text = std::fs::read_to_string(&records)
        .unwrap()
        .replace(&format!("rules_version = {version}"), "rules_version = 0");
    std::fs::write(&records, &text).unwrap();
    let ghost = folder.path().join("ghosts").read_dir().unwrap().next().unwrap().unwrap().path();
    let ending = |version| format!("-{version}-{}.replay", best_ms.unwrap());
    std::fs::rename(&ghost, ghost.to_str().unwrap().replace(&ending(version), &ending(0))).unwrap();
    let mut tour = start_a_time_trial(folder.path());
    assert!(has_a_ghost(&tour.0) && record(&tour.0).is_none());
    race(&mut tour);
    drop(tour);

    // A repainted track has times of its own.
    std::fs::write(folder.path().join("tracks/gutter/track.toml"), "laps = 1\nscale = 2.0").unwrap();
    let mut tour = start_a_time_trial(folder.path());
    assert!(!has_a_ghost(&tour.0));
    race(&mut tour);
    drop(tour);
    assert_eq!(std::fs::read_to_string(&records).unwrap().matches("time_ms").count(), 3);
}

#[test]
fn a_cup_is_scored_carried_on_in_another_sitting_and_won() {
    let folder = tempfile::tempdir().unwrap();
    let enter = |hands| {
        let mut tour = at_the_title(folder.path(), hands);
        tour.pick(&TEXT.modes.grand_prix, 1);
        tour.look("cups", |game| game.is_on::<Cups>());
        tour.pick(&CUPS[0].name, 0);
        tour
    };
    let mut tour = enter(Hands::Pad);
    tour.0.0.game.shared.choices.change(|choices| (choices.skill, choices.items) = (Some(1), false));
    tour.choose(&TEXT.setup.start, 0);
    let mut points = 0;
    for (round, track) in CUPS[0].tracks.iter().enumerate() {
        assert_eq!(&tour.0.screen().plan().track.listing.id, track);
        race(&mut tour);
        let runner = tour.0.runner();
        assert!(runner.race.karts.iter().all(|kart| kart.finished));
        points +=
            [15, 12, 10, 8, 6, 4, 2, 1][runner.race.place(runner.player().unwrap(), &runner.course) - 1];
        tour.choose(&TEXT.cup.next, 0);
        tour.look("standings", |game| game.is_on::<Standings>());
        let lines = tour.0.read();
        assert_eq!(
            lines.iter().skip_while(|line| line.text != *TEXT.you).nth(1).unwrap().text,
            points.to_string()
        );
        if round == 1 {
            drop(tour);
            tour = enter(Hands::Mouse);
            tour.look("carry-on", |game| game.says("3/4"));
            tour.choose(&TEXT.cup.offers[0], 0);
        } else {
            tour.choose(&TEXT.cup.next, 0);
        }
    }
    tour.0.wait(20);
    tour.look("podium", |game| game.is_on::<Podium>() && game.says(&TEXT.cup.verdicts[0]));
    drop(tour);
    let tour = enter(Hands::Keys);
    let progress = &tour.0.0.game.shared.progress;
    assert_eq!(SpeedClass::ALL.map(|class| progress.trophy(&CUPS[0], class)), [None, Some(1), None]);
    assert!(progress.under_way(&CUPS[0]).is_none());
}

#[test]
fn own_tracks_make_a_cup_and_one_that_has_gone_is_named() {
    let folder = tempfile::tempdir().unwrap();
    ["a", "b", "c", "d"].into_iter().for_each(|id| install_a_gutter(folder.path(), id, "snow"));
    let mut tour = at_the_title(folder.path(), Hands::Pad);
    tour.pick(&TEXT.modes.grand_prix, 1);
    tour.pick(&TEXT.cup.new, 4);
    tour.look("cup-editor", |game| game.is_on::<CupEditor>());
    tour.choose(&TEXT.cup.save, 5);
    for label in [&TEXT.cup.first_name, &TEXT.cup.offers[1], &TEXT.setup.start] {
        tour.choose(label, 0);
    }
    assert_eq!(tour.0.screen().plan().track.listing.id, "a");
    race(&mut tour);
    std::fs::remove_dir_all(folder.path().join("tracks/b")).unwrap();
    tour.0.keys(&[Key::Enter; 2]);
    assert!(tour.0.is_on::<Title>() && tour.0.says("no such file"));
    assert_eq!(
        tour.0.0.game.shared.progress.under_way(&tour.0.0.game.shared.progress.own_cups[0]).unwrap().round(),
        1
    );
}

#[test]
fn a_broken_track_is_listed_and_says_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    install_a_gutter(folder.path(), "broken", "moon");
    let mut tour = at_the_title(folder.path(), Hands::Keys);
    tour.0.keys(&[Key::Enter, Key::Left]);
    assert!(tour.0.says(&TEXT.broken_track));
    tour.0.keys(&[Key::Enter]);
    tour.look("broken", |game| game.says("unknown theme"));
}

#[test]
fn a_race_is_recorded_and_watched_with_pause_seek_speed_and_any_camera() {
    let folder = tempfile::tempdir().unwrap();
    install_a_gutter(folder.path(), "gutter", "city");
    let mut tour = at_the_title(folder.path(), Hands::Pad);
    tour.0.keys(&[Key::Enter, Key::Left, Key::Enter, Key::Enter]);
    race(&mut tour);
    let time_ms = tour.0.kart().finish_ms();
    tour.choose(&TEXT.replay.watch, 1);
    assert_eq!(viewer(&tour.0).scene.panes[0].followed, 7);
    tour.back();
    assert!(tour.0.says(&TEXT.results) && tour.0.says(&TEXT.again));
    tour.back();
    tour.back();
    tour.pick(&TEXT.modes.replays, 6);
    tour.look("replays", |game| game.is_on::<Replays>() && game.says("gutter"));
    tour.choose("gutter", 0);

    let passed = |game: &mut Game| {
        let before = viewer(game).runner.race.tick;
        game.wait(10);
        viewer(game).runner.race.tick - before
    };
    assert_eq!(passed(&mut tour.0), 40);
    tour.choose(&TEXT.replay.pause, 0);
    let paused_at = viewer(&tour.0).runner.race.tick;
    tour.choose(&TEXT.replay.on, 1);
    assert_eq!((passed(&mut tour.0), viewer(&tour.0).runner.race.tick), (0, paused_at + 500));
    tour.choose("1x", 1);
    tour.choose(&TEXT.replay.kart, 1);
    tour.look("viewer", |game| viewer(game).scene.panes[0].followed == 0);
    tour.choose(&TEXT.replay.play, -3);
    assert_eq!(passed(&mut tour.0), 80);
    tour.0.wait(300);
    assert_eq!(viewer(&tour.0).runner.race.karts[7].finish_ms(), time_ms);
    fumble_and_go_home(tour.0, 20);

    // On a changed track it is refused by name, and is never played as another race.
    std::fs::write(folder.path().join("tracks/gutter/track.toml"), "scale = 2.0").unwrap();
    let mut tour = at_the_title(folder.path(), Hands::Keys);
    tour.pick(&TEXT.modes.replays, 6);
    tour.0.keys(&[Key::Up, Key::Enter]);
    assert!(tour.0.says(".replay") && tour.0.says("another track"));
}

#[test]
fn random_input_on_a_cups_screens_never_panics_or_traps() {
    for presses in 0..3 {
        let folder = tempfile::tempdir().unwrap();
        ["a", "b", "c", "d"].into_iter().for_each(|id| install_a_gutter(folder.path(), id, "desert"));
        let mut tour = at_the_title(folder.path(), Hands::Keys);
        tour.0.keys(&[
            Key::Right,
            Key::Enter,
            Key::Left,
            Key::Enter,
            Key::Up,
            Key::Enter,
            Key::Enter,
            Key::Enter,
            Key::Enter,
        ]);
        for round in 0..4 {
            race(&mut tour);
            tour.0.keys(&vec![Key::Enter; if round < 3 { 2 } else { presses }]);
        }
        assert!([Game::is_on::<RaceScreen>, Game::is_on::<Standings>, Game::is_on::<Podium>][presses](
            &tour.0
        ));
        fumble_and_go_home(tour.0, 30 + presses as u64);
    }
}
