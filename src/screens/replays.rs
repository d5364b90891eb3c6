//! The list of recorded races, newest first.

use std::path::PathBuf;
use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Fitted, Layout, Page};
use glam::IVec2;
use sim::{Race, TICK_MS};

use super::keeper::{FOLDER, now_ms};
use super::{Next, Screen, Shared, Title, Viewer, chrome};
use crate::art::ART;
use crate::content::{Refusal, TEXT};
use crate::replay::Replay;
use crate::scene::hud::{Clock, ordinal, place_colour};
use crate::store::Files;

const ROWS: Layout = Layout { gap: 5, ..Layout::cards(48, IVec2::new(500, 30), 1, 8) };

/// Older ones stay in their folder, and are not listed.
const MOST_LISTED: usize = 1000;

pub struct Replays {
    page: Page,
    rows: Vec<Row>,
}

struct Row {
    file: PathBuf,
    age_minutes: u64,
    /// Read when the row first shows.
    summary: Option<Result<Summary, Refusal>>,
}

struct Summary {
    track_id: String,
    /// The first player's.
    place: usize,
    karts: usize,
    time_ms: Option<u32>,
    length_ms: u32,
}

impl Replays {
    /// With the cursor on this row.
    pub(super) fn open(files: Files, row: usize) -> Next {
        Next::load(
            move || Ok(Self::read(&files)),
            move |mut list, _| {
                list.page.select(row.min(list.rows.len().saturating_sub(1)));
                list
            },
        )
    }

    fn read(files: &Files) -> Self {
        files.flush();
        let entries =
            files.path(FOLDER).and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
        let written_ms = |entry: &std::fs::DirEntry| {
            Some(
                entry
                    .metadata()
                    .ok()?
                    .modified()
                    .ok()?
                    .duration_since(std::time::UNIX_EPOCH)
                    .ok()?
                    .as_millis() as u64,
            )
        };
        let mut found: Vec<_> =
            entries.filter_map(|entry| Some((written_ms(&entry)?, entry.path()))).collect();
        found.retain(|(_, file)| file.extension().is_some_and(|extension| extension == "replay"));
        found.sort();
        let row = |(written_ms, file): (u64, PathBuf)| Row {
            file,
            age_minutes: now_ms().saturating_sub(written_ms) / 60_000,
            summary: None,
        };
        Self { page: Page::new(ROWS), rows: found.into_iter().rev().take(MOST_LISTED).map(row).collect() }
    }
}

impl Summary {
    fn of(replay: Replay) -> Self {
        let (place, time_ms) = (replay.score().place, replay.score().finish_ms());
        let length_ms = replay.recording().ticks.saturating_sub(Race::COUNTDOWN_TICKS) * TICK_MS;
        Self {
            place,
            time_ms,
            length_ms,
            karts: replay.header.field.entrants.len(),
            track_id: replay.header.track_id,
        }
    }
}

impl Screen for Replays {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let mut form = self.page.declare(&mut shared.ui);
        let picked = (0..self.rows.len()).filter(|_| form.card()).max();
        if form.back() {
            return Next::go(|_| Title::new());
        }
        // One a frame, so that a page of long races holds no frame up.
        if let Some(row) = self.rows[self.page.visible()].iter_mut().find(|row| row.summary.is_none()) {
            row.summary = Some(Replay::load(&row.file).map(Summary::of));
        }
        let Some(picked) = picked else { return Next::Stay };
        let listed: Vec<_> = shared
            .library
            .entries
            .iter()
            .map(|entry| (entry.listing.id.clone(), entry.source.clone()))
            .collect();
        let path = self.rows[picked].file.clone();
        let open = move || {
            let replay = Replay::load(&path)?;
            // One of the player's own tracks may have the id of another.
            let id = &replay.header.track_id;
            let sources = listed.into_iter().filter(|entry| entry.0 == *id).map(|entry| entry.1);
            let unknown = || Err(Refusal::new(&path, TEXT.replay.no_track.replace("{track}", id)));
            let track = replay.track_among(&path, sources).unwrap_or_else(unknown)?;
            let runner = replay.watch(&track).map_err(|fault| Refusal::new(&path, fault))?;
            Ok((runner, replay.first_player(), Arc::new(track)))
        };
        let files = shared.store.files();
        let leave = move || Self::open(files.clone(), picked);
        Next::load(open, move |(runner, followed, track), shared| {
            Viewer::load(runner, followed, track, leave, shared)
        })
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let (style, text) = (&ART.style, &TEXT.replay);
        chrome::banner(list, &TEXT.modes.replays);
        self.page.draw(list, style);
        if self.rows.is_empty() {
            chrome::caption(list, 160, &text.none);
        }
        for index in self.page.visible() {
            let (row, face) = (&self.rows[index], ui::inset(self.page.rect(index), 12, 4));
            let column = |left, right| Rect { left: face.left + left, right: face.left + right, ..face };
            let (count, unit) = match row.age_minutes {
                minutes @ ..120 => (minutes, &text.ages[0]),
                minutes @ ..2880 => (minutes / 60, &text.ages[1]),
                minutes => (minutes / 1440, &text.ages[2]),
            };
            style.small().color(style.faint).align(Align::Right).write_in(
                list,
                face,
                format_args!("{count} {unit}"),
            );
            match &row.summary {
                Some(Ok(Summary { track_id, place, karts, time_ms, length_ms })) => {
                    let entry = shared.library.entries.iter().find(|entry| entry.listing.id == *track_id);
                    let name = Fitted(entry.map_or(track_id, |entry| &entry.listing.name), &style.small, 190);
                    style
                        .small()
                        .color(if index == self.page.cursor() { style.accent } else { style.text })
                        .write_in(list, column(0, 190), name);
                    if time_ms.is_some() && *karts > 1 {
                        style.small().color(place_colour(*place)).write_in(
                            list,
                            column(200, 280),
                            format_args!("{place}{} / {karts}", ordinal(*place)),
                        );
                    }
                    match time_ms {
                        Some(time_ms) => style.small().write_in(list, column(280, 370), Clock(*time_ms)),
                        None => style.small().color(style.faint).write_in(
                            list,
                            column(200, 370),
                            format_args!("{} {}", text.no_finish, Clock(*length_ms)),
                        ),
                    };
                }
                Some(Err(_)) => _ = style.small().color(style.faint).write_in(list, face, &text.unreadable),
                None => {}
            }
        }
    }
}
