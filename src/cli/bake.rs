//! `paintkart bake`: models in, sprite sheets out.

use std::path::PathBuf;

use super::Failure;
use crate::art::{Model, bake};
use crate::content::{Refusal, assets};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write the sheets to
    #[arg(default_value = "assets/baked")]
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    for name in assets::names_in("art/models") {
        let path = arguments.folder.join(format!("{name}.png"));
        bake::sheet(&Model::load(name)).save(&path).map_err(|error| Refusal::new(&path, error))?;
    }
    Ok(())
}
