//! Paintkart's rules. A collision [`Map`] becomes a [`Course`], and [`Race::step`] drives karts round it.
//!
//! Nothing here reads a clock or a file, and the same inputs give the same bits on every platform.
//! Lengths are world pixels unless a name says otherwise; x runs right and y down, so angles turn clockwise.

#![forbid(unsafe_code)]

mod bits;
mod bot;
mod course;
mod grid;
mod input;
mod items;
mod race;
mod setup;
mod surface;
mod terrain;
mod tuning;

pub use bot::Bot;
pub use course::{
    Course, CourseError, Gap, Hints, OneWay, Place, Pose, Spot, Station, Variant, rough_road_width,
};
pub use grid::Grid;
pub use input::Input;
pub use items::{Item, Items};
pub use race::{
    Drift, Elimination, Event, Flight, Happening, Held, Kart, Missile, MissileKind, Paint, Progress, Race,
    Rescue, RescueCause, Stamp,
};
pub use setup::{Setup, SpeedClass, Stats};
pub use surface::Surface;
pub use terrain::Terrain;
pub use tuning::{Skill, Tuning};

/// The hidden collision picture: one surface for each of its pixels.
pub type Map = Grid<Surface>;

/// Goes up whenever the same inputs would give another race: a change to the rules, to the numbers in
/// `assets/`, or to how a course is derived.
pub const RULES_VERSION: u32 = 1;

pub const TICKS_PER_SECOND: u32 = 100;
pub const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub const KART_LENGTH: f32 = 24.0;
pub const KART_WIDTH: f32 = 16.0;
pub const MAX_KARTS: usize = 16;
pub const MAX_LAPS: u32 = 99;
