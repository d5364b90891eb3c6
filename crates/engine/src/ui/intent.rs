//! Reads keys, pads and the mouse as what the player wants of a menu.

use glam::IVec2;

use super::{Command, MenuControls};
use crate::input::Typed;
use crate::{Button, Click, Context, Key};

const FIRST_REPEAT_SECONDS: f32 = 0.36;
const REPEAT_SECONDS: f32 = 0.09;

/// A shortcut for the erasing key of the keyboard on the screen, unless it is bound to a command.
const ERASE: Button = Button::West;

const STEPS: [(IVec2, Command); 4] = [
    (IVec2::NEG_Y, Command::Up),
    (IVec2::Y, Command::Down),
    (IVec2::NEG_X, Command::Left),
    (IVec2::X, Command::Right),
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
    /// Enter and Esc themselves, for while other keys are letters.
    pub enter: bool,
    pub escape: bool,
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
    /// Of the controls in that hand: one for each command, and the pad's for erasing.
    names: [&'static str; Command::ALL.len()],
    pub erase_name: Option<&'static str>,
}

impl Setting {
    pub fn name(&self, command: Command) -> &'static str {
        self.names[command as usize]
    }
}

/// The player's side of every page. The first page declared in a frame takes the frame's input.
#[derive(Default)]
pub struct Ui {
    pub controls: MenuControls,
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
        let (controls, can_erase) = (&self.controls, self.controls.pad.action_of(ERASE).is_none());
        self.setting = Setting {
            screen: context.host.size,
            seconds: self.setting.seconds + f64::from(seconds),
            names: Command::ALL.map(|command| controls.name(command, hand)),
            erase_name: can_erase.then(|| ERASE.name()),
            hand,
        };

        let pressed = STEPS.iter().position(|step| controls.was_pressed(step.1, input));
        let held =
            self.repeat.filter(|&(step, _)| input.is_focused() && controls.is_down(STEPS[step].1, input));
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
            confirm: controls.was_pressed(Command::Choose, input),
            back: controls.was_pressed(Command::Back, input) || mouse.was_clicked(Click::Right),
            erase: can_erase && input.pads.pressed().any(|(_, button)| button == ERASE),
            enter: input.keys.was_pressed(&[Key::Enter, Key::NumpadEnter]),
            escape: input.keys.was_pressed(&[Key::Escape]),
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
