//! The one command that players, bots and replays all drive with.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// From -127 (brake, then reverse) to 127 (full throttle).
    pub throttle: i8,
    /// From -127 (left) to 127 (right).
    pub steer: i8,
    pub drift: bool,
    /// Uses the kart's item as soon as it can be. With the brake on, a shot goes backwards.
    pub item: bool,
    pub rescue: bool,
}

impl Input {
    /// From throttle and steering between -1 and 1.
    pub fn analog(throttle: f32, steer: f32) -> Self {
        let whole = |axis: f32| (axis.clamp(-1.0, 1.0) * 127.0) as i8;
        Self { throttle: whole(throttle), steer: whole(steer), ..Self::default() }
    }

    /// Throttle and steering between -1 and 1.
    pub fn axes(self) -> (f32, f32) {
        let fraction = |axis: i8| f32::from(axis.max(-127)) / 127.0;
        (fraction(self.throttle), fraction(self.steer))
    }
}
