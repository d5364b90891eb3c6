//! Pads in numbered slots, which they keep when they are unplugged and come back.

use serde::{Deserialize, Serialize};

pub const MAX_PADS: usize = 8;

/// A worn stick or trigger rests anywhere within this much of its travel.
const DEAD_ZONE: f32 = 0.15;

/// The gap between these keeps a trembling stick from pressing twice.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.3;

macro_rules! buttons {
    ($($button:ident $name:literal,)*) => {
        /// Anything on a pad that can be pushed, each way of each stick included.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Button {
            $($button,)*
        }

        impl Button {
            pub const ALL: &[Self] = &[$(Self::$button,)*];

            /// What the commonest pads have printed on it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$button => $name,)*
                }
            }
        }
    };
}

buttons! {
    South "A", East "B", West "X", North "Y", Select "Select", Start "Start",
    LeftBumper "LB", RightBumper "RB", LeftTrigger "LT", RightTrigger "RT", LeftThumb "L3", RightThumb "R3",
    Up "Pad ↑", Down "Pad ↓", Left "Pad ←", Right "Pad →",
    StickUp "Stick ↑", StickDown "Stick ↓", StickLeft "Stick ←", StickRight "Stick →",
    RightStickUp "R Stick ↑", RightStickDown "R Stick ↓", RightStickLeft "R Stick ←", RightStickRight "R Stick →",
}

/// An axis of a stick. Right and down are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    LeftX,
    LeftY,
    RightX,
    RightY,
}

/// A pad as the system knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PadId {
    /// It may change when the pad is plugged in again.
    pub number: usize,
    /// Pads of one make share it.
    pub model: u128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected,
    Disconnected,
    /// From 0 to 1.
    Button(Button, f32),
    /// From -1 to 1.
    Stick(Stick, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    /// The last pad to have this slot.
    owner: Option<PadId>,
    is_connected: bool,
    amounts: [f32; Button::ALL.len()],
    held: u32,
    pressed: u32,
}

impl Pad {
    /// `None` while the slot is empty.
    pub fn id(&self) -> Option<PadId> {
        self.owner.filter(|_| self.is_connected)
    }

    /// How far the furthest of the buttons is pushed, from 0 at the dead zone's edge to 1.
    pub fn amount(&self, buttons: &[Button]) -> f32 {
        let was_tapped = |button| self.pressed & !self.held & bit(button) != 0;
        let amount = |&button: &Button| if was_tapped(button) { 1.0 } else { self.amounts[button as usize] };
        buttons.iter().map(amount).fold(0.0, f32::max)
    }

    /// A tap shorter than a frame counts for that frame.
    pub fn is_down(&self, buttons: &[Button]) -> bool {
        buttons.iter().any(|&button| (self.held | self.pressed) & bit(button) != 0)
    }

    pub fn was_pressed(&self, buttons: &[Button]) -> bool {
        buttons.iter().any(|&button| self.pressed & bit(button) != 0)
    }

    fn push(&mut self, button: Button, travel: f32) {
        let amount =
            if travel > DEAD_ZONE { ((travel - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0) } else { 0.0 };
        self.amounts[button as usize] = amount;
        if amount >= PRESS_AT {
            self.pressed |= bit(button) & !self.held;
            self.held |= bit(button);
        } else if amount < RELEASE_AT {
            self.held &= !bit(button);
        }
    }
}

fn bit(button: Button) -> u32 {
    1 << button as u32
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pads([Pad; MAX_PADS]);

impl Pads {
    /// Every slot, empty or not.
    pub fn slots(&self) -> &[Pad; MAX_PADS] {
        &self.0
    }

    /// The buttons that went down since the last frame, each with its pad's slot.
    pub fn pressed(&self) -> impl Iterator<Item = (usize, Button)> {
        self.0.iter().enumerate().filter(|(_, pad)| pad.pressed != 0).flat_map(|(slot, pad)| {
            Button::ALL
                .iter()
                .filter(|&&button| pad.was_pressed(&[button]))
                .map(move |&button| (slot, button))
        })
    }

    /// Pads that are not connected, or that found every slot taken, are ignored.
    pub fn apply(&mut self, id: PadId, event: PadEvent) {
        let Some(pad) = self.0.iter_mut().find(|pad| pad.id().is_some_and(|own| own.number == id.number))
        else {
            if event == PadEvent::Connected {
                self.connect(id);
            }
            return;
        };
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => *pad = Pad { owner: pad.owner, ..Pad::default() },
            PadEvent::Button(button, travel) => pad.push(button, travel),
            PadEvent::Stick(stick, position) => {
                let (back, forth) = match stick {
                    Stick::LeftX => (Button::StickLeft, Button::StickRight),
                    Stick::LeftY => (Button::StickUp, Button::StickDown),
                    Stick::RightX => (Button::RightStickLeft, Button::RightStickRight),
                    Stick::RightY => (Button::RightStickUp, Button::RightStickDown),
                };
                pad.push(back, -position);
                pad.push(forth, position);
            }
        }
    }

    fn connect(&mut self, id: PadId) {
        let claim = |pad: &&mut Pad| match pad.owner {
            Some(owner) if owner == id => 0,
            Some(owner) if owner.model == id.model => 1,
            None => 2,
            Some(_) => 3,
        };
        if let Some(pad) = self.0.iter_mut().filter(|pad| !pad.is_connected).min_by_key(claim) {
            *pad = Pad { owner: Some(id), is_connected: true, ..Pad::default() };
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.0.iter_mut().for_each(|pad| pad.pressed = 0);
    }
}

#[cfg(test)]
mod tests {
    use super::PadEvent::{Connected, Disconnected};
    use super::*;

    fn id(number: usize, model: u128) -> PadId {
        PadId { number, model }
    }

    #[test]
    fn a_pad_that_comes_back_gets_its_old_slot_with_nothing_held() {
        let mut pads = Pads::default();
        (0..3).for_each(|number| pads.apply(id(number, 7), Connected));
        pads.apply(id(1, 7), PadEvent::Button(Button::South, 1.0));
        (0..2).for_each(|number| pads.apply(id(number, 7), Disconnected));
        // A stranger, one that kept its number, and one that was given a new number.
        [id(5, 9), id(1, 7), id(6, 7)].into_iter().for_each(|id| pads.apply(id, Connected));
        let numbers: Vec<_> = pads.slots().iter().filter_map(|pad| Some(pad.id()?.number)).collect();
        assert_eq!(numbers, [6, 1, 2, 5]);
        assert!(!pads.slots()[1].is_down(&[Button::South]));
    }

    #[test]
    fn a_stick_rests_in_its_dead_zone_and_a_tremble_presses_once() {
        let mut pads = Pads::default();
        pads.apply(id(0, 0), Connected);
        let seen = [0.1, 0.6, 0.55, 0.6, 1.0, f32::NAN].map(|position| {
            pads.end_frame();
            pads.apply(id(0, 0), PadEvent::Stick(Stick::LeftX, position));
            ((pads.slots()[0].amount(&[Button::StickRight]) * 100.0) as i32, pads.pressed().count())
        });
        assert_eq!(seen, [(0, 0), (52, 1), (47, 0), (52, 0), (100, 0), (0, 0)]);
    }
}
