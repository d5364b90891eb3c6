//! The frame rate cap.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// 25 frames a second, the usual cap.
pub const FRAME_TIME: Duration = Duration::from_millis(40);

/// The most frames that are drawn in a second. In a file it is that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct FrameCap(u32);

impl FrameCap {
    pub const ALL: [Self; 4] = [Self(25), Self(50), Self(60), Self(120)];

    pub fn per_second(self) -> u32 {
        self.0
    }

    pub fn frame_time(self) -> Duration {
        Duration::from_secs(1) / self.0
    }
}

impl Default for FrameCap {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl TryFrom<u32> for FrameCap {
    type Error = &'static str;

    fn try_from(per_second: u32) -> Result<Self, Self::Error> {
        Self::ALL.into_iter().find(|cap| cap.0 == per_second).ok_or("the cap must be 25, 50, 60 or 120")
    }
}

/// Says when frames are due. Deadlines are counted from each other, so lateness does not add up.
pub struct Pacer {
    due: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now }
    }

    /// When to wake for the next frame.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// If a frame is due, the time that it stands for.
    pub fn poll(&mut self, now: Instant, cap: FrameCap) -> Option<Duration> {
        let frame = cap.frame_time();
        let late = now.checked_duration_since(self.due)?;
        // After a stall the schedule starts afresh: a burst of frames to catch up would break the cap.
        let elapsed = if late < frame / 2 { frame } else { frame + late };
        self.due += elapsed;
        Some(elapsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cap_gives_its_frames_in_a_second() {
        let start = Instant::now();
        let frames = FrameCap::ALL.map(|cap| {
            let mut pacer = Pacer::new(start);
            (0..1000).filter_map(|ms| pacer.poll(start + Duration::from_millis(ms), cap)).count()
        });
        assert_eq!(frames, [25, 50, 60, 120]);
    }

    #[test]
    fn small_delays_do_not_drift_and_a_stall_causes_no_burst() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut pacer = Pacer::new(start);
        assert_eq!(
            [0, 39, 43, 79, 80].map(|ms| pacer.poll(at(ms), FrameCap::default()).is_some()),
            [true, false, true, false, true]
        );
        assert_eq!(
            [1000, 1001, 1039, 1040].map(|ms| pacer.poll(at(ms), FrameCap::default()).is_some()),
            [true, false, false, true]
        );
    }
}
