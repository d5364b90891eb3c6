//! Skies, and the light and weather in them.

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::Deserialize;

use super::canvas::{Canvas, SIZE, dither, mix, noise, places, shade};

/// A sky or a sea, filled up to `top`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bands {
    /// From the bottom of `span` to its top.
    colours: Vec<String>,
    span: [f32; 2],
    top: i32,
}

impl Bands {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        const BANDS_PER_COLOUR: usize = 3;
        let colours = canvas.colours(&self.colours)?;
        let last = colours.len() - 1;
        for at in places(IVec2::ZERO, SIZE.with_y(self.top)) {
            let band = dither(part_of(self.span, at.y) * (last * BANDS_PER_COLOUR) as f32, at);
            let (below, part) = (band / BANDS_PER_COLOUR, band % BANDS_PER_COLOUR);
            let part = part as f32 / BANDS_PER_COLOUR as f32;
            canvas.put(at, mix(colours[below], colours[(below + 1).min(last)], part));
        }
        Ok(())
    }
}

/// Distance, laid over all that the layer has so far.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mist {
    colour: String,
    span: [f32; 2],
    /// From 0 to 1, at the bottom and the top of `span`.
    amount: [f32; 2],
}

impl Mist {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let (colour, [low, high]) = (canvas.colour(&self.colour)?, self.amount);
        for at in places(IVec2::ZERO, SIZE) {
            canvas.tint(at, colour, low + (high - low) * part_of(self.span, at.y));
        }
        Ok(())
    }
}

/// An oval of light on what is already painted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glow {
    colour: String,
    at: IVec2,
    radius: IVec2,
    /// A disc with a hard edge: a sun, a moon or a crater.
    #[serde(default)]
    solid: bool,
}

impl Glow {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let colour = canvas.colour(&self.colour)?;
        for offset in places(-self.radius, self.radius) {
            let nearness = 1.0 - ((offset.as_vec2() + 0.5) / self.radius.as_vec2()).length();
            if nearness > 0.0 {
                let amount = if self.solid { 1.0 } else { nearness * (0.5 + nearness) };
                canvas.tint(self.at + offset, colour, amount);
            }
        }
        Ok(())
    }
}

/// Searchlights.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beams {
    colour: String,
    /// The x of each one's foot, then how far across and up it reaches.
    beams: Vec<[i32; 3]>,
}

impl Beams {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let colour = canvas.colour(&self.colour)?;
        for &[x, across, up] in &self.beams {
            for y in 0..up {
                let (middle, half) = (x + across * y / up, 1 + y / 12);
                for at in places(ivec2(middle - half, y), ivec2(middle + half, y + 1)) {
                    canvas.tint(at, colour, 1.0 - y as f32 / up as f32);
                }
            }
        }
        Ok(())
    }
}

/// A curtain of rays whose hem waves within `span`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aurora {
    /// From the hem upwards.
    colours: Vec<String>,
    span: [f32; 2],
}

impl Aurora {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let (colours, [low, high]) = (canvas.colours(&self.colours)?, self.span);
        let phase = canvas.roll([0.0, 100.0]);
        for x in 0..SIZE.x {
            let wave =
                |waves: f32| libm::sinf(x as f32 / SIZE.x as f32 * std::f32::consts::TAU * waves + phase);
            let hem = low + (high - low) * (0.5 + 0.35 * wave(4.0) + 0.15 * wave(11.0));
            let length = 24.0 + 9.0 * noise(vec2(x as f32, phase), 4, 1);
            for y in -2..length as i32 {
                let part = if y < 0 { -0.35 * y as f32 } else { y as f32 / length };
                let amount = (1.0 - part) * (0.6 + 0.5 * wave(3.0));
                canvas.tint(ivec2(x, hem as i32 + y), shade(&colours, y as f32 / length), amount);
            }
        }
        Ok(())
    }
}

/// Stars, sparks or glitter, thinning out towards the sides of their box.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Specks {
    colours: Vec<String>,
    count: u16,
    /// Evenly all the way round if not given.
    across: Option<[f32; 2]>,
    span: [f32; 2],
    longest: f32,
}

impl Specks {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let colours = canvas.colours(&self.colours)?;
        for _ in 0..self.count {
            let x = match self.across {
                Some(across) => (canvas.roll(across) + canvas.roll(across)) / 2.0,
                None => canvas.roll([0.0, SIZE.x as f32]),
            };
            let at = vec2(x, canvas.roll(self.span)).as_ivec2();
            let colour = shade(&colours, canvas.roll([0.0, 1.0]));
            for along in 0..=canvas.roll([0.0, self.longest]) as i32 {
                canvas.put(at + IVec2::X * along, colour);
            }
        }
        Ok(())
    }
}

/// Heaps of round puffs.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clouds {
    colours: Vec<String>,
    /// The way to the light.
    light: Vec2,
    /// The middle of each one's base, then its width and height.
    heaps: Vec<[f32; 4]>,
    /// Smoke billows all round, where a cloud has a flat base.
    #[serde(default)]
    smoke: bool,
}

impl Clouds {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        const PUFFS: i32 = 34;
        let colours = canvas.colours(&self.colours)?;
        for &[x, y, width, height] in &self.heaps {
            if height < 1.0 {
                return Err(format!("the cloud at {x}, {y} has no height"));
            }
            let base = vec2(x, y).as_ivec2();
            let stretch = vec2((width / height / 2.6).max(1.0), 1.0);
            for puff in 0..PUFFS {
                // From the top down, so that each puff's lit crown overlaps the shade of those behind.
                let down = (puff as f32 + 1.0) / PUFFS as f32;
                let side = canvas.roll([-0.5, 0.5]);
                let size = height * canvas.roll([0.2, 0.34]) * (1.0 - 1.1 * side.abs() * down);
                let middle =
                    vec2(side * width * (0.15 + 0.85 * down), height * 0.72 * (1.0 - down)).as_ivec2();
                let radius = stretch * size.max(1.5);
                for offset in places(-radius.ceil().as_ivec2(), radius.ceil().as_ivec2()) {
                    let (at, round) = (middle + offset, (offset.as_vec2() + 0.5) / radius);
                    if round.length() < 1.0 && (self.smoke || at.y >= 0) {
                        let lift = (at.y as f32 / height - 0.35) * self.light.y;
                        let light = 1.0 - 0.45 * round.distance(self.light * 0.6) + 0.9 * lift;
                        canvas.put(base + at, shade(&colours, light));
                    }
                }
            }
        }
        Ok(())
    }
}

/// How far up `span` a line is, from 0 to 1.
fn part_of([low, high]: [f32; 2], y: i32) -> f32 {
    ((y as f32 - low) / (high - low)).clamp(0.0, 1.0)
}
