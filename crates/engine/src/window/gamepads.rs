//! The system's pads, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, EventType, Gamepad, Gilrs};

use crate::{Button, Host, MAX_PADS, PadEvent, PadId, Pads, Rumble, Stick};

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// An effect stops when it is dropped.
    effects: [Option<Effect>; MAX_PADS],
}

impl Gamepads {
    /// `None` where the system has no pads to offer.
    pub fn open(pads: &mut Pads) -> Option<Self> {
        let gilrs = Gilrs::new().ok()?;
        gilrs.gamepads().for_each(|(_, gamepad)| pads.apply(identify(gamepad), PadEvent::Connected));
        Some(Self { gilrs, effects: Default::default() })
    }

    pub fn poll(&mut self, pads: &mut Pads) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            if let Some(event) = translate(event) {
                pads.apply(identify(self.gilrs.gamepad(id)), event);
            }
        }
    }

    pub fn rumble(&mut self, host: &Host, pads: &Pads) {
        for (slot, rumble) in host.rumbles().into_iter().enumerate() {
            if let Some((rumble, id)) = rumble.zip(pads.slots()[slot].id()) {
                self.effects[slot] = self.play(id, rumble);
            }
        }
    }

    /// `None` if the pad has no motor.
    fn play(&mut self, id: PadId, rumble: Rumble) -> Option<Effect> {
        let (gamepad, _) = self.gilrs.gamepads().find(|&(_, gamepad)| identify(gamepad) == id)?;
        let magnitude = (rumble.strength * f32::from(u16::MAX)) as u16;
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude }))
            .add_effect(motor(BaseEffectType::Weak { magnitude }))
            .repeat(Repeat::For(Ticks::from_ms(rumble.duration.as_millis() as u32)))
            .gamepads(&[gamepad])
            .finish(&mut self.gilrs);
        effect.ok().filter(|effect| effect.play().is_ok())
    }
}

fn identify(gamepad: Gamepad) -> PadId {
    PadId { number: gamepad.id().into(), model: u128::from_le_bytes(gamepad.uuid()) }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonChanged(theirs, travel, _) => PadEvent::Button(button(theirs)?, travel),
        EventType::AxisChanged(Axis::LeftStickX, right, _) => PadEvent::Stick(Stick::LeftX, right),
        EventType::AxisChanged(Axis::LeftStickY, up, _) => PadEvent::Stick(Stick::LeftY, -up),
        EventType::AxisChanged(Axis::RightStickX, right, _) => PadEvent::Stick(Stick::RightX, right),
        EventType::AxisChanged(Axis::RightStickY, up, _) => PadEvent::Stick(Stick::RightY, -up),
        _ => return None,
    })
}

fn button(theirs: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Theirs;
    Some(match theirs {
        Theirs::South => Button::South,
        Theirs::East => Button::East,
        Theirs::West => Button::West,
        Theirs::North => Button::North,
        Theirs::Select => Button::Select,
        Theirs::Start => Button::Start,
        Theirs::LeftTrigger => Button::LeftBumper,
        Theirs::RightTrigger => Button::RightBumper,
        Theirs::LeftTrigger2 => Button::LeftTrigger,
        Theirs::RightTrigger2 => Button::RightTrigger,
        Theirs::LeftThumb => Button::LeftThumb,
        Theirs::RightThumb => Button::RightThumb,
        Theirs::DPadUp => Button::Up,
        Theirs::DPadDown => Button::Down,
        Theirs::DPadLeft => Button::Left,
        Theirs::DPadRight => Button::Right,
        _ => return None,
    })
}
