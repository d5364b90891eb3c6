//! The frame rate cap.

use std::time::{Duration, Instant};

/// 25 frames a second.
pub const FRAME_TIME: Duration = Duration::from_millis(40);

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
    pub fn poll(&mut self, now: Instant) -> Option<Duration> {
        let late = now.checked_duration_since(self.due)?;
        // After a stall the schedule starts afresh: a burst of frames to catch up would break the cap.
        let elapsed = if late < FRAME_TIME / 2 { FRAME_TIME } else { FRAME_TIME + late };
        self.due += elapsed;
        Some(elapsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_delays_do_not_drift_and_a_stall_causes_no_burst() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let mut pacer = Pacer::new(start);
        assert_eq!(
            [0, 39, 43, 79, 80].map(|ms| pacer.poll(at(ms)).is_some()),
            [true, false, true, false, true]
        );
        assert_eq!(
            [1000, 1001, 1039, 1040].map(|ms| pacer.poll(at(ms)).is_some()),
            [true, false, false, true]
        );
    }
}
