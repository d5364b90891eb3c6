//! `paintkart replay`: recorded races.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, race};
use crate::content::{Refusal, Track};
use crate::replay::Replay;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Race a replay's inputs again, and print the results if they are the ones that it records
    Verify {
        file: PathBuf,
        /// The track that it was raced on [default: the one that it names]
        #[arg(long)]
        track: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let Command::Verify { file, track, json } = command;
    let (replay, track) = open(file, track.as_deref())?;
    let runner = replay.verify(&track).map_err(|fault| Refusal::new(file, fault))?;
    race::print_results(out, &track, &runner, *json)
}

/// A replay, and the variant of the track that it was raced on.
fn open(file: &Path, track: Option<&Path>) -> Result<(Replay, Track), Refusal> {
    let replay = Replay::load(file)?;
    let id = &replay.header.track_id;
    let unknown = || Refusal::new(file, format!("its track, `{id}`, was not found: give it with --track"));
    let track = match track {
        Some(track) => Track::load(track)?,
        // The id comes from the file, so it may be a name but never a path to somewhere else.
        None if Path::new(id).file_name() != Some(id.as_ref()) => return Err(unknown()),
        None => Track::load(id.as_ref()).map_err(|_| unknown())?,
    };
    let track = replay.track(&track).map_err(|fault| Refusal::new(file, fault))?;
    Ok((replay, track))
}
