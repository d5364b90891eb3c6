//! One kart's state.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Progress;
use crate::{KART_LENGTH, KART_WIDTH, Pose, Spot, Surface};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kart {
    pub pose: Pose,
    pub velocity: Vec2,
    /// Where the wheel is, from -1 to 1. It follows the input with a short lag.
    pub steer: f32,
    pub throttle: f32,
    pub drift: Option<Drift>,
    pub boost_seconds: f32,
    /// Under its middle.
    pub surface: Surface,
    /// On a bridge's level.
    pub upper: bool,
    pub flight: Option<Flight>,
    pub progress: Progress,
    pub rescue: Option<Rescue>,
    /// While this runs after a rescue, it passes through other karts.
    pub ghost_ticks: u32,
    /// The race time at the end of each lap it has completed.
    pub lap_ends_ms: Vec<u32>,
    pub finished: bool,
    pub rescues: u32,
    pub wall_hits: u32,
    pub ticks_since_wall: u32,
    /// Where it last got anywhere, and how long it has since been trying to.
    pub(super) stuck: (Vec2, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// -1 left, 1 right.
    pub side: f32,
    pub charge_seconds: f32,
    /// 0 until the first boost is charged, then up to 3.
    pub tier: usize,
}

/// A kart in the air after a ramp.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub ticks: u32,
    pub total_ticks: u32,
}

/// A kart being carried back to the road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rescue {
    pub cause: RescueCause,
    pub ticks: u32,
    pub to: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RescueCause {
    Water,
    Asked,
    Stuck,
    Shortcut,
}

impl Rescue {
    pub const TICKS: u32 = 110;
}

impl Kart {
    pub fn new(pose: Pose, spot: Spot) -> Self {
        Self {
            pose,
            velocity: Vec2::ZERO,
            steer: 0.0,
            throttle: 0.0,
            drift: None,
            boost_seconds: 0.0,
            surface: Surface::Road,
            upper: false,
            flight: None,
            progress: Progress::new(pose.position, spot, -1),
            rescue: None,
            ghost_ticks: 0,
            lap_ends_ms: Vec::new(),
            finished: false,
            rescues: 0,
            wall_hits: 0,
            ticks_since_wall: u32::MAX,
            stuck: (pose.position, 0),
        }
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// How fast it is sliding to its right.
    pub fn slide(&self) -> f32 {
        self.pose.facing.perp_dot(self.velocity)
    }

    pub fn finish_ms(&self) -> Option<u32> {
        self.lap_ends_ms.last().copied().filter(|_| self.finished)
    }

    pub fn lap_times_ms(&self) -> impl Iterator<Item = u32> {
        self.lap_ends_ms.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end)))
    }

    /// Whether a bridge's deck is between the two.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.upper != other.upper && (self.surface == Surface::Bridge || other.surface == Surface::Bridge)
    }

    /// Whether other karts can bump it.
    pub fn is_solid(&self) -> bool {
        self.rescue.is_none() && self.flight.is_none() && self.ghost_ticks == 0 && !self.finished
    }
}

impl Pose {
    /// A point given as (forwards, rightwards) from here.
    pub fn offset(&self, local: Vec2) -> Vec2 {
        self.position + self.facing.rotate(local)
    }

    /// Where a kart's tyres touch: rear left, rear right, front left, front right.
    pub fn wheels(&self) -> [Vec2; 4] {
        let corner = Vec2::new(0.3 * KART_LENGTH, 0.37 * KART_WIDTH);
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|(x, y)| self.offset(corner * Vec2::new(x, y)))
    }

    /// Turned clockwise by a small angle. Only sums and a square root, which every platform agrees on.
    pub(super) fn turned(self, radians: f32) -> Self {
        Self { facing: self.facing.rotate(Vec2::new(1.0, radians)).normalize(), ..self }
    }
}
