//! One kart's state.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::paint::Brush;
use super::{Happening, Progress};
use crate::{Item, KART_LENGTH, KART_WIDTH, Pose, Spot, Surface};

/// Long enough for a comet that a shield has stopped to go by.
const BLOCK_IMMUNE_SECONDS: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kart {
    pub pose: Pose,
    pub velocity: Vec2,
    /// Where the wheel is, from -1 to 1. It follows the input with a short lag.
    pub steer: f32,
    pub throttle: f32,
    pub drift: Option<Drift>,
    pub boost_seconds: f32,
    /// How near the wake of the kart ahead is to giving a boost, from 0 to 1.
    pub slipstream: f32,
    /// How far through a spin-out it is, from 0 to 1. The pose itself does not turn.
    pub spin: Option<f32>,
    /// While this runs after a spin-out, nothing can hit it.
    pub immune_seconds: f32,
    pub held: Option<Held>,
    pub shield_seconds: f32,
    pub comet_seconds: f32,
    /// Under its middle, paint included.
    pub surface: Surface,
    /// On a bridge's deck or under it.
    pub at_deck: bool,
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
    pub eliminated: Option<Elimination>,
    pub rescues: u32,
    pub wall_hits: u32,
    pub ticks_since_wall: u32,
    /// Where it last got anywhere, and how long it has since been trying to.
    pub(super) stuck: (Vec2, u32),
    /// How long the throttle has been down on the grid.
    pub(super) revving_seconds: f32,
    pub(super) brush: Option<Brush>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub item: Item,
    /// Until this runs out the item is a secret, and cannot be used.
    pub roulette_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Elimination {
    pub place: usize,
    pub at_ms: u32,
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
            slipstream: 0.0,
            spin: None,
            immune_seconds: 0.0,
            held: None,
            shield_seconds: 0.0,
            comet_seconds: 0.0,
            surface: Surface::Road,
            at_deck: false,
            upper: false,
            flight: None,
            progress: Progress::new(pose.position, spot, -1),
            rescue: None,
            ghost_ticks: 0,
            lap_ends_ms: Vec::new(),
            finished: false,
            eliminated: None,
            rescues: 0,
            wall_hits: 0,
            ticks_since_wall: u32::MAX,
            stuck: (pose.position, 0),
            revving_seconds: 0.0,
            brush: None,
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
        self.upper != other.upper && (self.at_deck || other.at_deck)
    }

    /// Neither home nor eliminated.
    pub fn is_racing(&self) -> bool {
        !self.finished && self.eliminated.is_none()
    }

    /// Whether other karts can bump it, and shots can reach it.
    pub fn is_solid(&self) -> bool {
        self.is_on_the_ground() && self.ghost_ticks == 0 && self.comet_seconds == 0.0 && self.is_racing()
    }

    pub fn is_on_the_ground(&self) -> bool {
        self.rescue.is_none() && self.flight.is_none()
    }

    /// The item that it could use now.
    pub fn ready_item(&self) -> Option<Item> {
        self.held.filter(|held| held.roulette_seconds == 0.0).map(|held| held.item)
    }

    /// Boosts for at least this long.
    pub(super) fn boost(&mut self, seconds: f32) {
        self.boost_seconds = self.boost_seconds.max(seconds);
    }

    /// Struck by another kart's item, or its own.
    pub(super) fn hit(&mut self, by: usize, item: Item) -> Option<Happening> {
        if self.spin.is_some() || self.immune_seconds > 0.0 {
            return None;
        }
        if self.shield_seconds > 0.0 {
            (self.shield_seconds, self.immune_seconds) = (0.0, BLOCK_IMMUNE_SECONDS);
            return Some(Happening::Blocked { by, item });
        }
        (self.spin, self.drift, self.brush, self.boost_seconds) = (Some(0.0), None, None, 0.0);
        Some(Happening::Hit { by, item })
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

    /// The turn that brings a point ahead, up to a small angle either way.
    pub(super) fn turn_towards(self, point: Vec2, most: f32) -> f32 {
        let way = (point - self.position).normalize_or(self.facing);
        (self.facing.perp_dot(way) / self.facing.dot(way).max(1e-3)).clamp(-most, most)
    }
}
