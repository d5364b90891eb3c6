//! The files built into the game. Tests read every one, so a fault in them is a bug and panics.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sim::{Items, Tuning};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub static TUNING: LazyLock<Tuning> = LazyLock::new(|| parse("tuning.toml"));

pub static ITEMS: LazyLock<Items> = LazyLock::new(|| parse("items.toml"));

pub static TEAMS: LazyLock<Vec<Team>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        teams: Vec<Team>,
    }
    parse::<File>("teams.toml").teams
});

#[derive(Deserialize)]
pub struct Team {
    pub name: String,
    pub body: String,
    pub trim: String,
}

pub fn bytes(path: &str) -> &'static [u8] {
    find(&ASSETS, path)
        .and_then(DirEntry::as_file)
        .unwrap_or_else(|| panic!("assets/{path} is missing"))
        .contents()
}

/// `Dir`'s own look-up walks the whole tree, which takes a quarter of a millisecond.
fn find(folder: &Dir<'static>, path: &str) -> Option<&'static DirEntry<'static>> {
    folder.entries().iter().find_map(|entry| match path.strip_prefix(entry.path().to_str()?)? {
        "" => Some(entry),
        _ => find(entry.as_dir()?, path),
    })
}

pub fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).unwrap_or_else(|error| panic!("assets/{path}: {error}"))
}

pub fn parse<T: DeserializeOwned>(path: &str) -> T {
    toml::from_str(text(path)).unwrap_or_else(|error| panic!("assets/{path}: {error}"))
}

/// The names of a folder's files without their extensions, in order.
pub fn names_in(folder: &str) -> Vec<&'static str> {
    let files = find(&ASSETS, folder).and_then(DirEntry::as_dir).into_iter().flat_map(Dir::files);
    let mut names: Vec<_> = files.filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

/// Every baked sheet, under its path within `baked`.
pub fn sheets() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    let files = ASSETS.get_dir("baked").into_iter().flat_map(Dir::dirs).flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().strip_prefix("baked").ok()?, file.contents())))
}
