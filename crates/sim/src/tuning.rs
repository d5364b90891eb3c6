//! The numbers that give the driving its feel. `assets/tuning.toml` sets and explains them.

use serde::{Deserialize, Serialize};

use crate::Surface;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub classes: [f32; 3],
    pub engine: Engine,
    pub steering: Steering,
    pub drift: Drifting,
    pub boost: Boosting,
    pub slipstream: Slipstream,
    pub spin: Spinning,
    pub contact: Contact,
    pub surfaces: Surfaces,
    pub skills: [Skill; 5],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    pub top_speed: f32,
    pub acceleration: f32,
    pub braking: f32,
    pub coasting: f32,
    pub reverse_speed: f32,
    pub overspeed_decay: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Steering {
    pub ramp_seconds: f32,
    pub slow_turn_rate: f32,
    pub fast_turn_rate: f32,
    pub grip: f32,
    pub speed_kept: f32,
    pub scrub: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drifting {
    pub min_speed: f32,
    pub wide_turn_rate: f32,
    pub tight_turn_rate: f32,
    pub grip: f32,
    pub speed_kept: f32,
    pub tier_seconds: [f32; 3],
    pub boost_seconds: [f32; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boosting {
    pub speed: f32,
    pub acceleration: f32,
    pub pad_seconds: f32,
    pub hop_seconds: f32,
    pub start_window_seconds: f32,
    pub start_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slipstream {
    pub length: f32,
    pub charge_seconds: f32,
    pub boost_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spinning {
    pub seconds: f32,
    pub drag: f32,
    pub immune_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    pub wall_bounce: f32,
    pub wall_loss: f32,
    pub wall_drag: f32,
    pub wall_turn_rate: f32,
    pub kart_bounce: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surfaces {
    pub grass: Traction,
    pub sand: Traction,
    pub mud: Traction,
    pub ice: Traction,
}

/// Shares of what the road gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Traction {
    pub speed: f32,
    pub grip: f32,
}

/// How well a bot drives. It gets the same kart as everyone else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub throttle: f32,
    pub cornering: f32,
    pub wander: f32,
    pub sight: f32,
    pub dither_seconds: f32,
    pub drifts: bool,
}

impl Tuning {
    pub fn traction(&self, surface: Surface) -> Traction {
        match surface {
            Surface::Grass | Surface::Water => self.surfaces.grass,
            Surface::Sand => self.surfaces.sand,
            Surface::Mud => self.surfaces.mud,
            Surface::Ice => self.surfaces.ice,
            _ => Traction { speed: 1.0, grip: 1.0 },
        }
    }

    /// Radians a second at full lock, without drifting.
    pub fn turn_rate(&self, speed: f32) -> f32 {
        let Steering { slow_turn_rate, fast_turn_rate, .. } = self.steering;
        slow_turn_rate + (fast_turn_rate - slow_turn_rate) * (speed / self.engine.top_speed).min(1.0)
    }
}
