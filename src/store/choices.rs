//! What the player last chose before a race.

use serde::{Deserialize, Serialize};
use sim::{MAX_KARTS, MAX_LAPS, SpeedClass, Variant};

use super::Versioned;
use crate::content::KARTS;
use crate::runner::{BEST_SKILL, MAX_PLAYERS};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// Each player's, as its place in [`KARTS`].
    pub kinds: [usize; MAX_PLAYERS],
    /// The players' and the bots' together.
    pub karts: usize,
    /// `None` takes the track's own.
    pub laps: Option<u32>,
    /// `None` gives the bots a mixture.
    pub skill: Option<usize>,
    pub class: SpeedClass,
    pub items: bool,
    pub variant: Variant,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            kinds: [0, 1, 2, 3],
            karts: 8,
            laps: None,
            skill: None,
            class: SpeedClass::default(),
            items: true,
            variant: Variant::default(),
        }
    }
}

impl Versioned for Choices {
    const VERSION: i64 = 1;
    const IS_SETTINGS: bool = true;

    fn check(&self) -> Result<(), String> {
        let is_valid = self.kinds.iter().all(|&kind| kind < KARTS.len())
            && (1..=MAX_KARTS).contains(&self.karts)
            && self.laps.is_none_or(|laps| (1..=MAX_LAPS).contains(&laps))
            && self.skill.is_none_or(|skill| (1..=BEST_SKILL).contains(&skill));
        is_valid
            .then_some(())
            .ok_or_else(|| "a kart, or the number of karts or laps, or the skill is out of range".into())
    }
}
