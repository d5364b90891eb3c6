//! One rounded solid of a model. Lengths are world pixels: x is forwards, y to the right and z up.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

use crate::{KartPose, Ramp};

const STEERING_DEGREES: f32 = 28.0;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    #[default]
    Box,
    /// An upright cylinder.
    Post,
    /// A cylinder whose axle runs from side to side.
    Wheel,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Solid {
    shape: Shape,
    at: Vec3,
    size: Vec3,
    /// The radius of its edges. Half its size makes a ball.
    round: f32,
    /// A ramp in the palette.
    pub material: String,
    /// Steps lighter than the light alone would make it.
    pub shade: i32,
    /// It gives its own light, so it is always its ramp's fourth shade, plus `shade`.
    pub glows: bool,
    /// How far the light on it is mottled, from 0 to 1: for leaves, rock and fur.
    pub rough: f32,
    /// It has no body, and colours whatever surface passes through it: for stripes, windows and eyes.
    pub paint: bool,
    /// Degrees that its front dips, that its right side dips, and that it turns clockwise.
    tilt: f32,
    roll: f32,
    turn: f32,
    /// The shares of its length and width that are lost by the top: `[1, 1]` makes a point, `[0, 1]` a roof.
    taper: Vec2,
    /// It has a twin on the other side.
    mirror: bool,
    /// How many more there are, each `step` further on.
    copies: u32,
    step: Vec3,
    /// It turns with the front wheels.
    steers: bool,
    /// How far it moves into a turn.
    leans: f32,
    /// How far it moves in a spin-out.
    flung: Vec3,
    /// It is there only in a spin-out, or only when not in one.
    spinning: Option<bool>,
}

/// A solid in its place for one frame.
pub struct Part<'a> {
    pub solid: &'a Solid,
    pub ramp: Ramp,
    pub centre: Vec3,
    /// Of a sphere round it.
    pub radius: f32,
    /// From the world's axes into its own.
    unturn: Mat3,
}

impl Solid {
    /// `heading` is in radians.
    pub fn parts(&self, ramp: Ramp, heading: f32, pose: KartPose) -> Vec<Part<'_>> {
        let is_spinning = pose == KartPose::SpinOut;
        if self.spinning.is_some_and(|wanted| wanted != is_spinning) {
            return Vec::new();
        }
        let steering = f32::from(pose == KartPose::Right) - f32::from(pose == KartPose::Left);
        let whole = Mat3::from_rotation_z(heading);
        let place = |side: f32, copy: u32| {
            let at = self.at + self.step * copy as f32 + self.flung * f32::from(is_spinning);
            let turn = self.turn * side + STEERING_DEGREES * steering * f32::from(self.steers);
            let own = Mat3::from_rotation_z(turn.to_radians())
                * Mat3::from_rotation_y(self.tilt.to_radians())
                * Mat3::from_rotation_x(-(self.roll * side).to_radians());
            Part {
                solid: self,
                ramp,
                centre: whole * Vec3::new(at.x, at.y * side + self.leans * steering, at.z),
                radius: self.size.length() / 2.0,
                unturn: (whole * own).transpose(),
            }
        };
        let sides = if self.mirror { &[1.0, -1.0][..] } else { &[1.0] };
        sides.iter().flat_map(|&side| (0..=self.copies).map(move |copy| place(side, copy))).collect()
    }
}

impl Part<'_> {
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.unturn * (point - self.centre)
    }

    /// About how far a point is outside it; never much more than the truth.
    pub fn distance(&self, point: Vec3) -> f32 {
        let Solid { shape, size, round, taper, .. } = *self.solid;
        let signed = self.local(point);
        let local = signed.abs().with_z(signed.z);
        let narrowing = size.xy() / 2.0 * taper;
        let half = (size.xy() / 2.0 - narrowing * (local.z / size.z + 0.5)).extend(size.z / 2.0);
        let from_oval = |point: Vec2, half: Vec2, full: Vec2| (point * full.x / full).length() - half.x;
        // How far outside each pair of faces it is, and the room that each pair leaves for rounding.
        let (gaps, room) = match shape {
            Shape::Box => (local.abs() - half, size / 2.0),
            Shape::Post => (
                Vec3::new(from_oval(local.xy(), half.xy(), size.xy()), f32::MIN, local.z.abs() - half.z),
                size.xxz() / 2.0,
            ),
            Shape::Wheel => (
                Vec3::new(from_oval(local.xz(), half.xz(), size.xz()), local.y - half.y, f32::MIN),
                size.xyx() / 2.0,
            ),
        };
        // A side too short for the rounding is squashed into it, which makes an ellipsoid.
        let radii = room.min(Vec3::splat(round.max(0.2)));
        let gap = (((gaps + radii).max(Vec3::ZERO) / radii).length() - 1.0) * radii.min_element();
        gap / Vec2::new(1.0, narrowing.abs().max_element() / size.z).length()
    }

    pub fn normal(&self, point: Vec3) -> Vec3 {
        // Taken a little outside, which rounds the light over edges.
        let slope = |axis: Vec3| {
            self.distance(point + axis * 0.4).max(0.0) - self.distance(point - axis * 0.4).max(0.0)
        };
        Vec3::new(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z)).normalize_or(Vec3::Z)
    }

    /// How far along a ray it is first met.
    pub fn meet(&self, from: Vec3, direction: Vec3) -> Option<f32> {
        let (start, step) = (self.local(from), self.unturn * direction);
        let half = self.solid.size / 2.0 * (1.0 - self.solid.taper.min(Vec2::ZERO)).extend(1.0);
        let (one_side, other_side) = ((-half - start) / step, (half - start) / step);
        let (enters, leaves) =
            (one_side.min(other_side).max_element(), one_side.max(other_side).min_element());
        let mut travelled = enters.max(0.0);
        while travelled < leaves {
            let gap = self.distance(from + direction * travelled);
            if gap < 0.02 {
                return Some(travelled);
            }
            travelled += gap.max(0.04);
        }
        None
    }
}
