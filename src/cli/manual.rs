//! `paintkart manual`: the man pages and shell completions that packages carry.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Failure};
use crate::content::Refusal;

pub fn write(folder: &Path) -> Result<(), Failure> {
    let write_all = || {
        std::fs::create_dir_all(folder)?;
        clap_mangen::generate_to(Arguments::command(), folder)?;
        let complete = |shell| {
            clap_complete::generate_to(shell, &mut Arguments::command(), "paintkart", folder).map(drop)
        };
        [Shell::Bash, Shell::Fish, Shell::Zsh].into_iter().try_for_each(complete)
    };
    Ok(write_all().map_err(|error| Refusal::new(folder, error))?)
}
