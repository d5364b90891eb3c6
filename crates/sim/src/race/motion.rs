//! One tick of one kart: driven, flying, spinning or being carried back to the road.

use glam::Vec2;

use super::{Happening, Kart, Paint, Rescue, RescueCause, comet, drive, flight, walls};
use crate::{Course, Input, KART_WIDTH, Pose, Setup, Surface, TICK_SECONDS};

const GHOST_TICKS: u32 = 120;

/// A kart that drives for this long without moving its own width is put back on the road.
const STUCK_TICKS: u32 = 250;

pub(super) fn advance(
    kart: &mut Kart,
    index: usize,
    input: Input,
    course: &Course,
    paint: &Paint,
    setup: &Setup,
    tell: &mut impl FnMut(Happening),
) {
    for seconds in [&mut kart.immune_seconds, &mut kart.shield_seconds] {
        *seconds = (*seconds - TICK_SECONDS).max(0.0);
    }
    match &mut kart.rescue {
        Some(rescue) if rescue.ticks + 1 < Rescue::TICKS => rescue.ticks += 1,
        Some(Rescue { to, .. }) => {
            let pose: Pose = *to;
            kart.upper = course.station(kart.progress.spot().station).upper;
            (kart.pose, kart.stuck) = (pose, (pose.position, 0));
            (kart.rescue, kart.ghost_ticks) = (None, GHOST_TICKS);
            tell(Happening::PutDown);
        }
        None => {
            kart.ghost_ticks = kart.ghost_ticks.saturating_sub(1);
            let tuning = &setup.tuning_of(index);
            let comet = setup.items.as_ref().map(|items| items.comet).filter(|_| kart.comet_seconds > 0.0);
            let turn = if let Some(comet) = comet {
                comet::carry(kart, comet.speed, setup.top_speed(), course)
            } else if let Some(progress) = kart.spin {
                drive::spin(kart, progress, tuning);
                0.0
            } else if kart.flight.is_some() {
                0.0
            } else {
                let wheels = paint.surfaces_at(kart.pose.wheels(), kart.upper, course.terrain());
                drive::drive(kart, input, wheels, tuning, tell)
            };
            walls::travel(kart, turn, course.walls(kart.upper), tuning, tell);
            if comet.is_none() {
                flight::update(kart, course.terrain(), tuning, tell);
            }
            change_level(kart, course);
        }
    }
}

/// A kart takes the level of the road it is following, but never while it is on or under a deck.
fn change_level(kart: &mut Kart, course: &Course) {
    let upper = course.station(kart.progress.spot().station).upper;
    if upper != kart.upper
        && !course.is_deck(kart.pose.position)
        && walls::is_clear(kart.pose, course.walls(upper))
    {
        kart.upper = upper;
    }
}

/// Reads the ground where the tick has left the kart, and rescues it if need be.
pub(super) fn settle(
    kart: &mut Kart,
    input: Input,
    course: &Course,
    paint: &Paint,
    tell: &mut impl FnMut(Happening),
) {
    let position = kart.pose.position;
    [kart.surface] = paint.surfaces_at([position], kart.upper, course.terrain());
    kart.at_deck = course.is_deck(position);
    let is_comet = kart.comet_seconds > 0.0;
    let is_trying = input.throttle.unsigned_abs() > 32 || is_comet;
    kart.stuck = match kart.stuck {
        (since, ticks) if position.distance(since) < KART_WIDTH => (since, ticks + u32::from(is_trying)),
        _ => (position, 0),
    };
    let cause = match () {
        () if kart.flight.is_some() => return,
        () if kart.surface == Surface::Water && !is_comet => RescueCause::Water,
        () if kart.progress.must_return() => RescueCause::Shortcut,
        () if kart.stuck.1 >= STUCK_TICKS => RescueCause::Stuck,
        // A key that is still held from the last rescue does not start another.
        () if input.rescue && kart.ghost_ticks < GHOST_TICKS / 2 => RescueCause::Asked,
        () => return,
    };
    kart.rescue = Some(Rescue { cause, ticks: 0, to: kart.progress.rewind(course) });
    (kart.velocity, kart.drift, kart.boost_seconds, kart.steer, kart.throttle) =
        (Vec2::ZERO, None, 0.0, 0.0, 0.0);
    (kart.spin, kart.brush, kart.comet_seconds) = (None, None, 0.0);
    kart.rescues += u32::from(kart.is_racing());
    tell(Happening::PickedUp(cause));
}
