//! Skid marks, dust and sparks. They watch the race and never touch it.

use blit::{Color, DrawList};
use engine::{Actor, Frames};
use fastrand::Rng;
use glam::{IVec2, Vec2};
use sim::{Event, Happening, Kart, MAX_KARTS, Pose, RescueCause, Surface};

use super::{VIEW, layer};
use crate::art::{ART, Ramp, Theme};
use crate::runner::Runner;

const MOST_ACTORS: usize = 1200;

/// Tyres leave marks when they slide sideways faster than this.
pub const SKID_SPEED: f32 = 75.0;

/// The sparks of a drift that has charged one, two and three tiers.
pub fn tier_colour(tier: usize) -> Color {
    Ramp::named(["white", "blue", "orange", "pink"][tier]).shade(3)
}

pub struct Effects {
    actors: Vec<Actor>,
    /// Where each kart's rear tyres were in the last frame.
    tyres: [Option<[Vec2; 2]>; MAX_KARTS],
    rng: Rng,
    /// Added to the layer of each new actor, for the kart that makes it.
    level: i32,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            actors: Vec::with_capacity(MOST_ACTORS),
            tyres: [None; MAX_KARTS],
            rng: Rng::with_seed(0),
            level: 0,
        }
    }

    pub fn update(&mut self, runner: &Runner, theme: &Theme, camera: IVec2, seconds: f32) {
        self.actors.iter_mut().for_each(|actor| actor.update(seconds));
        self.actors.retain(Actor::is_alive);
        for (index, kart) in runner.race.karts.iter().enumerate() {
            let pose = runner.pose(index);
            self.level = layer::of(kart);
            let [left, right, ..] = pose.wheels();
            let is_near = (pose.position.as_ivec2() - camera - VIEW / 2).abs().cmplt(VIEW).all();
            let tyres = (is_near && kart.rescue.is_none() && kart.flight.is_none()).then_some([left, right]);
            if let (Some(before), Some(now)) = (std::mem::replace(&mut self.tyres[index], tyres), tyres) {
                for (from, to) in before.into_iter().zip(now) {
                    self.tyre(kart, pose, from, to, runner.course.terrain().surface_at(to), theme);
                }
            }
        }
        for &event in &runner.events {
            if let Event::Kart(kart, happening) = event {
                self.level = layer::of(&runner.race.karts[kart]);
                self.happen(happening, runner.pose(kart), theme);
            }
        }
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, camera: IVec2) {
        self.actors.iter().for_each(|actor| actor.draw(list, camera));
    }

    /// What one tyre throws up and leaves behind between two frames.
    fn tyre(&mut self, kart: &Kart, pose: Pose, from: Vec2, to: Vec2, surface: Surface, theme: &Theme) {
        let look = &theme.look;
        let loose = match surface {
            Surface::Grass => Some(look.grass),
            Surface::Sand => Some(look.sand),
            Surface::Mud => Some(look.mud),
            _ => None,
        };
        let is_braking = kart.throttle < 0.0 && kart.velocity.dot(pose.facing) > 140.0;
        let is_sliding = kart.drift.is_some() || kart.slide().abs() > SKID_SPEED || is_braking;
        if kart.speed() < 30.0 || !(is_sliding || loose.is_some()) {
            return;
        }
        let mark =
            loose.unwrap_or(if surface == Surface::Ice { look.ice } else { Ramp::named("ink") }).shade(0);
        self.add(Actor {
            angle: (to - from).to_angle(),
            scale: Vec2::new(from.distance(to), 1.2),
            z: layer::MARKS,
            tint: mark.faded(95),
            life_seconds: 5.0,
            fade_seconds: 3.0,
            ..Actor::new(&ART.skid, from.midpoint(to))
        });

        let thrown = kart.velocity * 0.25;
        let somewhere = from.lerp(to, self.rng.f32());
        let dust = loose.map_or(Color::WHITE.faded(130), |ramp| ramp.shade(4).faded(200));
        self.burst(&ART.puff, 1, somewhere, thrown, 25.0, dust);
        if let Some(drift) = kart.drift.filter(|drift| drift.tier > 0) {
            self.burst(&ART.spark, 1 + drift.tier, to, kart.velocity * 0.7, 90.0, tier_colour(drift.tier));
        }
    }

    fn happen(&mut self, happening: Happening, pose: Pose, theme: &Theme) {
        match happening {
            Happening::WallHit { speed, at } | Happening::Bump { speed, at } => {
                self.burst(
                    &ART.spark,
                    2 + speed as usize / 30,
                    at,
                    Vec2::ZERO,
                    130.0,
                    Ramp::named("yellow").shade(4),
                );
            }
            Happening::DriftCharged { tier } => {
                self.burst(&ART.spark, 10, pose.position, Vec2::ZERO, 170.0, tier_colour(tier))
            }
            Happening::PickedUp(RescueCause::Water) => {
                let foam = theme.look.water.shade(4);
                self.burst(&ART.puff, 14, pose.position, Vec2::ZERO, 90.0, foam);
                for (size, life_seconds) in [(1.5, 0.4), (2.5, 0.7)] {
                    let ring = Actor::new(&ART.ring, pose.position);
                    self.add(Actor {
                        scale: Vec2::splat(size),
                        tint: foam,
                        z: layer::MARKS,
                        life_seconds,
                        fade_seconds: 0.4,
                        ..ring
                    });
                }
            }
            Happening::PutDown | Happening::Landed => {
                self.burst(&ART.puff, 10, pose.position, Vec2::ZERO, 90.0, Color::WHITE.faded(170))
            }
            _ => {}
        }
    }

    /// Particles that move at `velocity`, and up to `spread` in any direction.
    fn burst(&mut self, frames: &Frames, count: usize, from: Vec2, velocity: Vec2, spread: f32, tint: Color) {
        for _ in 0..count {
            let scatter = Vec2::from_angle(self.rng.f32() * std::f32::consts::TAU)
                * spread
                * (0.4 + 0.6 * self.rng.f32());
            let seconds = frames.len() as f32 * (0.05 + 0.04 * self.rng.f32());
            let particle = Actor {
                velocity: velocity + scatter,
                drag: 3.0,
                z: layer::DUST,
                tint,
                ..Actor::new(frames, from)
            };
            self.add(particle.lasting(seconds));
        }
    }

    fn add(&mut self, actor: Actor) {
        if self.actors.len() == MOST_ACTORS {
            self.actors.remove(0);
        }
        self.actors.push(Actor { z: actor.z + self.level, ..actor });
    }
}
