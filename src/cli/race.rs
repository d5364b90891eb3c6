//! `paintkart race`: bots only, with no window.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use sim::{Event, Happening, Race};

use super::{Failure, count_parser, laps_parser, print_json};
use crate::content::assets::{TEAMS, TUNING};
use crate::content::{Refusal, Track};
use crate::runner::{Field, Player, Runner};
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
    #[arg(long, default_value_t = 4, value_parser = count_parser(1..=5))]
    skill: usize,
    /// The same seed gives the same race
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Race without items, as every race does at present
    #[arg(long)]
    no_items: bool,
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
    karts: Vec<Standing>,
}

#[derive(Serialize)]
struct Standing {
    place: usize,
    name: &'static str,
    finished: bool,
    time: Option<f64>,
    laps: Vec<f64>,
    rescues: u32,
    wall_hits: u32,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let track = Track::load(&arguments.track)?;
    arguments.trace.iter().try_for_each(|path| super::spare_the_track(&track.source, path))?;
    let field = Field {
        bots: arguments.bots,
        skill: Some(arguments.skill),
        player: Player::Absent,
        seed: arguments.seed,
    };
    let mut runner =
        Runner::new(Arc::clone(&track.course), arguments.laps.unwrap_or(track.laps), *TUNING, field);
    match &arguments.trace {
        Some(path) => File::create(path)
            .and_then(|file| race_traced(&mut runner, file))
            .map_err(|error| Refusal::new(path, error))?,
        None => while runner.tick() {},
    }
    if arguments.json {
        print_json(out, &outcome(&track, &runner))
    } else {
        Ok(print_table(out, &track, &runner)?)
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
            if (is_due && !kart.finished) || runner.events.contains(&Event::Kart(index, Happening::Finished))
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

fn outcome<'a>(track: &'a Track, runner: &Runner) -> Outcome<'a> {
    let standing = |(index, place): (usize, usize)| {
        let kart = &runner.race.karts[index];
        Standing {
            place,
            name: &TEAMS[runner.team(index)].name,
            finished: kart.finished,
            time: kart.finish_ms().map(seconds),
            laps: kart.lap_times_ms().map(seconds).collect(),
            rescues: kart.rescues,
            wall_hits: kart.wall_hits,
        }
    };
    let karts = runner.standings().zip(1..).map(standing).collect();
    Outcome { track: &track.listing.name, hash: format!("{:016x}", runner.race.hash()), karts }
}

fn print_table(out: &mut impl Write, track: &Track, runner: &Runner) -> io::Result<()> {
    writeln!(out, "{}", track.listing.name)?;
    writeln!(
        out,
        "{:>5}  {:<10}{:>10}{:>10}{:>9}{:>11}",
        "place", "kart", "time", "best lap", "rescues", "wall hits"
    )?;
    for (index, place) in runner.standings().zip(1..) {
        let (kart, name) = (&runner.race.karts[index], &TEAMS[runner.team(index)].name);
        let [time, best] = [kart.finish_ms(), kart.lap_times_ms().min()]
            .map(|time| time.map_or("-".into(), |time| Clock(time).to_string()));
        writeln!(out, "{place:>5}  {name:<10}{time:>10}{best:>10}{:>9}{:>11}", kart.rescues, kart.wall_hits)?;
    }
    Ok(())
}
