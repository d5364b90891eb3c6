//! The Grand Prix cups, from `assets/cups.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub static CUPS: LazyLock<Vec<Cup>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        cups: Vec<Cup>,
    }
    super::assets::parse::<File>("cups.toml").cups
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    pub name: String,
    /// Each as [`Source::address`](super::Source::address) gives it.
    pub tracks: [String; Cup::ROUNDS],
}

impl Cup {
    pub const ROUNDS: usize = 4;
}
