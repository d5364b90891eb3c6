//! The title screen.

use blit::DrawList;
use engine::ui::{Layout, Page};
use engine::{Context, Key};

use super::{Next, Screen, SettingsScreen, Shared, Stress, Tracks, chrome};
use crate::art::ART;
use crate::content::TEXT;

pub struct Title {
    page: Page,
    seconds: f32,
}

impl Title {
    pub(super) fn new() -> Self {
        Self { page: Page::new(Layout::menu(206, 4)), seconds: 0.0 }
    }
}

impl Screen for Title {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        let mut form = self.page.declare(&mut shared.ui);
        let mut next = Next::Stay;
        if form.button(&TEXT.race) {
            next = Next::go(Tracks::new);
        }
        if form.button(&TEXT.settings) {
            next = Next::open(|_| SettingsScreen::new());
        }
        if form.button(&TEXT.stress_test) || context.input.keys.was_pressed(&[Key::B]) {
            next = Next::go(|_| Stress::new());
        }
        if form.button(&TEXT.quit) || context.input.keys.was_pressed(&[Key::Escape]) {
            next = Next::Quit;
        }
        next
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::dim(list, 40);
        chrome::logo(list, |letter| 42.0 + 2.5 * (self.seconds * 3.0 - letter as f32 * 0.6).sin());
        chrome::caption(list, 114, &TEXT.tagline);
        self.page.draw(list, &ART.style);
    }
}
