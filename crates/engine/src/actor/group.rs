//! Actors that come and go.

use std::ops::{Deref, DerefMut};

use super::Actor;

/// A list of actors that drops each when its life ends.
#[derive(Clone, Default)]
pub struct Group(Vec<Actor>);

impl Group {
    pub fn update(&mut self, seconds: f32) {
        self.0.retain_mut(|actor| {
            actor.update(seconds);
            actor.is_alive()
        });
    }

    /// Takes out the first that overlaps `other`.
    pub fn take_touching(&mut self, other: &Actor) -> Option<Actor> {
        let index = self.0.iter().position(|actor| actor.overlaps(other))?;
        Some(self.0.remove(index))
    }

    /// Takes out the first two that overlap, one from each group.
    pub fn take_pair(&mut self, others: &mut Self) -> Option<(Actor, Actor)> {
        let mut actors = self.0.iter().enumerate();
        let (index, other) = actors.find_map(|(index, actor)| Some((index, others.take_touching(actor)?)))?;
        Some((self.0.remove(index), other))
    }
}

impl FromIterator<Actor> for Group {
    fn from_iter<I: IntoIterator<Item = Actor>>(actors: I) -> Self {
        Self(Vec::from_iter(actors))
    }
}

impl<'a> IntoIterator for &'a Group {
    type Item = &'a Actor;
    type IntoIter = std::slice::Iter<'a, Actor>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl Deref for Group {
    type Target = Vec<Actor>;

    fn deref(&self) -> &Vec<Actor> {
        &self.0
    }
}

impl DerefMut for Group {
    fn deref_mut(&mut self) -> &mut Vec<Actor> {
        &mut self.0
    }
}
