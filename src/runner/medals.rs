//! The times to beat in a time trial.

use std::sync::Arc;

use sim::{Course, SpeedClass};

use super::{Field, Runner};

/// The skills whose times earn bronze, silver and gold.
const SKILLS: [usize; 3] = [2, 4, 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medals {
    pub bronze_ms: u32,
    pub silver_ms: u32,
    pub gold_ms: u32,
}

impl Medals {
    /// Bronze, silver and gold.
    pub fn times_ms(self) -> [u32; 3] {
        [self.bronze_ms, self.silver_ms, self.gold_ms]
    }
}

/// What bots take alone in the all-rounder, without items. `None` if one of them cannot finish.
pub fn medal_times(course: &Arc<Course>, laps: u32, class: SpeedClass) -> Option<Medals> {
    let [bronze, silver, gold] = SKILLS.map(|skill| {
        let field = Field { class, items: false, ..Field::new(laps, 1, Some(skill), &[]) };
        let mut runner = Runner::new(Arc::clone(course), field);
        while runner.tick() {}
        runner.race.karts[0].finish_ms()
    });
    // On an odd enough track, caution pays.
    let mut times = [gold?, silver?, bronze?];
    times.sort_unstable();
    let [gold_ms, silver_ms, bronze_ms] = times;
    Some(Medals { bronze_ms, silver_ms, gold_ms })
}
