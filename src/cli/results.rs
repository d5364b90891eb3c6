//! A finished race, as a table or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::{Failure, print_json};
use crate::content::assets::TEAMS;
use crate::content::{KARTS, Track};
use crate::net::Name;
use crate::runner::Runner;
use crate::scene::hud::Clock;

#[derive(Serialize)]
struct Outcome<'a> {
    track: &'a str,
    hash: String,
    karts: Vec<Standing<'a>>,
}

#[derive(Serialize)]
struct Standing<'a> {
    place: usize,
    name: &'a str,
    kart: &'static str,
    finished: bool,
    eliminated: bool,
    time: Option<f64>,
    laps: Vec<f64>,
    rescues: u32,
    wall_hits: u32,
}

/// `names` are the players', by kart. Any other kart goes by its team's.
pub fn print(
    out: &mut impl Write,
    track: &Track,
    runner: &Runner,
    names: &[Option<Name>],
    json: bool,
) -> Result<(), Failure> {
    let name =
        |kart: usize| names.get(kart).and_then(Option::as_deref).unwrap_or(&TEAMS[runner.team(kart)].name);
    let names = Vec::from_iter((0..runner.race.karts.len()).map(name));
    if json {
        print_json(out, &outcome(track, runner, &names))
    } else {
        Ok(print_table(out, track, runner, &names)?)
    }
}

pub fn seconds(milliseconds: u32) -> f64 {
    f64::from(milliseconds) / 1000.0
}

fn outcome<'a>(track: &'a Track, runner: &Runner, names: &[&'a str]) -> Outcome<'a> {
    let standing = |(index, place): (usize, usize)| {
        let kart = &runner.race.karts[index];
        Standing {
            place,
            name: names[index],
            kart: &KARTS[runner.kind(index)].id,
            finished: kart.finished,
            eliminated: kart.eliminated.is_some(),
            time: kart.finish_ms().map(seconds),
            laps: kart.lap_times_ms().map(seconds).collect(),
            rescues: kart.rescues,
            wall_hits: kart.wall_hits,
        }
    };
    let karts = runner.standings().zip(1..).map(standing).collect();
    Outcome { track: &track.listing.name, hash: format!("{:016x}", runner.race.hash()), karts }
}

fn print_table(out: &mut impl Write, track: &Track, runner: &Runner, names: &[&str]) -> io::Result<()> {
    let width = names.iter().map(|name| name.chars().count()).fold(10, usize::max);
    writeln!(out, "{}", track.listing.name)?;
    writeln!(
        out,
        "{:>5}  {:<width$}{:>10}{:>10}{:>9}{:>11}",
        "place", "kart", "time", "best lap", "rescues", "wall hits"
    )?;
    for (index, place) in runner.standings().zip(1..) {
        let (kart, name) = (&runner.race.karts[index], names[index]);
        let [time, best] = [kart.finish_ms(), kart.lap_times_ms().min()]
            .map(|time| time.map_or("-".into(), |time| Clock(time).to_string()));
        let time = if kart.eliminated.is_some() { "out" } else { &time };
        writeln!(
            out,
            "{place:>5}  {name:<width$}{time:>10}{best:>10}{:>9}{:>11}",
            kart.rescues, kart.wall_hits
        )?;
    }
    Ok(())
}
