//! Follows a kart from above, looking ahead of it.

use glam::{IVec2, Vec2};
use sim::{Kart, Pose};

use super::VIEW;

/// At top speed it leads by this share of the view. Less road shows vertically, so it leads more that way.
const LEAD: Vec2 = Vec2::new(0.25, 0.29);
const EASING_PER_SECOND: f32 = 2.6;

pub struct Camera {
    lead: Vec2,
    /// The world pixel at the top left of the view.
    pub corner: IVec2,
}

impl Camera {
    pub fn new(pose: Pose, world: Vec2) -> Self {
        let lead = Self::lead(pose.facing * 0.45);
        Self { lead, corner: Self::corner(pose.position, lead, world) }
    }

    pub fn follow(&mut self, pose: Pose, kart: &Kart, top_speed: f32, world: Vec2, seconds: f32) {
        let heading = (pose.facing * 0.45 + kart.velocity / top_speed * 0.6).clamp_length_max(1.1);
        self.lead = self.lead.lerp(Self::lead(heading), 1.0 - (-EASING_PER_SECOND * seconds).exp());
        self.corner = Self::corner(pose.position, self.lead, world);
    }

    fn lead(heading: Vec2) -> Vec2 {
        heading * LEAD * VIEW.as_vec2()
    }

    fn corner(position: Vec2, lead: Vec2, world: Vec2) -> IVec2 {
        // Rounded apart, so that the kart holds still on screen while the ground scrolls.
        let wanted = position.round().as_ivec2() + lead.round().as_ivec2() - VIEW / 2;
        // A world smaller than the view sits in the middle of it.
        let spare = world.as_ivec2() - VIEW;
        wanted.clamp((spare / 2).min(IVec2::ZERO), spare.max(spare / 2))
    }
}
