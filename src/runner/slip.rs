//! How far from its true pose a kart is drawn, while it glides there after a correction.

use glam::{Vec2, Vec3};
use sim::Pose;

/// Of a spring that does not overshoot. It has made good most of a slip in a quarter of a second.
const STIFFNESS: f32 = 13.0;

/// A kart that is put right by more than this is shown there at once.
const LONGEST: f32 = 160.0;

/// Each is x, y and radians.
#[derive(Clone, Copy, Default)]
pub struct Slip {
    offset: Vec3,
    rate: Vec3,
}

impl Slip {
    /// What takes one pose to another.
    pub fn between(from: Pose, to: Pose) -> Self {
        let turn = from.facing.perp_dot(to.facing).atan2(from.facing.dot(to.facing));
        Self { offset: (to.position - from.position).extend(turn), rate: Vec3::ZERO }
    }

    /// Hides a correction, so that the kart is drawn where it was.
    pub fn absorb(&mut self, correction: Self) {
        self.offset -= correction.offset;
        if self.offset.truncate().length() > LONGEST {
            *self = Self::default();
        }
    }

    pub fn ease(&mut self, seconds: f32) {
        let (pull, left) = (self.rate + STIFFNESS * self.offset, (-STIFFNESS * seconds).exp());
        self.offset = (self.offset + pull * seconds) * left;
        self.rate = (self.rate - STIFFNESS * pull * seconds) * left;
    }

    pub fn apply(self, Pose { position, facing }: Pose) -> Pose {
        Pose {
            position: position + self.offset.truncate(),
            facing: facing.rotate(Vec2::from_angle(self.offset.z)),
        }
    }
}
