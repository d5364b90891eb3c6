//! Files as version 0.1.0 stored them, in `tests/samples/1`. They must open whole in every later version.

use std::path::{Path, PathBuf};

use engine::Key;
use paintkart::content::{CUPS, Track};
use paintkart::replay::Replay;
use paintkart::store::{Action, Terms};

use crate::support::Game;

const TRIAL_MS: u32 = 0;

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
    }
}

fn samples() -> tempfile::TempDir {
    let data = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/1"), data.path());
    data
}

fn only_file_in(folder: PathBuf) -> PathBuf {
    folder.read_dir().unwrap().next().unwrap().unwrap().path()
}

#[test]
fn a_track_and_its_postcard_open_with_the_authors_ghost() {
    let data = samples();
    let [folder, postcard] =
        ["tracks/sample", "postcard.png"].map(|name| Track::load(&data.path().join(name)).unwrap());
    for track in [&folder, &postcard] {
        assert_eq!(
            (&*track.listing.name, &*track.listing.theme, track.author.as_deref(), track.laps),
            ("Échantillon", "desert", Some("Paintkart"), 1)
        );
        assert!(track.ground.is_some() && track.overlay.is_some() && track.course.terrain().scale() == 1.6);
    }
    assert_eq!(
        Replay::of_the_author(&postcard).unwrap().ghost(&folder).unwrap().score().lap_ends_ms,
        [TRIAL_MS]
    );
}

#[test]
fn a_replay_plays_to_its_results() {
    let data = samples();
    let replay = Replay::load(&only_file_in(data.path().join("replays"))).unwrap();
    let mut runner = replay.watch(&Track::load(&data.path().join("tracks/sample")).unwrap()).unwrap();
    runner.seek(u32::MAX);
    assert_eq!((runner.race.karts.len(), runner.race.karts[7].finish_ms()), (8, Some(RACE_MS)));
}

#[test]
fn the_saves_open_with_no_warning() {
    let data = samples();
    let (game, track) =
        (Game::saving_in(data.path(), None), Track::load(&data.path().join("tracks/sample")).unwrap());
    let shared = &game.0.game.shared;
    assert_eq!(shared.store.troubles().count(), 0);
    assert_eq!(
        (&*shared.settings.name, shared.settings.volumes.music, shared.settings.window),
        ("Zoë", 4, Some([1000, 600]))
    );
    assert_eq!(shared.settings.controls.keyboard.of(Action::Drift), [Key::F8]);
    assert_eq!((shared.choices.kinds[0], &*shared.online.room), (3, "den"));
    let record = shared.records.latest(Terms::new(&track, track.variant, Default::default(), 1)).unwrap();
    assert!(record.time_ms == TRIAL_MS && data.path().join(record.ghost_file()).exists());
    assert_eq!(
        (shared.progress.under_way(&CUPS[0]).unwrap().round(), &*shared.progress.own_cups[0].name),
        (1, "Sample Cup")
    );
}

#[test]
#[cfg(feature = "server")]
fn the_rankings_open_with_their_times_and_ghosts() {
    let data = samples();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let rankings = paintkart::server::Rankings::open(data.path().join("rankings.sqlite").to_str().unwrap()).await.unwrap();
        // By SQL, since they are on a board of their own once the rules have changed.
        let read = sqlx::query_as("SELECT name, time_ms, replay FROM players JOIN times ON id = times.player JOIN ghosts USING (board, player)");
        let (name, time_ms, replay): (String, i64, Vec<u8>) = read.fetch_one(&rankings.pool).await.unwrap();
        assert_eq!((&*name, time_ms), ("Zoë", TRIAL_MS.into()));
        assert_eq!(replay, std::fs::read(only_file_in(data.path().join("ghosts"))).unwrap());
    });
}

// TEMPORARY
const RACE_MS: u32 = 0;
#[test]
#[ignore]
fn make_samples() {
    use crate::support::*;
    use paintkart::net::{self, Name};
    let data = PathBuf::from("/tmp/w/samples");
    std::fs::remove_dir_all(&data).ok();
    install_a_gutter(&data, "sample", "desert");
    let dir = data.join("tracks/sample");
    std::fs::write(dir.join("track.toml"), "name = \"Échantillon\"\nauthor = \"Paintkart\"\ntheme = \"desert\"\nlaps = 1\nscale = 1.6\nstart = { x = 300, y = 60, heading = 0 }\n\n[colours]\n\"#303030\" = \"road\"\n").unwrap();
    image::RgbaImage::from_fn(30, 20, |x, y| image::Rgba([200, 120, 60, 255 * u8::from(x + y < 3)]))
        .save(dir.join("ground.png"))
        .unwrap();
    image::RgbaImage::from_fn(30, 20, |x, y| image::Rgba([60, 120, 200, 255 * u8::from(x + y > 46)]))
        .save(dir.join("overlay.png"))
        .unwrap();
    let mut game = crate::tour::Tour::begin(Game::saving_in(&data, None), crate::tour::Hands::Keys).0;
    game.change(|s| {
        (s.name, s.volumes.music) = ("Zoë".into(), 4);
        s.controls.keyboard.bind(Action::Drift, Key::F8)
    });
    game.0.host.window_size = Some([1000, 600]);
    game.0.game.shared.choices.change(|c| c.kinds[0] = 3);
    game.0.game.shared.online.change(|o| o.room = "den".into());
    game.0.game.shared.progress.change(|p| {
        p.own_cups.push(paintkart::content::Cup {
            name: "Sample Cup".into(),
            tracks: ["sunbowl", "heron-lake", "meadow-run", "pine-slalom"].map(String::from),
        })
    });
    game.keys(&[Key::Right, Key::Enter, Key::Enter, Key::Enter]);
    drive_like_a_beginner(&mut game);
    game.keys(&[Key::Enter, Key::Escape, Key::Escape]);
    game.0.game.shared.library.chosen = 16;
    game.keys(&[Key::Right, Key::Right, Key::Enter, Key::Enter, Key::Enter]);
    drive_like_a_beginner(&mut game);
    println!("TRIAL {:?}", game.kart().finish_ms());
    game.keys(&[Key::Escape, Key::Escape]);
    game.0.game.shared.store.flush();
    std::fs::remove_dir_all(data.join("replays")).unwrap();
    game.keys(&[Key::Enter; 3]);
    drive_like_a_beginner(&mut game);
    println!("RACE {:?}", game.kart().finish_ms());
    drop(game);
    let ghost = std::fs::read(only_file_in(data.join("ghosts"))).unwrap();
    let track = std::sync::Arc::new(Track::load(&dir).unwrap());
    std::fs::write(
        data.join("postcard.png"),
        paintkart::maker::pack(&track, Replay::from_bytes(&ghost).ok()).unwrap(),
    )
    .unwrap();
    let server = paintkart::server::Server::start(paintkart::server::Config {
        tracks: vec![Track::load(&dir).unwrap()],
        ..paintkart::server::Config::new(data.join("server"))
    })
    .unwrap();
    net::Link::open(&server.invite, &net::Key::fresh(), Name::new("Zoë"), None)
        .unwrap()
        .caller
        .submit(&ghost)
        .unwrap();
}
