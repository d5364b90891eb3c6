//! The tracks on offer. Only the chosen one is held; another thread loads it, and the others' cards.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use blit::{DrawList, Sprite};
use engine::Later;
use glam::IVec2;

use super::backdrop::Backdrop;
use super::chrome;
use crate::art::Theme;
use crate::content::source::COLLISION;
use crate::content::{Listing, Refusal, Source, Track, built_in_tracks, installed_tracks};
use crate::scene::minimap::Minimap;
use crate::scene::{SceneOptions, layer};

const MINIMAP_ROOM: IVec2 = IVec2::new(116, 88);

/// How long a race takes to show through the cloth, once it is loaded.
const REVEAL_SECONDS: f32 = 0.2;

pub struct Entry {
    pub listing: Listing,
    pub address: String,
    /// `None` until the track has been loaded once.
    pub card: Option<Result<Card, Refusal>>,
    pub source: Source,
    /// A track from the command line is held, since its files may have changed or gone.
    held: Option<Arc<Track>>,
}

pub struct Card {
    pub minimap: Minimap,
    /// The theme's grass, which repeats.
    pub ground: Sprite,
    pub laps: u32,
}

/// An entry's index and card, and a race on it if it was the chosen one.
type Loaded = (usize, Result<Card, Refusal>, Option<Backdrop>);

impl Entry {
    fn new((source, listing): (Source, Listing)) -> Self {
        Self { address: source.address(), card: None, held: None, listing, source }
    }
}

impl Card {
    fn new(track: &Track, options: SceneOptions) -> Self {
        let ground = Theme::swatch(&track.listing.theme, options.high_contrast);
        Self { ground, minimap: Minimap::new(&track.course, MINIMAP_ROOM), laps: track.laps }
    }
}

pub struct Library {
    pub entries: Vec<Entry>,
    pub chosen: usize,
    /// The entries whose cards should be made next.
    on_show: Vec<usize>,
    /// A race on the entry with this index, which lags behind `chosen` while that loads.
    backdrop: Option<(usize, Backdrop)>,
    loading: Option<JoinHandle<Loaded>>,
    /// From 0 to 1.
    revealed: f32,
    seconds: f32,
}

impl Library {
    /// Chooses `first`, which joins the list if it is not built in or `installed`.
    pub(super) fn new(first: Option<&Arc<Track>>, installed: Option<PathBuf>) -> Self {
        let entry = Entry::new;
        let built_in = built_in_tracks().into_iter().map(|listing| (Source::built_in(&listing.id), listing));
        let mut entries: Vec<_> =
            built_in.chain(installed.iter().flat_map(|folder| installed_tracks(folder))).map(entry).collect();
        let known = first.map_or(Some(0), |track| {
            entries.iter().position(|entry| entry.address == track.source.address())
        });
        if let Some(track) = first.filter(|_| known.is_none()) {
            entries.insert(
                0,
                Entry {
                    held: Some(Arc::clone(track)),
                    ..entry((track.source.clone(), track.listing.clone()))
                },
            );
        }
        Self {
            entries,
            chosen: known.unwrap_or(0),
            on_show: Vec::new(),
            backdrop: None,
            loading: None,
            revealed: 0.0,
            seconds: 0.0,
        }
    }

    /// Adds a track that is new or has changed, and chooses it, unless it has no map yet.
    pub(super) fn admit(&mut self, source: Source) {
        if source.path(COLLISION).exists() {
            let listing = source.listing(&source.manifest().unwrap_or_default());
            self.rest();
            self.entries.retain(|entry| entry.address != source.address());
            self.entries.push(Entry::new((source, listing)));
            (self.chosen, self.on_show) = (self.entries.len() - 1, Vec::new());
        }
    }

    pub fn position(&self, address: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.address == address)
    }

    /// Asks for these entries' cards.
    pub(super) fn show(&mut self, entries: impl IntoIterator<Item = usize>) {
        self.on_show.clear();
        self.on_show.extend(entries);
    }

    /// The chosen track, once it is loaded.
    pub fn track(&self) -> Option<&Arc<Track>> {
        self.backdrop.as_ref().filter(|(index, _)| *index == self.chosen).map(|(_, backdrop)| &backdrop.track)
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub(super) fn update(&mut self, elapsed: Duration, seed: u64, options: SceneOptions) {
        if let Some(loaded) = self.loading.take_if(|thread| thread.is_finished()) {
            let (index, card, backdrop) =
                loaded.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.entries[index].card = Some(card);
            if let Some(backdrop) = backdrop.filter(|_| index == self.chosen) {
                (self.backdrop, self.revealed) = (Some((index, backdrop)), 0.0);
            }
        }
        let is_missing = self.track().is_none();
        let can_load = !matches!(self.entries[self.chosen].card, Some(Err(_)));
        let uncarded = self.on_show.iter().copied().find(|&index| self.entries[index].card.is_none());
        if let Some(index) =
            (is_missing && can_load).then_some(self.chosen).or(uncarded).filter(|_| !self.is_loading())
        {
            let (Entry { held, source, .. }, has_race) = (&self.entries[index], index == self.chosen);
            let (held, source) = (held.clone(), source.clone());
            self.loading = Some(std::thread::spawn(move || {
                match held.map_or_else(|| Track::read(source).map(Arc::new), Ok) {
                    Ok(track) => {
                        let (card, backdrop) = (
                            Card::new(&track, options),
                            has_race.then(|| Backdrop::new(track, seed, options)),
                        );
                        (index, Ok(card), backdrop)
                    }
                    Err(refusal) => (index, Err(refusal), None),
                }
            }));
        }

        let step = elapsed.as_secs_f32() / REVEAL_SECONDS;
        self.revealed = (self.revealed + if is_missing { -step } else { step }).clamp(0.0, 1.0);
        self.seconds += elapsed.as_secs_f32();
        self.backdrop.take_if(|_| is_missing && self.revealed == 0.0);
        if let Some((_, backdrop)) = &mut self.backdrop {
            backdrop.update(elapsed);
        }
    }

    /// Lets go of the race, and of any that is on its way, while a screen has a world of its own.
    pub(super) fn rest(&mut self) {
        (self.backdrop, self.loading, self.revealed) = (None, None, 0.0);
    }

    pub(super) fn prepare(&mut self, options: SceneOptions, later: &Later) {
        if let Some((_, backdrop)) = &mut self.backdrop {
            backdrop.prepare(options, later);
        }
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        if let Some((_, backdrop)) = &self.backdrop {
            backdrop.draw(list);
        }
        list.set_z(layer::MENU);
        chrome::cloth(list, self.seconds, (255.0 * (1.0 - self.revealed)) as u8);
    }
}
