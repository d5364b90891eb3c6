//! Laps, places, eliminations and the end of the race.

use super::{Elimination, Event, Happening, Kart, Race};
use crate::Course;

/// If nobody is home after averaging this many pixels a second, nobody will be.
const SLOWEST_PACE: f32 = 15.0;

impl Race {
    /// Everyone is home or eliminated, or whoever is not has had twice the winner's time.
    pub fn is_over(&self) -> bool {
        !self.karts.iter().any(Kart::is_racing) || self.time_left_ms() == Some(0)
    }

    /// For those who are not home, once the winner is.
    pub fn time_left_ms(&self) -> Option<u32> {
        let winner_ms = self.karts.iter().filter_map(Kart::finish_ms).min()?;
        Some((2 * winner_ms).saturating_sub(self.time_ms()))
    }

    /// So much time has passed without a winner that a race of bots should be given up.
    pub fn is_hopeless(&self, course: &Course) -> bool {
        let leader = self.karts.iter().map(|kart| kart.progress.distance(course)).fold(0.0, f64::max);
        self.time_ms() as f32 / 1000.0 > 120.0 + leader as f32 / SLOWEST_PACE
    }

    /// A kart's place, from 1.
    pub fn place(&self, kart: usize, course: &Course) -> usize {
        let standing = |index: usize| {
            let kart = &self.karts[index];
            let to_go = if kart.finished { 0.0 } else { -kart.progress.distance(course) };
            let dropped_out_in = kart.eliminated.map(|out| out.place);
            (dropped_out_in, kart.finish_ms().unwrap_or(u32::MAX), to_go, index)
        };
        1 + (0..self.karts.len()).filter(|&other| standing(other) < standing(kart)).count()
    }

    /// Scores this tick's crossings of the line in their own order, so that the later one drops out.
    pub(super) fn score_laps(&mut self, course: &Course, events: &mut Vec<Event>) {
        let crossing = |(index, kart): (usize, &Kart)| {
            Some((kart.progress.lap_end_ms(kart.lap_ends_ms.len()).filter(|_| kart.is_racing())?, index))
        };
        while let Some((end_ms, index)) = self.karts.iter().enumerate().filter_map(crossing).min()
            && !self.is_over()
        {
            let kart = &mut self.karts[index];
            kart.lap_ends_ms.push(end_ms);
            kart.finished = kart.lap_ends_ms.len() == self.setup.laps as usize;
            events.push(Event::Kart(index, if kart.finished { Happening::Finished } else { Happening::Lap }));
            while self.setup.elimination
                && let Some((last, place)) = self.left_behind(course)
            {
                self.karts[last].eliminated = Some(Elimination { place, at_ms: end_ms });
                events.push(Event::Kart(last, Happening::Eliminated));
            }
        }
    }

    /// The kart that drops out for the lap at stake, and its place. That is the last to end it; or, so that karts
    /// which stand still cannot hold up the race, whichever is last when the leader ends the next.
    fn left_behind(&self, course: &Course) -> Option<(usize, usize)> {
        let still_in = (0..self.karts.len()).filter(|&kart| self.karts[kart].eliminated.is_none());
        let place = still_in.clone().count();
        let lap = self.karts.len() - place + 1;
        let behind = still_in.filter(|&kart| self.karts[kart].lap_ends_ms.len() < lap);
        let is_overdue = self.karts.iter().any(|kart| kart.lap_ends_ms.len() > lap);
        let is_settled = place > 1 && (behind.clone().count() == 1 || is_overdue);
        behind.filter(|_| is_settled).max_by_key(|&kart| self.place(kart, course)).map(|kart| (kart, place))
    }
}
