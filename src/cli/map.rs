//! `paintkart map`: commands about tracks.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use sim::{Course, Pose};

use super::{Failure, as_typed, print_json, say, spare_the_track};
use crate::content::source::COLLISION;
use crate::content::{
    Draft, Folders, Listing, Refusal, Source, Track, built_in_tracks, disk, installed_tracks,
};
use crate::maker::folder::{framebuffer_png, png};
use crate::maker::{self, Findings, Heat, Level, Problem};
use crate::replay::Replay;
use crate::scene::hud::Clock;
use crate::store::{Records, Store};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in and installed tracks
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Start a track: a small one that already races, with swatches for your paint program
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Overwrite files that are already there
        #[arg(long)]
        force: bool,
    },
    /// Say what is wrong with a track, where, and how to mend it
    Check(CheckArguments),
    /// Make one PNG that looks like a postcard of the track, and carries all of it
    Pack {
        /// A built-in or installed track's name, a track folder, a postcard or one image
        track: PathBuf,
        /// Where to write it
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
        /// A replay for others to race against [default: your best time trial on it]
        #[arg(long, value_name = "FILE")]
        ghost: Option<PathBuf>,
    },
    /// Write a postcard's files, or a built-in track's, as a folder to edit
    Unpack {
        track: PathBuf,
        /// The folder to write
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Overwrite files that are already there
        #[arg(long)]
        force: bool,
    },
    /// Make a track folder from a picture in any colours
    Import {
        image: PathBuf,
        /// A point on the loop that you mean, and the way to race from it in degrees clockwise from east
        #[arg(long, value_name = "X,Y,HEADING", value_parser = parse_start, allow_hyphen_values = true)]
        start: Option<Pose>,
        /// The folder to write
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        /// Overwrite files that are already there
        #[arg(long)]
        force: bool,
    },
}

#[derive(clap::Args)]
pub struct CheckArguments {
    /// A built-in or installed track's name, a track folder, a postcard or one image
    track: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw the faults, the route, the racing line and where bots have trouble on the map
    #[arg(long, value_name = "FILE.png")]
    report: Option<PathBuf>,
    /// Save the map as the game reads it, in exact palette colours
    #[arg(long, value_name = "FILE.png")]
    surfaces: Option<PathBuf>,
}

fn parse_start(text: &str) -> Result<Pose, &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.abs() < 1e6))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => {
            Ok(Pose { position: Vec2::new(x, y), facing: Vec2::from_angle(heading.to_radians()) })
        }
        _ => Err("give three numbers, as in 410,880,90"),
    }
}

fn listings() -> Vec<Listing> {
    let mut listings = built_in_tracks();
    for (source, listing) in
        Folders::of_user().into_iter().flat_map(|folders| installed_tracks(&folders.tracks()))
    {
        // An id must lead back to its own track.
        let is_taken = listings
            .iter()
            .any(|other| [&other.id, &other.name].iter().any(|name| name.eq_ignore_ascii_case(&listing.id)));
        listings.push(if is_taken { Listing { id: source.address(), ..listing } } else { listing });
    }
    listings
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let folder = match command {
        Command::List { json: true } => return print_json(out, &listings()),
        Command::List { json: false } => {
            return Ok(listings().iter().try_for_each(|track| {
                writeln!(out, "{:<17} {:<19} {}", track.id, track.name, track.theme)
            })?);
        }
        Command::Check(arguments) => return check(arguments, out),
        Command::Pack { track, output, ghost } => return pack(track, output, ghost.as_deref()),
        Command::Unpack { track, output, force } => {
            // Read first, so that a picture that is no track is refused with its cause.
            maker::unpack(&Track::load(track)?.source, output, *force).map(|()| output)?
        }
        Command::New { folder, force } => maker::new_track(folder, *force).map(|()| folder)?,
        Command::Import { image, start, output, force } => {
            if let Some(doubt) = maker::import(image, *start, output, *force)? {
                return Err(
                    Refusal::new(&output.join(COLLISION), format!("it was imported, but {doubt}")).into()
                );
            }
            output
        }
    };
    say(format!(
        "wrote {}; paint on {}, and race it with `paintkart play {}`",
        folder.display(),
        folder.join(COLLISION).display(),
        as_typed(folder)
    ));
    Ok(())
}

#[derive(Default, Serialize)]
struct Verdict {
    ok: bool,
    size: Option<[i32; 2]>,
    scale: Option<f32>,
    start: Option<Start>,
    racing_line: Vec<[f32; 2]>,
    problems: Vec<Problem>,
}

#[derive(Serialize)]
struct Start {
    x: f32,
    y: f32,
    heading: f32,
}

fn pack(track: &Path, output: &Path, ghost: Option<&Path>) -> Result<(), Failure> {
    let track = Arc::new(Track::load(track)?);
    spare_the_track(&track.source, output)?;
    if ghost.is_some_and(|ghost| disk::is_same_file(ghost, output)) {
        return Err(Refusal::new(output, "it is the ghost, and would be overwritten").into());
    }
    let given = |path: &Path| {
        Replay::load(path).and_then(|replay| {
            replay.track(&track).map(|_| replay).map_err(|fault| Refusal::new(path, fault))
        })
    };
    let store = Store::of_user();
    let ghost = ghost
        .map(given)
        .transpose()?
        .or_else(|| store.open::<Records>(Records::FILE).own_ghost(&track, &store.files()));
    disk::write(output, &maker::pack(&track, ghost)?)?;
    say(format!(
        "wrote {}; send it as a file, since websites strip what a picture carries",
        output.display()
    ));
    Ok(())
}

fn check(arguments: &CheckArguments, out: &mut impl Write) -> Result<(), Failure> {
    let checked = Source::find(&arguments.track).and_then(|source| {
        arguments
            .report
            .iter()
            .chain(&arguments.surfaces)
            .try_for_each(|path| spare_the_track(&source, path))?;
        maker::check(Draft::read(source)?)
    });
    let findings = match checked {
        Ok(findings) => findings,
        Err(refusal) => {
            if arguments.json {
                let problem =
                    Problem { level: Level::Error, kind: "file", message: refusal.to_string(), at: [0, 0] };
                print_json(out, &Verdict { problems: vec![problem], ..Verdict::default() })?;
            }
            return Err(refusal.into());
        }
    };
    if let Some(path) = &arguments.surfaces {
        disk::write(path, &png(&maker::map_image(&findings.map)))?;
    }
    let heat = findings.course.as_ref().filter(|_| arguments.report.is_some()).map(Heat::of);
    if let Some(path) = &arguments.report {
        disk::write(path, &framebuffer_png(&maker::report(&findings, heat.as_ref())))?;
    }

    let error = findings.problems.first().filter(|problem| problem.level == Level::Error);
    if arguments.json {
        print_json(out, &verdict(&findings, error.is_none()))?;
    } else {
        for (number, problem) in (1..).zip(&findings.problems) {
            writeln!(
                out,
                "{number}. {}: {}",
                if problem.level == Level::Error { "error" } else { "warning" },
                problem.message
            )?;
        }
        if let Some(lap_ms) = findings.lap_ms.filter(|_| error.is_none()) {
            let state =
                if findings.problems.is_empty() { "The track is sound" } else { "The track can be raced" };
            writeln!(out, "{state}. Eight bots finished a lap, the quickest in {}.", Clock(lap_ms))?;
        }
        for (skill, lap_ms) in (1..).zip(heat.iter().flat_map(|heat| heat.laps_ms)) {
            writeln!(
                out,
                "Skill {skill}: {}",
                lap_ms.map_or("no lap".into(), |lap_ms| Clock(lap_ms).to_string())
            )?;
        }
    }
    error.map_or(Ok(()), |error| Err(Refusal::new(&arguments.track, &error.message).into()))
}

fn verdict(findings: &Findings, ok: bool) -> Verdict {
    let course = findings.course.as_deref();
    let start = |course: &Course| {
        let (at, facing) =
            (course.start().position / course.terrain().scale(), course.main_lap()[0].direction);
        Start {
            x: at.x,
            y: at.y,
            heading: ((facing.to_angle().to_degrees() * 10.0).round() / 10.0 + 360.0) % 360.0,
        }
    };
    let line = |course: &Course| {
        let lap = course.main_lap();
        lap.iter()
            .chain(&lap[..1])
            .map(|station| (station.line() / course.terrain().scale()).into())
            .collect()
    };
    Verdict {
        ok,
        size: Some(findings.map.size().into()),
        scale: course.map(|course| course.terrain().scale()),
        start: course.map(start),
        racing_line: course.map(line).unwrap_or_default(),
        problems: findings.problems.clone(),
    }
}
