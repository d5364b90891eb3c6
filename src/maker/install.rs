//! Puts a dropped file among the player's tracks.

use std::path::{Path, PathBuf};

use super::import;
use crate::content::{Refusal, Source, Track, disk};

/// A path in `tracks` where nothing is yet. Of `name`, only its letters and digits are used.
pub fn free_path(tracks: &Path, name: &str, extension: &str) -> PathBuf {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Some(words.collect::<Vec<_>>().join("-").to_lowercase())
        .filter(|stem| !stem.is_empty())
        .unwrap_or("track".into());
    let numbered = |number| tracks.join(if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
    let is_free = |path: &PathBuf| {
        [path, &path.with_extension(extension)].iter().all(|path| path.symlink_metadata().is_err())
    };
    (1..).map(numbered).find(is_free).expect("no folder holds every name").with_extension(extension)
}

/// A postcard is copied and a picture is imported. A track folder is raced where it is.
pub fn install(dropped: &Path, tracks: &Path) -> Result<Track, Refusal> {
    let source = Source::find(dropped)?;
    let name = source.listing(&source.manifest()?).name;
    match &source {
        Source::Pack(_) => {
            let mut track = Track::read(source.clone())?;
            let bytes = std::fs::read(dropped).map_err(|error| Refusal::new(dropped, error))?;
            track.move_to(install_postcard(&bytes, &name, tracks)?);
            Ok(track)
        }
        Source::Image(_) => {
            let folder = free_path(tracks, &name, "");
            import(dropped, None, &folder, false)?;
            Track::read(Source::Folder(folder))
        }
        _ => Track::read(source),
    }
}

/// One that is there already is not copied again.
pub fn install_postcard(bytes: &[u8], name: &str, tracks: &Path) -> Result<Source, Refusal> {
    let is_twin = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
            && std::fs::read(path).is_ok_and(|its| its == bytes)
    };
    let twin = tracks.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).find(is_twin);
    let path = twin.unwrap_or_else(|| free_path(tracks, name, "png"));
    disk::write_in_folder(&path, bytes).map(|()| Source::Pack(path))
}
