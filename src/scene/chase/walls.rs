//! Stands barriers and bridges up from the floor.

use blit::{Color, DrawList};
use glam::Vec2;

use super::camera::{FAR, NEAR, Perspective, haze, presence};
use crate::art::{Facade, Face, Ramp, Theme};
use crate::scene::layer;
use crate::scene::lens::fill;

const BARRIER_HEIGHT: f32 = 11.0;
const BARRIER_THICKNESS: f32 = 5.0;

/// Beyond this a barrier is too small to show its bands of shade.
const PLAIN_DEPTH: f32 = 360.0;

/// A bridge passes over the camera, between these heights.
const UNDERSIDE: f32 = 68.0;
pub const DECK_HEIGHT: f32 = 80.0;

/// Towards the light, which is where it is in the top view.
const LIGHT: Vec2 = Vec2::new(-0.8, -0.6);

pub fn draw(list: &mut DrawList, face: &Face, view: &Perspective, theme: &Theme) {
    let (mut left, mut right) = (view.local(face.to), view.local(face.from));
    if matches!(face.facade, Facade::Beam | Facade::Abutment) && left.perp_dot(right) < 0.0 {
        // These are seen from both sides.
        (left, right) = (right, left);
    }
    let (middle, run) = (left.midpoint(right), right - left);
    let is_edgeways = face.facade == Facade::Beam && run.x.abs() > run.y;
    let faces_the_eye = left.perp_dot(right) > 0.0;
    if !faces_the_eye
        || is_edgeways
        || left.x.max(right.x) < NEAR
        || middle.x > FAR
        || !view.sees(middle, run.length() / 2.0, FAR)
    {
        return;
    }
    let cut = |end: Vec2| if end.x < NEAR { left + run * (NEAR - left.x) / run.x } else { end };
    let ends = [cut(left), cut(right)];

    let mist = theme.air.haze.0.faded((215.0 * haze(middle.x)) as u8);
    let seen = |colour: Color| mist.over(colour).faded((255.0 * presence(middle.x.max(FAR / 2.0))) as u8);
    let band_between = |list: &mut DrawList, ends: [Vec2; 2], top: f32, bottom: f32, colour: Color| {
        let [left, right] = ends.map(|end| view.project(end, top).extend(view.project(end, bottom).y).into());
        list.slab(left, right, seen(colour));
    };
    let band = |list: &mut DrawList, top, bottom, colour| band_between(list, ends, top, bottom, colour);
    let sunlight = (face.from - face.to).normalize_or_zero().perp().dot(LIGHT);
    let lit = |ramp: &Ramp, shade: i32| {
        ramp.shade(shade).faded((175.0 + 80.0 * sunlight) as u8).over(ramp.shade(shade - 1))
    };

    // A beam's end must not show through the bridge's side.
    list.set_z(layer::standing_at(middle.x + if face.facade == Facade::Beam { 40.0 } else { 0.0 }));
    let deck = &theme.ground.deck;
    match face.facade {
        Facade::Barrier { stripe } => {
            let (ramp, inwards) =
                (&theme.ground.barrier[stripe], -run.normalize().perp() * BARRIER_THICKNESS);
            if middle.x > PLAIN_DEPTH {
                band(list, BARRIER_HEIGHT + 1.0, BARRIER_HEIGHT, ramp.shade(3));
                return band(list, BARRIER_HEIGHT, 0.0, lit(ramp, 2));
            }
            let corners = [ends[0], ends[1], ends[1] + inwards, ends[0] + inwards]
                .map(|corner| view.project(corner, BARRIER_HEIGHT));
            fill(list, corners, seen(ramp.shade(3)));
            band(list, BARRIER_HEIGHT, BARRIER_HEIGHT - 0.7, ramp.shade(4));
            band(list, BARRIER_HEIGHT - 0.7, 3.5, lit(ramp, 2));
            band(list, 3.5, 1.0, ramp.shade(1));
            band(list, 1.0, 0.0, ramp.shade(0));
        }
        Facade::Beam => {
            band(list, DECK_HEIGHT, UNDERSIDE + 2.0, deck.shade(0));
            band(list, UNDERSIDE + 2.0, UNDERSIDE, deck.shade(1));
        }
        Facade::Span | Facade::Abutment => {
            let foot = if face.facade == Facade::Span { UNDERSIDE - 1.0 } else { 0.0 };
            let rail = &theme.ground.barrier[0];
            band(list, DECK_HEIGHT + 9.0, DECK_HEIGHT + 7.5, rail.shade(3));
            band(list, DECK_HEIGHT + 4.5, DECK_HEIGHT + 3.5, rail.shade(2));
            band(list, DECK_HEIGHT, DECK_HEIGHT - 1.5, deck.shade(4));
            band(list, DECK_HEIGHT - 1.5, DECK_HEIGHT - 3.0, deck.shade(1));
            band(list, DECK_HEIGHT - 3.0, UNDERSIDE + 2.0, lit(deck, 3));
            band(list, UNDERSIDE + 2.0, UNDERSIDE + 1.0, deck.shade(4));
            band(list, UNDERSIDE + 1.0, foot, lit(deck, 2));
            for course in (0..UNDERSIDE as i32).step_by(11).filter(|_| face.facade == Facade::Abutment) {
                band(list, course as f32 + 0.8, course as f32, deck.shade(1));
            }
            // A post for the rails, which runs down the girder as a rib.
            let post = [ends[0], ends[0] + run.clamp_length_max(1.5)];
            band_between(list, post, DECK_HEIGHT + 7.5, DECK_HEIGHT, rail.shade(1));
            band_between(list, post, DECK_HEIGHT - 3.0, UNDERSIDE + 2.0, deck.shade(2));
        }
    }
}
