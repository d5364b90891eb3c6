//! A track's name, theme and laps, and the button that makes its postcard.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use blit::DrawList;
use engine::Context;
use engine::ui::{Layout, Page};

use crate::art::ART;
use crate::content::source::LONGEST_NAME;
use crate::content::{Refusal, TEXT, assets, disk};
use crate::maker;
use crate::screens::{Next, Screen, Shared, chrome};

pub struct DetailsScreen {
    page: Page,
    /// It is made as soon as the last change has been checked.
    wants_a_postcard: bool,
    /// It gives the postcard's path.
    packing: Option<JoinHandle<Result<PathBuf, Refusal>>>,
}

impl DetailsScreen {
    pub(super) fn new() -> Self {
        Self { page: Page::new(Layout::column(90, 520, 5)), wants_a_postcard: false, packing: None }
    }
}

impl Screen for DetailsScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let (Some(bench), text) = (&mut shared.bench, &TEXT.studio) else { return Next::Back };
        let (details, mut form) = (&mut bench.studio.details, self.page.declare(&mut shared.ui));
        if let Some(name) =
            form.field(&TEXT.options.name, &details.name, LONGEST_NAME).filter(|name| !name.is_empty())
        {
            details.name = name;
        }
        let themes = assets::names_in("themes");
        let current = themes.iter().copied().find(|theme| *theme == details.theme).unwrap_or(themes[0]);
        details.theme = form.choice(&text.theme, &themes, current, current).unwrap_or(current).into();
        details.laps = form
            .choice(&TEXT.setup.laps, &crate::screens::setup::LAPS, details.laps, details.laps)
            .unwrap_or(details.laps);
        self.wants_a_postcard |= form.button(&text.postcard);
        form.note(&text.postcard_note);
        let is_done = form.button(&ART.style.words.ok) | form.back();
        bench.studio.update();

        let packs = bench.studio.is_checked() && std::mem::take(&mut self.wants_a_postcard);
        let track = bench.studio.verdict.as_ref().and_then(|verdict| verdict.raceable());
        match (packs && self.packing.is_none(), track.zip(shared.store.files().path("postcards"))) {
            (true, Some((track, folder))) => {
                let (track, ghost) =
                    (Arc::clone(track), shared.records.own_ghost(track, &shared.store.files()));
                self.packing = Some(std::thread::spawn(move || {
                    let path = maker::free_path(&folder, &track.listing.name, "png");
                    disk::write_in_folder(&path, &maker::pack(&track, ghost)?).map(|()| path)
                }));
            }
            (true, None) => bench.say_why_it_cannot_be_raced(&mut shared.warnings),
            (false, _) => {}
        }
        match self.packing.take_if(|thread| thread.is_finished() || is_done).map(|thread| thread.join()) {
            Some(Ok(Ok(path))) => {
                let path = context.host.copied.insert(path.display().to_string());
                shared.warnings.warn(&text.postcard_made, &text.postcard_made_why.replace("{file}", path));
            }
            Some(Ok(Err(refusal))) => shared.warnings.refused(&TEXT.warnings.not_saved, &refusal),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => {}
        }
        if is_done { Next::Back } else { Next::Stay }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        list.clear(ART.style.dark);
        shared.bench.iter().for_each(|bench| list.sprite(&bench.studio.preview.picture, 36, 22));
        chrome::banner(list, &TEXT.studio.details);
        self.page.draw(list, &ART.style);
    }
}
