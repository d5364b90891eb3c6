//! The track picker: a card for each, over a race on the one under the cursor.

use blit::{Color, DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Fitted, Layout, Page};
use glam::IVec2;

use super::library::Entry;
use super::{Next, Plan, Screen, Shared, Title, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::runner::{Driver, Entrant, Field};

const RIVALS: usize = 7;
const CARDS: Layout = Layout { top: 48, cell: IVec2::new(136, 126), gap: 10, columns: 4, rows: 2 };
const NAME_HEIGHT: i32 = 17;

pub struct Tracks {
    page: Page,
    /// This entry's race starts as soon as it is loaded.
    picked: Option<usize>,
}

impl Tracks {
    pub(super) fn new(shared: &mut Shared) -> Self {
        let mut page = Page::new(CARDS);
        page.select(shared.library.chosen);
        Self { page, picked: None }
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
            form.note(&TEXT.own_track);
        }
        if form.back() {
            return Next::go(|_| Title::new());
        }
        library.chosen = self.picked.unwrap_or(self.page.cursor());
        library.on_show = self.page.visible();
        let Some(track) = library.track().filter(|_| self.picked.is_some()) else { return Next::Stay };
        let field = Field {
            seed: shared.seed,
            ..Field::new(track.laps, RIVALS, None, &[Entrant::new(0, Driver::Human(0))])
        };
        Next::race(Plan { track: track.clone(), field })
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

fn draw_card<'a>(list: &mut DrawList<'a>, face: Rect, entry: &'a Entry, is_lit: bool) {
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

    let Some(card) = &entry.card else { return };
    list.set_clip(Rect { bottom: strip.top, ..face });
    list.background(&card.ground, -face.left, -face.top);
    chrome::dim(list, if is_lit { 0 } else { 90 });
    list.set_clip(Rect::ALL);
    let IVec2 { x, y } = IVec2::new(face.left.midpoint(face.right), face.top + 46) - card.minimap.size() / 2;
    list.tinted(&card.minimap.picture, x + 1, y + 2, Color::BLACK.faded(70));
    list.tinted(&card.minimap.picture, x, y, if is_lit { style.accent } else { style.faint });
    let room = Rect { top: strip.top - 12, bottom: strip.top, ..room };
    style.small().align(Align::Right).write_in(list, room, format_args!("{} {}", card.laps, TEXT.laps));
}
