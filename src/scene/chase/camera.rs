//! Follows a kart from behind, and puts the world in perspective.

use std::f32::consts::PI;

use blit::{Floor, Rect};
use glam::{FloatExt, Vec2};
use sim::{Course, Kart, Pose, Surface};

/// Nothing further off is drawn, and nothing nearer.
pub const FAR: f32 = 720.0;
pub const NEAR: f32 = 48.0;

const HAZE_FROM: f32 = 230.0;
const FOCAL_LENGTH: f32 = 400.0;

/// A boost widens the view by this share.
const BOOST_ZOOM: f32 = 0.09;

/// Screen pixels for each of the world's at the kart, where its sheet is shown at its own size.
const KART_SCALE: f32 = 3.0;
const EYE_HEIGHT: f32 = 58.0;

/// The share of the pane's height that is below the kart.
const FOREGROUND: f32 = 0.21;

#[derive(Clone, Copy)]
pub struct Camera {
    /// Radians, counted on past whole turns so that the horizon never jumps.
    pub yaw: f32,
    rush: f32,
    target: Vec2,
    /// The place where the lap goes under a bridge, if that is nearer than any where it goes over one.
    pub underpass: Option<Vec2>,
}

#[derive(Clone, Copy)]
pub struct Perspective {
    pub eye: Vec2,
    pub forward: Vec2,
    pub vanishing_point: Vec2,
    focal_length: f32,
    /// How far aside the view reaches for each pixel of depth.
    pub spread: f32,
    underpass: Option<Vec2>,
}

impl Camera {
    pub fn new(pose: Pose) -> Self {
        Self { yaw: pose.facing.to_angle(), rush: 0.0, target: pose.position, underpass: None }
    }

    pub fn follow(&mut self, pose: Pose, kart: &Kart, course: &Course, seconds: f32) {
        let ease = |per_second: f32| 1.0 - (-per_second * seconds).exp();
        // It looks between where the kart points and where it is going, so a drift shows the kart's side.
        let is_sliding_on = kart.velocity.dot(pose.facing) > 0.0;
        let heading = pose.facing + if is_sliding_on { kart.velocity / 500.0 } else { Vec2::ZERO };
        let behind = Vec2::from_angle(self.yaw).angle_to(heading);
        // After the finish it swings round to the driver's face.
        self.yaw += if kart.finished {
            (behind - 0.85 * PI.copysign(behind)) * ease(2.5)
        } else {
            behind * ease(11.0)
        };
        self.rush = self.rush.lerp(f32::from(kart.boost_seconds + kart.comet_seconds > 0.0), ease(5.0));
        self.target = pose.position;
        if course.has_bridges() {
            self.underpass = underpass(course, kart.progress.spot().along);
        }
    }

    /// How hard the kart is boosting, from 0 to 1.
    pub fn rush(&self) -> f32 {
        self.rush
    }

    pub fn perspective(&self, pane: Rect, shake: Vec2) -> Perspective {
        let (forward, focal_length) =
            (Vec2::from_angle(self.yaw), FOCAL_LENGTH * (1.0 - BOOST_ZOOM * self.rush));
        let kart = Vec2::new(
            pane.left.midpoint(pane.right) as f32,
            (pane.bottom as f32 - FOREGROUND * pane.height() as f32).round(),
        );
        Perspective {
            eye: self.target - forward * focal_length / KART_SCALE,
            vanishing_point: kart + shake - Vec2::Y * EYE_HEIGHT * KART_SCALE,
            spread: pane.width() as f32 / 2.0 / focal_length,
            underpass: self.underpass,
            forward,
            focal_length,
        }
    }
}

fn underpass(course: &Course, along: f32) -> Option<Vec2> {
    let on_decks = course.stations().iter().filter(|station| station.surface == Surface::Bridge);
    // The bridge just passed is soon out of sight, so what is behind counts as further off.
    let distance = |ahead: f32| ahead.max(-3.0 * ahead) as u32;
    let nearest = on_decks.min_by_key(|station| distance(course.gap(along, station.along)))?;
    (!nearest.upper).then_some(nearest.position)
}

impl Perspective {
    /// How far ahead of the eye a point is, and how far to its right.
    pub fn local(&self, point: Vec2) -> Vec2 {
        Vec2::new(self.forward.dot(point - self.eye), self.forward.perp_dot(point - self.eye))
    }

    /// Screen pixels for each of the world's.
    pub fn scale(&self, depth: f32) -> f32 {
        self.focal_length / depth
    }

    pub fn project(&self, local: Vec2, height: f32) -> Vec2 {
        self.vanishing_point + Vec2::new(local.y, EYE_HEIGHT - height) * self.scale(local.x)
    }

    /// The first row of the screen whose ground is nearer than `depth`.
    pub fn row(&self, depth: f32) -> i32 {
        self.project(Vec2::X * depth, 0.0).y.round() as i32
    }

    pub fn depth_of_row(&self, row: i32) -> f32 {
        EYE_HEIGHT * self.focal_length / (row as f32 + 0.5 - self.vanishing_point.y)
    }

    /// How much shorter than it is wide something on the ground looks.
    pub fn foreshortening(&self, depth: f32) -> f32 {
        EYE_HEIGHT / depth
    }

    /// Whether any of a circle may be in view and nearer than `depth`.
    pub fn sees(&self, local: Vec2, radius: f32, depth: f32) -> bool {
        local.x < depth + radius && local.y.abs() < local.x * self.spread + 1.4 * radius
    }

    /// Whether a bridge here is seen from beneath.
    pub fn is_beneath(&self, point: Vec2) -> bool {
        self.underpass.is_some_and(|underpass| underpass.distance(point) < 420.0)
    }

    /// For a texture whose texels are `texel` world pixels wide, and whose corner is at `corner`.
    pub fn floor(&self, texel: f32, corner: Vec2) -> Floor {
        Floor {
            eye: ((self.eye - corner) / texel).into(),
            height: EYE_HEIGHT / texel,
            angle: self.forward.to_angle(),
            vanishing_point: self.vanishing_point.into(),
            focal_length: self.focal_length,
        }
    }
}

/// How thick the haze is in front of something, from 0 to 1.
pub fn haze(depth: f32) -> f32 {
    ((depth - HAZE_FROM) / (FAR - HAZE_FROM)).clamp(0.0, 1.0).powi(2)
}

/// How solid to draw something, from 0 to 1, so that it neither pops into view nor fills it.
pub fn presence(depth: f32) -> f32 {
    ((FAR - depth) / 70.0).min((depth - 72.0) / 44.0).clamp(0.0, 1.0)
}
