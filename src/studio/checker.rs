//! The thread that checks, saves, paints and test-drives the studio's map. Only its newest job counts.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use sim::{Course, Map};

use super::files::{Details, Shelf};
use super::preview::{Fine, Window};
use crate::content::reading::Reading;
use crate::content::source::MANIFEST;
use crate::content::{Draft, Manifest, Refusal, Track};
use crate::maker::{self, Heat, Level, Problem};

#[derive(Clone)]
pub struct Job {
    pub map: Arc<Map>,
    pub details: Details,
    pub window: Window,
}

impl Job {
    pub fn is_of_the_same_track(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.map, &other.map) && self.details == other.details
    }
}

pub struct Verdict {
    pub map: Arc<Map>,
    pub details: Details,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// `None` if the map makes no course.
    pub track: Option<Arc<Track>>,
}

impl Verdict {
    pub fn raceable(&self) -> Option<&Arc<Track>> {
        self.track.as_ref().filter(|_| self.problems.iter().all(|problem| problem.level != Level::Error))
    }
}

pub enum News {
    /// With whatever kept it from being saved.
    Checked(Box<Verdict>, Option<Refusal>),
    Painted(Fine),
    Driven(Heat),
}

enum Order {
    Do(Job),
    /// This is on disk already.
    Know(Arc<Map>, Details),
}

/// Dropping it waits for its last job to be saved.
pub struct Checker {
    orders: Option<Sender<Order>>,
    news: Receiver<News>,
    thread: Option<JoinHandle<()>>,
}

impl Checker {
    pub fn new(shelf: Shelf, map: Arc<Map>, details: Details) -> Self {
        let ((orders, queue), (report, news)) = (channel(), channel());
        let worker = Worker { shelf, queue, report, saved: (map, details), waiting: None };
        Self { orders: Some(orders), news, thread: Some(std::thread::spawn(|| worker.run())) }
    }

    pub fn send(&self, job: Job) {
        self.order(Order::Do(job));
    }

    pub fn knows(&self, map: Arc<Map>, details: Details) {
        self.order(Order::Know(map, details));
    }

    fn order(&self, order: Order) {
        if let Some(orders) = &self.orders {
            orders.send(order).ok();
        }
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.try_iter()
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Worker {
    shelf: Shelf,
    queue: Receiver<Order>,
    report: Sender<News>,
    saved: (Arc<Map>, Details),
    waiting: Option<Job>,
}

impl Worker {
    fn run(mut self) {
        // The last job that was checked, its track, and whether the bots have driven that.
        let mut checked: Option<(Job, Option<Arc<Track>>, bool)> = None;
        while let Some(job) = self.next_job() {
            if checked.as_ref().is_none_or(|(last, ..)| !last.is_of_the_same_track(&job)) {
                checked = Some((job.clone(), self.check_and_save(&job), false));
            }
            let Some((_, Some(track), is_driven)) = &mut checked else { continue };
            let fine = Fine::paint(track, &job.map, job.window, || self.is_wanted_elsewhere());
            fine.into_iter().for_each(|fine| _ = self.report.send(News::Painted(fine)));
            if !self.is_wanted_elsewhere() && !std::mem::replace(is_driven, true) {
                self.report.send(News::Driven(Heat::of(&track.course))).ok();
            }
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        while !self.is_wanted_elsewhere() {
            let order = self.queue.recv().ok()?;
            self.take(order);
        }
        self.waiting.take()
    }

    fn is_wanted_elsewhere(&mut self) -> bool {
        loop {
            match self.queue.try_recv() {
                Ok(order) => self.take(order),
                Err(end) => return end == TryRecvError::Disconnected || self.waiting.is_some(),
            }
        }
    }

    fn take(&mut self, order: Order) {
        match order {
            Order::Do(job) => self.waiting = Some(job),
            Order::Know(map, details) => (self.saved, self.waiting) = ((map, details), None),
        }
    }

    fn check_and_save(&mut self, Job { map, details, .. }: &Job) -> Option<Arc<Track>> {
        let (text, source) = (details.manifest(), self.shelf.source());
        let parsed =
            || Manifest::parse(text.as_bytes()).map_err(|cause| Refusal::new(&source.path(MANIFEST), cause));
        let course = Course::derive(Arc::clone(map), &parsed().unwrap_or_default().hints());
        let draft = || {
            Ok(Draft {
                source: source.clone(),
                manifest: parsed()?,
                reading: Reading::painted(Arc::clone(map), course.clone()),
            })
        };
        let findings = draft().and_then(maker::check);
        let is_raceable = findings
            .as_ref()
            .is_ok_and(|found| found.problems.iter().all(|problem| problem.level != Level::Error));

        let (new_map, has_new_details) =
            (Some(&**map).filter(|_| !Arc::ptr_eq(map, &self.saved.0)), *details != self.saved.1);
        let saved = if new_map.is_some() || has_new_details {
            self.shelf.save(new_map, details, is_raceable)
        } else {
            Ok(())
        };
        if saved.is_ok() {
            self.saved = (Arc::clone(map), details.clone());
        }
        let track = draft().and_then(Track::of).ok().map(Arc::new);
        let trouble = saved.err().or(findings.as_ref().err().cloned());
        let problems = findings.map_or(Vec::new(), |found| found.problems);
        let verdict =
            Verdict { map: Arc::clone(map), details: details.clone(), problems, track: track.clone() };
        self.report.send(News::Checked(Box::new(verdict), trouble)).ok();
        track
    }
}
