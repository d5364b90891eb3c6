//! One layer being painted, whose left and right edges join, and the noise and dither that go on it.

use glam::{IVec2, Vec2, ivec2};

use crate::noise::hash;
use crate::{Palette, Pixel};

pub const SIZE: IVec2 = ivec2(1024, 160);

/// Blends go in this many steps, so that they show as bands.
const TINT_STEPS: f32 = 10.0;

pub struct Canvas<'a> {
    palette: &'a Palette,
    pixels: Vec<Pixel>,
    rolls: i32,
}

impl<'a> Canvas<'a> {
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, pixels: vec![[0; 4]; SIZE.element_product() as usize], rolls: 0 }
    }

    pub fn colour(&self, name: &str) -> Result<Pixel, String> {
        self.palette.colour(name)
    }

    pub fn colours(&self, names: &[String]) -> Result<Vec<Pixel>, String> {
        if names.is_empty() {
            return Err("a list of colours is empty".to_owned());
        }
        names.iter().map(|name| self.colour(name)).collect()
    }

    /// The next of a fixed run of random numbers from `low` to `high`.
    pub fn roll(&mut self, [low, high]: [f32; 2]) -> f32 {
        self.rolls += 1;
        low + (high - low) * chance(ivec2(self.rolls, 0), 0)
    }

    pub fn get(&self, at: IVec2) -> Pixel {
        index(at).map_or([0; 4], |index| self.pixels[index])
    }

    pub fn put(&mut self, at: IVec2, colour: Pixel) {
        if let Some(index) = index(at) {
            self.pixels[index] = colour;
        }
    }

    /// Moves what is there towards `colour`, by `amount` of its opacity. Clear pixels stay clear.
    pub fn tint(&mut self, at: IVec2, colour: Pixel, amount: f32) {
        let under = self.get(at);
        if under[3] != 0 {
            let amount = amount.clamp(0.0, 1.0) * f32::from(colour[3]) / 255.0;
            self.put(at, mix(under, colour, dither(amount * TINT_STEPS, at) as f32 / TINT_STEPS));
        }
    }

    /// The highest painted line in a column.
    pub fn top(&self, x: i32) -> Option<i32> {
        (0..SIZE.y).rfind(|&y| self.get(ivec2(x, y))[3] != 0)
    }
}

fn index(at: IVec2) -> Option<usize> {
    (0..SIZE.y).contains(&at.y).then(|| (at.y * SIZE.x + at.x.rem_euclid(SIZE.x)) as usize)
}

/// Every place in `low..high`.
pub fn places(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| ivec2(x, y)))
}

/// An opaque colour `part` of the way from one to another.
pub fn mix(from: Pixel, to: Pixel, part: f32) -> Pixel {
    let channel = |i: usize| (f32::from(from[i]) * (1.0 - part) + f32::from(to[i]) * part + 0.5) as u8;
    [channel(0), channel(1), channel(2), 255]
}

/// Rounds to a whole level, with a chequered seam where two levels meet.
pub fn dither(level: f32, at: IVec2) -> usize {
    (level + if (at.x + at.y) & 1 == 0 { 0.38 } else { 0.62 }) as usize
}

/// The colour for a brightness from 0 to 1.
pub fn shade(colours: &[Pixel], light: f32) -> Pixel {
    colours[((light * colours.len() as f32) as usize).min(colours.len() - 1)]
}

/// From 0 to 1, evenly.
pub fn chance(at: IVec2, salt: u32) -> f32 {
    (hash(at, salt) & 0xffff) as f32 / 65536.0
}

/// From -1 to 1 in straight slopes, which light as facets. It wraps if `cell` divides the layer's width.
pub fn noise(at: Vec2, cell: i32, salt: u32) -> f32 {
    let at = at / cell as f32;
    let (first, part) = (at.floor().as_ivec2(), at - at.floor());
    let corner = |x: i32, y: i32| chance(ivec2((first.x + x).rem_euclid(SIZE.x / cell), first.y + y), salt);
    let across = |y| corner(0, y) * (1.0 - part.x) + corner(1, y) * part.x;
    (across(0) * (1.0 - part.y) + across(1) * part.y) * 2.0 - 1.0
}
