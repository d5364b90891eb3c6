//! `paintkart race`: bots only, with no window.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use sim::{Event, Happening, Race, SpeedClass, Variant};

use super::{Failure, count_parser, laps_parser, print_json};
use crate::content::assets::TEAMS;
use crate::content::{KARTS, Refusal, Track};
use crate::net::Name;
use crate::replay::Replay;
use crate::runner::{BEST_SKILL, Field, Runner};
use crate::scene::hud::Clock;

const TRACE_EVERY_TICKS: u32 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in track's name, a track folder or one image
    track: PathBuf,
    /// How many karts
    #[arg(long, default_value_t = 8, value_parser = count_parser(1..=sim::MAX_KARTS))]
    bots: usize,
    /// How many laps [default: the track's own, usually 3]
    #[arg(long, value_parser = laps_parser())]
    laps: Option<u32>,
    /// How well the bots drive, from 1 to 5
    #[arg(long, default_value_t = 4, value_parser = count_parser(1..=BEST_SKILL))]
    skill: usize,
    /// The same seed gives the same race
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Race without items
    #[arg(long)]
    no_items: bool,
    /// How fast the karts are
    #[arg(long, default_value = "normal", value_parser = one_of(vec!["slow", "normal", "fast"]).map(|index| SpeedClass::ALL[index]))]
    class: SpeedClass,
    /// Put every bot in this kart [default: each team's own]
    #[arg(long, value_parser = one_of(KARTS.iter().map(|kart| kart.id.as_str()).collect()))]
    kart: Option<usize>,
    /// Race the track the other way round
    #[arg(long)]
    reverse: bool,
    /// Swap the track's left and right
    #[arg(long)]
    mirror: bool,
    /// Last place drops out each lap, until one kart is left
    #[arg(long, conflicts_with = "laps")]
    elimination: bool,
    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write each kart's path as CSV, in pixels of the collision image
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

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

/// Parses one of these names as its place in the list.
fn one_of(names: Vec<&'static str>) -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(names.clone())
        .map(move |name| names.iter().take_while(|&&other| other != name).count())
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let variant = Variant { reverse: arguments.reverse, mirror: arguments.mirror };
    let track = Track::load(&arguments.track)?
        .varied(variant)
        .map_err(|error| Refusal::new(&arguments.track, error))?;
    let mut outputs = arguments.trace.iter().chain(&arguments.record);
    outputs.try_for_each(|path| super::spare_the_track(&track.source, path))?;
    let mut field = Field {
        class: arguments.class,
        items: !arguments.no_items,
        elimination: arguments.elimination,
        seed: arguments.seed,
        ..Field::new(arguments.laps.unwrap_or(track.laps), arguments.bots, Some(arguments.skill), &[])
    };
    field.entrants.iter_mut().for_each(|entrant| entrant.kind = arguments.kart.unwrap_or(entrant.kind));
    let mut runner = Runner::new(Arc::clone(&track.course), field);
    match &arguments.trace {
        Some(path) => File::create(path)
            .and_then(|file| race_traced(&mut runner, file))
            .map_err(|error| Refusal::new(path, error))?,
        None => while runner.tick() {},
    }
    if let Some(path) = &arguments.record {
        Replay::of(&runner, &track).save(path)?;
    }
    print_results(out, &track, &runner, &[], arguments.json)
}

/// `names` are the players', by kart. Any other kart goes by its team's.
pub(super) fn print_results(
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

fn race_traced(runner: &mut Runner, file: File) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    writeln!(file, "time,kart,x,y,lap")?;
    while runner.tick() {
        let race = &runner.race;
        let is_due =
            race.has_started() && (race.tick - Race::COUNTDOWN_TICKS).is_multiple_of(TRACE_EVERY_TICKS);
        for (index, kart) in race.karts.iter().enumerate() {
            if (is_due && kart.is_racing())
                || runner.events.contains(&Event::Kart(index, Happening::Finished))
            {
                let at = kart.pose.position / runner.course.terrain().scale();
                let lap = (kart.lap_ends_ms.len() as u32 + 1).min(race.setup.laps);
                writeln!(
                    file,
                    "{:.2},{},{:.2},{:.2},{lap}",
                    seconds(race.time_ms()),
                    TEAMS[runner.team(index)].name,
                    at.x,
                    at.y
                )?;
            }
        }
    }
    file.flush()
}

fn seconds(milliseconds: u32) -> f64 {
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
