//! Advances one race in fixed ticks, from a player's input and the bots'.

use std::sync::Arc;
use std::time::Duration;

use sim::{Bot, Course, Event, Input, Kart, Pose, Race, Rescue, Setup, TICK_MS, Tuning};

const TICK: Duration = Duration::from_millis(TICK_MS as u64);

/// With no skill given, bots take these in turn from pole position, so that there is always someone to pass.
const MIXED_SKILLS: [usize; 7] = [4, 3, 3, 2, 2, 1, 1];

/// Who races.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub bots: usize,
    /// From 1 to 5; `None` mixes them.
    pub skill: Option<usize>,
    pub player: Player,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Absent,
    Human,
    Autopilot,
}

pub struct Runner {
    pub course: Arc<Course>,
    pub race: Race,
    pub field: Field,
    /// What happened in the last call to [`Runner::advance`] or [`Runner::tick`].
    pub events: Vec<Event>,
    /// One for every kart: the player's takes over at the finish.
    bots: Vec<Bot>,
    inputs: Vec<Input>,
    poses_before: Vec<Pose>,
    unspent: Duration,
}

impl Runner {
    pub fn new(course: Arc<Course>, laps: u32, tuning: Tuning, field: Field) -> Self {
        let karts = field.bots + usize::from(field.player != Player::Absent);
        let race = Race::new(&course, Setup { karts, laps, tuning });
        let skill = |kart: usize| match field.skill {
            _ if kart == field.bots => tuning.skills.len(),
            Some(skill) => skill,
            None => MIXED_SKILLS[kart * MIXED_SKILLS.len() / field.bots],
        };
        Self {
            bots: (0..karts).map(|kart| Bot::new(kart, tuning.skills[skill(kart) - 1], field.seed)).collect(),
            inputs: Vec::new(),
            poses_before: race.karts.iter().map(shown_pose).collect(),
            unspent: Duration::ZERO,
            events: Vec::new(),
            course,
            race,
            field,
        }
    }

    /// The player's kart, which starts last.
    pub fn player(&self) -> Option<usize> {
        (self.field.player != Player::Absent).then_some(self.field.bots)
    }

    /// The team that a kart races for. The player has the first.
    pub fn team(&self, kart: usize) -> usize {
        if self.player().is_some() { (kart + 1) % self.race.karts.len() } else { kart }
    }

    /// The karts from first place to last.
    pub fn standings(&self) -> impl Iterator<Item = usize> {
        let mut karts = [0; sim::MAX_KARTS];
        (0..self.race.karts.len()).for_each(|kart| karts[self.race.place(kart, &self.course) - 1] = kart);
        karts.into_iter().take(self.race.karts.len())
    }

    /// Runs the ticks that fit in `elapsed`, and keeps the remainder.
    pub fn advance(&mut self, elapsed: Duration, input: Input) {
        self.events.clear();
        self.unspent += elapsed;
        while let Some(left) = self.unspent.checked_sub(TICK) {
            self.unspent = left;
            self.poses_before.clear();
            self.poses_before.extend(self.race.karts.iter().map(shown_pose));
            self.step(input);
        }
    }

    /// One tick with nobody watching. Returns false instead if the race has ended.
    pub fn tick(&mut self) -> bool {
        let goes_on = !self.race.is_over() && !self.race.is_hopeless(&self.course);
        if goes_on {
            self.events.clear();
            self.step(Input::default());
        }
        goes_on
    }

    fn step(&mut self, input: Input) {
        self.inputs.clear();
        self.inputs.extend(self.bots.iter_mut().map(|bot| bot.drive(&self.race, &self.course)));
        if self.field.player == Player::Human
            && !self.race.karts[self.field.bots].finished
            && !self.race.is_over()
        {
            self.inputs[self.field.bots] = input;
        }
        self.race.step(&self.course, &self.inputs, &mut self.events);
    }

    /// Where to draw a kart, between its last two ticks.
    pub fn pose(&self, kart: usize) -> Pose {
        between(
            self.poses_before[kart],
            shown_pose(&self.race.karts[kart]),
            self.unspent.div_duration_f32(TICK),
        )
    }
}

/// How far a rescued kart has been carried, from 0 to 1. It waits a moment at each end.
pub fn carried(rescue: Rescue) -> f32 {
    let part = ((rescue.ticks as f32 / Rescue::TICKS as f32 - 0.25) / 0.65).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn shown_pose(kart: &Kart) -> Pose {
    kart.rescue.map_or(kart.pose, |rescue| between(kart.pose, rescue.to, carried(rescue)))
}

fn between(from: Pose, to: Pose, part: f32) -> Pose {
    let facing = from.facing.rotate_towards(to.facing, from.facing.angle_to(to.facing).abs() * part);
    Pose { position: from.position.lerp(to.position, part), facing }
}
