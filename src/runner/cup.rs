//! A Grand Prix: the same field over four races, for points.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Entrant, Field, Runner};
use crate::content::Cup;

/// By place. A kart that does not finish scores nothing.
const POINTS: [u16; CupRun::KARTS] = [15, 12, 10, 8, 6, 4, 2, 1];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CupRun {
    pub cup: Cup,
    pub mirror: bool,
    /// For the next race. The leader is at the back of the grid.
    pub field: Field,
    /// For each of the field's entrants, the points from each race so far.
    points: Vec<Vec<u16>>,
}

impl CupRun {
    pub const KARTS: usize = 8;
    pub const PODIUM: usize = 3;

    pub fn new(cup: Cup, field: Field, mirror: bool) -> Self {
        Self { cup, mirror, points: vec![Vec::new(); field.entrants.len()], field }
    }

    /// How many races have been run.
    pub fn round(&self) -> usize {
        self.points[0].len()
    }

    pub fn is_over(&self) -> bool {
        self.round() >= Cup::ROUNDS
    }

    /// From first to last, each with its total and its points from the last race.
    pub fn standings(&self) -> impl Iterator<Item = (Entrant, u32, u16)> {
        let scores = self.points.iter().map(|points| (total(points), points.last().copied().unwrap_or(0)));
        self.field.entrants.iter().zip(scores).rev().map(|(&entrant, (total, last))| (entrant, total, last))
    }

    pub fn best_players_place(&self) -> usize {
        1 + self.standings().take_while(|(entrant, ..)| entrant.driver.seat().is_none()).count()
    }

    /// Adds a race that is over. Of two with the same total, the better placed in it leads.
    pub fn score(&mut self, runner: &Runner) {
        let mut scored: Vec<_> = runner.standings().enumerate().collect();
        for &(place, kart) in &scored {
            self.points[kart]
                .push(POINTS.get(place).copied().filter(|_| runner.race.karts[kart].finished).unwrap_or(0));
        }
        scored.sort_by_key(|&(place, kart)| (total(&self.points[kart]), Reverse(place)));
        (self.field.entrants, self.points) =
            scored.iter().map(|&(_, kart)| (self.field.entrants[kart], self.points[kart].clone())).unzip();
    }

    /// Whether one from a file can be raced.
    pub fn is_valid(&self) -> bool {
        self.field.is_valid()
            && self.field.has_humans()
            && self.points.len() == self.field.entrants.len()
            && self.points.iter().all(|points| points.len() == self.round())
    }
}

fn total(points: &[u16]) -> u32 {
    points.iter().copied().map(u32::from).sum()
}
