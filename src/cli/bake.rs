//! `paintkart bake`: text sources in, sprite sheets out.

use std::path::PathBuf;

use bake::Sources;

use super::Failure;
use crate::content::{Refusal, disk};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bake only the sources that have this in their path, such as `karts/dart`
    #[arg(default_value = "")]
    only: String,
    /// The folder that holds `art` and `baked`
    #[arg(long, default_value = "assets")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let art = arguments.folder.join("art");
    let sources = Sources::open(&art).map_err(Failure::Other)?;
    let mut wanted = sources.list();
    wanted.retain(|source| source.contains(&arguments.only));
    if wanted.is_empty() {
        return Err(Refusal::new(&art, format!("no source has `{}` in its path", arguments.only)).into());
    }
    for source in &wanted {
        for (name, sheet) in sources.bake(source).map_err(Failure::Other)? {
            disk::write_in_folder(&arguments.folder.join(format!("baked/{name}.png")), &sheet.to_png())?;
        }
    }
    Ok(())
}
