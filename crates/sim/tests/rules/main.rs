//! The rules, tested on maps painted for the purpose.

mod bots;
mod courses;
mod driving;
mod laps;
mod paint;
mod track;
mod walls;
