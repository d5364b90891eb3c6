//! `paintkart replay`: recorded races.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, assets, film, results};
use crate::content::{Refusal, Source, Track, disk};
use crate::replay::Replay;

/// What may follow a track's id in the name of its folder or picture.
const ENDINGS: [&str; 7] = ["", "png", "jpg", "jpeg", "bmp", "gif", "webp"];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Race a replay's inputs again, and print the results if they are the ones that it records
    Verify {
        #[command(flatten)]
        subject: Subject,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Save a replay as an animated GIF
    Export {
        #[command(flatten)]
        subject: Subject,
        #[command(flatten)]
        film: film::Arguments,
        #[command(flatten)]
        own: assets::Own,
    },
}

#[derive(clap::Args)]
pub struct Subject {
    file: PathBuf,
    /// The track that it was raced on [default: the one that it names: built in, installed, here or beside it]
    #[arg(long)]
    track: Option<PathBuf>,
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let (Command::Verify { subject, .. } | Command::Export { subject, .. }) = command;
    let (file, (replay, track)) = (&subject.file, open(&subject.file, subject.track.as_deref())?);
    match command {
        Command::Verify { json, .. } => {
            let runner = replay.verify(&track).map_err(|fault| Refusal::new(file, fault))?;
            results::print(out, &track, &runner, &[], *json)
        }
        Command::Export { film, own, .. } => {
            super::spare_the_track(&track.source, &film.output)?;
            if disk::is_same_file(&film.output, file) {
                return Err(Refusal::new(file, "it is the replay, and would be overwritten").into());
            }
            own.apply()?;
            film::export(file, &replay, track, film)
        }
    }
}

/// A replay, and the variant of the track that it was raced on.
fn open(file: &Path, track: Option<&Path>) -> Result<(Replay, Track), Refusal> {
    let replay = Replay::load(file)?;
    let id = &replay.header.track_id;
    let sources = match track {
        Some(track) => vec![Source::find(track)?],
        // The id comes from the file, so it may be a name but never a path to somewhere else.
        None if Path::new(id).file_name() != Some(id.as_ref()) => Vec::new(),
        None => {
            let named = |path: PathBuf| ENDINGS.map(|ending| path.with_added_extension(ending));
            let paths = [id.into(), file.with_file_name(id)].into_iter().flat_map(named);
            paths.filter_map(|path| Source::find(&path).ok()).collect()
        }
    };
    let unknown =
        || Err(Refusal::new(file, format!("its track, `{id}`, was not found: give it with --track")));
    let track = replay.track_among(file, sources.into_iter()).unwrap_or_else(unknown)?;
    Ok((replay, track))
}
