//! The rules, tested on maps painted for the purpose.

mod bots;
mod bridges;
mod courses;
mod driving;
mod elimination;
mod items;
mod jumps;
mod laps;
mod paint;
mod routes;
mod track;
mod variants;
mod walls;
