//! Chooses what to paint: a new track, one of the player's own, or a copy of any other.

use std::path::PathBuf;

use blit::DrawList;
use engine::Context;
use engine::ui::{Fitted, Layout, Page};
use glam::IVec2;

use super::easel::CANVAS;
use super::{Bench, PaintScreen};
use crate::art::ART;
use crate::content::source::COLLISION;
use crate::content::{Folders, Refusal, Source, TEXT};
use crate::maker;
use crate::screens::{Next, Screen, Shared, Title, chrome};
use crate::studio::{DRAFT, Studio};

const WIDTH: i32 = 440;

pub struct StudioPicker {
    page: Page,
    /// Folders first, which are painted where they are.
    tracks: Vec<(String, Source)>,
}

impl StudioPicker {
    pub(in crate::screens) fn new(shared: &Shared) -> Self {
        let installed = shared
            .store
            .folders()
            .and_then(|folders| folders.tracks().read_dir().ok())
            .into_iter()
            .flatten()
            .flatten();
        let drafts = installed
            .map(|entry| entry.path())
            .filter(|path| path.join(DRAFT).exists() && !path.join(COLLISION).exists());
        let named = |source: Source| (source.listing(&source.manifest().unwrap_or_default()).name, source);
        let listed =
            shared.library.entries.iter().map(|entry| (entry.listing.name.clone(), entry.source.clone()));
        let mut tracks: Vec<_> = drafts.map(Source::Folder).map(named).chain(listed).collect();
        tracks.sort_by_key(|(_, source)| !matches!(source, Source::Folder(_)));
        Self { page: Page::new(Layout::column(46, WIDTH, 12)), tracks }
    }
}

/// With no `source` it is a new track. Anything but a folder is copied into one first.
fn open(name: &str, source: Option<Source>, tracks: Option<PathBuf>) -> Next {
    let name = name.to_owned();
    let prepare = move || {
        let nowhere = || Refusal::new(name.as_ref(), &TEXT.studio.nowhere);
        let folder = match &source {
            Some(Source::Folder(folder)) => folder.clone(),
            _ => maker::free_path(&tracks.ok_or_else(nowhere)?, &name, ""),
        };
        source
            .filter(|source| !matches!(source, Source::Folder(_)))
            .map_or(Ok(()), |source| maker::unpack(&source, &folder, false))?;
        Ok(folder)
    };
    Next::studio(prepare)
}

impl Next {
    /// Opens the studio on the folder that `prepare` gives, which need not be there yet.
    pub fn studio(prepare: impl FnOnce() -> Result<PathBuf, Refusal> + Send + 'static) -> Self {
        let load = || Studio::open(prepare()?, IVec2::new(CANVAS.width(), CANVAS.height()));
        Self::load(load, |studio, shared| {
            shared.bench = Some(Bench::new(studio));
            PaintScreen::default()
        })
    }
}

impl Screen for StudioPicker {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let (text, mut form) = (&TEXT.studio, self.page.declare(&mut shared.ui));
        let mut picked = form.button(&text.new).then_some((&*text.first_name, None));
        for (name, source) in &self.tracks {
            let verb = if matches!(source, Source::Folder(_)) { &text.edit } else { &text.copy };
            if form.button(format_args!("{verb} {}", Fitted(name, &ART.style.large, WIDTH - 110))) {
                picked = Some((name.as_str(), Some(source.clone())));
            }
        }
        match (picked, form.back()) {
            (Some((name, source)), _) => open(name, source, shared.store.folders().map(Folders::tracks)),
            (_, true) => Next::go(|_| Title::new()),
            _ => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.studio.title);
        self.page.draw(list, &ART.style);
    }
}
