//! Karts, props and items: lists of rounded solids, baked from above and from low down.

mod render;
mod solid;

use std::f32::consts::TAU;

use glam::IVec2;
use rayon::prelude::*;
use serde::Deserialize;

use self::render::{Camera, Frame};
use self::solid::{Part, Solid};
use crate::{KART_POSES, KartPose, Layout, Palette, Ramp, Sheet};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Kart,
    Prop,
    Item,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    /// Frames across the sheets, clockwise from facing right.
    headings: Option<i32>,
    /// Pixels for each of the world's, in the chase view's sheet.
    zoom: Option<f32>,
    solids: Vec<Solid>,
}

pub struct Model {
    role: Role,
    headings: Option<i32>,
    zoom: Option<f32>,
    solids: Vec<(Solid, Ramp)>,
}

impl Model {
    pub fn parse(text: &str, role: Role, palette: &Palette) -> Result<Self, String> {
        let Source { headings, zoom, solids } = toml::from_str(text).map_err(|error| error.to_string())?;
        let solids = solids.into_iter().map(|solid| palette.ramp(&solid.material).map(|ramp| (solid, ramp)));
        Ok(Self { role, headings, zoom, solids: solids.collect::<Result<_, _>>()? })
    }

    /// For the top view and for the chase view.
    pub fn sheets(&self) -> [Sheet; 2] {
        // The chase camera looks down on a kart more steeply than on the scenery further off.
        let (top_headings, chase_headings, pitch, zoom) = match self.role {
            Role::Kart => (64, 32, 17.0, 3.0),
            Role::Item => (16, 16, 15.0, 2.5),
            Role::Prop => (4, 4, 6.0, 2.0),
        };
        let low_down = Camera::low_down(pitch, self.zoom.unwrap_or(zoom));
        [(Camera::above(), top_headings, false), (low_down, chase_headings, true)]
            .map(|(camera, usual, is_chase)| self.sheet(camera, self.headings.unwrap_or(usual), is_chase))
    }

    fn sheet(&self, camera: Camera, headings: i32, is_chase: bool) -> Sheet {
        let poses = if self.role == Role::Kart { &KART_POSES[..] } else { &KART_POSES[..1] };
        let bake = |index: i32| {
            let (column, pose) = (index % headings, poses[(index / headings) as usize]);
            // Frames that would hardly be seen stay blank, and the game takes the nearest in their place.
            let is_needed = match pose {
                KartPose::Straight => true,
                KartPose::SpinOut => column % 4 == 0,
                _ if is_chase => (column - headings * 3 / 4).abs() <= headings / 8,
                _ => true,
            };
            let heading = column as f32 / headings as f32 * TAU;
            is_needed.then(|| Frame::render(&self.pose(heading, pose), camera))
        };
        let frames: Vec<_> = (0..headings * poses.len() as i32).into_par_iter().map(bake).collect();
        let low = frames.iter().flatten().fold(IVec2::ZERO, |low, frame| low.min(frame.ink[0]));
        let high = frames.iter().flatten().fold(IVec2::ONE, |high, frame| high.max(frame.ink[1]));
        let counts = IVec2::new(headings, poses.len() as i32);
        let layout = Layout { frames: counts, frame: high - low, origin: -low, zoom: camera.zoom };
        Sheet::from_fn(layout, |frame, at| {
            frames[(frame.y * headings + frame.x) as usize]
                .as_ref()
                .map_or([0; 4], |frame| frame.pixel(at + low))
        })
    }

    fn pose(&self, heading: f32, pose: KartPose) -> Vec<Part<'_>> {
        self.solids.iter().flat_map(|(solid, ramp)| solid.parts(*ramp, heading, pose)).collect()
    }
}
