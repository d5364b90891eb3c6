//! Puts a dropped file among the player's tracks.

use std::path::{Path, PathBuf};

use super::{folder, import};
use crate::content::{Refusal, Source, Track};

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
            let track = Track::read(source.clone())?;
            let bytes = std::fs::read(dropped).map_err(|error| Refusal::new(dropped, error))?;
            let mut installed = tracks.read_dir().into_iter().flatten().flatten();
            let is_twin = |entry: &std::fs::DirEntry| {
                entry.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
                    && std::fs::read(entry.path()).is_ok_and(|its| its == bytes)
            };
            let path = installed
                .find(is_twin)
                .map_or_else(|| free_path(tracks, &track.listing.name, "png"), |twin| twin.path());
            folder::write_file(&path, &bytes)?;
            Track::read(Source::Pack(path))
        }
        Source::Image(_) => {
            let folder = free_path(tracks, &name, "");
            import(dropped, None, &folder, false)?;
            Track::read(Source::Folder(folder))
        }
        Source::Folder(_) | Source::BuiltIn(_) => Track::read(source),
    }
}
