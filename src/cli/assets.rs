//! `paintkart assets`: the built-in pictures and sounds, as files to change.

use std::path::{Path, PathBuf};

use super::{Failure, as_typed, say};
use crate::content::{Folders, Refusal, assets, disk, overrides};
use crate::sound;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write every picture, sound and tune to a folder, under the names that override them
    Export { folder: PathBuf },
}

pub fn run(Command::Export { folder }: &Command) -> Result<(), Failure> {
    for (name, bytes) in assets::sheets() {
        disk::write_if_new(&folder.join(name), || bytes.to_vec())?;
    }
    sound::export(folder)?;
    say(format!(
        "wrote {}; keep the files that you change, and play with `--assets {}`",
        folder.display(),
        as_typed(folder)
    ));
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
