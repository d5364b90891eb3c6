//! Where a track's files come from: the game itself, a folder, one image, a postcard or the network.

use std::fs::File;
use std::io::{BufReader, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{DynamicImage, ImageFormat};
use include_dir::{Dir, include_dir};
use serde::Serialize;

use super::manifest::Manifest;
use super::{Folders, Pixels, Refusal, disk, pack, picture};

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

pub const COLLISION: &str = "collision.png";
pub const GROUND: &str = "ground.png";
pub const OVERLAY: &str = "overlay.png";
pub const MANIFEST: &str = "track.toml";
/// The author's own run, to race against.
pub const GHOST: &str = "ghost.replay";
pub const TRACK_FILES: [&str; 4] = [COLLISION, GROUND, OVERLAY, MANIFEST];
const MOST_MANIFEST_BYTES: u64 = 1 << 20;
pub const LONGEST_NAME: usize = 32;
const USUAL_THEME: &str = "meadow";

#[derive(Clone, Debug, Serialize)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub theme: String,
}

/// In the order that `maps/order.txt` gives.
pub fn built_in_tracks() -> Vec<Listing> {
    let order = MAPS.get_file("order.txt").and_then(|file| file.contents_utf8()).unwrap_or_default();
    let sources = order.lines().filter_map(|id| MAPS.get_dir(id)).map(Source::BuiltIn);
    sources.map(|source| source.listing(&source.manifest().expect("built-in tracks are tested"))).collect()
}

/// The track folders and pictures in a folder, in order of file name. One whose `track.toml` is broken is
/// listed too, so that choosing it can say what is wrong.
pub fn installed_tracks(folder: &Path) -> Vec<(Source, Listing)> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let source = |path: PathBuf| match () {
        () if path.join(COLLISION).exists() => Some(Source::Folder(path)),
        () => (path.is_file() && ImageFormat::from_path(&path).is_ok()).then(|| Source::file(path)),
    };
    let listed = |source: Source| (source.clone(), source.listing(&source.manifest().unwrap_or_default()));
    paths.into_iter().filter_map(source).map(listed).collect()
}

#[derive(Clone, PartialEq)]
pub enum Source {
    BuiltIn(&'static Dir<'static>),
    Folder(PathBuf),
    /// A collision picture by itself.
    Image(PathBuf),
    /// A postcard.
    Pack(PathBuf),
    /// A postcard that is in no file, with what to call it.
    Received(String, Arc<[u8]>),
}

impl Source {
    pub fn file(path: PathBuf) -> Self {
        if File::open(&path).is_ok_and(|mut file| pack::is_pack(&mut file)) {
            Self::Pack(path)
        } else {
            Self::Image(path)
        }
    }

    /// `id` is one that [`built_in_tracks`] lists.
    pub fn built_in(id: &str) -> Self {
        Self::BuiltIn(MAPS.get_dir(id).expect("the id is a built-in track's"))
    }

    pub fn is_on_disk(&self) -> bool {
        !matches!(self, Self::BuiltIn(_) | Self::Received(..))
    }

    /// Whether a file is one of those that the track is made of.
    pub fn reads(&self, file: &Path) -> bool {
        self.is_on_disk() && pack::FILES.iter().any(|(name, _)| disk::is_same_file(&self.path(name), file))
    }

    /// `track` is a path, or the id or name of a built-in or installed track.
    pub fn find(track: &Path) -> Result<Self, Refusal> {
        if track.is_file() {
            // A folder's own picture brings the rest of the folder with it.
            let folder = track.parent().filter(|_| track.ends_with(COLLISION));
            return Ok(folder.map_or_else(|| Self::file(track.into()), |folder| Self::Folder(folder.into())));
        }
        let built_in = built_in_tracks();
        let is_meant = |name: &str| track.as_os_str().eq_ignore_ascii_case(name);
        let named = built_in.iter().find(|listing| is_meant(&listing.id) || is_meant(&listing.name));
        match named.and_then(|listing| MAPS.get_dir(&listing.id)) {
            Some(folder) if !track.join(COLLISION).exists() => Ok(Self::BuiltIn(folder)),
            _ if track.is_dir() => Ok(Self::Folder(track.into())),
            _ if track.exists() => Err(Refusal::new(track, "it is neither a file nor a folder")),
            _ => {
                let mut installed =
                    Folders::of_user().into_iter().flat_map(|folders| installed_tracks(&folders.tracks()));
                let found = installed.find(|(_, listing)| is_meant(&listing.id) || is_meant(&listing.name));
                let cause =
                    "there is no such file, folder or built-in track (`paintkart map list` names those)";
                found.map(|(source, _)| source).ok_or_else(|| Refusal::new(track, cause))
            }
        }
    }

    /// What [`Source::find`] finds it by, from any working folder.
    pub fn address(&self) -> String {
        match self {
            Self::BuiltIn(folder) => folder.path().display().to_string(),
            Self::Received(name, _) => name.clone(),
            Self::Folder(path) | Self::Image(path) | Self::Pack(path) => {
                std::path::absolute(path).unwrap_or_else(|_| path.clone()).display().to_string()
            }
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        match self {
            Self::BuiltIn(folder) => folder.path().join(name),
            Self::Folder(folder) => folder.join(name),
            Self::Received(name, _) => name.into(),
            Self::Image(image) | Self::Pack(image) => image.clone(),
        }
    }

    pub fn listing(&self, manifest: &Manifest) -> Listing {
        let id = match self {
            Self::BuiltIn(folder) => folder.path().file_name().map(ToOwned::to_owned),
            Self::Folder(folder) => folder
                .join(".")
                .canonicalize()
                .ok()
                .and_then(|folder| folder.file_name().map(ToOwned::to_owned)),
            Self::Image(image) | Self::Pack(image) => image.file_stem().map(ToOwned::to_owned),
            Self::Received(name, _) => Some(name.into()),
        };
        let id = id.and_then(|id| one_line(&id.to_string_lossy())).unwrap_or_else(|| "track".into());
        let name = manifest.name.as_deref().and_then(one_line).unwrap_or_else(|| id.clone());
        Listing { id, name, theme: manifest.theme.as_ref().map_or(USUAL_THEME, |theme| &theme.0).into() }
    }

    pub fn manifest(&self) -> Result<Manifest, Refusal> {
        let parse = |file: &mut dyn ReadSeek| {
            Manifest::parse(
                &disk::read_at_most(file, MOST_MANIFEST_BYTES).map_err(|error| error.to_string())?,
            )
        };
        Ok(self.read(MANIFEST, parse)?.unwrap_or_default())
    }

    pub fn image(&self, name: &str) -> Result<Option<DynamicImage>, Refusal> {
        self.read(name, |file| picture::decode(BufReader::new(file)))
    }

    pub fn pixels(&self, name: &str) -> Result<Option<Pixels>, Refusal> {
        self.read(name, |file| picture::pixels(BufReader::new(file)))
    }

    /// A file as it is, if it is small enough for a postcard.
    pub fn bytes(&self, name: &str) -> Result<Option<Vec<u8>>, Refusal> {
        self.read(name, |file| disk::read_at_most(file, pack::MOST_BYTES).map_err(|error| error.to_string()))
    }

    /// `None` if the track has no such file.
    fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&mut dyn ReadSeek) -> Result<T, String>,
    ) -> Result<Option<T>, Refusal> {
        let path = self.path(name);
        let parsed = match self {
            Self::BuiltIn(_) => MAPS.get_file(&path).map(|file| parse(&mut Cursor::new(file.contents()))),
            Self::Image(_) if name != COLLISION => None,
            Self::Pack(_) => {
                let file = File::open(&path).map_err(|error| error.to_string());
                let bytes = file.and_then(|mut file| pack::read(&mut file, name)).transpose();
                bytes.map(|bytes| parse(&mut Cursor::new(bytes?)))
            }
            Self::Received(_, postcard) => pack::read(&mut Cursor::new(postcard), name)
                .transpose()
                .map(|bytes| parse(&mut Cursor::new(bytes?))),
            _ => match File::open(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                opened => {
                    Some(opened.map_err(|error| error.to_string()).and_then(|mut file| parse(&mut file)))
                }
            },
        };
        parsed.transpose().map_err(|cause| Refusal::new(&path, cause))
    }
}

trait ReadSeek: Read + std::io::Seek {}

impl<T: Read + std::io::Seek> ReadSeek for T {}

/// A user's text made fit for one line of a screen or a terminal; `None` if nothing is left.
pub fn one_line(text: &str) -> Option<String> {
    Some(tidy(text, LONGEST_NAME)).filter(|line| !line.is_empty())
}

/// Up to `most` characters, with single spaces, and without those that are unseen or that turn text round.
pub fn tidy(text: &str, most: usize) -> String {
    let is_unseen = |letter| matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
    let seen = text.replace(is_unseen, "");
    let words = seen
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty());
    String::from_iter(Vec::from_iter(words).join(" ").chars().take(most)).trim_end().into()
}
