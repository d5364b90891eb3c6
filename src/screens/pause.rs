//! The pause menu.

use std::ops::ControlFlow;

use blit::DrawList;
use engine::ui::{self, Layout, Page};

use super::{Next, Plan, SettingsScreen, Shared, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::scene::VIEW;

const MENU: Layout = Layout::menu(98, 5);

pub struct PauseMenu(Page);

impl PauseMenu {
    pub fn new() -> Self {
        Self(Page::new(MENU))
    }

    /// Breaks when the race should resume.
    pub fn update(&mut self, shared: &mut Shared, plan: &Plan) -> ControlFlow<(), Next> {
        let mut form = self.0.declare(&mut shared.ui);
        let resumes = form.button(&TEXT.resume) | form.back();
        let mut next = Next::Stay;
        let restarts = form.button(&TEXT.restart);
        if form.button(plan.leave_label()) {
            next = plan.leave();
        }
        if form.button(&TEXT.settings) {
            next = Next::open(|_| SettingsScreen::new(true));
        }
        if form.button(&TEXT.quit) {
            next = Next::Quit;
        }
        if restarts {
            next = plan.again(shared);
        }
        if resumes { ControlFlow::Break(()) } else { ControlFlow::Continue(next) }
    }

    /// `unplugged` says which pad is missing, if one is.
    pub fn draw(&self, list: &mut DrawList, unplugged: Option<&str>) {
        chrome::banner(list, &TEXT.paused);
        if let Some(unplugged) = unplugged {
            chrome::caption(list, 58, unplugged);
        }
        ART.style.panel(list, ui::inset(MENU.bounds(VIEW), -24, -13));
        self.0.draw(list, &ART.style);
    }
}
