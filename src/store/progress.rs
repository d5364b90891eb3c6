//! Trophies, cups under way, and the player's own cups.

use serde::{Deserialize, Serialize};
use sim::SpeedClass;

use super::Versioned;
use crate::content::Cup;
use crate::runner::CupRun;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    pub own_cups: Vec<Cup>,
    trophies: Vec<Trophy>,
    under_way: Vec<CupRun>,
}

/// A cup is known by its tracks, so renaming one keeps its trophies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Trophy {
    tracks: [String; Cup::ROUNDS],
    class: SpeedClass,
    place: usize,
}

impl Progress {
    /// The best place that a player has taken in a cup, if it was on the podium.
    pub fn trophy(&self, cup: &Cup, class: SpeedClass) -> Option<usize> {
        let won = self.trophies.iter().filter(|trophy| trophy.tracks == cup.tracks && trophy.class == class);
        won.map(|trophy| trophy.place).min()
    }

    pub fn under_way(&self, cup: &Cup) -> Option<&CupRun> {
        self.under_way.iter().find(|run| run.cup.tracks == cup.tracks)
    }

    /// Call after each round.
    pub fn keep(&mut self, run: &CupRun) {
        self.under_way.retain(|other| other.cup.tracks != run.cup.tracks);
        let (place, class) = (run.best_players_place(), run.field.class);
        if !run.is_over() {
            self.under_way.push(run.clone());
        } else if place < self.trophy(&run.cup, class).unwrap_or(CupRun::PODIUM + 1) {
            self.trophies.push(Trophy { tracks: run.cup.tracks.clone(), class, place });
        }
    }
}

impl Versioned for Progress {
    const VERSION: i64 = 1;

    fn check(&self) -> Result<(), String> {
        let is_valid = self.under_way.iter().all(|run| run.is_valid() && !run.is_over())
            && self.trophies.iter().all(|trophy| (1..=CupRun::PODIUM).contains(&trophy.place));
        is_valid.then_some(()).ok_or_else(|| "a trophy or a cup under way has a number out of range".into())
    }
}
