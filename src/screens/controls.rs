//! Shows what is bound, and binds it afresh.

use blit::DrawList;
use engine::ui::{Dialog, Layout, Page};
use engine::{Button, Context, Input, Key};

use super::{Device, Next, Screen, Shared, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::store::{Action, Control, Controls, Half, Settings};

/// Every pad has the same controls.
const ANY_PAD: Device = Device::Pad(0);
const DEVICES: [Device; 4] = [Device::Keyboard, Device::Half(Half::Left), Device::Half(Half::Right), ANY_PAD];

/// Any button of a pad can be bound, so waiting is its way out.
const PATIENCE_SECONDS: f32 = 5.0;

pub struct ControlsScreen {
    page: Page,
    /// An index into [`DEVICES`].
    shown: usize,
    asking: Option<Question>,
}

struct Question {
    action: Action,
    dialog: Dialog,
    seconds_left: f32,
}

impl ControlsScreen {
    pub(super) fn new(shared: &mut Shared) -> Self {
        let has_pad = matches!(shared.ui.hand().into(), Device::Pad(_));
        Self {
            page: Page::new(Layout::column(52, 440, 11)),
            shown: if has_pad { 3 } else { 0 },
            asking: None,
        }
    }

    fn ask(&mut self, action: Action, shared: &mut Shared) {
        let text = &TEXT.controls;
        let message = if DEVICES[self.shown] == ANY_PAD { &text.press_button } else { &text.press_key };
        let mut dialog = Dialog::new(&ART.style, &text.actions[action as usize], message, &[]);
        dialog.update(&mut shared.ui);
        self.asking = Some(Question { action, dialog, seconds_left: PATIENCE_SECONDS });
    }
}

/// Binds whatever was pressed. Returns whether the question is over.
fn answer(device: Device, action: Action, input: &Input, shared: &mut Shared) -> bool {
    let key = input.keys.pressed().find(|key| !Key::RESERVED.contains(key));
    let button = input.pads.pressed().next().map(|(_, button)| button);
    let before = shared.settings.controls.clone();
    match (device, key, button) {
        (Device::Keyboard, Some(key), _) => {
            shared.settings.change(move |all| all.controls.keyboard.bind(action, key))
        }
        (Device::Half(half), Some(key), _) => {
            shared.settings.change(move |all| all.controls.bind_half(half, action, key))
        }
        (Device::Pad(_), _, Some(button)) => {
            shared.settings.change(move |all| all.controls.pad.bind(action, button))
        }
        _ => {
            return input.keys.was_pressed(&[Key::Escape])
                || button == Some(Button::East)
                || input.mouse.has_click();
        }
    }
    tell_of_loser(device, action, &before, shared);
    true
}

/// Says which action, if any, has just lost a control to this one.
fn tell_of_loser(device: Device, action: Action, before: &Controls, shared: &mut Shared) {
    let name = device.names(action, &shared.settings.controls).next().unwrap_or_default();
    let rivals =
        if matches!(device, Device::Half(_)) { &DEVICES[1..3] } else { std::slice::from_ref(&device) };
    let mut places = rivals.iter().flat_map(|&rival| Action::ALL.map(|other| (rival, other)));
    if let Some((_, loser)) = places
        .find(|&place| place != (device, action) && place.0.names(place.1, before).any(|old| old == name))
    {
        let notice = TEXT.controls.taken.replace("{action}", &TEXT.controls.actions[loser as usize]);
        shared.warnings.notice(&notice.replace("{control}", name));
    }
}

fn reset(device: Device, Settings { controls, .. }: &mut Settings) {
    match device {
        Device::Keyboard => controls.keyboard = Controls::default().keyboard,
        Device::Half(_) => controls.reset_halves(),
        Device::Pad(_) => controls.pad = Controls::default().pad,
    }
}

impl Screen for ControlsScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let (text, device) = (&TEXT.controls, DEVICES[self.shown]);
        if let Some(question) = &mut self.asking {
            shared.ui.swallow();
            question.seconds_left -= context.elapsed.as_secs_f32();
            if question.seconds_left < 0.0
                || context.input.has_press() && answer(device, question.action, &context.input, shared)
            {
                self.asking = None;
            }
        }

        let is_half = matches!(device, Device::Half(_));
        let mut form = self.page.declare(&mut shared.ui);
        let shown = form.choice(&text.device, &[0, 1, 2, 3], self.shown, &text.devices[self.shown]);
        if is_half {
            form.note(&text.halves_note);
        }
        let mut chosen = None;
        for (action, label) in Action::ALL.into_iter().zip(&text.actions) {
            if form.caps(label, device.names(action, &shared.settings.controls)) {
                chosen = Some(action);
            }
        }
        form.note(&text.pause_note);
        if form.button(&text.reset) {
            shared.settings.change(move |settings| reset(device, settings));
        }
        if is_half {
            form.note(&text.reset_halves_note);
        }
        let next = if form.back() { Next::Back } else { Next::Stay };
        self.shown = shown.unwrap_or(self.shown);
        if let Some(action) = chosen {
            self.ask(action, shared);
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
