//! Reads files up to a limit, and writes them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::Refusal;

/// `most` is a whole number of MiB.
pub fn read_at_most(file: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = file.take(most + 1).read_to_end(&mut bytes)?;
    if length as u64 > most { Err(over_the_limit(most)) } else { Ok(bytes) }
}

pub fn over_the_limit(most: u64) -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", most >> 20))
}

/// A file being written. Until it is finished, whatever was at its path stays as it was.
pub struct Output(BufWriter<Target>);

enum Target {
    Beside(AtomicWriteFile),
    /// A pipe, a device or a link to nothing yet, which a rename would destroy.
    InPlace(File),
}

impl Output {
    pub fn open(path: &Path) -> io::Result<Self> {
        let target = if path.symlink_metadata().is_ok() && !path.is_file() {
            Target::InPlace(File::create(path)?)
        } else {
            // A link to a file elsewhere stays a link.
            Target::Beside(AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?)
        };
        Ok(Self(BufWriter::new(target)))
    }

    pub fn finish(self) -> io::Result<()> {
        match self.0.into_inner()? {
            Target::Beside(file) => file.commit(),
            Target::InPlace(_) => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Beside(file) => file.write(bytes),
            Self::InPlace(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let written = Output::open(path).and_then(|mut file| file.write_all(bytes).and_then(|()| file.finish()));
    written.map_err(|error| Refusal::new(path, error))
}

/// The same, making its folder if need be.
pub fn write_in_folder(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Refusal::new(folder, error))?;
    write(path, bytes)
}

/// A file that is there already may be the player's own work, and is left as it is.
pub fn write_if_new(path: &Path, bytes: impl FnOnce() -> Vec<u8>) -> Result<(), Refusal> {
    if path.is_file() { Ok(()) } else { write_in_folder(path, &bytes()) }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
