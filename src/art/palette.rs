//! The one palette: named ramps of five shades.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use blit::Color;
use serde::Deserialize;

use crate::content::{assets, parse_colour};

static RAMPS: LazyLock<BTreeMap<String, Ramp>> = LazyLock::new(|| {
    let color = |text: String| {
        let [red, green, blue] =
            parse_colour(&text).unwrap_or_else(|| panic!("{text} in the palette is no colour"));
        Color::rgb(red, green, blue)
    };
    let ramps: BTreeMap<String, [String; 5]> = assets::parse("art/palette.toml");
    ramps.into_iter().map(|(name, shades)| (name, Ramp(shades.map(color)))).collect()
});

/// From darkest to lightest. In an asset it is written as its name.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Ramp(pub [Color; 5]);

impl Ramp {
    pub fn named(name: &str) -> Self {
        *RAMPS.get(name).unwrap_or_else(|| panic!("the palette has no ramp called {name}"))
    }

    /// Shades past either end give that end.
    pub fn shade(&self, shade: i32) -> Color {
        self.0[shade.clamp(0, 4) as usize]
    }
}

impl From<String> for Ramp {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}
