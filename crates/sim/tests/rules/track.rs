//! A race under test, with drivers that do as they are told.

use glam::Vec2;
use paintkart_sim::*;

pub const FULL: Input = Input { throttle: 127, steer: 0, drift: false, item: false, rescue: false };

pub fn tuning() -> Tuning {
    toml::from_str(include_str!("../../../../assets/tuning.toml")).unwrap()
}

pub fn items() -> Items {
    toml::from_str(include_str!("../../../../assets/items.toml")).unwrap()
}

pub fn kart_stats() -> Vec<Stats> {
    let file: toml::Table = toml::from_str(include_str!("../../../../assets/karts.toml")).unwrap();
    file["karts"].as_array().unwrap().iter().map(|kart| kart["stats"].clone().try_into().unwrap()).collect()
}

/// All-rounders in the middle class, without items.
pub fn setup(karts: usize, laps: u32) -> Setup {
    let (karts, class) = (vec![kart_stats()[0]; karts], SpeedClass::Normal);
    Setup { karts, laps, class, items: None, elimination: false, seed: 0, tuning: tuning() }
}

pub fn course(map: Map) -> Course {
    Course::derive(map, &Hints::default()).unwrap()
}

pub fn course_at_scale(map: Map, scale: f32) -> Course {
    Course::derive(map, &Hints { scale: Some(scale), ..Hints::default() }).unwrap()
}

pub struct Trial {
    pub course: Course,
    pub race: Race,
    pub events: Vec<Event>,
}

impl Trial {
    /// On the grid, with the countdown over.
    pub fn new(course: Course, karts: usize, laps: u32) -> Self {
        Self::with(course, setup(karts, laps))
    }

    pub fn with(course: Course, setup: Setup) -> Self {
        let race = Race::new(&course, setup);
        let mut trial = Self { course, race, events: Vec::new() };
        trial.hold(Input::default(), Race::COUNTDOWN_TICKS);
        trial
    }

    /// Alone, at one world pixel for each map pixel.
    pub fn alone(map: Map) -> Self {
        Self::new(course_at_scale(map, 1.0), 1, 3)
    }

    pub fn kart(&self) -> &Kart {
        &self.race.karts[0]
    }

    pub fn distance(&self) -> f64 {
        self.kart().progress.distance(&self.course)
    }

    pub fn happened(&self, happening: Happening) -> bool {
        self.events.contains(&Event::Kart(0, happening))
    }

    pub fn hold(&mut self, input: Input, ticks: u32) {
        for _ in 0..ticks {
            self.race.step(&self.course, &[input], &mut self.events);
        }
    }

    /// Stands a kart on the road that runs this way, before its first crossing of the line.
    pub fn put(&mut self, kart: usize, (x, y): (f32, f32), facing: Vec2) {
        let position = Vec2::new(x, y);
        let miss =
            |station: &Station| station.position.distance(position) - 50.0 * station.direction.dot(facing);
        let (index, station) =
            (0..).zip(self.course.main_lap()).min_by_key(|(_, station)| miss(station) as i32).unwrap();
        self.race.karts[kart] = Kart::new(Pose { position, facing }, self.course.measure(index, position));
        self.race.karts[kart].upper = station.upper;
    }

    /// Drives through the points at part throttle, and stops early if it is picked up.
    pub fn drive_through(&mut self, points: &[(f32, f32)]) {
        for &(x, y) in points {
            for tick in 0.. {
                let Pose { position, facing } = self.kart().pose;
                let to_go = Vec2::new(x, y) - position;
                if self.kart().rescue.is_some() {
                    return;
                }
                if to_go.length() < 20.0 {
                    break;
                }
                assert!(tick < 6000, "stuck at {position} on the way to ({x}, {y})");
                let off = facing.angle_to(to_go);
                self.hold(Input::analog(if off.abs() > 0.3 { 0.25 } else { 0.6 }, 4.0 * off), 1);
            }
        }
    }

    pub fn wait_for_rescue(&mut self) {
        while self.kart().rescue.is_some() {
            self.hold(Input::default(), 1);
        }
    }

    /// Lets bots drive to the end, showing `watch` every tick.
    pub fn run_bots(&mut self, skill: impl Fn(usize) -> usize, seed: u64, mut watch: impl FnMut(&Race)) {
        let skills = self.race.setup.tuning.skills;
        let mut bots: Vec<_> =
            (0..self.race.karts.len()).map(|kart| Bot::new(kart, skills[skill(kart) - 1], seed)).collect();
        while !self.race.is_over() && !self.race.is_hopeless(&self.course) {
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.drive(&self.race, &self.course)).collect();
            self.race.step(&self.course, &inputs, &mut self.events);
            watch(&self.race);
        }
    }
}
