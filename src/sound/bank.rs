//! Every sound that is held in memory: made from `assets/sounds`, or read from a player's own file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use engine::Sound;
use synth::{EFFECT_RATE, Instruments, Motor, Recipe};

use super::engines::{CLASSES, Engine, LAYERS};
use super::tyres::Tyre;
use super::{Cue, EXTENSIONS};
use crate::content::{Class, assets, overrides};

/// A player's own effect may be no longer, since it is decoded whole.
const MOST_SECONDS: u32 = 10;

pub(super) static INSTRUMENTS: LazyLock<Instruments> =
    LazyLock::new(|| assets::parse("sounds/instruments.toml"));

pub static SOUNDS: LazyLock<Bank<Sound>> = LazyLock::new(|| {
    Bank::new(|name, is_looped, built_in| {
        let own = overrides::load(name, EXTENSIONS, |bytes| Sound::decode(bytes, MOST_SECONDS));
        let keep = if is_looped { Sound::mono } else { Sound::one_shot };
        own.unwrap_or_else(|| keep(EFFECT_RATE, built_in))
    })
});

/// Something for each sound.
pub struct Bank<T> {
    cues: Vec<T>,
    tyres: [T; Tyre::ALL.len()],
    engines: [Engine<T>; CLASSES.len()],
}

impl<T> Bank<T> {
    /// Makes each built-in sound, and hands it to `keep` with a name such as `sounds/boost`, and whether it loops.
    pub(super) fn new(mut keep: impl FnMut(&str, bool, Vec<f32>) -> T) -> Self {
        let mut keep = |name: &str, is_looped, samples: Result<Vec<f32>, String>| {
            keep(
                &format!("sounds/{name}"),
                is_looped,
                samples.unwrap_or_else(|cause| panic!("sound `{name}`: {cause}")),
            )
        };
        let cues: BTreeMap<String, Recipe> = assets::parse("sounds/cues.toml");
        let tyres: BTreeMap<String, Recipe> = assets::parse("sounds/tyres.toml");
        let motors: BTreeMap<String, Motor> = assets::parse("sounds/engines.toml");
        Self {
            cues: Cue::ALL
                .iter()
                .map(|&(_, name, _)| keep(name, false, cues[name].one_shot(&INSTRUMENTS)))
                .collect(),
            tyres: Tyre::ALL
                .map(|(_, name)| keep(&format!("tyres-{name}"), true, tyres[name].looped(&INSTRUMENTS))),
            engines: CLASSES.map(|(_, class)| {
                let motor = &motors[class];
                let layers = LAYERS.map(|(revs, load, layer)| {
                    (
                        keep(&format!("engine-{class}-{layer}"), true, Ok(motor.samples(revs, load))),
                        motor.hz(revs),
                    )
                });
                Engine { layers, idle_hz: motor.idle_hz, top_hz: motor.top_hz }
            }),
        }
    }

    pub fn cue(&self, cue: Cue) -> &T {
        &self.cues[cue as usize]
    }

    pub(super) fn tyre(&self, tyre: Tyre) -> &T {
        &self.tyres[tyre as usize]
    }

    pub(super) fn engine(&self, class: Class) -> &Engine<T> {
        &self.engines[class as usize]
    }
}
