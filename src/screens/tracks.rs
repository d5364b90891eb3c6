//! The track picker: a card for each, over a race on the one under the cursor.

use blit::{Color, DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Fitted, Layout, Page};
use glam::IVec2;

use super::library::Entry;
use super::setup::Subject;
use super::{Mode, Next, Screen, Setup, Shared, Title, chrome};
use crate::art::ART;
use crate::content::TEXT;

const CARDS: Layout = Layout::cards(48, IVec2::new(136, 126), 4, 2);
const NAME_HEIGHT: i32 = 17;

pub struct Tracks {
    /// `None` chooses one to vote for online.
    mode: Option<Mode>,
    page: Page,
    /// This entry is taken as soon as it is loaded.
    picked: Option<usize>,
}

impl Tracks {
    pub(super) fn new(mode: Mode, shared: &Shared) -> Self {
        Self { mode: Some(mode), ..Self::to_vote_for(shared) }
    }

    pub(super) fn to_vote_for(shared: &Shared) -> Self {
        let mut page = Page::new(CARDS);
        page.select(shared.library.chosen);
        Self { mode: None, page, picked: None }
    }
}

impl Screen for Tracks {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let library = &mut shared.library;
        let mut form = self.page.declare(&mut shared.ui);
        for index in 0..library.entries.len() {
            if form.card() {
                self.picked = Some(index);
            }
            self.mode.iter().for_each(|_| form.note(&TEXT.own_track));
        }
        if form.back() {
            return if self.mode.is_some() { Next::go(|_| Title::new()) } else { Next::Back };
        }
        library.chosen = self.picked.unwrap_or(self.page.cursor());
        library.show(self.page.visible());
        match (&library.entries[library.chosen].card, library.track()) {
            (Some(Err(refusal)), _) if self.picked.take().is_some() => {
                shared.warnings.refused(&TEXT.warnings.not_loaded, refusal)
            }
            (_, Some(track)) if self.picked.take().is_some() => {
                let Some(mode) = self.mode else {
                    shared.network.session.iter_mut().for_each(|session| session.vote_for(track.clone()));
                    return Next::Back;
                };
                let subject = Subject::Track(mode, track.clone());
                return Next::open(|_| Setup::new(subject));
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        chrome::banner(list, &TEXT.choose_track);
        self.page.draw(list, &ART.style);
        for index in self.page.visible() {
            draw_card(
                list,
                ui::inset(self.page.rect(index), 4, 4),
                &shared.library.entries[index],
                index == self.page.cursor(),
            );
        }
    }
}

pub(super) fn draw_card<'a>(list: &mut DrawList<'a>, face: Rect, entry: &'a Entry, is_lit: bool) {
    let style = &ART.style;
    let strip = Rect { top: face.bottom - NAME_HEIGHT, ..face };
    let shades = if is_lit { style.lit } else { style.resting };
    list.rect(strip, shades[2]);
    list.rect(Rect { bottom: strip.top + 1, ..strip }, shades[3]);
    let room = ui::inset(strip, 2, 0);
    style.small().align(Align::Centre).write_in(
        list,
        room,
        Fitted(&entry.listing.name, &style.small, room.width()),
    );

    let card = match &entry.card {
        Some(Ok(card)) => card,
        Some(Err(_)) => {
            style.small().align(Align::Centre).write_in(list, face, &TEXT.broken_track);
            return;
        }
        None => return,
    };
    list.set_clip(Rect { bottom: strip.top, ..face });
    list.background(&card.ground, -face.left, -face.top);
    chrome::dim(list, if is_lit { 0 } else { 90 });
    list.set_clip(Rect::ALL);
    let IVec2 { x, y } = IVec2::new(face.left.midpoint(face.right), face.top + 46) - card.minimap.size() / 2;
    list.tinted(&card.minimap.picture, x + 1, y + 2, Color::BLACK.faded(70));
    list.tinted(&card.minimap.picture, x, y, if is_lit { style.accent } else { style.faint });
    let room = Rect { top: strip.top - 12, bottom: strip.top, ..room };
    style.small().align(Align::Right).write_in(
        list,
        room,
        format_args!("{} {}", card.laps, TEXT.laps[usize::from(card.laps > 1)]),
    );
}
