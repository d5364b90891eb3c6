//! The rankings, on a real server with each kind of database. `POSTGRES` names a server to make databases on.

use std::path::Path;
use std::process::Command;

use paintkart::content::Track;
use paintkart::net::protocol::{Board, MOST_REPLAY_BYTES, Ranking};
use paintkart::net::{Denial, Key, Link, Name};
use paintkart::replay::Replay;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use paintkart::server::{Rankings, Run};

use super::support::{Served, honest, trial};
use crate::support::folder;

fn sqlite(home: &Path) -> String {
    format!("sqlite://{}", home.join("my 100% times?.db").display())
}

fn postgres(_: &Path) -> String {
    let (server, name) =
        (std::env::var("POSTGRES").expect("POSTGRES is a URL"), format!("paintkart_{}", fastrand::u64(..)));
    let made = Command::new("psql")
        .args([&format!("{server}/postgres"), "-qc", &format!("CREATE DATABASE {name}")])
        .status();
    assert!(made.unwrap().success());
    format!("{server}/{name}")
}

fn submit(served: &Served, key: &Key, name: &str, replay: &[u8]) -> Result<Ranking, Denial> {
    Link::open(&served.invite, key, Name::new(name), None)?.caller.submit(replay)
}

fn board(track: &Track) -> Board {
    Board { track_hash: track.hash, variant: track.variant, class: Default::default(), laps: track.laps }
}

fn time_ms(replay: &[u8]) -> u32 {
    *Replay::from_bytes(replay).unwrap().recording().karts[0].score.lap_ends_ms.last().unwrap()
}

fn only_a_true_run_of_ones_own_is_ranked(database: fn(&Path) -> String) {
    let home = tempfile::tempdir().unwrap();
    let served = Served::start(home.path(), &["--db", &database(home.path())]);
    let (track, [ann, eve]) = (Track::load("meadow-run".as_ref()).unwrap(), [(); 2].map(|()| Key::fresh()));
    let run = honest(&track, 3, 1);
    for _ in 0..2 {
        let ranking = submit(&served, &ann, "Ann", &run).unwrap();
        assert_eq!((ranking.total, ranking.own_place, ranking.rows[0].time_ms), (1, Some(1), time_ms(&run)));
    }

    let forged = trial(&track, 3, 2, |runner, _| runner.race.karts[0].boost_seconds = 1.0).to_bytes();
    let with_an_idle_key = trial(&track, 3, 1, |_, input| input.item = true).to_bytes();
    let with_another_end =
        trial(&track, 3, 1, |runner, input| input.throttle /= 1 + i8::from(runner.race.tick > 6000))
            .to_bytes();
    let mut with_rivals =
        Runner::new(track.course.clone(), Field::new(3, 1, None, &[Entrant::new(0, Driver::Autopilot(0))]));
    while with_rivals.tick() {}
    let mut under_other_rules = Replay::from_bytes(&honest(&track, 2, 3)).unwrap();
    under_other_rules.header.rules_version += 1;
    let bomb = miniz_oxide::deflate::compress_to_vec(&vec![0; 60 << 20], 1);
    for (name, replay, denial) in [
        ("Eve", forged, Denial::Untrue),
        ("Eve", run[..run.len() / 2].to_vec(), Denial::Untrue),
        (
            "Eve",
            [
                b"PKREPLAY\x01",
                &xxhash_rust::xxh3::xxh3_64(&bomb[..200_000]).to_le_bytes()[..],
                &bomb[..200_000],
            ]
            .concat(),
            Denial::Untrue,
        ),
        ("Eve", run.clone(), Denial::Copied),
        ("Eve", with_an_idle_key, Denial::Copied),
        ("Eve", with_another_end, Denial::Copied),
        ("Eve", vec![0; MOST_REPLAY_BYTES + 1], Denial::TooLarge),
        ("Eve", Replay::of(&with_rivals, &track).to_bytes(), Denial::NotATrial),
        ("Eve", under_other_rules.to_bytes(), Denial::Version),
        ("Eve", honest(&Track::load(folder("").path()).unwrap(), 3, 1), Denial::UnknownTrack),
        ("ANN", honest(&track, 5, 4), Denial::NameTaken),
        ("Ａｎｎ", honest(&track, 5, 4), Denial::NameTaken),
    ] {
        assert_eq!(submit(&served, &eve, name, &replay), Err(denial));
    }
    assert_eq!(served.json("/api/tracks/meadow-run")["total"], 1);

    // What was refused has claimed no name.
    let (slower, faster) = (honest(&track, 1, 5), honest(&track, 5, 6));
    assert_eq!(submit(&served, &Key::fresh(), "Eve", &honest(&track, 4, 7)).unwrap().own_place, Some(1));
    assert_eq!(
        [&slower, &faster].map(|run| submit(&served, &ann, "Ann", run).unwrap().own_place),
        [Some(2), Some(1)]
    );
    let visitor = Link::open(&served.invite, &eve, Name::new("Visitor"), None).unwrap();
    assert_eq!(visitor.caller.ghost(board(&track), Name::new("ann")), Ok(faster));
    assert_eq!(visitor.caller.ghost(board(&track), Name::new("Nobody")), Err(Denial::NoGhost));
}

fn an_acknowledged_time_survives_a_kill_and_servers_share_a_database(database: fn(&Path) -> String) {
    let (home, elsewhere) = (folder("laps = 1"), tempfile::tempdir().unwrap());
    let (url, track, key) = (database(home.path()), Track::load(home.path()).unwrap(), Key::fresh());
    let arguments = ["--db", &url, "--track", home.path().to_str().unwrap()];
    for (count, name) in (1..).zip(["Ann", "Ben"]) {
        let served = Served::start(home.path(), &arguments);
        let link = Link::open(&served.invite, &key, Name::new(name), None).unwrap();
        let ranking = link.caller.submit(&honest(&track, count, 0));
        drop(served);
        assert_eq!(ranking.unwrap().total, count as u64);
    }

    let servers = [home.path(), elsewhere.path()].map(|home| Served::start(home, &arguments));
    let contest =
        |server: usize| submit(&servers[server], &Key::fresh(), "Cat", &honest(&track, 3 + server, 0)).err();
    let refusals = std::thread::scope(|scope| {
        [0, 1].map(|server| scope.spawn(move || contest(server))).map(|thread| thread.join().unwrap())
    });
    assert!(
        matches!(refusals, [None, Some(Denial::NameTaken)] | [Some(Denial::NameTaken), None]),
        "{refusals:?}"
    );
    let [first, second] =
        servers.each_ref().map(|served| served.json(&format!("/api/tracks/{:x}", track.hash)));
    assert_eq!(
        Vec::from_iter(first["times"].as_array().unwrap().iter().map(|row| &row["name"])),
        ["Cat", "Ben", "Ann"]
    );
    assert_eq!(first, second);
}

fn places_and_pages_agree_with_a_plain_sort(database: fn(&Path) -> String) {
    let (home, mut rng, key) =
        (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(2), Key::fresh().public());
    let (url, board) = (
        database(home.path()),
        Board { track_hash: u64::MAX, variant: Default::default(), class: Default::default(), laps: 3 },
    );
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let (rankings, mut best) = (Rankings::open(&url).await.unwrap(), std::collections::HashMap::new());
        for _ in 0..150 {
            let (name, time_ms) = (Name::new(&format!("P{}", rng.u8(..60))), 60_000 + 32 * rng.u32(..40));
            let is_best = best.get(&name).is_none_or(|&best_ms| time_ms < best_ms);
            let run = Run { board, time_ms, kind: 0, marks: Vec::new(), replay: vec![1] };
            assert_eq!(rankings.add(&name, key, &run).await, Ok(is_best));
            best.extend(is_best.then_some((name, time_ms)));
        }
        let all = rankings.rows(board, 1, 200).await.unwrap();
        assert!(all.len() == best.len() && all.is_sorted_by_key(|row| row.time_ms));
        for (index, row) in all.iter().enumerate() {
            assert_eq!((row.place, row.time_ms), (index as u64 + 1, best[&row.name]));
            assert_eq!(
                rankings.rows(board, row.place, 7).await.unwrap(),
                all[index..all.len().min(index + 7)]
            );
            let ranking = rankings.around(board, &row.name).await.unwrap();
            assert_eq!(
                (ranking.own_place, ranking.total, &ranking.rows[..5]),
                (Some(row.place), all.len() as u64, &all[..5])
            );
            assert!(
                all[index.saturating_sub(1)..all.len().min(index + 2)]
                    .iter()
                    .all(|near| ranking.rows.contains(near))
            );
        }
        assert_eq!(rankings.rows(board, u64::MAX, 7).await.unwrap(), []);
    });
}

const AWKWARD_NAMES: [&str; 5] =
    ["<img src=x>", "\"><b>bold", "');DROP TABLE x;", "Zoë & Жан", "WWWWWWWWWWWWWWWW"];

fn with_awkward_names(home: &Path, url: &str) -> Served {
    let served = Served::start(home, &["--db", url]);
    for id in ["meadow-run", "sunbowl", "pine-slalom"] {
        let track = Track::load(id.as_ref()).unwrap();
        for (skill, name) in (1..=5).rev().zip(AWKWARD_NAMES) {
            submit(&served, &Key::kept_in(home).unwrap(), name, &honest(&track, skill, 0)).unwrap();
        }
    }
    served
}

fn names_stay_text_and_the_web_only_reads(database: fn(&Path) -> String) {
    let home = tempfile::tempdir().unwrap();
    let served = with_awkward_names(home.path(), &database(home.path()));
    let names = |path: &str| {
        Vec::from_iter(served.json(path)["times"].as_array().unwrap().iter().map(|row| row["name"].clone()))
    };
    assert_eq!(names("/api/tracks/meadow-run"), AWKWARD_NAMES);
    assert_eq!(names("/api/tracks/meadow-run?from=2&count=2"), AWKWARD_NAMES[1..3]);
    assert_eq!(
        names("/api/tracks/meadow-run?count=2&name=zo%C3%AB+%26+%D0%B6%D0%B0%D0%BD"),
        AWKWARD_NAMES[2..4]
    );
    assert_eq!(names("/api/tracks/meadow-run?class=fast").len(), 0);
    assert_eq!(served.json("/api/tracks").as_array().unwrap().len(), 16);

    for path in ["/", "/tracks/meadow-run", "/tracks/meadow-run?name=%22%3E%3Cb%3Ebold"] {
        let page = String::from_utf8(served.request("GET", path).1).unwrap();
        assert!(
            page.contains("&lt;img src=x&gt;") && !page.contains("<img src=x") && !page.contains("<b>"),
            "{page}"
        );
    }
    assert_eq!(
        image::load_from_memory(&served.request("GET", "/tracks/sunbowl/picture.png").1).unwrap().width(),
        640
    );
    assert!(
        Replay::from_bytes(&served.request("GET", "/api/tracks/sunbowl/ghost?name=wwwwwwwwwwwwwwww").1)
            .is_ok()
    );
    let requests = [
        ("POST", "/api/tracks"),
        ("DELETE", "/api/tracks/sunbowl"),
        ("GET", "/tracks/..%2F..%2Fserver"),
        ("GET", "/api/tracks/sunbowl?from=x"),
    ];
    assert_eq!(requests.map(|(method, path)| served.request(method, path).0), [405, 405, 404, 400]);
}

macro_rules! with_each_database {
    ($($check:ident),*) => {$(
        mod $check {
            #[test]
            fn sqlite() {
                super::$check(super::sqlite);
            }

            #[test]
            #[ignore = "needs PostgreSQL"]
            fn postgres() {
                super::$check(super::postgres);
            }
        }
    )*};
}

with_each_database!(
    only_a_true_run_of_ones_own_is_ranked,
    an_acknowledged_time_survives_a_kill_and_servers_share_a_database,
    places_and_pages_agree_with_a_plain_sort,
    names_stay_text_and_the_web_only_reads
);

/// It leaves its pictures in `target/tmp`.
#[test]
#[cfg(unix)]
#[ignore = "needs Chromium"]
fn chromium_shows_the_names_as_text_and_the_tracks_pictures() {
    let home = tempfile::tempdir().unwrap();
    let served = with_awkward_names(home.path(), &sqlite(home.path()));
    let browse = |path: &str, task: &[&str]| {
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let is_root = std::os::unix::fs::MetadataExt::uid(&home.path().metadata().unwrap()) == 0;
        let mut chromium = Command::new("chromium");
        chromium
            .args(quiet.split(' '))
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}/chromium", home.path().display()));
        String::from_utf8(chromium.args(task).arg(format!("{}{path}", served.http)).output().unwrap().stdout)
            .unwrap()
    };
    let (front, board) = (browse("/", &["--dump-dom"]), browse("/tracks/sunbowl", &["--dump-dom"]));
    assert_eq!([&front, &board].map(|page| page.matches("<img ").count()), [16, 1]);
    for name in AWKWARD_NAMES {
        assert!(
            board.contains(&format!(
                "<bdi>{}</bdi>",
                name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
            )),
            "{board}"
        );
    }
    for (name, path, size) in [
        ("front", "/", "1280,900"),
        ("board", "/tracks/sunbowl?name=wwwwwwwwwwwwwwww", "1280,700"),
        ("phone", "/tracks/sunbowl", "500,900"),
    ] {
        let file = format!("{}/page-{name}.png", env!("CARGO_TARGET_TMPDIR"));
        browse(
            path,
            &[
                "--virtual-time-budget=20000",
                &format!("--window-size={size}"),
                &format!("--screenshot={file}"),
            ],
        );
        let picture = image::open(&file).unwrap().into_rgb8();
        assert_eq!(picture[(2, picture.height() / 2)].0, [0x10, 0x12, 0x2b], "the style sheet was taken");
        // Nothing but a track's picture is both bright and coloured over so much of the page.
        let is_bright = |pixel: &&image::Rgb<u8>| pixel[1] > 120 && pixel[0].abs_diff(pixel[2]) > 40;
        assert!(picture.pixels().filter(is_bright).count() > 25_000, "{name}");
    }
}
