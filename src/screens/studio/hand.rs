//! Reads the mouse, the keys and any pad as one painter's hand.

use engine::{Button, Click, Input, Key};
use glam::Vec2;

use super::easel::Control;
use super::tools::Tool;
use crate::scene::VIEW;

/// Screen pixels a second, at full tilt.
const STICK_SPEED: f32 = 260.0;
const SLIDE_SPEED: f32 = 420.0;
const ZOOM_A_STEP: f32 = 1.25;

const SHORTCUTS: [(Control, &[Key], &[Button]); 16] = [
    (Control::Tool(Tool::Road), &[Key::R], &[]),
    (Control::Tool(Tool::Brush), &[Key::B], &[]),
    (Control::Tool(Tool::Line), &[Key::L], &[]),
    (Control::Tool(Tool::Fill), &[Key::F], &[]),
    (Control::Tool(Tool::Pick), &[Key::I], &[]),
    (Control::Tool(Tool::Start), &[Key::S], &[]),
    (Control::Thinner, &[Key::BracketLeft], &[]),
    (Control::Thicker, &[Key::BracketRight], &[]),
    (Control::Undo, &[], &[Button::West]),
    (Control::Redo, &[], &[Button::North]),
    (Control::Heat, &[Key::H], &[]),
    (Control::Flat, &[Key::F2], &[]),
    (Control::Fit, &[Key::Home], &[]),
    (Control::Details, &[Key::T], &[]),
    (Control::Drive, &[super::paint::DRIVE_KEY], &[Button::Start]),
    (Control::Done, &[Key::Escape], &[Button::East]),
];

/// One frame of it, in screen pixels.
pub struct Hand {
    pub pointer: Vec2,
    pub goes_down: bool,
    pub is_down: bool,
    /// How far the view moves.
    pub slide: Vec2,
    pub zoom: f32,
    pub shortcut: Option<Control>,
}

impl Hand {
    pub fn read(input: &Input, was_at: Vec2, seconds: f32) -> Self {
        let (mouse, keys, pads) = (&input.mouse, &input.keys, input.pads.slots());
        let amount = |button| {
            pads.iter().map(|pad| pad.amount(&[button])).fold(0.0, f32::max) * f32::from(input.is_focused())
        };
        let was_pushed = |buttons: &[Button]| pads.iter().any(|pad| pad.was_pressed(buttons));
        let tilt = |[left, right, up, down]: [Button; 4]| {
            Vec2::new(amount(right) - amount(left), amount(down) - amount(up))
        };

        let by_mouse = mouse
            .position()
            .filter(|_| mouse.has_moved() || mouse.has_click() || mouse.notches() != 0)
            .map(|at| at.as_vec2() + 0.5);
        let stick = tilt([Button::StickLeft, Button::StickRight, Button::StickUp, Button::StickDown]);
        let pointer = by_mouse
            .unwrap_or(was_at + stick * stick.length() * STICK_SPEED * seconds)
            .clamp(Vec2::ZERO, VIEW.as_vec2() - 0.5);
        let arrows = Vec2::new(keys.axis(&[Key::Left], &[Key::Right]), keys.axis(&[Key::Up], &[Key::Down]));
        let is_pulling = [Click::Right, Click::Middle]
            .iter()
            .any(|&button| mouse.is_down(button) && !mouse.was_clicked(button));
        let steps = |inwards, outwards| i32::from(inwards) - i32::from(outwards);
        let zoom_steps = steps(
            keys.was_pressed(&[Key::Equal, Key::NumpadAdd]),
            keys.was_pressed(&[Key::Minus, Key::NumpadSubtract]),
        ) + steps(was_pushed(&[Button::RightBumper]), was_pushed(&[Button::LeftBumper]))
            - mouse.notches();
        Self {
            goes_down: mouse.was_clicked(Click::Left) || was_pushed(&[Button::South]),
            is_down: mouse.is_down(Click::Left) || amount(Button::South) > 0.0,
            slide: (arrows + tilt([Button::Left, Button::Right, Button::Up, Button::Down]))
                * SLIDE_SPEED
                * seconds
                + if is_pulling { was_at - pointer } else { Vec2::ZERO },
            zoom: ZOOM_A_STEP.powi(zoom_steps),
            shortcut: history(input).or(SHORTCUTS
                .iter()
                .find(|(_, on_keys, buttons)| keys.was_pressed(on_keys) || was_pushed(buttons))
                .map(|found| found.0)),
            pointer,
        }
    }
}

/// Z and Y go by the letter where one is typed, since the two swap places between layouts.
fn history(input: &Input) -> Option<Control> {
    let is_shifted = input.keys.is_down(&[Key::LeftShift, Key::RightShift]);
    let by_key = [(Key::Z, 'z'), (Key::Y, 'y')]
        .into_iter()
        .find(|(key, _)| input.keys.was_pressed(&[*key]))
        .map(|found| found.1);
    match input.typed().chars().next().filter(char::is_ascii_alphabetic).or(by_key)?.to_ascii_lowercase() {
        'z' if !is_shifted => Some(Control::Undo),
        'z' | 'y' => Some(Control::Redo),
        _ => None,
    }
}
