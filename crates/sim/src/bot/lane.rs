//! Where across the road a bot drives: over boost pads and item boxes, and round karts and hazards.

use glam::Vec2;

use super::{Bot, nearest};
use crate::course::Marker;
use crate::{Course, KART_LENGTH, KART_WIDTH, Kart, Missile, MissileKind, Race, Station, Surface};

/// How far it moves across the road each time that it thinks: at leisure, and with a purpose.
const EASY_SHIFT: f32 = 2.0;
const KEEN_SHIFT: f32 = 4.5;

/// It goes no further aside for a pad or a box than this share of the way to it.
const DETOUR: f32 = 0.4;

/// How many stations ahead it heeds the road's edges.
const NARROWING_SIGHT: usize = 15;

impl Bot {
    pub(super) fn choose_lane(&mut self, race: &Race, course: &Course, ahead: &[&Station]) {
        if self.rng.u32(0..40) == 0 {
            self.liked_lane = (2.0 * self.rng.f32() - 1.0) * self.skill.wander;
        }
        let (passing, lure) = (self.passing_lane(race, ahead[0]), self.lure(race, course, ahead));
        // It is back near the line before the road narrows, and not as it does.
        let [left, right] =
            ahead[..NARROWING_SIGHT].iter().fold([f32::MIN, f32::MAX], |[left, right], station| {
                [
                    left.max(station.room[0] - station.line_offset),
                    right.min(station.room[1] - station.line_offset),
                ]
            });
        let planned = lure.unwrap_or(passing.unwrap_or(self.liked_lane).max(left).min(right));
        let dodge = self.dodge(planned, race, ahead);
        let most = if dodge.or(lure).is_some() { KEEN_SHIFT } else { EASY_SHIFT };
        self.lane += (dodge.unwrap_or(planned) - self.lane).clamp(-most, most);
    }

    /// Beside whoever is in the way.
    fn passing_lane(&self, race: &Race, here: &Station) -> Option<f32> {
        let own = &race.karts[self.kart];
        let side = |kart: &Kart| here.offset_of(kart.pose.position);
        let lead = |kart: &Kart| here.direction.dot(kart.pose.position - own.pose.position);
        let in_the_way = race.karts.iter().enumerate().filter(|&(index, other)| {
            let closing = here.direction.dot(own.velocity - other.velocity).max(0.0);
            (-0.5 * KART_LENGTH..1.6 * KART_LENGTH + 0.5 * closing).contains(&lead(other))
                && (side(other) - side(own)).abs() < 1.6 * KART_WIDTH
                && index != self.kart
                && other.is_solid()
                && !other.is_apart_from(own)
        });
        let other = in_the_way.map(|(_, other)| other).min_by(|a, b| lead(a).total_cmp(&lead(b)))?;
        Some(beside(here, side(other), 1.5 * KART_WIDTH, side(own)))
    }

    /// Over the boost pad, or the box if it has no item, that is least out of its way.
    fn lure(&self, race: &Race, course: &Course, ahead: &[&Station]) -> Option<f32> {
        let own = &race.karts[self.kart];
        let lane_over = |marker: &Marker, [left, right]: [f32; 2]| {
            let to_go = course.gap(own.progress.spot().along, marker.spot.along);
            let is_on_its_way = (0.0..self.skill.sight).contains(&to_go)
                && ahead.iter().any(|station| station.next == marker.spot.station);
            let station = is_on_its_way.then(|| course.station(marker.spot.station))?;
            let (left, right) = (left.max(station.room[0]), right.min(station.room[1]));
            let lane = (station.line_offset + self.lane).min(right).max(left) - station.line_offset;
            let detour = (lane - self.lane).abs();
            (left <= right && detour <= DETOUR * to_go).then_some((lane, detour + 0.2 * to_go))
        };
        let pads = course.pads.iter().filter_map(|pad| {
            let inset = ((pad.span[1] - pad.span[0]) / 2.0).min(KART_WIDTH);
            lane_over(pad, [pad.span[0] + inset - 1.0, pad.span[1] - inset + 1.0])
        });
        let boxes = course.boxes.iter().zip(race.boxes(course));
        let boxes = boxes.take_while(|_| own.held.is_none()).filter(|(_, (_, is_there))| *is_there);
        let boxes = boxes.filter_map(|(marker, _)| {
            let middle = marker.span[0].midpoint(marker.span[1]);
            lane_over(marker, [middle - 4.0, middle + 4.0])
        });
        pads.chain(boxes).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(lane, _)| lane)
    }

    /// Clear of the nearest mine, bouncer or slick that lies in its lane or the one that it plans.
    fn dodge(&self, planned: f32, race: &Race, ahead: &[&Station]) -> Option<f32> {
        let own = &race.karts[self.kart];
        let is_loose = |missile: &&Missile| !matches!(missile.kind, MissileKind::Rocket { .. });
        let missiles =
            race.missiles.iter().filter(is_loose).map(|missile| (missile.pose.position, KART_WIDTH));
        let slicks = race.paint.stamps().iter().filter(|stamp| stamp.surface == Surface::Ice);
        let way_round = |(at, radius): (Vec2, f32)| {
            let to_go = at.distance(own.pose.position);
            if to_go > self.skill.sight || ahead[0].direction.dot(at - own.pose.position) < 0.0 {
                return None;
            }
            let station = nearest(ahead, at);
            let (offset, berth) = (station.offset_of(at), radius + 0.75 * KART_WIDTH);
            let lanes = self.lane.min(planned) - berth..=self.lane.max(planned) + berth;
            let is_in_the_way = station.position.distance(at) < station.clearance + radius
                && lanes.contains(&(offset - station.line_offset));
            is_in_the_way.then(|| (beside(station, offset, berth, station.line_offset + self.lane), to_go))
        };
        let hazards = missiles.chain(slicks.map(|stamp| (stamp.position, stamp.radius)));
        hazards.filter_map(way_round).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(lane, _)| lane)
    }
}

/// The lane that passes `berth` from something at `offset`: on the side that `own` is on, if there is room.
fn beside(station: &Station, offset: f32, berth: f32, own: f32) -> f32 {
    let (left, right) = (offset - berth, offset + berth);
    let goes_left = if own < offset { left > station.room[0] } else { right > station.room[1] };
    (if goes_left { left } else { right }) - station.line_offset
}
