//! How far a kart has got, and whether it got there fairly.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Happening;
use crate::{Course, KART_WIDTH, Pose, Spot, Surface};

/// Ground this close to the road follows the course, even inside a corner.
const VERGE: f32 = 3.0 * KART_WIDTH;

/// Beyond the verge, gaining up to this much lap for each pixel moved is running wide, not cutting.
const WIDE_RATIO: f32 = 1.25;

/// A kart that has cut too far has this long to come back by itself. On road, where the cut is plainly
/// complete, the time runs out sooner.
const GRACE_TICKS: u32 = 90;
const GRACE_HASTE_ON_ROAD: u32 = 6;

/// Losing this much ground is going the wrong way.
const WRONG_WAY: f32 = 70.0;

/// A place in the whole race.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Mark {
    /// Forward crossings of the line, less one: -1 on the grid, 0 on the first lap.
    lap: i32,
    spot: Spot,
}

impl Mark {
    fn moved_to(self, spot: Spot, course: &Course) -> Self {
        let change = spot.along - self.spot.along;
        let wrapped = i32::from(change < -course.length() / 2.0) - i32::from(change > course.length() / 2.0);
        Self { lap: self.lap + wrapped, spot }
    }

    fn distance(self, course: &Course) -> f64 {
        f64::from(self.lap) * f64::from(course.length()) + f64::from(self.spot.along)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Where the kart is, however it got there.
    live: Mark,
    position: Vec2,
    /// The last place that it reached by following the course. Only this scores laps.
    earned: Mark,
    earned_at: Vec2,
    /// The last place that it earned on the road itself.
    last_road: Mark,
    /// Pixels since its middle last touched anything but road.
    clean_run: f32,
    astray_ticks: u32,
    lost_ground: f32,
    wrong_way: bool,
    /// When it last went forwards over the line, in race milliseconds.
    crossed_ms: u32,
}

impl Progress {
    /// The largest share of the lap that a cut across country may skip.
    pub const LONGEST_CUT: f32 = 0.1;

    pub(super) fn new(position: Vec2, spot: Spot, lap: i32) -> Self {
        let mark = Mark { lap, spot };
        Self {
            live: mark,
            position,
            earned: mark,
            earned_at: position,
            last_road: mark,
            clean_run: 0.0,
            astray_ticks: 0,
            lost_ground: 0.0,
            wrong_way: false,
            crossed_ms: 0,
        }
    }

    /// Of a kart that is only shown, and not driven: at a point, this many laps into the race.
    pub fn shown(position: Vec2, laps: f64, course: &Course) -> Self {
        let part = laps.rem_euclid(1.0) as f32;
        let stations = course.main_lap().len() as u32;
        let station = ((part * stations as f32) as u32).min(stations - 1);
        Self::new(position, Spot { station, along: part * course.length() }, laps.floor() as i32)
    }

    /// Where on the lap it counts as being.
    pub fn spot(&self) -> Spot {
        self.counted().spot
    }

    /// Pixels raced, for ranking; negative on the grid.
    pub fn distance(&self, course: &Course) -> f64 {
        self.counted().distance(course)
    }

    pub fn is_wrong_way(&self) -> bool {
        self.wrong_way
    }

    /// It has cut too much of the course, and is about to be returned.
    pub fn is_astray(&self) -> bool {
        self.astray_ticks > 0
    }

    fn counted(&self) -> Mark {
        if self.is_astray() { self.earned } else { self.live }
    }

    pub(super) fn must_return(&self) -> bool {
        self.astray_ticks >= GRACE_TICKS
    }

    /// When it crossed the line, if it has fairly driven more than `laps` laps.
    pub(super) fn lap_end_ms(&self, laps: usize) -> Option<u32> {
        (self.earned.lap > laps as i32).then_some(self.crossed_ms)
    }

    /// Moves back to a rescue spot that is no further on than it had earned, and returns that place.
    pub(super) fn rewind(&mut self, course: &Course) -> Pose {
        let earlier = |a: Mark, b: Mark| if a.distance(course) < b.distance(course) { a } else { b };
        let from = earlier(self.counted(), earlier(self.earned, self.last_road));
        let (pose, spot) = course.rescue_spot(from.spot);
        // A long walk back to safe road may wrap round a tiny lap, so count the line by position.
        let lap = from.lap - i32::from(spot.along > from.spot.along + 1.0);
        *self = Self { crossed_ms: self.crossed_ms, ..Self::new(pose.position, spot, lap) };
        pose
    }

    /// Follows the kart through the tick that began at `tick_ms`.
    pub(super) fn update(
        &mut self,
        position: Vec2,
        tick_ms: u32,
        course: &Course,
        tell: &mut impl FnMut(Happening),
    ) {
        let before = self.live;
        self.live = before.moved_to(course.locate(position, before.spot), course);
        let gained = course.gap(before.spot.along, self.live.spot.along);
        let on_road = self.track_clean_run(position, course);

        if self.live.lap > before.lap {
            let part = 1.0 - self.live.spot.along / gained;
            self.crossed_ms = tick_ms + (part * crate::TICK_MS as f32 + 0.5) as u32;
        }
        let skipped = (self.live.distance(course) - self.earned.distance(course)).abs() as f32;
        if skipped > Self::LONGEST_CUT * course.length() && !self.took_painted_road(before, course) {
            if !self.is_astray() {
                tell(Happening::CutTooFar);
            }
            self.astray_ticks += if on_road { GRACE_HASTE_ON_ROAD } else { 1 };
            return;
        }
        let was_astray = std::mem::take(&mut self.astray_ticks) > 0;
        let station = course.station(self.live.spot.station);
        let on_verge = position.distance(station.position) < station.clearance + VERGE;
        if on_road || on_verge || skipped <= WIDE_RATIO * position.distance(self.earned_at) {
            (self.earned, self.earned_at) = (self.live, position);
        }
        if on_road {
            self.last_road = self.live;
        }

        if self.live.lap < before.lap && !was_astray {
            self.lost_ground = WRONG_WAY;
            tell(Happening::BackedOverLine);
        }
        // The measure leaps on the inside of corners, and a leap says nothing about direction.
        let gained = gained.clamp(-8.0, 8.0);
        self.lost_ground =
            (self.lost_ground - gained * if gained > 0.0 { 3.0 } else { 1.0 }).clamp(0.0, WRONG_WAY);
        self.wrong_way = self.lost_ground >= WRONG_WAY || (self.wrong_way && self.lost_ground > 0.0);
    }

    /// Reads every pixel that the kart's middle passed over, and returns whether it is now on road.
    fn track_clean_run(&mut self, position: Vec2, course: &Course) -> bool {
        let from = std::mem::replace(&mut self.position, position);
        let moved = from.distance(position);
        let steps = (moved / course.terrain().scale().max(1.0)) as u32 + 1;
        let mut on_road = false;
        for step in 1..=steps {
            on_road =
                course.terrain().surface_at(from.lerp(position, step as f32 / steps as f32)) <= Surface::Ice;
            self.clean_run = if on_road { self.clean_run + moved / steps as f32 } else { 0.0 };
        }
        on_road
    }

    /// Painted road is legal wherever it leads, even a path too thin to have stations. Only turning off at
    /// a crossing is not.
    fn took_painted_road(&self, before: Mark, course: &Course) -> bool {
        let at_crossing = |mark: Mark| course.station(mark.spot.station).crossing;
        !self.is_astray()
            && self.clean_run > 4.0 * KART_WIDTH
            && !at_crossing(before)
            && !at_crossing(self.live)
    }
}
