//! Turns a race into engine loops and cues.

mod synth;

use std::sync::LazyLock;

use engine::ui::MenuEvent;
use engine::{Mixer, Sound, Voice};
use glam::Vec2;
use sim::{Event, Happening, Kart, MAX_KARTS, Race, RescueCause, Surface};

pub use self::synth::ENGINE_HZ;

/// Nothing further from the listener than this is heard.
const EARSHOT: f32 = 520.0;

/// A sound this far to one side is panned as far as any is.
const STAGE_WIDTH: f32 = 260.0;

/// Loops are named by kart, and these come after.
const SKID_LOOP: u32 = MAX_KARTS as u32;
const RUMBLE_LOOP: u32 = SKID_LOOP + 1;

/// Tyres begin to squeal when they slide sideways this fast.
const SQUEAL_SPEED: f32 = 55.0;

pub static SOUNDS: LazyLock<Sounds> = LazyLock::new(|| Sounds {
    engine: synth::engine(),
    skid: synth::skid(),
    rumble: synth::rumble(),
    bump: synth::bump(),
    boost: synth::boost(),
    splash: synth::splash(),
    click: synth::notes(&[12], 0.0, 0.05),
    confirm: synth::notes(&[7, 14], 0.06, 0.14),
    count: synth::notes(&[0], 0.0, 0.22),
    go: synth::notes(&[12], 0.0, 0.7),
    lap: synth::notes(&[3, 7, 10], 0.08, 0.25),
    finish: synth::notes(&[3, 7, 10, 15, 10, 15], 0.11, 0.7),
    warning: synth::notes(&[-9, -14], 0.13, 0.25),
});

pub struct Sounds {
    pub engine: Sound,
    pub skid: Sound,
    pub rumble: Sound,
    pub bump: Sound,
    boost: Sound,
    splash: Sound,
    pub click: Sound,
    confirm: Sound,
    count: Sound,
    go: Sound,
    lap: Sound,
    finish: Sound,
    warning: Sound,
}

fn at_gain(gain: f32) -> Voice {
    Voice { gain, ..Voice::default() }
}

pub fn menu(mixer: &mut Mixer, event: MenuEvent) {
    match event {
        MenuEvent::Moved => mixer.play(&SOUNDS.click, at_gain(0.25)),
        MenuEvent::Chose(_) => mixer.play(&SOUNDS.confirm, at_gain(0.3)),
        MenuEvent::Back => mixer.play(&SOUNDS.click, Voice { rate: 0.6, ..at_gain(0.25) }),
    }
}

/// A race as one kart's driver hears it.
pub struct RaceSound {
    listener: usize,
    /// From 0 at idle to 1 at top speed.
    revs: [f32; MAX_KARTS],
}

impl RaceSound {
    pub fn new(listener: usize) -> Self {
        Self { listener, revs: [0.0; MAX_KARTS] }
    }

    /// Call every frame that the race should be heard.
    pub fn update(&mut self, race: &Race, events: &[Event], seconds: f32, mixer: &mut Mixer) {
        let own = &race.karts[self.listener];
        let top_speed = race.setup.tuning.engine.top_speed;
        for (index, kart) in race.karts.iter().enumerate() {
            let revs = &mut self.revs[index];
            *revs += (wanted_revs(kart, top_speed, race.has_started()) - *revs) * (9.0 * seconds).min(1.0);
            let loudness =
                if index == self.listener { 0.24 } else { 0.11 } * (0.6 + 0.4 * kart.throttle.abs());
            // No two engines are quite in tune.
            let detune =
                if index == self.listener { 1.0 } else { 0.9 + 0.2 * (index as f32 * 0.618).fract() };
            let heard = heard_from(own, kart.pose.position, loudness);
            if heard.gain > 0.0 {
                mixer.sustain(
                    index as u32,
                    &SOUNDS.engine,
                    Voice { rate: (0.85 + 1.9 * *revs) * detune, ..heard },
                );
            }
        }

        let slide = ((own.slide().abs() - SQUEAL_SPEED) / 90.0).min(1.0);
        let pace = own.speed() / top_speed;
        if own.flight.is_none() && own.surface > Surface::Ice && pace > 0.05 {
            mixer.sustain(
                RUMBLE_LOOP,
                &SOUNDS.rumble,
                Voice { rate: 0.7 + pace, ..at_gain(0.5 * pace.min(0.6)) },
            );
        } else if slide > 0.0 {
            mixer.sustain(SKID_LOOP, &SOUNDS.skid, Voice { rate: 0.9 + 0.2 * slide, ..at_gain(0.2 * slide) });
        }
        events.iter().for_each(|&event| self.cue(race, event, mixer));
    }

    fn cue(&self, race: &Race, event: Event, mixer: &mut Mixer) {
        let (kart, happening) = match event {
            Event::Countdown(left) => {
                return mixer.play(if left > 0 { &SOUNDS.count } else { &SOUNDS.go }, at_gain(0.3));
            }
            Event::Kart(kart, happening) => (kart, happening),
        };
        let own = &race.karts[self.listener];
        let from_kart = |gain| heard_from(own, race.karts[kart].pose.position, gain);
        let force = |speed: f32| (0.2 + speed / 400.0).min(0.7);
        let (sound, voice) = match happening {
            Happening::WallHit { speed, at } => {
                (&SOUNDS.bump, Voice { rate: 0.85, ..heard_from(own, at, force(speed)) })
            }
            Happening::Bump { speed, at } => {
                (&SOUNDS.bump, Voice { rate: 1.3, ..heard_from(own, at, force(speed)) })
            }
            Happening::Landed => (&SOUNDS.bump, Voice { rate: 0.7, ..from_kart(0.35) }),
            Happening::Boost | Happening::TookOff => (&SOUNDS.boost, from_kart(0.45)),
            Happening::PickedUp(RescueCause::Water) => (&SOUNDS.splash, from_kart(0.6)),
            _ if kart != self.listener => return,
            Happening::DriftCharged { tier } => {
                (&SOUNDS.click, Voice { rate: 1.0 + 0.25 * tier as f32, ..at_gain(0.22) })
            }
            Happening::Lap => (&SOUNDS.lap, at_gain(0.3)),
            Happening::Finished => (&SOUNDS.finish, at_gain(0.35)),
            Happening::BackedOverLine | Happening::CutTooFar => (&SOUNDS.warning, at_gain(0.35)),
            Happening::PickedUp(_) => (&SOUNDS.confirm, Voice { rate: 0.6, ..at_gain(0.25) }),
            Happening::PutDown | Happening::DriftStarted => {
                (&SOUNDS.bump, Voice { rate: 1.8, ..at_gain(0.15) })
            }
        };
        if voice.gain > 0.0 {
            mixer.play(sound, voice);
        }
    }
}

fn wanted_revs(kart: &Kart, top_speed: f32, has_started: bool) -> f32 {
    let throttle = kart.throttle.max(0.0);
    if has_started { 0.85 * kart.speed() / top_speed + 0.15 * throttle } else { 0.65 * throttle }
}

/// Faded by distance, and panned to the side of the screen that it is on.
fn heard_from(listener: &Kart, source: Vec2, gain: f32) -> Voice {
    let offset = source - listener.pose.position;
    let nearness = (1.0 - offset.length() / EARSHOT).max(0.0);
    Voice {
        gain: gain * nearness * nearness,
        rate: 1.0,
        pan: 0.8 * (offset.x / STAGE_WIDTH).clamp(-1.0, 1.0),
    }
}
