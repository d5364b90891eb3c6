//! What is only for show: sparks, flashes, floating points, announcements and a shaking screen.

use std::collections::HashMap;

use blit::{Color, DrawList};
use glam::{IVec2, Vec2};

use super::font::{LARGE, SMALL};
use super::{SCREEN, screen};
use crate::ui::{Align, Pen};
use crate::{Actor, AtEdge, Bounds, Frames, Group, Ramp, paint};

const LABEL_SECONDS: f32 = 0.7;
const BANNER_SECONDS: f32 = 1.6;
const SHAKE_SECONDS: f32 = 0.4;

/// In front of any actor, and behind any text.
const Z: i32 = i32::MAX - 1;

struct Label {
    points: u32,
    at: Vec2,
    age_seconds: f32,
}

#[derive(Default)]
pub struct Effects {
    particles: Group,
    bounds: Option<Bounds>,
    sparks: HashMap<Ramp, Frames>,
    labels: Vec<Label>,
    banner: String,
    banner_seconds: f32,
    shake_seconds: f32,
}

impl Effects {
    pub fn new(at_edge: AtEdge) -> Self {
        Self { bounds: screen(at_edge), ..Self::default() }
    }

    pub fn spark(&mut self, ramp: Ramp, at: Vec2, velocity: Vec2, seconds: f32) {
        let cooling = |point: Vec2, age: f32| {
            if age < 0.5 || point.min_element() > 0.0 { ramp.at(0.95 - 0.9 * age) } else { Color::CLEAR }
        };
        let frames = self.sparks.entry(ramp).or_insert_with(|| paint(Vec2::splat(2.0), 5, cooling));
        self.particles.push(
            Actor { velocity, drag: 3.5, z: Z, bounds: self.bounds, ..Actor::new(frames, at) }
                .lasting(seconds),
        );
    }

    /// A disc that opens into a ring.
    pub fn flash(&mut self, ramp: Ramp, at: Vec2, radius: f32) {
        let frames = paint(Vec2::splat(2.0 * radius.ceil()), 5, |point, age| {
            let ring = 1.2 * age..0.6 + 0.5 * age;
            if ring.contains(&(point.length() / radius)) { ramp.at(1.0 - 0.7 * age) } else { Color::CLEAR }
        });
        self.particles.push(Actor { z: Z, bounds: self.bounds, ..Actor::new(&frames, at) }.lasting(0.22));
    }

    pub fn label(&mut self, points: u32, at: Vec2) {
        let at = at.clamp(Vec2::new(14.0, 36.0), SCREEN - 14.0);
        self.labels.push(Label { points, at, age_seconds: 0.0 });
    }

    pub fn announce(&mut self, words: String) {
        (self.banner, self.banner_seconds) = (words, BANNER_SECONDS);
    }

    pub fn shake(&mut self) {
        self.shake_seconds = SHAKE_SECONDS;
    }

    pub fn update(&mut self, seconds: f32) {
        self.particles.update(seconds);
        self.labels.retain_mut(|label| {
            label.age_seconds += seconds;
            label.age_seconds < LABEL_SECONDS
        });
        self.banner_seconds = (self.banner_seconds - seconds).max(0.0);
        self.shake_seconds = (self.shake_seconds - seconds).max(0.0);
    }

    pub fn camera(&self) -> IVec2 {
        (Vec2::from_angle(60.0 * self.shake_seconds) * 10.0 * self.shake_seconds).as_ivec2()
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, with_words: bool) {
        self.particles.iter().for_each(|particle| particle.draw(list, self.camera()));
        if !with_words {
            return;
        }
        list.set_z(i32::MAX);
        for label in &self.labels {
            let at = (label.at - Vec2::Y * (12.0 + 16.0 * label.age_seconds)).as_ivec2();
            Pen::new(&SMALL).align(Align::Centre).write(list, at.x, at.y, label.points);
        }
        let opacity = (self.banner_seconds * 3.0 * 255.0) as u8;
        if opacity > 0 {
            let pen = Pen::new(&LARGE).align(Align::Centre).color(Color::WHITE.faded(opacity));
            pen.write(list, SCREEN.x as i32 / 2, SCREEN.y as i32 * 2 / 3, &self.banner);
        }
    }
}
