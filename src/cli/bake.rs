//! `paintkart bake`: text sources in, sprite sheets out.

use std::fs;
use std::path::PathBuf;

use bake::Sources;

use super::Failure;
use crate::content::Refusal;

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
    for source in sources.list().iter().filter(|source| source.contains(&arguments.only)) {
        for (name, sheet) in sources.bake(source).map_err(Failure::Other)? {
            let path = arguments.folder.join(format!("baked/{name}.png"));
            fs::write(&path, sheet.to_png()).map_err(|error| Refusal::new(&path, error))?;
        }
    }
    Ok(())
}
