//! Files in, checked and typed content out.

pub mod assets;
mod cups;
pub mod disk;
mod folders;
mod karts;
mod layer;
mod manifest;
pub mod overrides;
pub mod pack;
mod packed;
pub mod picture;
mod pixels;
pub mod reading;
pub mod source;
mod text;
mod track;
mod watch;

use std::path::{Path, PathBuf};

pub use cups::{CUPS, Cup};
pub use folders::Folders;
pub use karts::{Class, KARTS, KartKind};
pub use layer::Layer;
pub use manifest::Manifest;
pub use packed::Packed;
pub use pixels::Pixels;
pub use source::{Listing, Source, built_in_tracks, installed_tracks};
pub use text::{TEXT, Text, Words};
pub use track::{Draft, Track, USUAL_LAPS, read_map};
pub use watch::{Stamp, Watch};

/// A file that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
pub struct Refusal {
    pub file: PathBuf,
    pub cause: String,
}

impl Refusal {
    pub fn new(file: &Path, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), cause: cause.to_string() }
    }

    /// One line, without the file's folder or any excerpt that the cause quotes.
    pub fn brief(&self) -> String {
        let mut lines = self.cause.lines();
        let cause = Vec::from_iter(lines.next().into_iter().chain(lines.next_back())).join(": ");
        format!("{}: {cause}", self.file.file_name().unwrap_or_default().display())
    }
}

/// `#rrggbb`, with or without the `#`.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#');
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex)?.to_be_bytes();
    Some([red, green, blue])
}
