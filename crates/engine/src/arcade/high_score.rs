//! The best score, kept in a file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::{AppStrategy, AppStrategyArgs};

/// The default starts at zero and has no file.
#[derive(Default)]
pub struct HighScore {
    best: u32,
    file: Option<PathBuf>,
    is_unsaved: bool,
}

impl HighScore {
    /// A file that is missing or holds no number counts as zero.
    pub fn in_file(file: PathBuf) -> Self {
        Self { best: read(&file), file: Some(file), is_unsaved: false }
    }

    /// In the platform's data folder, if the user has a home.
    pub fn of_user(title: &str) -> Self {
        let names = AppStrategyArgs { app_name: "paintkart-arcade".into(), ..AppStrategyArgs::default() };
        let name = title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-") + ".txt";
        etcetera::app_strategy::choose_native_strategy(names)
            .map_or_else(|_| Self::default(), |platform| Self::in_file(platform.in_data_dir(name)))
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    /// Whether the best score will be lost when the game closes.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Keeps the score if it is the best so far.
    pub fn offer(&mut self, score: u32) {
        if score > self.best || self.is_unsaved {
            // Another copy of the game may have done better meanwhile.
            self.best = self.best.max(score).max(self.file.as_deref().map_or(0, read));
            self.is_unsaved = self.file.as_ref().is_none_or(|file| write(file, self.best).is_err());
        }
    }
}

fn read(file: &Path) -> u32 {
    fs::read_to_string(file).ok().and_then(|text| text.trim().parse().ok()).unwrap_or(0)
}

fn write(file: &Path, score: u32) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut draft = AtomicWriteFile::open(file)?;
    writeln!(draft, "{score}")?;
    draft.commit()
}
