//! A backdrop for games in space.

use std::f32::consts::TAU;

use blit::Color;
use glam::Vec2;

use super::SCREEN;
use crate::{Actor, Group, Ramp, Rng, paint, sketch};

/// Thresholds that turn a smooth gradient into a pattern of a few colours.
const DITHER: [[f32; 2]; 2] = [[0.0, 0.5], [0.75, 0.25]];

/// Twinkling stars over a glow in the ramp's colour, at z -100. Update it to make them twinkle.
pub fn night_sky(ramp: Ramp, random: &mut Rng) -> Group {
    let drift = random.f32() * TAU;
    let glow = paint(SCREEN, 1, |point, _| {
        let wisps = (point.x / 61.0 + drift + (point.y / 37.0).sin()).sin()
            + (point.x / 23.0 + point.y / 19.0).sin() / 3.0;
        let pixel = (point + SCREEN / 2.0).as_ivec2() % 2;
        let depth = 2.2 + point.y / 42.0 + 0.8 * wisps + DITHER[pixel.y as usize][pixel.x as usize];
        ramp.at(0.0).faded((depth.floor() * 40.0) as u8).over(Color::hex(0x05_0514))
    });
    let faint = sketch(Ramp::STONE, "+ + * + = + + =");
    let bright = "
        .-. .=. .-. ...
        -*- =#= -*- .*.
        .-. .=. .-. ...";
    let bright = sketch(Ramp::BLUE, bright);
    let star = |index| Actor {
        frames_per_second: 1.0 + 3.0 * random.f32(),
        z: -100,
        ..Actor::new(
            if index % 7 == 0 { &bright } else { &faint },
            Vec2::new(random.f32(), random.f32()) * SCREEN,
        )
    };
    let glow = Actor { z: -100, ..Actor::new(&glow, SCREEN / 2.0) };
    std::iter::once(glow).chain((0..90).map(star)).collect()
}
