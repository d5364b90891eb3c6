//! Nothing that was saved is lost, whatever happens to the disk or to the game.

use std::fs;
use std::path::Path;

use engine::Key;
use paintkart::store::{Settings, Store, TroubleKind, Versioned};
use serde::{Deserialize, Serialize};

use crate::support::Game;

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    count: u32,
    /// Makes the file long enough to be cut short.
    padding: String,
}

impl Versioned for Tally {
    const VERSION: i64 = 2;
}

/// Adds to the tally, and returns what went wrong.
fn add(folder: &Path, times: u32) -> Vec<TroubleKind> {
    let store = Store::in_folder(folder);
    let mut tally = store.open::<Tally>("tally.toml");
    for _ in 0..times {
        tally.change(|tally| *tally = Tally { count: tally.count + 1, padding: "x".repeat(20_000) });
    }
    store.flush();
    store.troubles().map(|trouble| trouble.kind).collect()
}

fn count(folder: &Path) -> u32 {
    Store::in_folder(folder).open::<Tally>("tally.toml").count
}

#[test]
fn a_setting_is_saved_as_it_changes_and_two_games_keep_each_others() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Game::saving_in(folder.path(), None));
    one.keys(&[Key::Enter, Key::Down, Key::Down, Key::Right, Key::Enter, Key::Down, Key::Left]);
    one.0.game.shared.store.flush();
    other.0.host.full_screen = true;
    other.wait(1);
    drop(other);
    let again = Game::saving_in(folder.path(), None);
    assert_eq!((again.settings().volumes.music, again.0.host.full_screen), (9, true));
}

#[test]
fn an_unreadable_file_is_kept_and_the_player_is_told() {
    let cases: [(&[u8], &str); 6] = [
        (b"version = 1\nname = ", "line 2"),
        (b"\xff\xfev\0", "UTF-8"),
        (b"", "no version"),
        (b"version = 1\nframe_cap = 0", "25, 50, 60 or 120"),
        (b"version = 1\nvolumes.music = 11", "0 to 10"),
        (b"version = 1\ncontrols.pad.drift = ['South']", "Throttle needs"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.toml");
    for (bytes, cause) in cases {
        fs::write(&file, bytes).unwrap();
        let mut game = Game::saving_in(folder.path(), None);
        game.keys(&[Key::Space]);
        assert!(game.says(cause) && game.says("settings.toml"), "{cause}");
        assert_eq!((game.settings(), fs::read(&file).unwrap()), (&Settings::default(), bytes.to_vec()));
        game.change(|settings| settings.shake = false);
        game.0.game.shared.store.flush();
        game.keys(&[Key::Enter]);
        assert!(game.says("settings.toml.kept-"));
    }
    for (number, (bytes, _)) in (1..).zip(cases) {
        assert_eq!(fs::read(file.with_added_extension(format!("kept-{number}"))).unwrap(), bytes);
    }
    assert!(!Game::saving_in(folder.path(), None).settings().shake);
}

#[test]
fn a_newer_file_is_never_written_and_an_older_one_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let (file, newer) = (folder.path().join("tally.toml"), "version = 3\ncount = 'many'");
    fs::write(&file, newer).unwrap();
    assert_eq!(add(folder.path(), 1), [TroubleKind::Newer, TroubleKind::Newer]);
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
    fs::write(&file, "\u{feff}version = 1\r\ncount = 4\r\npadding = ''").unwrap();
    assert_eq!((add(folder.path(), 1), count(folder.path())), (vec![], 5));
}

#[test]
fn a_change_that_could_not_be_saved_is_saved_once_it_can_be() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("saves");
    let store = Store::in_folder(&folder);
    let mut tally = store.open::<Tally>("tally.toml");
    fs::write(&folder, "a file where the folder should be").unwrap();
    tally.change(|tally| tally.count += 1);
    store.flush();
    assert!(matches!(store.troubles().next().unwrap().kind, TroubleKind::NotSaved(_)) && tally.count == 1);
    fs::remove_file(&folder).unwrap();
    drop((tally, store));
    assert_eq!(count(&folder), 1);
}

/// Each of these runs itself again in a process that meets the fault.
#[cfg(target_os = "linux")]
mod faults {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, Stdio};

    use super::*;

    const FOLDER: &str = "PAINTKART_TEST_SAVES";
    const NOBODY: u32 = 65_534;

    /// In the first process, a folder with a tally of 1. In the second, runs `inside` on it.
    fn folder_or(inside: impl FnOnce(&Path)) -> Option<tempfile::TempDir> {
        if let Some(folder) = std::env::var_os(FOLDER) {
            inside(Path::new(&folder));
            return None;
        }
        Some(tempfile::tempdir().unwrap()).inspect(|folder| assert_eq!(add(folder.path(), 1), []))
    }

    /// This test again, after a line of shell.
    fn again(folder: &Path, before: &str) -> Command {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!("{before}; exec /proc/self/fd/0 --exact \"$0\""),
            std::thread::current().name().unwrap(),
        ]);
        // By its open file, which another user can run wherever it lies.
        command.stdin(fs::File::open(std::env::current_exe().unwrap()).unwrap());
        command.env(FOLDER, folder).current_dir(folder).stdout(Stdio::null());
        command
    }

    fn assert_not_saved(folder: &Path) {
        assert!(matches!(add(folder, 1)[..], [TroubleKind::NotSaved(_)]));
    }

    #[test]
    fn a_kill_in_mid_write() {
        let Some(folder) = folder_or(|folder| _ = add(folder, 1)) else { return };
        // The system kills a process that writes past this size.
        assert!(again(folder.path(), "ulimit -c 0; ulimit -f 8").status().unwrap().signal().is_some());
        assert_eq!((add(folder.path(), 1), count(folder.path())), (vec![], 2));
    }

    #[test]
    fn a_full_disk() {
        let Some(folder) = folder_or(assert_not_saved) else { return };
        // With the signal ignored, the write fails part way as it does on a full disk.
        assert!(again(folder.path(), "trap '' XFSZ; ulimit -f 8").status().unwrap().success());
        assert_eq!((count(folder.path()), fs::read_dir(&folder).unwrap().count()), (1, 2));
    }

    #[test]
    fn a_read_only_folder() {
        let Some(folder) = folder_or(assert_not_saved) else { return };
        let set_mode = |mode| fs::set_permissions(&folder, fs::Permissions::from_mode(mode)).unwrap();
        let mut command = again(folder.path(), "true");
        if fs::metadata(&folder).unwrap().uid() == 0 {
            command.uid(NOBODY);
        }
        set_mode(0o555);
        assert!(command.status().unwrap().success());
        set_mode(0o755);
        assert_eq!(count(folder.path()), 1);
    }

    #[test]
    fn two_copies_at_once() {
        let Some(folder) = folder_or(|folder| _ = add(folder, 30)) else { return };
        let copies = [(); 2].map(|()| again(folder.path(), "true").spawn().unwrap());
        assert!(copies.into_iter().all(|mut copy| copy.wait().unwrap().success()));
        assert_eq!(count(folder.path()), 61);
    }
}
