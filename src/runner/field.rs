//! Who races, and on what terms.

use std::fmt;

use serde::{Deserialize, Serialize};
use sim::{MAX_KARTS, Setup, SpeedClass};

use crate::content::KARTS;
use crate::content::assets::{ITEMS, TEAMS, TUNING};

pub const MAX_PLAYERS: usize = 4;
pub const BEST_SKILL: usize = 5;

/// With no skill given, bots take these in turn from pole position, so that there is always someone to pass.
const MIXED_SKILLS: [usize; 7] = [4, 3, 3, 2, 2, 1, 1];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// From 1 to [`MAX_KARTS`], in grid order. A kart's number in the race is its place in this list.
    pub entrants: Vec<Entrant>,
    /// An elimination ignores this, and has a lap for each kart but the winner.
    pub laps: u32,
    pub class: SpeedClass,
    pub items: bool,
    pub elimination: bool,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// In [`TEAMS`].
    pub team: usize,
    /// In [`KARTS`].
    pub kind: usize,
    pub driver: Driver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// With a skill from 1 to [`BEST_SKILL`].
    Bot(usize),
    /// In a seat below [`MAX_PLAYERS`], which says whose input is theirs.
    Human(usize),
    /// The best bot, in a player's seat.
    Autopilot(usize),
}

impl Driver {
    pub fn seat(self) -> Option<usize> {
        match self {
            Self::Bot(_) => None,
            Self::Human(seat) | Self::Autopilot(seat) => Some(seat),
        }
    }

    /// Of the bot that drives for it, now or after the finish.
    pub fn skill(self) -> usize {
        if let Self::Bot(skill) = self { skill } else { BEST_SKILL }
    }
}

impl Entrant {
    /// In the team's usual kart.
    pub fn new(team: usize, driver: Driver) -> Self {
        Self { team, kind: team % KARTS.len(), driver }
    }

    /// Its team and its kart's driver, such as "Lemon Fox".
    pub fn name(self) -> impl fmt::Display {
        fmt::from_fn(move |out| write!(out, "{} {}", TEAMS[self.team].name, KARTS[self.kind].driver))
    }
}

impl Field {
    /// Bots from the teams that the players have left, and the players behind them. It has items, the
    /// middle class and seed 0. With no `skill` the bots have a mixture.
    pub fn new(laps: u32, bots: usize, skill: Option<usize>, players: &[Entrant]) -> Self {
        let bots = bots.min(MAX_KARTS.saturating_sub(players.len()));
        let teams = (0..TEAMS.len()).filter(|&team| players.iter().all(|player| player.team != team));
        let bot = |(slot, team): (usize, usize)| {
            Entrant::new(team, Driver::Bot(skill.unwrap_or(MIXED_SKILLS[slot * MIXED_SKILLS.len() / bots])))
        };
        let entrants = teams.take(bots).enumerate().map(bot).chain(players.iter().copied()).collect();
        Self { entrants, laps, class: SpeedClass::default(), items: true, elimination: false, seed: 0 }
    }

    /// How many have seats.
    pub fn players(&self) -> usize {
        self.entrants.iter().filter(|entrant| entrant.driver.seat().is_some()).count()
    }

    /// Whether anybody is at the controls.
    pub fn has_humans(&self) -> bool {
        self.entrants.iter().any(|entrant| matches!(entrant.driver, Driver::Human(_)))
    }

    /// Whether every number in it is in its range, as a field from a file or a stranger must be shown to be.
    pub fn is_valid(&self) -> bool {
        let is_valid = |entrant: &Entrant| {
            entrant.team < TEAMS.len()
                && entrant.kind < KARTS.len()
                && (1..=BEST_SKILL).contains(&entrant.driver.skill())
                && entrant.driver.seat().is_none_or(|seat| seat < MAX_PLAYERS)
        };
        (1..=MAX_KARTS).contains(&self.entrants.len()) && self.entrants.iter().all(is_valid)
    }

    pub fn setup(&self) -> Setup {
        Setup {
            karts: self.entrants.iter().map(|entrant| KARTS[entrant.kind].stats).collect(),
            laps: self.laps,
            class: self.class,
            items: self.items.then(|| *ITEMS),
            elimination: self.elimination,
            seed: self.seed,
            tuning: *TUNING,
        }
    }
}
