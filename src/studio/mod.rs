//! The track studio, without its screens: a map being painted, and the folder that it is kept in.

mod canvas;
mod checker;
mod files;
mod pen;
mod preview;

use std::path::PathBuf;
use std::sync::Arc;

use sim::Map;

pub use self::canvas::Canvas;
pub use self::checker::Verdict;
use self::checker::{Checker, Job, News};
pub use self::files::{DRAFT, Details};
pub use self::pen::Pen;
pub use self::preview::{Preview, Window};
use crate::content::{Refusal, Source, Stamp, Watch};
use crate::maker::Heat;

/// One track on the workbench. Every change is checked and saved on another thread.
pub struct Studio {
    pub folder: PathBuf,
    pub canvas: Canvas,
    pub details: Details,
    pub window: Window,
    pub preview: Preview,
    /// Of the last map that was checked, which may be a stroke or two behind.
    pub verdict: Option<Verdict>,
    pub heat: Option<Heat>,
    /// Why the folder could not be read after an outside change, and why it could not be written.
    unread: Option<Refusal>,
    unsaved: Option<Refusal>,
    checker: Checker,
    /// What the checker was last given.
    sent: Option<Job>,
    watch: Watch<Option<Result<(Map, Details), Refusal>>>,
}

impl Studio {
    /// A folder that is not there yet gives a blank map, and is made with the first stroke.
    pub fn open(folder: PathBuf, room: glam::IVec2) -> Result<Self, Refusal> {
        let stamp = Stamp::of(&Source::Folder(folder.clone()));
        let (map, details) = files::read(&folder)?;
        let (map, shelf) = (Arc::new(map), files::Shelf::new(folder.clone(), stamp));
        let checker = Checker::new(shelf.clone(), Arc::clone(&map), details.clone());
        Ok(Self {
            watch: Watch::new(Source::Folder(folder.clone()), stamp, move |_| shelf.read_if_changed()),
            window: Window::fitting(map.size(), room),
            preview: Preview::new(&details.theme),
            canvas: Canvas::new(map),
            verdict: None,
            heat: None,
            unread: None,
            unsaved: None,
            sent: None,
            checker,
            details,
            folder,
        })
    }

    pub fn trouble(&self) -> Option<&Refusal> {
        self.unsaved.as_ref().or(self.unread.as_ref())
    }

    /// Whether the verdict is on the map as it is now.
    pub fn is_checked(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| {
            Arc::ptr_eq(&verdict.map, self.canvas.map()) && verdict.details == self.details
        })
    }

    /// Whether the themed picture is too.
    pub fn is_painted(&self) -> bool {
        self.is_checked() && self.preview.is_fine(self.canvas.map(), self.window)
    }

    /// Call every frame.
    pub fn update(&mut self) {
        match self.watch.latest().flatten() {
            Some(Ok((map, details))) => {
                self.canvas.replace(map);
                self.checker.knows(Arc::clone(self.canvas.map()), details.clone());
                (self.details, self.unread) = (details, None);
            }
            Some(Err(refusal)) => self.unread = Some(refusal),
            None => {}
        }
        for news in self.checker.news() {
            match news {
                News::Checked(verdict, trouble) => {
                    (self.verdict, self.unsaved, self.heat) = (Some(*verdict), trouble, None)
                }
                News::Painted(fine) => self.preview.refine(fine),
                News::Driven(heat) => self.heat = Some(heat),
            }
        }
        self.preview.update(&self.canvas, self.window, &self.details.theme);

        // Other threads are woken last, so that they take no core from this frame.
        let job = Job {
            map: Arc::clone(self.canvas.finished_map()),
            details: self.details.clone(),
            window: self.window,
        };
        if self.sent.as_ref().is_none_or(|sent| !sent.is_of_the_same_track(&job) || sent.window != job.window)
        {
            // Whatever is still unreadable when this is saved will be told again.
            self.unread.take_if(|_| self.sent.as_ref().is_some_and(|sent| !sent.is_of_the_same_track(&job)));
            self.checker.send(self.sent.insert(job).clone());
        }
        self.canvas.prepare();
    }
}

/// A stroke that the window's closing cuts short is kept too.
impl Drop for Studio {
    fn drop(&mut self) {
        self.canvas.end_stroke();
        self.checker.send(Job {
            map: Arc::clone(self.canvas.map()),
            details: self.details.clone(),
            window: self.window,
        });
    }
}
