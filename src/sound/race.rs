//! A race as its players hear it.

use arrayvec::ArrayVec;
use engine::{Mixer, Voice};
use glam::Vec2;
use sim::{Event, Happening, Item, Kart, MAX_KARTS, Race, RescueCause};

use super::engines::Running;
use super::hearing::heard;
use super::{Cue, Listener, SOUNDS, music, tyres};
use crate::content::{Class, KARTS};
use crate::runner::Field;

const MOST_LISTENERS: usize = 4;

const OWN_ENGINE_GAIN: f32 = 0.36;
const RIVAL_ENGINE_GAIN: f32 = 0.2;

/// Only this many rivals' engines are heard. More would be a drone.
const MOST_RIVALS: usize = 4;

/// A rival keeps its voice until another is this many times louder, so that voices do not flutter.
const LOYALTY: f32 = 1.2;

const LAST_LAP_PACE: f32 = 1.08;

pub struct RaceSound {
    /// For each kart.
    engines: Vec<Running>,
    is_voiced: [bool; MAX_KARTS],
    /// The music waits while this runs.
    fanfare_seconds: f32,
    /// The last beat of the roulette and of the rocket's warning.
    beats: [u32; 2],
    /// `None` while the music waits.
    music_pace: Option<f32>,
}

impl RaceSound {
    pub fn of(field: &Field) -> Self {
        Self::new(field.entrants.iter().map(|entrant| KARTS[entrant.kind].class))
    }

    /// Takes each kart's class, in grid order.
    pub fn new(classes: impl IntoIterator<Item = Class>) -> Self {
        Self {
            engines: classes.into_iter().map(Running::new).collect(),
            is_voiced: [false; MAX_KARTS],
            fanfare_seconds: 0.0,
            beats: [0; 2],
            music_pace: None,
        }
    }

    /// Call every frame that the race should be heard, with a listener for each view of it.
    pub fn update(
        &mut self,
        race: &Race,
        events: &[Event],
        listeners: impl IntoIterator<Item = Listener>,
        seconds: f32,
        mixer: &mut Mixer,
    ) {
        let listeners = &ArrayVec::<_, MOST_LISTENERS>::from_iter(listeners.into_iter().take(MOST_LISTENERS));
        mixer.keep_world();
        for (engine, kart) in self.engines.iter_mut().zip(&race.karts) {
            engine.follow(kart, race, seconds);
        }
        // Four players together are as loud as one.
        let share = (listeners.len().max(1) as f32).sqrt().recip();
        for (seat, listener) in listeners.iter().enumerate() {
            let voice = Voice { gain: share * OWN_ENGINE_GAIN, rate: 1.0 + 0.03 * seat as f32, pan: 0.0 };
            self.engines[listener.kart].sound(listener.kart, voice, mixer);
            tyres::sound(race, listener.kart, share, mixer);
        }
        self.sound_rivals(race, listeners, mixer);

        self.fanfare_seconds -= seconds;
        for &event in events {
            match event {
                Event::Countdown(0) => self.cue(Cue::Go, Voice::default(), mixer),
                Event::Countdown(_) => self.cue(Cue::Count, Voice::default(), mixer),
                Event::Kart(kart, happening) => self.happen(race, listeners, kart, happening, mixer),
            }
        }
        self.tick(race, listeners, mixer);
        let hurries = listeners.iter().any(|listener| is_on_last_lap(race, &race.karts[listener.kart]));
        let pace = if hurries { LAST_LAP_PACE } else { 1.0 };
        self.music_pace = (race.has_started() && self.fanfare_seconds <= 0.0).then_some(pace);
    }

    /// Call after [`RaceSound::update`]. The tune waits for the start and for fanfares, and hurries on the last lap.
    pub fn music(&self, tune: &str, mixer: &mut Mixer) {
        if let Some(pace) = self.music_pace {
            music(mixer, tune, pace);
        }
    }

    /// The cues that repeat for as long as something lasts.
    fn tick(&mut self, race: &Race, listeners: &[Listener], mixer: &mut Mixer) {
        let any = |is_so: &dyn Fn(usize) -> bool| listeners.iter().any(|listener| is_so(listener.kart));
        let is_drawing =
            any(&|kart| race.karts[kart].held.is_some() && race.karts[kart].ready_item().is_none());
        let repeats = [
            (Cue::Roulette, 8, is_drawing),
            (Cue::RocketWarning, 24, any(&|kart| race.rocket_after(kart).is_some())),
        ];
        for (index, (cue, ticks, lasts)) in repeats.into_iter().enumerate() {
            if std::mem::replace(&mut self.beats[index], race.tick / ticks) != race.tick / ticks && lasts {
                self.cue(cue, Voice::default(), mixer);
            }
        }
    }

    fn sound_rivals(&mut self, race: &Race, listeners: &[Listener], mixer: &mut Mixer) {
        let mut rivals: [(usize, Voice); MAX_KARTS] = std::array::from_fn(|index| {
            let rival = race.karts.get(index).filter(|_| !is_listener(listeners, index));
            let voice = rival.map(|kart| heard(race, listeners, kart.pose.position, Some(kart.velocity)));
            (index, voice.unwrap_or(Voice { gain: 0.0, ..Voice::default() }))
        });
        let was_voiced = std::mem::take(&mut self.is_voiced);
        let claim =
            |&(index, voice): &(usize, Voice)| voice.gain * if was_voiced[index] { LOYALTY } else { 1.0 };
        rivals.sort_unstable_by(|a, b| claim(b).total_cmp(&claim(a)));
        for (index, voice) in rivals.into_iter().take(MOST_RIVALS).filter(|rival| rival.1.gain > 0.0) {
            // No two engines are quite in tune.
            let detune = 0.92 + 0.16 * (index as f32 * 0.618).fract();
            let voice = Voice { gain: RIVAL_ENGINE_GAIN * voice.gain, rate: detune * voice.rate, ..voice };
            self.engines[index].sound(index, voice, mixer);
            self.is_voiced[index] = true;
        }
    }

    fn happen(
        &mut self,
        race: &Race,
        listeners: &[Listener],
        index: usize,
        happening: Happening,
        mixer: &mut Mixer,
    ) {
        let (kart, is_own) = (&race.karts[index], is_listener(listeners, index));
        let from = |at: Vec2, force: f32| {
            let voice = heard(race, listeners, at, None);
            Voice { gain: force * voice.gain, ..voice }
        };
        let force = |speed: f32| (0.3 + speed / 280.0).min(1.0);
        let (from_kart, told) = (from(kart.pose.position, if is_own { 1.0 } else { 0.5 }), Voice::default());
        let (cue, voice) = match happening {
            Happening::WallHit { speed, at } => (Cue::Wall, from(at, force(speed))),
            Happening::Bump { speed, at } => (Cue::Bump, from(at, force(speed))),
            Happening::Boost | Happening::StartBoost => (Cue::Boost, from_kart),
            Happening::BoxTaken { at } => (Cue::ItemBox, from(at, if is_own { 1.0 } else { 0.3 })),
            Happening::ItemUsed(item) => (cue_of(item), from_kart),
            Happening::Hit { .. } => (Cue::SpinOut, from_kart),
            Happening::Blocked { .. } => (Cue::ShieldBlock, from_kart),
            Happening::Explosion { at, .. } => (Cue::Explosion, from(at, 1.0)),
            Happening::Bounce { at } => (Cue::Bounce, from(at, 1.0)),
            Happening::Sank { at } => (Cue::Splash, from(at, 0.5)),
            Happening::Eliminated => {
                (Cue::Eliminated, Voice { gain: if is_own { 1.0 } else { 0.4 }, ..told })
            }
            Happening::TookOff => (Cue::Jump, from_kart),
            Happening::Landed | Happening::PutDown => (Cue::Land, from_kart),
            Happening::PickedUp(RescueCause::Water) => (Cue::Splash, from_kart),
            _ if !is_own => return,
            Happening::PickedUp(_) => (Cue::Rescue, told),
            Happening::ItemReady(_) => (Cue::ItemReady, told),
            Happening::Slipstream => (Cue::Slipstream, told),
            Happening::DriftStarted => (Cue::Drift, told),
            Happening::DriftCharged { tier: ..=1 } => (Cue::DriftTier1, told),
            Happening::DriftCharged { tier: 2 } => (Cue::DriftTier2, told),
            Happening::DriftCharged { .. } => (Cue::DriftTier3, told),
            Happening::Lap if is_on_last_lap(race, kart) => (Cue::LastLap, told),
            Happening::Lap => (Cue::Lap, told),
            Happening::Finished if has_won(race, kart) => (Cue::Win, told),
            Happening::Finished => (Cue::Finish, told),
            Happening::BackedOverLine | Happening::CutTooFar => (Cue::Warning, told),
        };
        self.cue(cue, voice, mixer);
    }

    /// Plays a cue as part of the race, so that a pause cuts it off.
    pub fn cue(&mut self, cue: Cue, voice: Voice, mixer: &mut Mixer) {
        // Two players' fanfares at once would be a din.
        let cue = if cue.is_fanfare() && self.fanfare_seconds > 0.0 { Cue::Lap } else { cue };
        let sound = SOUNDS.cue(cue);
        if cue.is_fanfare() {
            self.fanfare_seconds = sound.duration().as_secs_f32();
        }
        if voice.gain > 0.0 {
            mixer.play_in_world(sound, Voice { gain: cue.gain() * voice.gain, ..voice });
        }
    }
}

fn cue_of(item: Item) -> Cue {
    match item {
        Item::Boost => Cue::Boost,
        Item::Rocket => Cue::Rocket,
        Item::Bouncer => Cue::Shot,
        Item::Mine => Cue::Mine,
        Item::Shield => Cue::Shield,
        Item::Comet => Cue::Comet,
        Item::Ice => Cue::Freeze,
        Item::Trail => Cue::Trail,
    }
}

fn is_listener(listeners: &[Listener], kart: usize) -> bool {
    listeners.iter().any(|listener| listener.kart == kart)
}

fn is_on_last_lap(race: &Race, kart: &Kart) -> bool {
    race.setup.laps > 1 && kart.lap_ends_ms.len() + 1 == race.setup.laps as usize
}

fn has_won(race: &Race, kart: &Kart) -> bool {
    kart.finish_ms() == race.karts.iter().filter_map(Kart::finish_ms).min()
}
