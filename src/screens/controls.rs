//! Shows what is bound, and binds it afresh.

use blit::DrawList;
use engine::ui::{Dialog, Hand, Layout, Page};
use engine::{Context, Input, Key};

use super::bindings::{Press, Set};
use super::{Next, Screen, Shared, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::store::RESERVED_KEYS;

/// Any button of a pad can be bound, so waiting is its way out.
const PATIENCE_SECONDS: f32 = 5.0;

pub struct ControlsScreen {
    page: Page,
    shown: Set,
    asking: Option<Question>,
}

struct Question {
    row: usize,
    dialog: Dialog,
    seconds_left: f32,
}

impl ControlsScreen {
    pub(super) fn new(shared: &mut Shared) -> Self {
        Self {
            page: Page::new(Layout::column(52, 440, 11)),
            shown: if matches!(shared.ui.hand(), Hand::Pad(_)) { Set::PAD } else { Set::ALL[0] },
            asking: None,
        }
    }

    fn ask(&mut self, row: usize, shared: &mut Shared) {
        let text = &TEXT.controls;
        let message = match self.shown {
            set if set.is_for_pads() => &text.press_button,
            set if set.can_bind_escape(row) => &text.press_any_key,
            _ => &text.press_key,
        };
        let mut dialog = Dialog::new(&ART.style, &self.shown.rows()[row], message, &[]);
        dialog.update(&mut shared.ui);
        self.asking = Some(Question { row, dialog, seconds_left: PATIENCE_SECONDS });
    }
}

/// Binds whatever was pressed. Returns whether the question is over.
fn answer(set: Set, row: usize, input: &Input, shared: &mut Shared) -> bool {
    let can_bind =
        |key: &Key| !RESERVED_KEYS.contains(key) || (*key == Key::Escape && set.can_bind_escape(row));
    let key = input.keys.pressed().find(can_bind);
    let button = input.pads.pressed().next().map(|(_, button)| button);
    let press = if set.is_for_pads() { button.map(Press::Button) } else { key.map(Press::Key) };
    let Some(press) = press else {
        return input.keys.was_pressed(&[Key::Escape]) || button.is_some() || input.mouse.has_click();
    };
    let before = shared.settings.controls.clone();
    shared.settings.change(move |settings| set.bind(row, press, &mut settings.controls));
    let name = set.names(row, &shared.settings.controls)[0];
    if let Some(job) = set.other_job(row, name, &before) {
        shared.warnings.notice(&TEXT.controls.taken.replace("{action}", job).replace("{control}", name));
    }
    true
}

impl Screen for ControlsScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let (text, set) = (&TEXT.controls, self.shown);
        if let Some(question) = &mut self.asking {
            shared.ui.swallow();
            question.seconds_left -= context.elapsed.as_secs_f32();
            if question.seconds_left < 0.0
                || context.input.has_press() && answer(set, question.row, &context.input, shared)
            {
                self.asking = None;
            }
        }

        let mut form = self.page.declare(&mut shared.ui);
        let shown = form.choice(&text.device, &Set::ALL, set, set.title());
        if set.is_half() {
            form.note(&text.halves_note);
        }
        let mut chosen = None;
        for (row, label) in set.rows().iter().enumerate() {
            if form.caps(label, set.names(row, &shared.settings.controls)) {
                chosen = Some(row);
            }
        }
        if matches!(set, Set::Driving(_)) {
            form.note(&text.pause_note);
        }
        if form.button(&text.reset) {
            shared.settings.change(move |settings| set.reset(&mut settings.controls));
        }
        if set.is_half() {
            form.note(&text.reset_halves_note);
        }
        let next = if form.back() { Next::Back } else { Next::Stay };
        self.shown = shown.unwrap_or(self.shown);
        if let Some(row) = chosen {
            self.ask(row, shared);
        }
        next
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.options.controls);
        self.page.draw(list, &ART.style);
        if let Some(question) = &self.asking {
            question.dialog.draw(list, &ART.style);
        }
    }

    fn is_busy(&self) -> bool {
        self.asking.is_some()
    }
}
