//! What a tick tells the eye and the ear.

use glam::Vec2;

use super::RescueCause;
use crate::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The seconds left, down to 0 at the start.
    Countdown(u32),
    Kart(usize, Happening),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    WallHit {
        speed: f32,
        at: Vec2,
    },
    Bump {
        speed: f32,
        at: Vec2,
    },
    DriftStarted,
    DriftCharged {
        tier: usize,
    },
    Boost,
    TookOff,
    Landed,
    Lap,
    Finished,
    BackedOverLine,
    CutTooFar,
    PickedUp(RescueCause),
    PutDown,
    StartBoost,
    Slipstream,
    Eliminated,
    BoxTaken {
        at: Vec2,
    },
    /// The roulette has stopped.
    ItemReady(Item),
    ItemUsed(Item),
    /// It spins out. `by` is the kart whose item that was.
    Hit {
        by: usize,
        item: Item,
    },
    /// Its shield took the hit.
    Blocked {
        by: usize,
        item: Item,
    },
    /// The end of one of its missiles, which may be far from the kart.
    Explosion {
        at: Vec2,
        upper: bool,
    },
    /// Its bouncer met a wall.
    Bounce {
        at: Vec2,
    },
    /// Its bouncer or mine fell into water.
    Sank {
        at: Vec2,
    },
}
