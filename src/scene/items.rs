//! Draws item boxes, missiles, and the paint that items lay on the road.

use blit::{Color, DrawList, Sprite};
use glam::Vec2;
use sim::{Item, Missile, MissileKind, Stamp, Surface};

use super::cast::Cast;
use super::karts::draw_shadow;
use super::lens::{Lens, Place};
use super::{Moment, layer};
use crate::art::{ART, KartPose, Ramp};
use crate::runner::Runner;

/// Paint blinks for this long before it goes.
const DRYING_SECONDS: f32 = 0.7;

pub fn icon(item: Item) -> &'static Sprite {
    let name = match item {
        Item::Boost => "icon-boost",
        Item::Rocket => "icon-rocket",
        Item::Bouncer => "icon-bouncer",
        Item::Mine => "icon-mine",
        Item::Shield => "icon-shield",
        Item::Comet => "icon-comet",
        Item::Ice => "icon-ice",
        Item::Trail => "icon-trail",
    };
    &ART.frames(name)[0]
}

pub fn draw<'a>(list: &mut DrawList<'a>, lens: &Lens, runner: &Runner, cast: &'a Cast, moment: Moment) {
    let course = &runner.course;
    for (index, (at, _)) in runner.race.boxes(course).enumerate().filter(|(_, (_, is_there))| *is_there) {
        let Some(ground) = lens.place(at, 0.0, course.is_deck(at)) else { continue };
        let phase = moment.seconds * 2.2 + index as f32 * 0.7;
        let (facing, lift) = (Vec2::from_angle(phase), 3.0 + 1.5 * (1.6 * phase).sin());
        draw_shadow(list, lens, &cast.item_box, ground, facing, lift);
        lens.figure(list, &cast.item_box, ground.raised(lift), facing, KartPose::Straight, Color::WHITE);
    }
    runner.race.missiles.iter().for_each(|missile| draw_missile(list, lens, missile, cast));
    runner.race.paint.stamps().iter().for_each(|stamp| draw_stamp(list, lens, stamp, moment));
}

fn draw_missile<'a>(list: &mut DrawList<'a>, lens: &Lens, missile: &Missile, cast: &'a Cast) {
    let Some(ground) = lens.place(missile.pose.position, 0.0, missile.upper) else { return };
    let age = missile.age_seconds;
    let (figure, facing, lift) = match missile.kind {
        MissileKind::Rocket { .. } => (&cast.rocket, missile.pose.facing, 1.0),
        MissileKind::Bouncer => (&cast.bouncer, Vec2::from_angle(14.0 * age), 5.0 * (11.0 * age).sin().abs()),
        MissileKind::Mine => (&cast.mine, missile.pose.facing, 0.0),
    };
    // A mine lies still, so it flashes to be seen.
    if missile.kind == MissileKind::Mine && age % 0.6 < 0.35 {
        lens.flat(list, &ART.glow, ground, layer::LIGHTS, 44.0, Ramp::named("red").shade(2).additive());
    }
    draw_shadow(list, lens, figure, ground, facing, lift);
    lens.figure(list, figure, ground.raised(lift), facing, KartPose::Straight, Color::WHITE);
}

/// Every rim lies under every middle, so that a row of stamps reads as one stroke.
fn draw_stamp(list: &mut DrawList, lens: &Lens, stamp: &Stamp, moment: Moment) {
    let (ground, terrain) = (&moment.theme.ground, lens.course.terrain());
    if !stamp.covers(terrain.surface_at(stamp.position), stamp.upper)
        || lens.is_parted_from(stamp.position, stamp.upper)
    {
        return;
    }
    let ramp = if stamp.surface == Surface::Ice { ground.ice.ramp } else { ground.boost };
    // It must not hide water that it hangs over.
    let is_by_water = (0..8).any(|step| {
        terrain.surface_at(stamp.position + Vec2::from_angle(step as f32 * 0.785) * stamp.radius)
            == Surface::Water
    });
    let is_blinking = stamp.seconds_left < DRYING_SECONDS && stamp.seconds_left % 0.16 < 0.08;
    let opacity = if is_by_water || is_blinking { 110 } else { 255 };
    let level = if stamp.upper && lens.is_above() { layer::DECK } else { 0 };
    for (z, inset, shade) in [(layer::PAINT_RIM, 0.0, 4), (layer::PAINT, 2.0, 2)] {
        list.set_z(z + level);
        lens.circle(list, stamp.position, stamp.radius - inset, ramp.shade(shade).faded(opacity));
    }
    for glint in 0..stamp.radius as u32 / 8 {
        let phase = stamp.position.element_sum() + glint as f32 * 2.4;
        let at = stamp.position + Vec2::from_angle(phase) * stamp.radius * 0.55;
        let (frames, beat) = (
            ART.frames(if lens.is_above() { "spark" } else { "burst" }),
            (phase.abs() + moment.seconds * 6.0) as usize,
        );
        if let Some(place) = lens.place(at, 1.0, stamp.upper) {
            let place = Place { z: place.layer(layer::MARKS), ..place };
            lens.billboard(
                list,
                &frames[beat % frames.len()],
                place,
                if lens.is_above() { 1.0 } else { 3.0 },
                ramp.shade(4),
            );
        }
    }
}
