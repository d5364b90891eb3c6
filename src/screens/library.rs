//! The tracks on offer. Only the chosen one is held; another thread loads it, and the others' cards.

use std::ops::Range;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use blit::{DrawList, Sprite};
use glam::IVec2;

use super::backdrop::Backdrop;
use super::chrome;
use crate::art::Theme;
use crate::content::{Listing, Source, Track, built_in_tracks};
use crate::scene::minimap::Minimap;
use crate::scene::{SceneOptions, layer};

const MINIMAP_ROOM: IVec2 = IVec2::new(116, 88);

/// How long a race takes to show through the cloth, once it is loaded.
const REVEAL_SECONDS: f32 = 0.2;

pub struct Entry {
    pub listing: Listing,
    /// `None` until the track has been loaded once.
    pub card: Option<Card>,
    /// A track from the command line is held, since its files may have changed or gone.
    own: Option<Arc<Track>>,
}

pub struct Card {
    pub minimap: Minimap,
    /// The theme's grass, which repeats.
    pub ground: Sprite,
    pub laps: u32,
}

pub struct Library {
    pub entries: Vec<Entry>,
    pub chosen: usize,
    /// The entries whose cards should be made next.
    pub on_show: Range<usize>,
    /// A race on the entry with this index, which lags behind `chosen` while that loads.
    backdrop: Option<(usize, Backdrop)>,
    loading: Option<JoinHandle<(usize, Card, Option<Backdrop>)>>,
    /// From 0 to 1.
    revealed: f32,
    seconds: f32,
}

impl Library {
    /// Chooses `first`, which joins the list if it is the player's own.
    pub(super) fn new(first: Option<&Arc<Track>>) -> Self {
        let mut entries: Vec<_> =
            built_in_tracks().into_iter().map(|listing| Entry { listing, card: None, own: None }).collect();
        if let Some(own) = first.filter(|track| !matches!(track.source, Source::BuiltIn(_))) {
            entries.insert(0, Entry { listing: own.listing.clone(), card: None, own: Some(Arc::clone(own)) });
        }
        let chosen =
            first.and_then(|track| entries.iter().position(|entry| entry.listing.id == track.listing.id));
        Self {
            entries,
            chosen: chosen.unwrap_or(0),
            on_show: 0..0,
            backdrop: None,
            loading: None,
            revealed: 0.0,
            seconds: 0.0,
        }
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
        let wanted = if is_missing {
            Some(self.chosen)
        } else {
            self.on_show.clone().find(|&index| self.entries[index].card.is_none())
        };
        if let Some(index) = wanted.filter(|_| !self.is_loading()) {
            let (own, id) = (self.entries[index].own.clone(), self.entries[index].listing.id.clone());
            self.loading = Some(std::thread::spawn(move || {
                let track = own.unwrap_or_else(|| Arc::new(Track::built_in(&id)));
                let theme = Theme::get(&track.listing.theme, options.high_contrast);
                let card = Card {
                    ground: theme.ground.grass.frames[0].clone(),
                    minimap: Minimap::new(&track.course, MINIMAP_ROOM),
                    laps: track.laps,
                };
                (index, card, is_missing.then(|| Backdrop::new(track, seed, options)))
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

    pub(super) fn prepare(&mut self, options: SceneOptions) {
        if let Some((_, backdrop)) = &mut self.backdrop {
            backdrop.prepare(options);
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
