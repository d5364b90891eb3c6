//! Reads keys, pads and the mouse as what the player wants of a menu. These controls are fixed, so that no
//! binding can lock anybody out.

use glam::IVec2;

use crate::input::Typed;
use crate::{Button, Click, Context, Input, Key};

const FIRST_REPEAT_SECONDS: f32 = 0.36;
const REPEAT_SECONDS: f32 = 0.09;

type Controls = (&'static [Key], &'static [Button]);

const CONFIRM: Controls = (&[Key::Enter, Key::NumpadEnter], &[Button::South, Button::Start]);
const BACK: Controls = (&[Key::Escape], &[Button::East]);
const ERASE: Controls = (&[], &[Button::West]);
const STEPS: [(IVec2, Controls); 4] = [
    (IVec2::NEG_Y, (&[Key::Up, Key::W], &[Button::Up, Button::StickUp])),
    (IVec2::Y, (&[Key::Down, Key::S], &[Button::Down, Button::StickDown])),
    (IVec2::NEG_X, (&[Key::Left, Key::A], &[Button::Left, Button::StickLeft])),
    (IVec2::X, (&[Key::Right, Key::D], &[Button::Right, Button::StickRight])),
];

/// What the player last touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    #[default]
    Keyboard,
    Mouse,
    /// The pad in this slot.
    Pad(usize),
}

/// Something that a menu did, to make a sound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent {
    Moved,
    Chose(usize),
    Back,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Intent {
    pub step: IVec2,
    /// The step comes from holding on, so it stops at a list's end.
    pub is_repeat: bool,
    pub confirm: bool,
    pub back: bool,
    pub erase: bool,
    /// Where the mouse is, if it has moved or clicked.
    pub pointer: Option<IVec2>,
    pub click: bool,
    pub is_mouse_down: bool,
    pub notches: i32,
    pub typed: Typed,
}

/// What pages need to know in order to draw.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    pub screen: IVec2,
    pub hand: Hand,
    pub seconds: f64,
}

/// The player's side of every page. The first page declared in a frame takes the frame's input.
#[derive(Default)]
pub struct Ui {
    pub(super) intent: Intent,
    pub(super) setting: Setting,
    pub(super) event: Option<MenuEvent>,
    /// The step that is held, and the seconds until it repeats.
    repeat: Option<(usize, f32)>,
}

impl Ui {
    /// Call once a frame, before any page is declared.
    pub fn update(&mut self, context: &Context) {
        let (input, mouse, seconds) = (&context.input, &context.input.mouse, context.elapsed.as_secs_f32());
        let is_pointing = mouse.has_moved() || mouse.has_click();
        let hand = match (input.pads.pressed().next(), self.hand()) {
            (Some((slot, _)), _) => Hand::Pad(slot),
            _ if input.keys.pressed().next().is_some() => Hand::Keyboard,
            _ if is_pointing || mouse.notches() != 0 => Hand::Mouse,
            (_, Hand::Pad(slot)) if input.pads.slots()[slot].id().is_none() => Hand::Keyboard,
            (_, hand) => hand,
        };
        self.setting =
            Setting { screen: context.host.size, hand, seconds: self.setting.seconds + f64::from(seconds) };

        let pressed = STEPS.iter().position(|step| was_pressed(input, step.1));
        let held = self.repeat.filter(|&(step, _)| input.is_focused() && is_down(input, STEPS[step].1));
        let step;
        (step, self.repeat) = match (pressed, held) {
            (Some(step), _) => (Some(step), Some((step, FIRST_REPEAT_SECONDS))),
            (None, Some((step, left))) if left <= seconds => {
                (Some(step), Some((step, left - seconds + REPEAT_SECONDS)))
            }
            (None, held) => (None, held.map(|(step, left)| (step, left - seconds))),
        };
        self.intent = Intent {
            step: step.map_or(IVec2::ZERO, |step| STEPS[step].0),
            is_repeat: step != pressed,
            confirm: was_pressed(input, CONFIRM),
            back: was_pressed(input, BACK) || mouse.was_clicked(Click::Right),
            erase: was_pressed(input, ERASE),
            pointer: mouse.position().filter(|_| is_pointing),
            click: mouse.was_clicked(Click::Left),
            is_mouse_down: mouse.is_down(Click::Left),
            notches: mouse.notches(),
            typed: Typed::from(input.typed()).unwrap_or_default(),
        };
        self.event = None;
    }

    pub fn hand(&self) -> Hand {
        self.setting.hand
    }

    /// Whether this frame's input is a step, a choice or a going back, which a page would act on.
    pub fn has_command(&self) -> bool {
        self.intent.confirm || self.intent.back || self.intent.step != IVec2::ZERO
    }

    /// For a screen with no page: whether the player asks to go back.
    pub fn take_back(&mut self) -> bool {
        std::mem::take(&mut self.intent).back
    }

    /// Keeps this frame's input from any page, and stops a held step from repeating.
    pub fn swallow(&mut self) {
        (self.intent, self.repeat) = (Intent::default(), None);
    }

    /// What the pages did in this frame.
    pub fn event(&self) -> Option<MenuEvent> {
        self.event
    }
}

fn was_pressed(input: &Input, (keys, buttons): Controls) -> bool {
    input.keys.was_pressed(keys) || input.pads.slots().iter().any(|pad| pad.was_pressed(buttons))
}

fn is_down(input: &Input, (keys, buttons): Controls) -> bool {
    input.keys.is_down(keys) || input.pads.slots().iter().any(|pad| pad.is_down(buttons))
}
