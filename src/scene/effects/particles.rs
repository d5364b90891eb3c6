//! Specks that fly up from the ground, and marks that lie on it.

use std::collections::VecDeque;

use blit::{Color, DrawList, Transform};
use engine::{Actor, Frames};
use fastrand::Rng;
use glam::Vec2;

use crate::art::ART;
use crate::scene::layer;
use crate::scene::lens::Lens;

const MOST_SPECKS: usize = 900;
const MOST_MARKS: usize = 4000;
const MARK_SECONDS: f32 = 24.0;

/// A kind of speck.
pub struct Stuff {
    pub sprite: &'static str,
    /// Its finer sprite for the chase view, and how many of that one's pixels make one of the world's.
    pub close_up: (&'static str, f32),
    pub seconds: f32,
    /// How fast it flies off, any way across the ground and upwards.
    pub spread: f32,
    pub rise: f32,
    pub gravity: f32,
    pub drag: f32,
}

/// Where specks come from.
#[derive(Clone, Copy)]
pub struct Source {
    pub position: Vec2,
    pub height: f32,
    pub velocity: Vec2,
    pub upper: bool,
}

struct Speck {
    actor: Actor,
    close_up: (&'static Frames, f32),
    height: f32,
    rise: f32,
    gravity: f32,
    upper: bool,
}

struct Mark {
    /// It starts at its position and is as long as its scale.
    actor: Actor,
    end: Vec2,
    upper: bool,
}

pub struct Particles {
    specks: Vec<Speck>,
    /// Oldest first.
    marks: VecDeque<Mark>,
    pub rng: Rng,
}

impl Particles {
    pub fn new() -> Self {
        Self {
            specks: Vec::with_capacity(MOST_SPECKS),
            marks: VecDeque::with_capacity(MOST_MARKS),
            rng: Rng::with_seed(0),
        }
    }

    pub fn burst(&mut self, stuff: &Stuff, count: usize, from: Source, tint: Color) {
        for _ in 0..count.min(MOST_SPECKS - self.specks.len()) {
            let direction = Vec2::from_angle(self.rng.f32() * std::f32::consts::TAU);
            let mut some = || 0.5 + 0.5 * self.rng.f32();
            let velocity = from.velocity + direction * stuff.spread * some();
            let actor = Actor {
                velocity,
                drag: stuff.drag,
                tint,
                ..Actor::new(ART.frames(stuff.sprite), from.position)
            };
            self.specks.push(Speck {
                actor: actor.lasting(stuff.seconds * (0.5 + 0.6 * some())),
                close_up: (ART.frames(stuff.close_up.0), stuff.close_up.1),
                height: from.height,
                rise: stuff.rise * some(),
                gravity: stuff.gravity,
                upper: from.upper,
            });
        }
    }

    pub fn mark(&mut self, from: Vec2, to: Vec2, upper: bool, tint: Color) {
        if self.marks.len() == MOST_MARKS {
            self.marks.pop_front();
        }
        let (life_seconds, fade_seconds) = (MARK_SECONDS, 0.7 * MARK_SECONDS);
        let actor = Actor { tint, life_seconds, fade_seconds, ..Actor::new(ART.frames("skid"), from) };
        self.marks.push_back(Mark { actor, end: to, upper });
    }

    pub fn update(&mut self, seconds: f32) {
        self.specks.retain_mut(|speck| {
            speck.actor.update(seconds);
            speck.rise -= speck.gravity * seconds;
            speck.height = (speck.height + speck.rise * seconds).max(0.0);
            speck.actor.is_alive()
        });
        self.marks.iter_mut().for_each(|mark| mark.actor.update(seconds));
        while self.marks.pop_front_if(|mark| !mark.actor.is_alive()).is_some() {}
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lens: &Lens) {
        for Speck { actor, close_up, height, upper, .. } in &self.specks {
            let Some(mut place) = lens.place(actor.position, *height, *upper) else { continue };
            let (frames, zoom) = if lens.is_above() { (&actor.frames, 1.0) } else { *close_up };
            if lens.is_above() && *height < 8.0 {
                place.z = place.layer(layer::DUST);
            }
            let frame = (actor.age_seconds / actor.life_seconds * frames.len() as f32) as usize;
            lens.billboard(list, &frames[frame % frames.len()], place, zoom, actor.colour());
        }
        for Mark { actor, end, upper } in &self.marks {
            let Some(from) = lens.place(actor.position, 0.0, *upper).filter(|from| from.scale >= 1.0) else {
                continue;
            };
            let Some(to) = lens.place(*end, 0.0, *upper) else { continue };
            let run = to.at - from.at;
            // Flat ground is foreshortened, so a mark across the view is thinner than one along it.
            let width = if lens.is_above() {
                1.2
            } else {
                from.scale * (0.4 + 0.9 * run.normalize_or_zero().y.abs())
            };
            let transform = Transform {
                position: from.at.into(),
                origin: [0.0, 1.0],
                angle: run.to_angle(),
                scale: [run.length(), width],
            };
            list.set_z(from.layer(layer::MARKS));
            list.transformed(&actor.frames[0], transform, actor.colour());
        }
    }
}
