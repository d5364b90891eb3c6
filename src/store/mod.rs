//! What is kept between runs: typed, versioned files, written as they change and off the frame's thread.

mod controls;
mod file;
mod settings;

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use etcetera::{AppStrategy, AppStrategyArgs};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::controls::{Action, Control, Controls, Half, Scheme};
pub use self::settings::{LONGEST_NAME, LOUDEST, Settings, Volumes};

/// A value that has a file of its own, in TOML.
pub trait Versioned: Default + Serialize + DeserializeOwned + 'static {
    /// Raise it when an older game would misread the file. Older files must still deserialize.
    const VERSION: i64;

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
}

type Job = Box<dyn FnOnce() + Send>;

/// A folder of files. Dropping it waits for every change to be written.
pub struct Store {
    folder: Option<PathBuf>,
    jobs: Sender<Job>,
    report: Sender<Trouble>,
    troubles: Receiver<Trouble>,
}

impl Store {
    /// The platform's folder for this game; [`Store::nowhere`] for a user with no home.
    pub fn of_user() -> Self {
        let names = AppStrategyArgs {
            top_level_domain: String::new(),
            author: String::new(),
            app_name: "paintkart".into(),
        };
        Self::new(
            etcetera::app_strategy::choose_native_strategy(names).ok().map(|folders| folders.config_dir()),
        )
    }

    /// The folder is made when something is first saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self::new(Some(folder.into()))
    }

    /// Reads and writes nothing.
    pub fn nowhere() -> Self {
        Self::new(None)
    }

    fn new(folder: Option<PathBuf>) -> Self {
        let ((jobs, queue), (report, troubles)) = (channel::<Job>(), channel());
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self { folder, jobs, report, troubles }
    }

    /// Reads a file, such as `settings.toml` or `ghosts/oval.toml`. Without a usable one, gives the default.
    pub fn open<T: Versioned>(&self, name: &str) -> Saved<T> {
        let link = self.folder.as_ref().map(|folder| {
            Arc::new(Link { file: folder.join(name), unsaved: Mutex::default(), report: self.report.clone() })
        });
        let read = |link: &Arc<Link<T>>| file::read(&link.file).map_err(|kind| link.tell(kind)).ok();
        Saved { value: link.as_ref().and_then(read).unwrap_or_default(), link, jobs: self.jobs.clone() }
    }

    /// What has gone wrong since the last call.
    pub fn troubles(&self) -> impl Iterator<Item = Trouble> {
        self.troubles.try_iter()
    }

    /// Waits until every change so far has been written, or has failed.
    pub fn flush(&self) {
        let (done, wait) = channel::<()>();
        self.jobs.send(Box::new(|| drop(done))).ok();
        wait.recv().ok();
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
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
