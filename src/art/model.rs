//! Karts and props as lists of rounded solids.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::Ramp;
use crate::content::assets;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// The side of each square frame. The model's origin is in the middle.
    pub frame: u32,
    /// Frames across the sheet, clockwise from east.
    pub headings: u32,
    /// A row of the sheet for each of these angles of the front wheels, in degrees.
    #[serde(default = "straight_ahead")]
    pub steering: Vec<f32>,
    solids: Vec<Solid>,
}

fn straight_ahead() -> Vec<f32> {
    vec![0.0]
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Solid {
    at: Vec3,
    size: Vec3,
    round: f32,
    material: Ramp,
    /// Degrees that its front dips.
    #[serde(default)]
    tilt: f32,
    /// The share of its width lost by the top: 1 makes a cone.
    #[serde(default)]
    taper: f32,
    /// It has a twin on the other side.
    #[serde(default)]
    mirror: bool,
    /// It turns with the front wheels.
    #[serde(default)]
    steers: bool,
    /// Pixels that it moves sideways for each degree of steering.
    #[serde(default)]
    leans: f32,
}

/// A solid in its place for one frame.
pub struct Part {
    solid: Solid,
    centre: Vec3,
    /// Rotations from the world into the solid's own axes.
    unturn: Vec2,
    untilt: Vec2,
}

impl Model {
    pub fn load(name: &str) -> Self {
        assets::parse(&format!("art/models/{name}.toml"))
    }

    /// `heading` is in radians and `steering` in degrees.
    pub fn pose(&self, heading: f32, steering: f32) -> Vec<Part> {
        let place = |solid: &Solid, side: f32| {
            let ground = Vec2::new(solid.at.x, solid.at.y * side + solid.leans * steering);
            let own_turn = if solid.steers { steering.to_radians() } else { 0.0 };
            Part {
                solid: solid.clone(),
                centre: Vec2::from_angle(heading).rotate(ground).extend(solid.at.z),
                unturn: Vec2::from_angle(-heading - own_turn),
                untilt: Vec2::from_angle(solid.tilt.to_radians()),
            }
        };
        let sides = |solid: &Solid| if solid.mirror { &[1.0, -1.0][..] } else { &[1.0] };
        self.solids.iter().flat_map(|solid| sides(solid).iter().map(|&side| place(solid, side))).collect()
    }
}

impl Part {
    pub fn material(&self) -> Ramp {
        self.solid.material
    }

    /// The centre and radius of a sphere round it.
    pub fn bounds(&self) -> (Vec3, f32) {
        (self.centre, self.solid.size.length() / 2.0)
    }

    /// About how far a point is outside it; never much more than the truth.
    pub fn distance(&self, point: Vec3) -> f32 {
        let Solid { size, round, taper, .. } = self.solid;
        let flat = self.unturn.rotate((point - self.centre).xy());
        let upright = self.untilt.rotate(Vec2::new(flat.x, point.z - self.centre.z));
        let local = Vec3::new(upright.x, flat.y, upright.y);
        if taper > 0.0 {
            let radius = size.x / 2.0 * (1.0 - taper * (local.z / size.z + 0.5));
            return (0.7 * (local.xy().length() - radius)).max(local.z.abs() - size.z / 2.0);
        }
        // A side too short for the rounding is squashed into it, which makes an ellipsoid.
        let radii = (size / 2.0).min(Vec3::splat(round));
        let outside = (local.abs() - (size / 2.0 - radii)).max(Vec3::ZERO);
        ((outside / radii).length() - 1.0) * radii.min_element()
    }

    pub fn normal(&self, point: Vec3) -> Vec3 {
        // A wide difference rounds the light over edges.
        let slope = |axis: Vec3| self.distance(point + axis * 0.5) - self.distance(point - axis * 0.5);
        Vec3::new(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z)).normalize_or(Vec3::Z)
    }
}
