//! The eight items and their numbers. `assets/items.toml` sets and explains them.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Item {
    Boost,
    Rocket,
    Bouncer,
    Mine,
    Shield,
    Comet,
    Ice,
    Trail,
}

impl Item {
    pub const ALL: [Self; 8] = [
        Self::Boost,
        Self::Rocket,
        Self::Bouncer,
        Self::Mine,
        Self::Shield,
        Self::Comet,
        Self::Ice,
        Self::Trail,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Items {
    pub box_seconds: f32,
    pub roulette_seconds: f32,
    pub boost_seconds: f32,
    pub shield_seconds: f32,
    pub rocket: Motion,
    pub bouncer: Motion,
    pub mine: Motion,
    pub comet: Motion,
    pub ice: Stroke,
    pub trail: Stroke,
    pub odds: [Odds; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    pub speed: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    pub stamps: u32,
    pub radius: f32,
    pub spacing: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Odds {
    pub behind: f32,
    /// In the order of [`Item::ALL`].
    pub weights: [u32; 8],
}

impl Items {
    /// An item for a kart this far behind the leader.
    pub fn draw(&self, behind: f32, rng: &mut Rng) -> Item {
        let weights = self.odds.iter().rfind(|odds| odds.behind <= behind).unwrap_or(&self.odds[0]).weights;
        let (ticket, mut passed) = (rng.u32(0..weights.iter().sum()), 0);
        let drawn = weights.iter().take_while(|&weight| {
            passed += weight;
            passed <= ticket
        });
        Item::ALL[drawn.count()]
    }
}
