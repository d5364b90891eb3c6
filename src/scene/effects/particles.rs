//! Specks that fly up from the ground.

use blit::{Color, DrawList};
use engine::{Actor, Frames};
use fastrand::Rng;
use glam::Vec2;

use crate::art::ART;
use crate::scene::layer;
use crate::scene::lens::Lens;

const MOST_SPECKS: usize = 900;

/// In the chase view, anything further off is too small to see.
const SPECK_DEPTH: f32 = 420.0;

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

pub struct Particles {
    specks: Vec<Speck>,
    pub rng: Rng,
}

impl Particles {
    pub fn new() -> Self {
        Self { specks: Vec::with_capacity(MOST_SPECKS), rng: Rng::with_seed(0) }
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

    pub fn update(&mut self, seconds: f32) {
        self.specks.retain_mut(|speck| {
            speck.actor.update(seconds);
            speck.rise -= speck.gravity * seconds;
            speck.height = (speck.height + speck.rise * seconds).max(0.0);
            speck.actor.is_alive()
        });
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lens: &Lens) {
        for Speck { actor, close_up, height, upper, .. } in &self.specks {
            let Some(mut place) =
                lens.place(actor.position, *height, *upper).filter(|place| place.depth < SPECK_DEPTH)
            else {
                continue;
            };
            let (frames, zoom) = if lens.is_above() { (&actor.frames, 1.0) } else { *close_up };
            if lens.is_above() && *height < 8.0 {
                place.z = place.layer(layer::DUST);
            }
            let frame = actor.frame_number() * frames.len() / actor.frames.len();
            lens.billboard(list, &frames[frame], place, zoom, actor.colour());
        }
    }
}
