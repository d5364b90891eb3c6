//! Notices when a track's files are saved, however an editor saves them.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

use super::Source;
use super::source::TRACK_FILES;

/// Asking the files themselves sees a write in place, a rename over them and a new folder alike.
const POLL: Duration = Duration::from_millis(25);

/// A save counts as whole once nothing has changed for this many polls.
const QUIET_POLLS: u32 = 2;

/// What can be told of a track's files without reading them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp([Option<(u64, [Option<SystemTime>; 2])>; TRACK_FILES.len()]);

impl Stamp {
    pub fn of(source: &Source) -> Self {
        let on_disk = |name| source.path(name).metadata().ok().filter(|_| source.is_on_disk());
        Self(
            TRACK_FILES.map(|name| {
                on_disk(name).map(|file| (file.len(), [file.modified().ok(), file.created().ok()]))
            }),
        )
    }
}

/// Its thread ends when it is dropped.
pub struct Watch<T> {
    loaded: Receiver<T>,
    _alive: Arc<()>,
}

impl<T: Send + 'static> Watch<T> {
    /// Calls `load` on another thread whenever the files have settled to something other than `known`.
    pub fn new(source: Source, mut known: Stamp, load: impl Fn(Stamp) -> T + Send + 'static) -> Self {
        let ((sender, loaded), alive) = (channel(), Arc::new(()));
        let is_wanted = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            let (mut last, mut quiet) = (known, 0);
            while is_wanted.strong_count() > 0 {
                let now = Stamp::of(&source);
                quiet = if std::mem::replace(&mut last, now) == now { quiet + 1 } else { 0 };
                if now != known && quiet >= QUIET_POLLS {
                    let result = load(now);
                    // If the files changed under it, what it read is neither the old track nor the new.
                    if Stamp::of(&source) == now {
                        known = now;
                        sender.send(result).ok();
                    }
                }
                quiet = quiet.min(QUIET_POLLS);
                std::thread::sleep(POLL);
            }
        });
        Self { loaded, _alive: alive }
    }

    pub fn latest(&self) -> Option<T> {
        self.loaded.try_iter().last()
    }
}
