//! The karts to choose from, from `assets/karts.toml`.

use std::sync::LazyLock;

use serde::Deserialize;
use sim::Stats;

pub static KARTS: LazyLock<Vec<KartKind>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        karts: Vec<KartKind>,
    }
    super::assets::parse::<File>("karts.toml").karts
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KartKind {
    pub id: String,
    pub name: String,
    /// The character who sits in it.
    pub driver: String,
    pub class: Class,
    pub stats: Stats,
}

/// What its engine sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Light,
    Medium,
    Heavy,
}
