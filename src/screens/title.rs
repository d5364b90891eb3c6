//! The title screen.

use blit::DrawList;
use engine::ui::{Command, Layout, Page};
use engine::{Context, Key};

use super::{
    Cups, Entrance, Mode, Next, Replays, Screen, SettingsScreen, Shared, Stress, StudioPicker, Tracks, chrome,
};
use crate::art::ART;
use crate::content::TEXT;

pub struct Title {
    page: Page,
    seconds: f32,
}

impl Title {
    pub(super) fn new() -> Self {
        Self { page: Page::new(Layout { columns: 3, gap: 7, ..Layout::menu(222, 3) }), seconds: 0.0 }
    }
}

impl Screen for Title {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        shared.network.came_by_the_entrance = false;
        let mut form = self.page.declare(&mut shared.ui);
        let mut next = Next::Stay;
        let (text, tracks) = (&TEXT.modes, |mode| Next::go(move |shared| Tracks::new(mode, shared)));
        if form.button(&text.quick) {
            next = tracks(Mode::Quick);
        }
        if form.button(&text.grand_prix) {
            next = Next::go(|_| Cups::new());
        }
        if form.button(&text.time_trial) {
            next = tracks(Mode::TimeTrial);
        }
        if form.button(&text.elimination) {
            next = tracks(Mode::Elimination);
        }
        form.note(&text.elimination_note);
        if form.button(&TEXT.online.title) {
            next = Next::go(Entrance::new);
        }
        form.note(&TEXT.online.note);
        if form.button(&TEXT.studio.title) {
            next = Next::go(|shared| StudioPicker::new(shared));
        }
        form.note(&TEXT.studio.note);
        if form.button(&text.replays) {
            next = Replays::open(shared.store.files(), 0);
        }
        if form.button(&TEXT.settings) {
            next = Next::open(|_| SettingsScreen::new(false));
        }
        let keys = &shared.settings.controls.menus.keyboard;
        if context.input.keys.was_pressed(&[Key::B]) && keys.action_of(Key::B).is_none() {
            next = Stress::open();
        }
        if form.button(&TEXT.quit) {
            next = Next::Quit;
        }
        // One Esc too many on the way out of the menus must not end the game.
        if context.input.keys.was_pressed(keys.of(Command::Back)) {
            self.page.select(self.page.visible().end - 1);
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
