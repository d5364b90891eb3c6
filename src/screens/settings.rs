//! The settings. Each is saved as it changes.

use blit::DrawList;
use engine::ui::{Layout, Page};
use engine::{Context, FrameCap};

use super::{ControlsScreen, Next, Screen, Shared, Stress, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::scene::View;
use crate::store::{LONGEST_NAME, LOUDEST};

pub struct SettingsScreen {
    page: Page,
    is_over_a_race: bool,
}

impl SettingsScreen {
    pub(super) fn new(is_over_a_race: bool) -> Self {
        Self { page: Page::new(Layout::column(46, 440, 12)), is_over_a_race }
    }
}

impl Screen for SettingsScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let (text, saved) = (&TEXT.options, &mut shared.settings);
        let mut form = self.page.declare(&mut shared.ui);
        saved.set(form.field(&text.name, &saved.name, LONGEST_NAME), |all| &mut all.name);
        saved.set(form.slider(&text.music, saved.volumes.music, LOUDEST), |all| &mut all.volumes.music);
        saved.set(form.slider(&text.effects, saved.volumes.effects, LOUDEST), |all| &mut all.volumes.effects);
        saved.set(form.slider(&text.engines, saved.volumes.engines, LOUDEST), |all| &mut all.volumes.engines);
        let view =
            form.choice(&text.view, &[View::Top, View::Chase], saved.view, &text.views[saved.view as usize]);
        saved.set(view, |all| &mut all.view);
        saved.set(form.toggle(&text.shake, saved.shake), |all| &mut all.shake);
        saved.set(form.toggle(&text.high_contrast, saved.high_contrast), |all| &mut all.high_contrast);
        form.note(&text.high_contrast_note);
        if let Some(full_screen) = form.toggle(&text.full_screen, context.host.full_screen) {
            context.host.full_screen = full_screen;
        }
        form.note(&text.full_screen_note);
        let rate = format_args!("{} {}", saved.frame_cap.per_second(), text.frames_a_second);
        saved.set(form.choice(&text.frame_cap, &FrameCap::ALL, saved.frame_cap, rate), |all| {
            &mut all.frame_cap
        });
        form.note(&text.frame_cap_note);
        saved.set(form.toggle(&text.rumble, saved.rumble), |all| &mut all.rumble);
        saved.set(form.toggle(&text.auto_throttle, saved.auto_throttle), |all| &mut all.auto_throttle);
        form.note(&text.auto_throttle_note);
        let rebinds = form.button(&text.controls);
        // Not from a pause, where it would end the race.
        let stresses = !self.is_over_a_race && form.button(&TEXT.stress_test);
        match (rebinds, form.back()) {
            _ if stresses => Stress::open(),
            (true, _) => Next::open(ControlsScreen::new),
            (_, true) => Next::Back,
            _ => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.settings);
        self.page.draw(list, &ART.style);
    }
}
