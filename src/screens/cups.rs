//! The cup picker: the four that are built in, the player's own, and a card that makes another.

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Dialog, Fitted, Layout, Page};
use glam::IVec2;
use sim::SpeedClass;

use super::setup::Subject;
use super::tracks::draw_card;
use super::{CupEditor, Device, Next, Screen, Setup, Shared, Title, chrome};
use crate::art::ART;
use crate::content::{CUPS, Cup, TEXT};
use crate::runner::CupRun;

const CARDS: Layout = Layout::cards(48, IVec2::new(136, 62), 4, 2);

/// Where the tracks of the cup under the cursor are shown.
const TRACKS_TOP: i32 = 206;

pub struct Cups {
    page: Page,
    /// It offers what can be done with this cup, in the order of [`Offer`]s.
    dialog: Option<(Dialog, Cup, Vec<Offer>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    CarryOn,
    Start,
    Edit,
}

impl Cups {
    pub(super) fn new() -> Self {
        Self { page: Page::new(CARDS), dialog: None }
    }

    fn choose(&mut self, cup: &Cup, shared: &Shared) -> Next {
        let text = &TEXT.cup;
        let under_way = shared.progress.under_way(cup);
        let offers = match (under_way, CUPS.contains(cup)) {
            (None, true) => return take(Offer::Start, cup.clone(), shared),
            (Some(_), true) => vec![Offer::CarryOn, Offer::Start],
            (None, false) => vec![Offer::Start, Offer::Edit],
            (Some(_), false) => vec![Offer::CarryOn, Offer::Start, Offer::Edit],
        };
        let answers = Vec::from_iter(offers.iter().map(|&offer| &*text.offers[offer as usize]));
        let message = under_way.map_or_else(
            || text.own.to_string(),
            |run| format!("{} {}/{}", text.race, run.round() + 1, Cup::ROUNDS),
        );
        self.dialog = Some((Dialog::new(&ART.style, &cup.name, &message, &answers), cup.clone(), offers));
        Next::Stay
    }
}

fn take(offer: Offer, cup: Cup, shared: &Shared) -> Next {
    match (offer, shared.progress.under_way(&cup)) {
        (Offer::CarryOn, Some(run)) => Next::cup_round(CupRun::clone(run)),
        (Offer::Edit, _) => Next::open(|shared| CupEditor::new(Some(cup), shared)),
        _ => Next::open(|_| Setup::new(Subject::Cup(cup))),
    }
}

fn all(shared: &Shared) -> impl Iterator<Item = &Cup> {
    CUPS.iter().chain(&shared.progress.own_cups)
}

impl Screen for Cups {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        if let Some((dialog, cup, offers)) = &mut self.dialog {
            let (answer, cup) = (dialog.ask(&mut shared.ui), cup.clone());
            let offer = answer.flatten().map(|answer| offers[answer]);
            self.dialog.take_if(|_| answer.is_some());
            // A cup may be carried on in another sitting, by players who have not yet been given devices.
            let players = shared.progress.under_way(&cup).map_or(shared.players, |run| run.field.players());
            if offer == Some(Offer::CarryOn) && players != shared.players {
                (shared.players, shared.devices) = (players, Device::share_out(players, &context.input));
            }
            return offer.map_or(Next::Stay, |offer| take(offer, cup, shared));
        }
        let count = all(shared).count();
        let mut form = self.page.declare(&mut shared.ui);
        let (picked, goes_back) = ((0..=count).filter(|_| form.card()).max(), form.back());

        let under_the_cursor = all(shared).nth(self.page.cursor()).into_iter().flat_map(|cup| &cup.tracks);
        let entries = Vec::from_iter(under_the_cursor.filter_map(|address| shared.library.position(address)));
        shared.library.chosen = entries.first().copied().unwrap_or(shared.library.chosen);
        shared.library.show(entries);
        match picked.map(|index| all(shared).nth(index)) {
            Some(Some(cup)) => self.choose(cup, shared),
            Some(None) => Next::open(|shared| CupEditor::new(None, shared)),
            None if goes_back => Next::go(|_| Title::new()),
            None => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let style = &ART.style;
        chrome::banner(list, &TEXT.modes.grand_prix);
        self.page.draw(list, style);
        for index in self.page.visible() {
            let face = ui::inset(self.page.rect(index), 6, 6);
            match all(shared).nth(index) {
                Some(cup) => draw_cup(list, face, cup, index == self.page.cursor(), shared),
                None => {
                    _ = style.small().color(style.faint).align(Align::Centre).write_in(
                        list,
                        face,
                        &TEXT.cup.new,
                    )
                }
            }
        }
        let tracks = all(shared).nth(self.page.cursor()).into_iter().flat_map(|cup| &cup.tracks);
        for (column, address) in (0..).zip(tracks) {
            let card = Rect::new(
                self.page.rect(self.page.visible().start).left + column * 146,
                TRACKS_TOP,
                136,
                126,
            );
            style.panel(list, card);
            match shared.library.position(address) {
                Some(entry) => draw_card(list, ui::inset(card, 4, 4), &shared.library.entries[entry], false),
                None => _ = style.small().align(Align::Centre).write_in(list, card, &TEXT.cup.not_listed),
            }
        }
        self.dialog.iter().for_each(|(dialog, ..)| dialog.draw(list, style));
    }
}

/// Its name, over a medal for each class in which a player has been on its podium.
fn draw_cup(list: &mut DrawList, face: Rect, cup: &Cup, is_lit: bool, shared: &Shared) {
    let style = &ART.style;
    let name = Rect { bottom: face.top + 15, ..face };
    list.rect(name, if is_lit { style.lit[2] } else { style.resting[2] });
    style.small().align(Align::Centre).write_in(list, name, Fitted(&cup.name, &style.small, name.width()));
    for (column, class) in (0..).zip(SpeedClass::ALL) {
        let cell = Rect::new(face.left + column * face.width() / 3, face.bottom - 12, face.width() / 3, 12);
        style.small().color(style.faint).align(Align::Centre).write_in(
            list,
            cell,
            &TEXT.setup.classes[class as usize],
        );
        let won = shared.progress.trophy(cup, class);
        let tint = if won.is_some() { blit::Color::WHITE } else { style.dark.faded(170) };
        list.tinted(
            &ART.frames("medal")[CupRun::PODIUM - won.unwrap_or(1)],
            cell.left.midpoint(cell.right) - 6,
            cell.top - 19,
            tint,
        );
    }
}
