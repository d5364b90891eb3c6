//! Files as version 0.1.0 stored them, in `tests/samples/1`. They must open whole in every later version.

use std::path::{Path, PathBuf};

use engine::Key;
use paintkart::content::{CUPS, Track};
use paintkart::replay::Replay;
use paintkart::store::{Action, Terms};

use crate::support::Game;

const TRIAL_MS: u32 = 8223;
const RACE_MS: u32 = 8944;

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
