//! Makes a cup of any four tracks.

use blit::DrawList;
use engine::Context;
use engine::ui::{Layout, Page};

use super::{Next, Screen, Shared, chrome};
use crate::art::ART;
use crate::content::{Cup, TEXT};
use crate::store::LONGEST_NAME;

pub struct CupEditor {
    page: Page,
    cup: Cup,
    /// As it was saved, unless it is new.
    original: Option<Cup>,
}

impl CupEditor {
    /// A new cup starts with the last tracks in the list, which are the player's own if there are any.
    pub(super) fn new(original: Option<Cup>, shared: &Shared) -> Self {
        let entries = &shared.library.entries;
        let tracks =
            std::array::from_fn(|round| entries[entries.len() - Cup::ROUNDS + round].address.clone());
        let cup = original.clone().unwrap_or_else(|| Cup { name: TEXT.cup.first_name.to_string(), tracks });
        Self { page: Page::new(Layout::column(80, 440, 7)), cup, original }
    }
}

impl Screen for CupEditor {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let (text, library, cursor) = (&TEXT.cup, &mut shared.library, self.page.cursor());
        let mut form = self.page.declare(&mut shared.ui);
        if let Some(name) =
            form.field(&TEXT.options.name, &self.cup.name, LONGEST_NAME).filter(|name| !name.is_empty())
        {
            self.cup.name = name;
        }
        let all = Vec::from_iter((0..library.entries.len()).map(Some));
        for (round, address) in (1..).zip(&mut self.cup.tracks) {
            let entry = library.position(address);
            let name = entry.map_or(&*text.not_listed, |entry| &library.entries[entry].listing.name);
            if let Some(Some(chosen)) = form.choice(format_args!("{} {round}", text.race), &all, entry, name)
            {
                address.clone_from(&library.entries[chosen].address);
            }
            library.chosen = entry.filter(|_| round == cursor).unwrap_or(library.chosen);
        }
        let saves = form.button(&text.save);
        let deletes = self.original.is_some() && form.button(&text.delete);
        if saves || deletes {
            let (original, cup) = (self.original.clone(), saves.then(|| self.cup.clone()));
            shared.progress.change(move |progress| {
                progress
                    .own_cups
                    .retain(|own| ![&original, &cup].into_iter().flatten().any(|gone| gone == own));
                progress.own_cups.extend(cup.clone());
            });
        }
        if saves || deletes || form.back() { Next::Back } else { Next::Stay }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.cup.own);
        self.page.draw(list, &ART.style);
    }
}
