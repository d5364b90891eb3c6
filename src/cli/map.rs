//! `paintkart map`: commands about tracks.

use std::io::Write;

use super::{Failure, print_json};
use crate::content::built_in_tracks;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the built-in tracks
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let Command::List { json } = *command;
    let tracks = built_in_tracks();
    if json {
        return print_json(out, &tracks);
    }
    Ok(tracks
        .iter()
        .try_for_each(|track| writeln!(out, "{:<18}{:<20}{}", track.id, track.name, track.theme))?)
}
