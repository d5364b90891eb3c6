//! `paintkart assets`: the built-in pictures and sounds, as files to change.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Failure, say};
use crate::content::{Folders, Refusal, assets, overrides};
use crate::sound;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write every picture, sound and tune to a folder, under the names that override them
    Export { folder: PathBuf },
}

pub fn run(Command::Export { folder }: &Command) -> Result<(), Failure> {
    for (name, bytes) in assets::sheets() {
        let path = folder.join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        match made.and_then(|()| File::create_new(&path)).and_then(|mut file| file.write_all(bytes)) {
            // It may be the player's own work.
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {}
            written => written.map_err(|error| Refusal::new(&path, error))?,
        }
    }
    sound::export(folder)?;
    say(format!("wrote {0}; keep the files that you change, and play with `--assets {0}`", folder.display()));
    Ok(())
}

#[derive(clap::Args)]
pub struct Own {
    /// A folder of your own pictures and sounds [default: `assets` in the game's data folder, if it is there]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
}

impl Own {
    pub fn apply(&self) -> Result<(), Refusal> {
        let usual = || Some(Folders::of_user()?.data.join("assets")).filter(|folder| Path::is_dir(folder));
        self.assets.clone().or_else(usual).map_or(Ok(()), |folder| {
            let sheets = assets::sheets()
                .map(|(path, _)| path.with_extension("").to_string_lossy().replace('\\', "/"));
            overrides::use_folder(&folder, &Vec::from_iter(sheets.chain(sound::names())))
        })
    }
}
