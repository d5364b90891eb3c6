//! What is kept between runs: typed, versioned files, written as they change and off the frame's thread.

mod choices;
mod controls;
mod crash;
mod file;
mod online;
mod progress;
mod records;
mod settings;

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::choices::Choices;
pub use self::controls::{Action, Controls, Half, RESERVED_KEYS};
pub use self::crash::{crash_file, report_panics};
pub use self::file::parse;
pub use self::online::Online;
pub use self::progress::Progress;
pub use self::records::{Record, Records, Terms};
pub use self::settings::{LONGEST_NAME, LOUDEST, Settings, Volumes};
use crate::content::{Folders, disk};
use crate::replay::Replay;

/// A value that has a file of its own, in TOML.
pub trait Versioned: Default + Serialize + DeserializeOwned + 'static {
    /// Raise it when an older game would misread the file. Older files must still deserialize.
    const VERSION: i64;

    /// It goes in the folder for settings, and not the one for data.
    const IS_SETTINGS: bool = false;

    /// Refuses what the types allow and the game does not.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Something about a file that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub file: PathBuf,
    pub kind: TroubleKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TroubleKind {
    /// Defaults serve. The file stays until a change is saved, and then a copy is kept.
    Unreadable(String),
    /// An unreadable file was replaced, and this is its copy.
    KeptAs(PathBuf),
    /// A newer game wrote it. Defaults serve, and the file is never written.
    Newer,
    /// The change holds for this run, and is tried again with the next and on closing.
    NotSaved(String),
    /// A replay or a ghost could not be written to this folder.
    ReplayLost(String),
}

type Job = Box<dyn FnOnce() + Send>;

/// The player's folders. Dropping it waits for every change to be written.
pub struct Store {
    files: Files,
    troubles: Receiver<Trouble>,
}

/// A way to the thread that writes, which anything may keep.
#[derive(Clone)]
pub struct Files {
    folders: Option<Folders>,
    jobs: Sender<Job>,
    report: Sender<Trouble>,
}

/// Reads and writes nothing.
impl Default for Store {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Store {
    /// The platform's folders for this game. A user with no home saves nothing.
    pub fn of_user() -> Self {
        Self::new(Folders::of_user())
    }

    /// Keeps everything in one folder, which is made when something is first saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self::new(Some(Folders { settings: folder.clone(), data: folder }))
    }

    fn new(folders: Option<Folders>) -> Self {
        let ((jobs, queue), (report, troubles)) = (channel::<Job>(), channel());
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self { files: Files { folders, jobs, report }, troubles }
    }

    pub fn folders(&self) -> Option<&Folders> {
        self.files.folders.as_ref()
    }

    pub fn files(&self) -> Files {
        self.files.clone()
    }

    /// Reads a file such as `settings.toml`. Without a usable one, gives the default.
    pub fn open<T: Versioned>(&self, name: &str) -> Saved<T> {
        let link = self.folders().map(|folders| {
            let file = if T::IS_SETTINGS { &folders.settings } else { &folders.data }.join(name);
            Arc::new(Link { file, unsaved: Mutex::default(), report: self.files.report.clone() })
        });
        let read = |link: &Arc<Link<T>>| file::read(&link.file).map_err(|kind| link.tell(kind)).ok();
        Saved { value: link.as_ref().and_then(read).unwrap_or_default(), link, jobs: self.files.jobs.clone() }
    }

    /// What has gone wrong since the last call.
    pub fn troubles(&self) -> impl Iterator<Item = Trouble> {
        self.troubles.try_iter()
    }

    /// Waits until every change so far has been written, or has failed.
    pub fn flush(&self) {
        self.files.flush();
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Files {
    /// Of a file or folder among the player's data.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.folders.as_ref().map(|folders| folders.data.join(name))
    }

    /// Writes a replay or a ghost, whole or not at all.
    pub fn add(&self, name: &str, replay: Replay) {
        let (Some(file), report) = (self.path(name), self.report.clone()) else { return };
        let write = move || {
            if let Err(refusal) = disk::write_in_folder(&file, &replay.to_bytes()) {
                let folder = file.parent().unwrap_or(&file).into();
                report.send(Trouble { file: folder, kind: TroubleKind::ReplayLost(refusal.cause) }).ok();
            }
        };
        self.jobs.send(Box::new(write)).ok();
    }

    pub fn flush(&self) {
        let (done, wait) = channel::<()>();
        self.jobs.send(Box::new(|| drop(done))).ok();
        wait.recv().ok();
    }
}

type Change<T> = Box<dyn Fn(&mut T) + Send>;

/// A file's value, to read through `Deref`.
pub struct Saved<T: Versioned> {
    value: T,
    link: Option<Arc<Link<T>>>,
    jobs: Sender<Job>,
}

impl<T: Versioned> Saved<T> {
    /// Changes the value now. The same change is then made to what is on disk, so it should touch only
    /// what it means to: another copy of the game may have changed the rest.
    pub fn change(&mut self, change: impl Fn(&mut T) + Send + 'static) {
        change(&mut self.value);
        self.save(Some(Box::new(change)));
    }

    /// Changes one field, if there is a new value for it.
    pub fn set<V: Clone + Send + 'static>(&mut self, new: Option<V>, field: fn(&mut T) -> &mut V) {
        if let Some(new) = new {
            self.change(move |value| *field(value) = new.clone());
        }
    }

    /// Changes the value for this run, and not the file.
    pub fn change_for_now(&mut self, change: impl FnOnce(&mut T)) {
        change(&mut self.value);
    }

    fn save(&self, change: Option<Change<T>>) {
        if let Some(link) = self.link.clone() {
            self.jobs.send(Box::new(move || link.save(change))).ok();
        }
    }
}

impl<T: Versioned> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Versioned> Drop for Saved<T> {
    fn drop(&mut self) {
        self.save(None);
    }
}

/// The writing thread's side of a file.
struct Link<T> {
    file: PathBuf,
    unsaved: Mutex<Vec<Change<T>>>,
    report: Sender<Trouble>,
}

impl<T: Versioned> Link<T> {
    fn save(&self, change: Option<Change<T>>) {
        let Ok(mut unsaved) = self.unsaved.lock() else { return };
        unsaved.extend(change);
        if unsaved.is_empty() {
            return;
        }
        match file::update(&self.file, |value| unsaved.iter().for_each(|change| change(value))) {
            Ok(copy) => {
                unsaved.clear();
                copy.into_iter().for_each(|copy| self.tell(TroubleKind::KeptAs(copy)));
            }
            Err(kind) => self.tell(kind),
        }
    }

    fn tell(&self, kind: TroubleKind) {
        self.report.send(Trouble { file: self.file.clone(), kind }).ok();
    }
}
