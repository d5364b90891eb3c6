//! Takes up a track's files as they are saved, in the middle of a race.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::ui::{self, Align};

use crate::art::{ART, Theme};
use crate::content::{Refusal, Track, Watch};

const MESSAGE_WIDTH: i32 = 420;
const MOST_LINES: usize = 6;

/// The theme is loaded with the track, so that the frame that takes them up finds it ready.
type Loaded = Result<(Arc<Track>, Arc<Theme>), Refusal>;

pub struct Reload {
    /// A built-in track has none.
    watch: Option<Watch<Loaded>>,
    /// What is wrong with the last save, until there is a good one.
    complaint: Vec<String>,
    theme: Option<Arc<Theme>>,
    /// Whether the last update found a save, good or bad.
    pub has_news: bool,
}

impl Reload {
    pub fn new(track: &Track, high_contrast: bool) -> Self {
        let (source, variant, scale) = (track.source.clone(), track.variant, track.course.terrain().scale());
        let load = move |_| {
            let track = Track::read_at(source.clone(), scale)?;
            let track =
                track.varied(variant).map_err(|one_way| Refusal::new(source.address().as_ref(), one_way))?;
            let theme = Theme::get(&track.listing.theme, high_contrast);
            Ok((Arc::new(track), theme))
        };
        Self {
            watch: track.source.is_on_disk().then(|| Watch::new(track.source.clone(), track.stamp, load)),
            complaint: Vec::new(),
            theme: None,
            has_news: false,
        }
    }

    /// A good save, if there has just been one.
    pub fn update(&mut self) -> Option<Arc<Track>> {
        let loaded = self.watch.as_ref()?.latest();
        self.has_news = loaded.is_some();
        let loaded = loaded?;
        self.complaint.clear();
        if let Err(refusal) = &loaded {
            let message = refusal.brief();
            self.complaint.extend(
                ui::wrap(&message, &ART.style.small, MESSAGE_WIDTH).take(MOST_LINES).map(String::from),
            );
        }
        let (track, theme) = loaded.ok()?;
        self.theme = Some(theme);
        Some(track)
    }

    pub fn draw(&self, list: &mut DrawList, screen_width: i32) {
        let style = &ART.style;
        let line = |row: usize| {
            Rect::new((screen_width - MESSAGE_WIDTH) / 2, 114 + 13 * row as i32, MESSAGE_WIDTH, 13)
        };
        if let Some(last) = self.complaint.len().checked_sub(1) {
            let panel = ui::inset(Rect { bottom: line(last).bottom, ..line(0) }, -6, -4);
            ui::plate(list, panel, style.panel);
            ui::frame(list, panel, style.lit[3]);
        }
        for (row, text) in self.complaint.iter().enumerate() {
            style.small().align(Align::Centre).write_in(list, line(row), text);
        }
    }
}
