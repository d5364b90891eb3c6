//! `track.toml`.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;
use sim::{Hints, MAX_LAPS, Pose, Surface};

use super::assets;
use super::reading::Legend;

const MOST_VIA_POINTS: usize = 200;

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
    #[serde(default)]
    via: Via,
    #[serde(default, alias = "colors")]
    colours: BTreeMap<Colour, Surface>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    x: Finite,
    y: Finite,
    /// Degrees clockwise from east.
    heading: Finite,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text: save it again as UTF-8")?;
        toml::from_str(text).map_err(|error| {
            error.to_string().trim_end().to_owned() + &suggestion(error.message()).unwrap_or_default()
        })
    }

    pub fn hints(&self) -> Hints {
        let pose = |start: &Start| Pose {
            position: Vec2::new(start.x.0, start.y.0),
            facing: Vec2::from_angle(start.heading.0.to_radians()),
        };
        Hints {
            scale: self.scale.as_ref().map(|scale| scale.0),
            start: self.start.as_ref().map(pose),
            via: self.via.0.clone(),
        }
    }

    /// Takes the place of whatever the file says.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = Some(Scale(scale));
    }

    pub fn legend(&self) -> Legend {
        Legend(self.colours.iter().map(|(colour, &surface)| (colour.0, surface)).collect())
    }
}

/// The parser quotes an unknown name and then the known ones. The nearest of those was probably meant.
fn suggestion(message: &str) -> Option<String> {
    let mut names = message.strip_prefix("unknown ")?.split('`').skip(1).step_by(2);
    let typed = names.next()?.to_lowercase();
    let likeness = |name: &&str| strsim::jaro_winkler(&typed, name);
    let meant =
        names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|name| likeness(name) > 0.7)?;
    Some(format!("\ndid you mean `{meant}`?"))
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
            .ok_or_else(|| format!("unknown theme `{name}`, expected `{}`", themes.join("`, `")))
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

#[derive(Debug, Deserialize)]
#[serde(try_from = "f32")]
struct Finite(f32);

impl TryFrom<f32> for Finite {
    type Error = &'static str;

    fn try_from(number: f32) -> Result<Self, Self::Error> {
        (number.abs() < 1e6).then_some(Self(number)).ok_or("this number is out of range")
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Vec<Vec<Finite>>")]
struct Via(Vec<Vec2>);

impl TryFrom<Vec<Vec<Finite>>> for Via {
    type Error = String;

    fn try_from(points: Vec<Vec<Finite>>) -> Result<Self, String> {
        let point =
            |point: &Vec<Finite>| if let [x, y] = &point[..] { Some(Vec2::new(x.0, y.0)) } else { None };
        let points: Option<Vec<_>> = points.iter().map(point).collect();
        let form = || format!("via is up to {MOST_VIA_POINTS} points, as in via = [[900, 300], [200, 250]]");
        points.filter(|points| points.len() <= MOST_VIA_POINTS).map(Self).ok_or_else(form)
    }
}
