//! What a pixel of the collision map can be.

use serde::{Deserialize, Serialize};

/// Ordered from the best to drive on to the worst, so `max` gives the worst of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
pub enum Surface {
    Road,
    Start,
    Boost,
    Item,
    Ramp,
    Bridge,
    Ice,
    Mud,
    Sand,
    Grass,
    Water,
    Wall,
}

impl Surface {
    pub const ALL: [Self; 12] = [
        Self::Road,
        Self::Start,
        Self::Boost,
        Self::Item,
        Self::Ramp,
        Self::Bridge,
        Self::Ice,
        Self::Mud,
        Self::Sand,
        Self::Grass,
        Self::Water,
        Self::Wall,
    ];

    /// The colour that means exactly this surface.
    pub const fn rgb(self) -> [u8; 3] {
        match self {
            Self::Road => [0x80, 0x80, 0x80],
            Self::Start => [0xff, 0x00, 0x00],
            Self::Boost => [0xff, 0x80, 0x00],
            Self::Item => [0xff, 0xff, 0x00],
            Self::Ramp => [0xff, 0x00, 0xff],
            Self::Bridge => [0xa0, 0x40, 0xc0],
            Self::Ice => [0x80, 0xf0, 0xff],
            Self::Mud => [0xa0, 0x60, 0x30],
            Self::Sand => [0xe8, 0xd0, 0x90],
            Self::Grass => [0x20, 0xa0, 0x40],
            Self::Water => [0x20, 0x60, 0xff],
            Self::Wall => [0x00, 0x00, 0x00],
        }
    }

    /// Road, or something painted on road that drives like it.
    pub fn is_paved(self) -> bool {
        self < Self::Ice
    }

    /// Ground that is part of the road where it lies across it, and scenery where it does not.
    pub fn is_patch(self) -> bool {
        matches!(self, Self::Ice | Self::Mud | Self::Sand)
    }
}
