//! The pause menu.

use std::ops::ControlFlow;

use blit::DrawList;
use engine::ui::{self, Layout, Page, Ui};

use super::{Next, Plan, SettingsScreen, Tracks, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::scene::VIEW;

const MENU: Layout = Layout::menu(98, 5);

pub struct PauseMenu {
    page: Page,
    /// The race stopped because its pad dropped out.
    pub has_lost_pad: bool,
}

impl PauseMenu {
    pub fn new(has_lost_pad: bool) -> Self {
        Self { page: Page::new(MENU), has_lost_pad }
    }

    /// Breaks when the race should resume.
    pub fn update(&mut self, ui: &mut Ui, plan: &Plan) -> ControlFlow<(), Next> {
        let mut form = self.page.declare(ui);
        let resumes = form.button(&TEXT.resume) | form.back();
        let mut next = Next::Stay;
        if form.button(&TEXT.restart) {
            next = Next::race(plan.clone());
        }
        if form.button(&TEXT.tracks) {
            next = Next::go(Tracks::new);
        }
        if form.button(&TEXT.settings) {
            next = Next::open(|_| SettingsScreen::new());
        }
        if form.button(&TEXT.quit) {
            next = Next::Quit;
        }
        if resumes { ControlFlow::Break(()) } else { ControlFlow::Continue(next) }
    }

    pub fn draw(&self, list: &mut DrawList) {
        chrome::banner(list, &TEXT.paused);
        if self.has_lost_pad {
            chrome::caption(list, 58, &TEXT.pad_lost);
        }
        ART.style.panel(list, ui::inset(MENU.bounds(VIEW), -24, -13));
        self.page.draw(list, &ART.style);
    }
}
