//! `paintkart race`: bots only, with no window.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sim::{Event, Happening, Race, SpeedClass, Variant};

use super::{Failure, count_parser, laps_parser, results};
use crate::content::assets::TEAMS;
use crate::content::disk::Output;
use crate::content::{KARTS, Refusal, Track};
use crate::replay::Replay;
use crate::runner::{BEST_SKILL, Field, Runner};

const TRACE_EVERY_TICKS: u32 = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in or installed track's name, a track folder, a postcard or one image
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
    super::spare_all_but_the_ghost(&track.source, arguments.trace.as_deref(), arguments.record.as_deref())?;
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
        Some(path) => Output::open(path)
            .and_then(|file| race_traced(&mut runner, file))
            .map_err(|error| Refusal::new(path, error))?,
        None => while runner.tick() {},
    }
    if let Some(path) = &arguments.record {
        Replay::of(&runner, &track).save(path)?;
    }
    results::print(out, &track, &runner, &[], arguments.json)
}

fn race_traced(runner: &mut Runner, mut file: Output) -> io::Result<()> {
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
                    results::seconds(race.time_ms()),
                    TEAMS[runner.team(index)].name,
                    at.x,
                    at.y
                )?;
            }
        }
    }
    file.finish()
}
