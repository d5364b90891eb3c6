//! A cup's points, after each of its races.

use std::sync::Arc;

use blit::DrawList;
use engine::Context;
use engine::ui::{Layout, Page};

use super::table::{Cell, Table};
use super::{Cups, Next, Podium, Screen, Shared, chrome};
use crate::art::{ART, Figure};
use crate::content::{Cup, TEXT};
use crate::runner::CupRun;

pub struct Standings {
    run: CupRun,
    /// From first to last.
    figures: Vec<Arc<Figure>>,
    subtitle: String,
    page: Page,
}

impl Standings {
    pub(super) fn new(run: CupRun) -> Self {
        Self {
            figures: run.standings().map(|(entrant, ..)| Figure::kart(entrant.kind, entrant.team)).collect(),
            subtitle: format!("{} {}/{}", TEXT.cup.race, run.round(), Cup::ROUNDS),
            page: Page::new(Layout::row(309, if run.is_over() { 1 } else { 2 })),
            run,
        }
    }
}

impl Screen for Standings {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        // The race behind the table is on the track that comes next.
        let coming =
            self.run.cup.tracks.get(self.run.round()).and_then(|address| shared.library.position(address));
        shared.library.chosen = coming.unwrap_or(shared.library.chosen);
        let mut form = self.page.declare(&mut shared.ui);
        let goes_on = form.button(&TEXT.cup.next);
        let leaves = (!self.run.is_over() && form.button(&TEXT.cup.later)) | form.back();
        let run = (goes_on || leaves).then(|| self.run.clone());
        match run {
            Some(run) if run.is_over() => Podium::open(run),
            Some(run) if goes_on => Next::cup_round(run),
            Some(_) => Next::go(|_| Cups::new()),
            None => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let text = &TEXT.cup;
        chrome::banner(list, &text.standings);
        let table = Table::begin(
            list,
            &self.run.field,
            &shared.settings.name,
            [&self.run.cup.name, &self.subtitle],
            [&text.points, &text.gained],
        );
        for (place, ((entrant, total, last), figure)) in (1..).zip(self.run.standings().zip(&self.figures)) {
            table.row(list, place, entrant, figure, Cell::Figure(&total), Some(format_args!("+{last}")));
        }
        self.page.draw(list, &ART.style);
    }
}
