//! Reads one versioned file, and changes it atomically under a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{TroubleKind, Versioned};
use crate::content::disk;

const MOST_BYTES: u64 = 16 << 20;

/// A copy of the game that was stopped while it held the lock must not stop this one too.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub fn read<T: Versioned>(file: &Path) -> Result<T, TroubleKind> {
    parse(bytes_of(file).map_err(|error| TroubleKind::Unreadable(error.to_string()))?.as_deref())
}

/// Returns where the old file was kept, if it was unreadable.
pub fn update<T: Versioned>(
    file: &Path,
    change: impl FnOnce(&mut T),
) -> Result<Option<PathBuf>, TroubleKind> {
    let failed = |error: io::Error| TroubleKind::NotSaved(error.to_string());
    // The lock is beside the file itself, whatever links lead to it.
    let file = &file.canonicalize().unwrap_or_else(|_| file.into());
    let _lock = lock(file).map_err(failed)?;
    let old = bytes_of(file).map_err(failed)?;
    let (mut value, copy) = match (parse(old.as_deref()), old) {
        (Err(TroubleKind::Unreadable(_)), Some(old)) => {
            (T::default(), Some(keep(file, &old).map_err(failed)?))
        }
        (parsed, _) => (parsed?, None),
    };
    change(&mut value);
    let body = value.check().and_then(|()| toml::to_string(&value).map_err(|error| error.to_string()));
    write(file, format!("version = {}\n{}", T::VERSION, body.map_err(TroubleKind::NotSaved)?).as_bytes())
        .map_err(failed)?;
    Ok(copy)
}

/// `None` if there is no such file.
fn bytes_of(file: &Path) -> io::Result<Option<Vec<u8>>> {
    match File::open(file).and_then(|file| disk::read_at_most(file, MOST_BYTES)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// `None` stands for no file.
pub fn parse<T: Versioned>(bytes: Option<&[u8]>) -> Result<T, TroubleKind> {
    let Some(bytes) = bytes else { return Ok(T::default()) };
    let unreadable = |cause: &str| TroubleKind::Unreadable(cause.trim().replace('\n', " "));
    let text = str::from_utf8(bytes).map_err(|_| unreadable("it is not UTF-8 text"))?;
    let mut table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = &bytes[..error.span().map_or(0, |span| span.start.min(bytes.len()))];
        unreadable(&format!("line {}: {}", before.split(|&byte| byte == b'\n').count(), error.message()))
    })?;
    match table.remove("version").and_then(|version| version.as_integer()) {
        None => return Err(unreadable("it has no version number")),
        Some(version) if version > T::VERSION => return Err(TroubleKind::Newer),
        Some(_) => {}
    }
    let value: T = table.try_into().map_err(|error| unreadable(&error.to_string()))?;
    value.check().map_err(|cause| unreadable(&cause))?;
    Ok(value)
}

/// Locks the file's folder until the result is dropped, or the process ends.
fn lock(file: &Path) -> io::Result<File> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (lock, began) = (
        File::options().create(true).append(true).read(true).open(file.with_file_name(".lock"))?,
        Instant::now(),
    );
    loop {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if began.elapsed() > LONGEST_WAIT => {
                return Err(io::Error::other("another copy of the game is holding it"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}

/// Copies an unreadable file's bytes to the first of `NAME.kept-1`, `NAME.kept-2`... that holds no others.
fn keep(file: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let copy = file.with_added_extension(format!("kept-{number}"));
        if bytes_of(&copy)?.is_none_or(|kept| kept == bytes) {
            return write(&copy, bytes).map(|()| copy);
        }
    }
}

fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(disk::over_the_limit(MOST_BYTES));
    }
    disk::write(file, bytes).map_err(|refusal| io::Error::other(refusal.cause))
}
