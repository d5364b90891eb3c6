//! Arguments in, calls made, text or JSON out.

mod assets;
mod bake;
mod bench;
mod film;
mod join;
mod manual;
mod map;
#[cfg(feature = "desktop")]
mod play;
mod progress;
mod race;
mod replay;
mod results;
#[cfg(feature = "server")]
mod serve;
mod shot;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Parser, Subcommand};
use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::content::source::GHOST;
use crate::content::{Folders, Refusal, Source, overrides};
use crate::net::Line;
use crate::scene::View;

/// A pixel kart racer. Paint a grey loop in any program, and race it.
///
/// With no command, it opens the title screen. TRACK is a built-in or installed track's name, a track folder, a postcard or one image.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "desktop")]
    #[command(flatten)]
    window: play::WindowArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Race a track in a window
    #[cfg(feature = "desktop")]
    Play(play::Arguments),
    /// Paint a track folder in the studio, making it if it is new
    #[cfg(feature = "desktop")]
    Paint {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        window: play::WindowArguments,
    },
    /// Race bots against each other with no window, as fast as possible
    Race(race::Arguments),
    /// Save one frame of a race as a player would see it
    Shot(shot::Arguments),
    /// Work with tracks
    #[command(subcommand)]
    Map(map::Command),
    /// Work with recorded races
    #[command(subcommand)]
    Replay(replay::Command),
    /// Run a server for races and rankings, with no window
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    /// Join a game by its invite
    Join(join::Arguments),
    /// Work with the game's pictures and sounds
    #[command(subcommand)]
    Assets(assets::Command),
    /// Time the blitter beside memcpy
    Bench(bench::Arguments),
    /// Bake the sprite sheets from their models, for people working on the game's art
    #[command(hide = true)]
    Bake(bake::Arguments),
    /// Write the man pages and shell completions, for people packaging the game
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[cfg(feature = "desktop")]
    #[error(transparent)]
    Window(#[from] engine::window::Error),
    #[error("{0}")]
    Other(String),
    #[error("cannot write the results: {0}")]
    Output(#[from] io::Error),
}

pub fn main() -> ExitCode {
    let launched = std::time::Instant::now();
    let dropped = dropped_file();
    let arguments = if dropped.is_some() { Arguments::parse_from(["paintkart"]) } else { Arguments::parse() };
    crate::store::report_panics(Folders::of_user().map_or_else(std::env::temp_dir, |folders| folders.data));
    let out = &mut io::stdout();
    let outcome = match arguments.command {
        #[cfg(feature = "desktop")]
        None => play::title(dropped, arguments.window, launched),
        #[cfg(not(feature = "desktop"))]
        None => {
            Err(Failure::Other("this build has no window: give a command, or see `paintkart --help`".into()))
        }
        #[cfg(feature = "desktop")]
        Some(Command::Play(arguments)) => play::run(arguments, launched),
        #[cfg(feature = "desktop")]
        Some(Command::Paint { folder, window }) => play::paint(folder, window, launched),
        Some(Command::Race(arguments)) => progress::during(out, |out| race::run(&arguments, out)),
        Some(Command::Shot(arguments)) => progress::during(out, |_| shot::run(&arguments)),
        Some(Command::Map(command)) => progress::during(out, |out| map::run(&command, out)),
        // An export has a bar of its own.
        Some(Command::Replay(command @ replay::Command::Export { .. })) => replay::run(&command, out),
        Some(Command::Replay(command)) => progress::during(out, |out| replay::run(&command, out)),
        #[cfg(feature = "server")]
        Some(Command::Serve(arguments)) => serve::run(arguments, out),
        Some(Command::Join(arguments)) => join::run(arguments, launched, out),
        Some(Command::Assets(command)) => progress::during(out, |_| assets::run(&command)),
        Some(Command::Bench(arguments)) => bench::run(&arguments, out),
        Some(Command::Bake(arguments)) => progress::during(out, |_| bake::run(&arguments)),
        Some(Command::Manual { folder }) => manual::write(&folder),
    };
    overrides::warnings(0)
        .into_iter()
        .for_each(|warning| say(format!("{warning}; the built-in one was used")));
    match outcome {
        // Whoever was reading has seen enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            say(failure);
            ExitCode::FAILURE
        }
        Ok(()) => ExitCode::SUCCESS,
    }
}

/// Dropping a file on the program's icon gives it as the only argument. No command's name has a dot in it.
fn dropped_file() -> Option<PathBuf> {
    let [_, file] = Vec::from_iter(std::env::args_os()).try_into().ok()?;
    Some(PathBuf::from(file)).filter(|file| file.extension().is_some() && file.is_file())
}

/// Tells the user on standard error. Messages quote users' files, which must not command the terminal.
fn say(message: impl ToString) {
    let harmless = message.to_string().replace(|letter: char| letter.is_control() && letter != '\n', " ");
    progress::SPINNER.suspend(|| writeln!(io::stderr(), "paintkart: {harmless}").ok());
}

/// From now on Ctrl-C, or the system's request to end, only sets this. A second ends the program as usual.
fn catch_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::<AtomicBool>::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted)).ok();
        signal_hook::flag::register(signal, Arc::clone(&interrupted)).ok();
    }
    interrupted
}

/// A path as it is typed in a command that a message suggests.
fn as_typed(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_./\\:".contains(letter));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

fn print_json(out: &mut impl Write, value: &impl Serialize) -> Result<(), Failure> {
    serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Refuses to write a result over one of the track's own files.
fn spare_the_track(source: &Source, output: &Path) -> Result<(), Refusal> {
    if source.reads(output) {
        Err(Refusal::new(output, "it is part of the track, and would be overwritten"))
    } else {
        Ok(())
    }
}

/// The same for a race's two outputs. Its `record` may become the track's ghost.
fn spare_all_but_the_ghost(
    source: &Source,
    other: Option<&Path>,
    record: Option<&Path>,
) -> Result<(), Refusal> {
    let mut outputs = other.into_iter().chain(record.filter(|record| !record.ends_with(GHOST)));
    outputs.try_for_each(|output| spare_the_track(source, output))
}

/// For arguments that are a length of time.
fn parse_seconds(text: &str) -> Result<std::time::Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds
        .map(std::time::Duration::from_secs_f64)
        .ok_or_else(|| "give a number of seconds from 0 to 86400".into())
}

fn parse_line<const MOST: usize>(text: &str) -> Result<Line<MOST>, String> {
    // Stray spaces are no fault.
    Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ").try_into()
}

fn laps_parser() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=i64::from(sim::MAX_LAPS))
}

fn count_parser(
    range: std::ops::RangeInclusive<usize>,
) -> impl clap::builder::TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::<usize>::new().range(*range.start() as u64..=*range.end() as u64)
}
