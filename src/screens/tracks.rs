//! The track list: a card for each, over a race on the chosen one.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Menu, MenuEvent};
use glam::IVec2;

use super::backdrop::Backdrop;
use super::{Next, Plan, library};
use crate::art::ART;
use crate::content::{TEXT, Track};
use crate::runner::{Field, Player};
use crate::scene::VIEW;
use crate::scene::minimap::Minimap;
use crate::scene::notices::{caption, headline};
use crate::sound;

const RIVALS: usize = 7;
const CARD: IVec2 = IVec2::new(144, 148);
const GAP: i32 = 10;

pub struct Tracks {
    pub(super) backdrop: Backdrop,
    cards: Vec<(Arc<Track>, Minimap)>,
    menu: Menu,
    seed: u64,
}

impl Tracks {
    /// Opens on `current`, which joins the list if it is the player's own.
    pub(super) fn new(current: Arc<Track>, seed: u64) -> Self {
        let mut tracks = library::all();
        let known = tracks.iter().position(|track| track.source == current.source);
        if known.is_none() {
            tracks.insert(0, Arc::clone(&current));
        }
        let mut menu = Menu::new(tracks.len());
        menu.selected = known.unwrap_or(0);
        let card = |track: Arc<Track>| {
            let minimap = Minimap::new(&track.course, CARD - IVec2::new(16, 48));
            (track, minimap)
        };
        Self {
            backdrop: Backdrop::new(current, seed),
            cards: tracks.into_iter().map(card).collect(),
            menu,
            seed,
        }
    }

    pub(super) fn track(&self) -> Arc<Track> {
        Arc::clone(&self.cards[self.menu.selected].0)
    }

    pub(super) fn update(&mut self, context: &mut Context) -> Next {
        self.backdrop.update(context.elapsed);
        let Some(event) = self.menu.update(&context.input.keys) else { return Next::Stay };
        sound::menu(context.mixer, event);
        let track = self.track();
        match event {
            MenuEvent::Moved => {
                self.backdrop = Backdrop::new(track, self.seed);
                Next::Stay
            }
            MenuEvent::Chose(_) => {
                let field = Field { bots: RIVALS, skill: None, player: Player::Human, seed: self.seed };
                Next::Race(Plan { laps: track.laps, track, field })
            }
            MenuEvent::Back => Next::Title,
        }
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        let style = &ART.style;
        self.backdrop.draw(list, 90);
        headline(list, &TEXT.choose_track, style.text);
        let left = (VIEW.x - self.cards.len() as i32 * (CARD.x + GAP) + GAP) / 2;
        for (index, (track, minimap)) in self.cards.iter().enumerate() {
            let is_selected = index == self.menu.selected;
            let card = Rect::new(
                left + index as i32 * (CARD.x + GAP),
                if is_selected { 104 } else { 110 },
                CARD.x,
                CARD.y,
            );
            style.panel(list, card);
            if is_selected {
                ui::plate(list, Rect { top: card.bottom - 32, ..card }, style.highlight);
                ui::frame(list, card, style.text);
            }
            let middle = card.left + CARD.x / 2;
            let IVec2 { x, y } = IVec2::new(middle, card.top + 58) - minimap.size() / 2;
            list.tinted(&minimap.picture, x, y, if is_selected { style.accent } else { style.faint });
            let pen = style.small().align(Align::Centre);
            pen.write(
                list,
                middle,
                card.bottom - 28,
                ui::Fitted(&track.listing.name, &style.small, CARD.x - 8),
            );
            pen.color(style.faint).write(
                list,
                middle,
                card.bottom - 15,
                format_args!("{} {}", track.laps, TEXT.laps),
            );
        }
        caption(list, 280, &TEXT.own_track);
        caption(list, VIEW.y - 22, &TEXT.keys_tracks);
    }
}
