//! `track.toml`.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;
use sim::{Hints, MAX_LAPS, Pose, Surface};

use super::assets;
use super::colours::Legend;

const SCALES: std::ops::RangeInclusive<f32> = 0.05..=64.0;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: Option<String>,
    pub author: Option<String>,
    pub theme: Option<ThemeName>,
    pub laps: Option<Laps>,
    scale: Option<Scale>,
    start: Option<Start>,
    #[serde(default, alias = "colors")]
    colours: BTreeMap<Colour, Surface>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    x: f32,
    y: f32,
    /// Degrees clockwise from east.
    heading: f32,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text: save it again as UTF-8")?;
        toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())
    }

    pub fn hints(&self) -> Hints {
        let pose = |start: &Start| Pose {
            position: Vec2::new(start.x, start.y),
            facing: Vec2::from_angle(start.heading.to_radians()),
        };
        Hints { scale: self.scale.as_ref().map(|scale| scale.0), start: self.start.as_ref().map(pose) }
    }

    pub fn legend(&self) -> Legend {
        Legend(self.colours.iter().map(|(colour, &surface)| (colour.0, surface)).collect())
    }
}

// Each value is checked as it is parsed, so that the message shows its line.

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct ThemeName(pub String);

impl TryFrom<String> for ThemeName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let themes = assets::names_in("themes");
        let known = themes.iter().find(|theme| theme.eq_ignore_ascii_case(name.trim()));
        known
            .map(|&theme| Self(theme.into()))
            .ok_or_else(|| format!("there is no such theme; the themes are: {}", themes.join(", ")))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Laps(pub u32);

impl TryFrom<i64> for Laps {
    type Error = String;

    fn try_from(laps: i64) -> Result<Self, String> {
        (1..=MAX_LAPS.into())
            .contains(&laps)
            .then_some(Self(laps as u32))
            .ok_or(format!("laps must be from 1 to {MAX_LAPS}"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "f32")]
struct Scale(f32);

impl TryFrom<f32> for Scale {
    type Error = String;

    fn try_from(scale: f32) -> Result<Self, String> {
        SCALES.contains(&scale).then_some(Self(scale)).ok_or(format!(
            "the scale must be from {} to {}",
            SCALES.start(),
            SCALES.end()
        ))
    }
}

#[derive(Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct Colour([u8; 3]);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        super::parse_colour(&text).map(Self).ok_or("a colour is six hex digits, like \"#303030\"")
    }
}
