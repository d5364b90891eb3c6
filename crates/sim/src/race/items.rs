//! Taking item boxes, and using what was in them.

use fastrand::Rng;
use glam::Vec2;

use super::paint::Brush;
use super::{Event, Happening, Held, MissileKind, Race};
use crate::{Course, Input, Item, Items, Surface, TICK_SECONDS};

impl Race {
    /// A kart takes a box when their middles are this close.
    pub const BOX_REACH: f32 = 17.0;

    /// Each item box's place, and whether it is there now. A race without items has none.
    pub fn boxes(&self, course: &Course) -> impl Iterator<Item = (Vec2, bool)> {
        course.boxes.iter().zip(&self.boxes_back).map(|(marker, &back)| (marker.position, back <= self.tick))
    }

    pub(super) fn play_items(
        &mut self,
        items: &Items,
        course: &Course,
        inputs: &[Input],
        events: &mut Vec<Event>,
    ) {
        self.paint.dry();
        for (index, &input) in inputs.iter().enumerate().take(self.karts.len()) {
            let kart = &mut self.karts[index];
            if !kart.is_racing() {
                (kart.held, kart.brush) = (None, None);
                continue;
            }
            self.paint.follow(kart, course);
            if let Some(held) = kart.held.as_mut().filter(|held| held.roulette_seconds > 0.0) {
                held.roulette_seconds = (held.roulette_seconds - TICK_SECONDS).max(0.0);
                if held.roulette_seconds == 0.0 {
                    events.push(Event::Kart(index, Happening::ItemReady(held.item)));
                }
            }
            if kart.comet_seconds > 0.0 {
                self.strike_with_comet(index, events);
            } else if kart.is_on_the_ground() {
                if let Some(item) = kart.ready_item().filter(|_| input.item && kart.spin.is_none()) {
                    self.use_item(index, item, input.throttle < 0, items, course);
                    events.push(Event::Kart(index, Happening::ItemUsed(item)));
                }
                self.take_box(index, items, course, events);
            }
        }
        self.fly_missiles(course, events);
    }

    /// A kart that holds an item already still breaks the box.
    fn take_box(&mut self, index: usize, items: &Items, course: &Course, events: &mut Vec<Event>) {
        let kart = &self.karts[index];
        let is_touched = |(at, is_there): (Vec2, bool)| {
            at.distance_squared(kart.pose.position) < Self::BOX_REACH * Self::BOX_REACH && is_there
        };
        let Some(taken) = self.boxes(course).position(is_touched) else { return };
        self.boxes_back[taken] = self.tick.saturating_add((items.box_seconds / TICK_SECONDS) as u32);
        events.push(Event::Kart(index, Happening::BoxTaken { at: course.boxes[taken].position }));
        if kart.held.is_none() {
            let own = kart.progress.distance(course);
            let rivals = self.karts.iter().filter(|kart| kart.eliminated.is_none());
            let leader = rivals.map(|kart| kart.progress.distance(course)).fold(own, f64::max);
            let mut rng = Rng::with_seed(self.random);
            let item = items.draw((leader - own) as f32, &mut rng);
            self.random = rng.get_seed();
            self.karts[index].held = Some(Held { item, roulette_seconds: items.roulette_seconds });
        }
    }

    fn use_item(&mut self, index: usize, item: Item, backwards: bool, items: &Items, course: &Course) {
        let kart = &mut self.karts[index];
        kart.held = None;
        match item {
            Item::Boost => kart.boost(items.boost_seconds),
            Item::Shield => kart.shield_seconds = items.shield_seconds,
            Item::Comet => {
                (kart.comet_seconds, kart.drift, kart.boost_seconds) = (items.comet.seconds, None, 0.0)
            }
            Item::Ice => kart.brush = Some(Brush::new(Surface::Ice, items.ice, kart)),
            Item::Trail => kart.brush = Some(Brush::new(Surface::Boost, items.trail, kart)),
            Item::Bouncer => self.fire(index, MissileKind::Bouncer, items.bouncer, backwards),
            Item::Mine => self.fire(index, MissileKind::Mine, items.mine, true),
            Item::Rocket => {
                let target = self.kart_ahead(index, course).filter(|_| !backwards);
                self.fire(index, MissileKind::Rocket { target }, items.rocket, backwards);
            }
        }
    }

    /// The kart, still racing, that is next ahead of this one in the race.
    pub(crate) fn kart_ahead(&self, kart: usize, course: &Course) -> Option<usize> {
        let distance = |kart: &usize| self.karts[*kart].progress.distance(course);
        let is_ahead = |other: &usize| self.karts[*other].is_racing() && distance(other) > distance(&kart);
        (0..self.karts.len()).filter(is_ahead).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
