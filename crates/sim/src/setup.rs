//! What is settled before a race: the karts, the laps and the options.

use serde::{Deserialize, Serialize};

use crate::{Items, Tuning};

/// A kart with a tenth more grip loses this many tenths less speed to steering.
const SCRUB_BY_GRIP: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// From 1 to [`MAX_KARTS`](crate::MAX_KARTS), in grid order.
    pub karts: Vec<Stats>,
    /// From 1 to [`MAX_LAPS`](crate::MAX_LAPS). An elimination has one for each kart but the winner.
    pub laps: u32,
    pub class: SpeedClass,
    /// `None` races without.
    pub items: Option<Items>,
    /// Last place drops out each lap.
    pub elimination: bool,
    pub seed: u64,
    /// Before the class and a kart's stats are applied; see [`Setup::tuning_of`].
    pub tuning: Tuning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpeedClass {
    Slow,
    #[default]
    Normal,
    Fast,
}

impl SpeedClass {
    pub const ALL: [Self; 3] = [Self::Slow, Self::Normal, Self::Fast];
}

/// What sets a kart apart, as shares of what the all-rounder has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stats {
    pub speed: f32,
    pub acceleration: f32,
    pub grip: f32,
    pub weight: f32,
}

impl Setup {
    /// The all-rounder's, in this class.
    pub fn top_speed(&self) -> f32 {
        self.tuning.engine.top_speed * self.tuning.classes[self.class as usize]
    }

    /// How one kart drives, in this class.
    pub fn tuning_of(&self, kart: usize) -> Tuning {
        let (stats, pace) = (self.karts[kart], self.tuning.classes[self.class as usize]);
        let half = |share: f32| share.midpoint(1.0);
        let mut tuning = self.tuning;
        let Tuning { engine, steering, drift, boost, surfaces, .. } = &mut tuning;
        engine.top_speed *= pace * stats.speed;
        engine.acceleration *= pace * stats.acceleration;
        engine.braking *= pace;
        boost.acceleration *= pace;
        drift.boost_seconds = drift.boost_seconds.map(|seconds| seconds * stats.acceleration);
        boost.pad_seconds *= stats.acceleration;
        steering.scrub *= (1.0 + SCRUB_BY_GRIP * (1.0 - stats.grip)).max(0.0);
        steering.grip *= stats.grip;
        drift.grip *= stats.grip;
        for rate in [&mut steering.slow_turn_rate, &mut steering.fast_turn_rate, &mut drift.tight_turn_rate] {
            *rate *= half(stats.grip);
        }
        for ground in [&mut surfaces.grass, &mut surfaces.sand, &mut surfaces.mud] {
            ground.speed *= half(stats.grip);
        }
        tuning
    }
}
