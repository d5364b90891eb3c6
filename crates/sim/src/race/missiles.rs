//! Rockets, bouncers and mines.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Happening, Kart, Race};
use crate::items::Motion;
use crate::{Course, Item, Pose, Spot, Surface, TICK_SECONDS};

/// Shorter than the radius, so that no wall is ever stepped over.
const LONGEST_STEP: f32 = 4.0;

/// A missile hits a kart when their middles are this close.
const KART_REACH: f32 = 14.0;

/// It starts inside its own kart, and is harmless to it for this long.
const ARMING_SECONDS: f32 = 0.8;

const ROCKET_TURN_RATE: f32 = 13.0;

/// A rocket leaves the middle of the road for a target this close.
const HOMING_RANGE: f32 = 110.0;

/// The share of its speed that a mine loses each second.
const MINE_DRAG: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missile {
    /// No other missile in the race has had it.
    pub id: u32,
    pub kind: MissileKind,
    pub owner: usize,
    pub pose: Pose,
    pub speed: f32,
    /// On a bridge's level.
    pub upper: bool,
    pub age_seconds: f32,
    pub(crate) spot: Spot,
    life_seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissileKind {
    /// With no target it flies straight.
    Rocket {
        target: Option<usize>,
    },
    Bouncer,
    Mine,
}

impl Missile {
    pub const RADIUS: f32 = 5.0;

    /// Past this many, the oldest makes way.
    pub const MOST: usize = 32;

    pub fn item(&self) -> Item {
        match self.kind {
            MissileKind::Rocket { .. } => Item::Rocket,
            MissileKind::Bouncer => Item::Bouncer,
            MissileKind::Mine => Item::Mine,
        }
    }

    /// Whether it is this close to a point on some level, with neither a deck nor a wall between.
    fn touches(&self, point: Vec2, upper: bool, reach: f32, course: &Course) -> bool {
        let own = self.pose.position;
        let is_walled_off = || {
            let mut between = (1..4).map(|step| own.lerp(point, step as f32 / 4.0));
            between.any(|at| course.walls(upper).has_wall_within(at, reach / 6.0))
        };
        own.distance_squared(point) < reach * reach
            && (self.upper == upper || !(course.is_deck(own) || course.is_deck(point)))
            && !is_walled_off()
    }

    /// Moves one tick. Returns how it ended, if it did.
    fn fly(
        &mut self,
        karts: &[Kart],
        course: &Course,
        tell: &mut impl FnMut(Happening),
    ) -> Option<Happening> {
        self.age_seconds += TICK_SECONDS;
        match self.kind {
            _ if self.age_seconds > self.life_seconds => return Some(self.explosion()),
            MissileKind::Rocket { target: Some(target) } => self.home(&karts[target], course),
            MissileKind::Mine if self.speed < 5.0 => {
                self.speed = 0.0;
                return None;
            }
            MissileKind::Mine => self.speed *= 1.0 - MINE_DRAG * TICK_SECONDS,
            _ => {}
        }
        let steps = (self.speed * TICK_SECONDS / LONGEST_STEP) as u32 + 1;
        for _ in 0..steps {
            let at = self.pose.position + self.pose.facing * self.speed * TICK_SECONDS / steps as f32;
            let mut away = None;
            course
                .walls(self.upper)
                .walls_within(at, Self::RADIUS, |wall| *away.get_or_insert(Vec2::ZERO) += at - wall);
            match (away, self.kind) {
                (None, _) => self.pose.position = at,
                (Some(_), MissileKind::Rocket { .. }) => return Some(self.explosion()),
                (Some(_), MissileKind::Mine) => self.speed = 0.0,
                (Some(away), MissileKind::Bouncer) => {
                    let facing = self.pose.facing;
                    let normal =
                        away.try_normalize().filter(|normal| normal.dot(facing) < 0.0).unwrap_or(-facing);
                    self.pose.facing = facing.reflect(normal).normalize();
                    tell(Happening::Bounce { at });
                    break;
                }
            }
        }
        let at = self.pose.position;
        self.spot = course.locate(at, self.spot);
        let upper = course.station(self.spot.station).upper;
        if upper != self.upper
            && !course.is_deck(at)
            && !course.walls(upper).has_wall_within(at, Self::RADIUS)
        {
            self.upper = upper;
        }
        let sinks = self.item() != Item::Rocket && course.terrain().surface_at(at) == Surface::Water;
        sinks.then_some(Happening::Sank { at })
    }

    fn home(&mut self, target: &Kart, course: &Course) {
        let lead = course.gap(self.spot.along, target.progress.spot().along);
        let is_close =
            lead.abs() < HOMING_RANGE && target.pose.position.distance(self.pose.position) < HOMING_RANGE;
        let aim = if is_close { target.pose.position } else { course.guide(self.spot, 3) };
        self.pose = self.pose.turned(self.pose.turn_towards(aim, ROCKET_TURN_RATE * TICK_SECONDS));
        // A kart that is out of reach when the rocket arrives has shaken it off.
        if !target.is_racing() || (is_close && lead < 0.0 && !target.is_solid()) {
            self.kind = MissileKind::Rocket { target: None };
        }
    }

    fn explosion(&self) -> Happening {
        Happening::Explosion { at: self.pose.position, upper: self.upper }
    }
}

impl Race {
    /// The nearest rocket that is after a kart.
    pub fn rocket_after(&self, kart: usize) -> Option<&Missile> {
        let distance = |missile: &Missile| missile.pose.position.distance(self.karts[kart].pose.position);
        let after =
            self.missiles.iter().filter(|missile| missile.kind == MissileKind::Rocket { target: Some(kart) });
        after.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn fire(&mut self, owner: usize, kind: MissileKind, motion: Motion, backwards: bool) {
        if self.missiles.len() == Missile::MOST {
            self.missiles.remove(0);
        }
        let kart = &self.karts[owner];
        self.missiles.push(Missile {
            id: self.missiles_fired,
            kind,
            owner,
            pose: Pose { facing: if backwards { -kart.pose.facing } else { kart.pose.facing }, ..kart.pose },
            speed: motion.speed * self.setup.top_speed(),
            upper: kart.upper,
            age_seconds: 0.0,
            spot: kart.progress.spot(),
            life_seconds: motion.seconds,
        });
        self.missiles_fired += 1;
    }

    pub(super) fn fly_missiles(&mut self, course: &Course, events: &mut Vec<Event>) {
        self.missiles.retain_mut(|missile| {
            let owner = missile.owner;
            let end =
                missile.fly(&self.karts, course, &mut |happening| events.push(Event::Kart(owner, happening)));
            let end = end.or_else(|| {
                let is_struck = |(index, kart): &(usize, &mut Kart)| {
                    missile.touches(kart.pose.position, kart.upper, KART_REACH, course)
                        && kart.is_solid()
                        && (*index != owner || missile.age_seconds > ARMING_SECONDS)
                };
                let (index, kart) = self.karts.iter_mut().enumerate().find(is_struck)?;
                events.extend(kart.hit(owner, missile.item()).map(|hit| Event::Kart(index, hit)));
                Some(missile.explosion())
            });
            events.extend(end.map(|end| Event::Kart(owner, end)));
            end.is_none()
        });
        while let Some(pair) = self.clashing_missiles(course) {
            for missile in pair.map(|index| self.missiles.remove(index)) {
                events.push(Event::Kart(missile.owner, missile.explosion()));
            }
        }
    }

    /// Two that have met, the later one first.
    fn clashing_missiles(&self, course: &Course) -> Option<[usize; 2]> {
        let mut moving = self.missiles.iter().enumerate().filter(|(_, missile)| missile.speed > 0.0);
        moving.find_map(|(index, missile)| {
            let clashes = |other: &Missile| {
                other.id != missile.id
                    && missile.touches(other.pose.position, other.upper, KART_REACH, course)
            };
            self.missiles.iter().position(clashes).map(|other| [index.max(other), index.min(other)])
        })
    }
}
