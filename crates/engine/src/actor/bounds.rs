//! Keeps an actor within a rectangle.

use glam::Vec2;

use super::{Actor, Hull};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
    pub at_edge: AtEdge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtEdge {
    /// It comes to rest against the edge, and may still slide along it.
    Stop,
    /// What goes out at one side comes in at the other, and can be seen and touched there.
    Wrap,
    Bounce,
    /// Its life ends once it is wholly outside.
    Vanish,
}

impl Bounds {
    pub(super) fn hold(self, actor: &mut Actor) {
        let [low, high] = actor.extent();
        let push = (self.low - low).max(Vec2::ZERO) + (self.high - high).min(Vec2::ZERO);
        let is_leaving = (actor.velocity * push).cmplt(Vec2::ZERO);
        actor.met_edge = push != Vec2::ZERO;
        match self.at_edge {
            AtEdge::Wrap => {
                actor.position = self.low + (actor.position - self.low).rem_euclid(self.high - self.low);
            }
            AtEdge::Stop => {
                actor.position += push;
                actor.velocity = Vec2::select(is_leaving, Vec2::ZERO, actor.velocity);
            }
            AtEdge::Bounce => {
                // A step longer than the room must not carry it out at the far side.
                let room = (self.high - self.low - (high - low)).max(Vec2::ZERO);
                actor.position += push + push.clamp(-room, room);
                actor.velocity = Vec2::select(is_leaving, -actor.velocity, actor.velocity);
            }
            AtEdge::Vanish if high.cmplt(self.low).any() || low.cmpgt(self.high).any() => actor.end(),
            AtEdge::Vanish => {}
        }
    }
}

impl Actor {
    /// The shift to each place where it shows. It has more than one while it lies across an edge that wraps.
    pub(super) fn showings(&self) -> impl Iterator<Item = Vec2> {
        let across = self.wrapping().map_or(Vec2::ZERO, |bounds| {
            let [low, high] = self.extent_as(Hull::TurnedBox);
            let way = Vec2::from(low.cmplt(bounds.low)) - Vec2::from(high.cmpgt(bounds.high));
            way * (bounds.high - bounds.low)
        });
        let shifts = |by: f32| std::iter::once(0.0).chain((by != 0.0).then_some(by));
        shifts(across.x).flat_map(move |x| shifts(across.y).map(move |y| Vec2::new(x, y)))
    }

    /// The shift that brings another actor nearest, if both wrap round the same rectangle.
    pub(super) fn shortcut_to(&self, other: &Self) -> Vec2 {
        self.wrapping().filter(|_| self.bounds == other.bounds).map_or(Vec2::ZERO, |bounds| {
            let size = bounds.high - bounds.low;
            ((self.position - other.position) / size).round() * size
        })
    }

    fn wrapping(&self) -> Option<Bounds> {
        self.bounds.filter(|bounds| bounds.at_edge == AtEdge::Wrap)
    }
}

#[cfg(test)]
mod tests {
    use blit::{Color, Sprite};

    use super::*;

    #[test]
    fn each_action_does_its_own_thing_at_the_edge() {
        let after = |at_edge, seconds| {
            let mut actor = Actor {
                velocity: Vec2::new(20.0, 5.0),
                bounds: Some(Bounds { low: Vec2::ZERO, high: Vec2::splat(100.0), at_edge }),
                ..Actor::new(&[Sprite::from_fn(10, 10, |_, _| Color::WHITE)].into(), Vec2::new(83.0, 50.0))
            };
            actor.update(seconds);
            (actor.position.x, actor.velocity.to_array(), actor.is_alive())
        };
        assert_eq!(after(AtEdge::Stop, 1.0), (95.0, [0.0, 5.0], true));
        assert_eq!(after(AtEdge::Wrap, 1.0), (3.0, [20.0, 5.0], true));
        assert_eq!(after(AtEdge::Bounce, 1.0), (87.0, [-20.0, 5.0], true));
        assert_eq!([1.0, 1.25].map(|seconds| after(AtEdge::Vanish, seconds).2), [true, false]);
    }
}
