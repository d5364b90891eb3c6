//! Draws the karts, with their shadows, lights and boost flames.

use std::f32::consts::TAU;

use blit::{Color, DrawList, Transform};
use glam::Vec2;
use sim::{KART_LENGTH, Kart, Pose, Rescue, RescueCause, Surface};

use super::cast::Cast;
use super::lens::{Lens, Place};
use super::{Moment, layer};
use crate::art::{ART, Figure, KartPose, Ramp};
use crate::runner::{Glimpse, Runner, carried};

pub fn draw<'a>(list: &mut DrawList<'a>, lens: &Lens, runner: &Runner, cast: &'a Cast, moment: Moment) {
    let beat = runner.race.tick / 4;
    for (index, (kart, figure)) in runner.race.karts.iter().zip(&cast.karts).enumerate() {
        let (pose, stance) = stance(kart, runner.pose(index));
        let Some(ground) = lens.place(pose.position, 0.0, kart.upper) else { continue };
        if let Some(sunk) = kart.rescue.and_then(sinking) {
            let tint = moment.theme.ground.water.ramp.shade(4).faded((255.0 * (1.0 - sunk)) as u8);
            lens.figure(
                list,
                figure,
                Place { scale: ground.scale * (1.0 - 0.6 * sunk), ..ground },
                pose.facing,
                stance,
                tint,
            );
            continue;
        }
        let lift = lift(kart);
        let place = ground.raised(lift + rattle(kart, beat + index as u32) / ground.scale);
        let is_blinking =
            (kart.ghost_ticks > 0 || kart.immune_seconds > 0.0) && kart.spin.is_none() && beat % 4 < 2;
        draw_shadow(list, lens, figure, ground, pose.facing, lift);
        if let Some(light) = moment.theme.air.headlights.filter(|_| kart.rescue.is_none()) {
            draw_headlights(list, lens, pose, kart.upper, light.0.additive());
        }
        if kart.boost_seconds > 0.0 || kart.comet_seconds > 0.0 {
            draw_flames(list, lens, pose, kart, beat);
        }
        lens.figure(
            list,
            figure,
            place,
            pose.facing,
            stance,
            Color::WHITE.faded(if is_blinking || kart.eliminated.is_some() { 120 } else { 255 }),
        );
        draw_aura(list, lens, kart, place, beat);
        if kart.rescue.is_some() {
            let rotors = Vec2::from_angle(beat as f32 * 1.3);
            lens.figure(list, &cast.rescuer, place.raised(17.0), rotors, KartPose::Straight, Color::WHITE);
        }
        if lens.is_above() && kart.at_deck && !kart.upper {
            // Under a bridge it shows faintly through the deck.
            lens.figure(
                list,
                figure,
                Place { z: layer::DECK + layer::MARKS, ..ground },
                pose.facing,
                stance,
                Color::WHITE.faded(70),
            );
        }
    }
}

/// Over the kart that a pane follows: a warning if a rocket is after it, and from above a pointer.
pub fn draw_sign(list: &mut DrawList, lens: &Lens, runner: &Runner, followed: usize, moment: Moment) {
    let (race, position) = (&runner.race, runner.pose(followed).position);
    let bounce = if race.has_started() { 0.0 } else { 3.0 * (moment.seconds * 6.0).sin().abs() };
    let Some(place) = lens.place_anyhow(position, 27.0 + bounce + lift(&race.karts[followed])) else {
        return;
    };
    let place = Place { z: layer::WEATHER, scale: place.scale.min(2.0), ..place };
    match race.rocket_after(followed) {
        // It blinks faster as the rocket closes.
        Some(rocket)
            if race.tick % if rocket.pose.position.distance(position) < 260.0 { 12 } else { 32 } < 4 => {}
        Some(_) => lens.billboard(list, &ART.frames("warning")[0], place, 1.0, Color::WHITE),
        None if lens.is_above() && runner.players().contains(&followed) => {
            lens.billboard(list, &ART.frames("pointer")[0], place, 1.0, ART.style.accent);
        }
        None => {}
    }
}

/// A player's own kart has the pointer instead.
pub fn draw_name_tags(list: &mut DrawList, lens: &Lens, runner: &Runner, tags: &[Option<String>]) {
    const FARTHEST: f32 = 420.0;
    for (kart, tag) in tags.iter().enumerate().filter(|(kart, _)| !runner.players().contains(kart)) {
        let place = lens.place(
            runner.pose(kart).position,
            22.0 + lift(&runner.race.karts[kart]),
            runner.race.karts[kart].upper,
        );
        let Some((tag, place)) = tag.as_ref().zip(place.filter(|place| place.depth < FARTHEST)) else {
            continue;
        };
        let (font, at) = (&ART.style.small, place.at.round().as_ivec2());
        list.set_z(layer::WEATHER);
        list.text(font, tag, at.x - font.width(tag) / 2, at.y - font.line_height(), Color::WHITE);
    }
}

pub fn draw_ghost<'a>(list: &mut DrawList<'a>, lens: &Lens, figure: &'a Figure, glimpse: Glimpse) {
    if let Some(place) = lens.place(glimpse.pose.position, 0.0, glimpse.upper) {
        let pale = Ramp::named("ice").shade(3).faded(115);
        lens.figure(
            list,
            figure,
            Place { z: place.z - 1, ..place },
            glimpse.pose.facing,
            KartPose::Straight,
            pale,
        );
    }
}

/// A shield's bubble, a comet's glow, or the stars of a spin-out.
fn draw_aura(list: &mut DrawList, lens: &Lens, kart: &Kart, place: Place, beat: u32) {
    let (middle, turn) = (place.raised(if lens.is_above() { 4.0 } else { 7.0 }), beat as usize / 3);
    let frame = |name| &ART.frames(name)[turn % ART.frames(name).len()];
    let is_failing = kart.shield_seconds < 1.5 && beat % 4 < 2;
    if kart.shield_seconds > 0.0 && !is_failing {
        lens.billboard(list, frame("bubble"), middle, if lens.is_above() { 1.0 } else { 1.5 }, Color::WHITE);
    }
    if kart.comet_seconds > 0.0 {
        lens.billboard(list, &ART.glow, middle, 1.0, Ramp::named("blue").shade(3).faded(190).additive());
    }
    for star in (0..3).filter(|_| kart.spin.is_some()) {
        let orbit = Vec2::from_angle(beat as f32 * 0.5 + star as f32 * TAU / 3.0) * Vec2::new(10.0, 3.5);
        let at = place.raised(19.0).at + orbit * place.scale;
        lens.billboard(
            list,
            frame("star"),
            Place { at, ..place },
            place.scale / place.scale.min(2.0),
            Color::WHITE,
        );
    }
}

fn stance(kart: &Kart, pose: Pose) -> (Pose, KartPose) {
    // A drifting kart hangs its tail out a little further than it really does, and steers against it.
    let (turn, steer) = kart.drift.map_or((0.0, kart.steer), |drift| (0.12 * drift.side, -drift.side));
    // A spin-out is two whole turns, slowing as it ends.
    let turn = kart.spin.map_or(turn, |spin| 2.0 * TAU * (1.0 - (1.0 - spin).powi(2)));
    let stance = match steer {
        _ if kart.spin.is_some() || kart.rescue.is_some_and(|rescue| rescue.cause == RescueCause::Water) => {
            KartPose::SpinOut
        }
        ..-0.5 => KartPose::Left,
        0.5.. => KartPose::Right,
        _ => KartPose::Straight,
    };
    (Pose { facing: pose.facing.rotate(Vec2::from_angle(turn)), ..pose }, stance)
}

/// For anything on the road that is `lift` above it.
pub fn draw_shadow<'a>(
    list: &mut DrawList<'a>,
    lens: &Lens,
    figure: &'a Figure,
    ground: Place,
    facing: Vec2,
    lift: f32,
) {
    let (silhouette, shade) = (figure.top.facing(facing), Color::BLACK.faded(85));
    if lens.is_above() {
        let corner = (ground.at.round() - figure.top.origin + Vec2::new(2.0 + lift / 3.0, 3.0)).as_ivec2();
        list.set_z(ground.layer(layer::SHADOWS));
        list.tinted(silhouette, corner.x, corner.y, shade);
    } else {
        lens.flat(list, &ART.disc, ground, layer::SHADOWS, 0.8 * silhouette.width() as f32, shade);
    }
}

/// How far under it is, from 0 to 1, for a kart that has just driven into water.
fn sinking(rescue: Rescue) -> Option<f32> {
    let sunk = rescue.ticks as f32 / (0.3 * Rescue::TICKS as f32);
    (rescue.cause == RescueCause::Water && sunk < 1.0).then_some(sunk)
}

/// Pixels above the ground: in flight, or carried by a rescue.
pub fn lift(kart: &Kart) -> f32 {
    if let Some(flight) = kart.flight {
        let part = flight.ticks as f32 / flight.total_ticks as f32;
        return 4.0 * part * (1.0 - part) * (10.0 + 0.2 * flight.total_ticks as f32).min(32.0);
    }
    kart.rescue
        .map_or(0.0, |rescue| 22.0 * (rescue.ticks as f32 / 25.0).min(1.0) * (1.0 - carried(rescue).powi(6)))
}

/// A pixel of the screen up on every other beat, over rough ground.
fn rattle(kart: &Kart, beat: u32) -> f32 {
    let is_rolling = kart.flight.is_none() && kart.rescue.is_none() && kart.speed() > 40.0;
    f32::from(is_rolling && kart.surface > Surface::Ice && beat.is_multiple_of(2))
}

fn draw_headlights(list: &mut DrawList, lens: &Lens, pose: Pose, upper: bool, light: Color) {
    let ahead = |distance: f32| lens.place(pose.offset(Vec2::X * distance), 0.0, upper);
    if !lens.is_above() {
        for (distance, width) in [(28.0, 40.0), (56.0, 58.0), (90.0, 70.0)] {
            ahead(distance)
                .into_iter()
                .for_each(|place| lens.flat(list, &ART.glow, place, layer::LIGHTS, width, light.faded(150)));
        }
    } else if let Some(nose) = ahead(KART_LENGTH / 2.0 - 2.0) {
        let origin = [0.0, ART.beam.height() as f32 / 2.0];
        list.set_z(nose.layer(layer::LIGHTS));
        list.transformed(
            &ART.beam,
            Transform { position: nose.at.into(), origin, angle: pose.facing.to_angle(), scale: [1.0; 2] },
            light,
        );
    }
}

fn draw_flames(list: &mut DrawList, lens: &Lens, pose: Pose, kart: &Kart, beat: u32) {
    let length = (0.6 + 1.5 * kart.boost_seconds + kart.comet_seconds).min(1.4);
    let flicker = |name| &ART.frames(name)[beat as usize % ART.frames(name).len()];
    for (ramp, shade, size) in [("orange", 2, 1.0), ("yellow", 4, 0.55)] {
        for side in [-3.0, 3.0] {
            let exhaust =
                |back: f32| lens.place(pose.offset(Vec2::new(-back, side)), 3.0 + lift(kart), kart.upper);
            let colour = Ramp::named(ramp).shade(shade);
            if !lens.is_above() {
                // From behind, a flame is a row of flares that shrink towards its tip.
                for (back, zoom) in [(13.0, 2.0), (13.0 + 4.0 * length, 2.3), (13.0 + 8.0 * length, 3.2)] {
                    exhaust(back)
                        .into_iter()
                        .for_each(|place| lens.billboard(list, flicker("jet"), place, zoom / size, colour));
                }
            } else if let Some(place) = exhaust(KART_LENGTH / 2.0 - 2.0) {
                let flame = flicker("flame");
                let origin = [flame.width() as f32, flame.height() as f32 / 2.0];
                let transform = Transform {
                    position: place.at.into(),
                    origin,
                    angle: pose.facing.to_angle(),
                    scale: [length * size, size],
                };
                list.set_z(place.z);
                list.transformed(flame, transform, colour);
            }
        }
    }
}
