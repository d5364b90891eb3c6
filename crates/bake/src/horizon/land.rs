//! Mountains, buildings and whatever stands on them.

use glam::{IVec2, Vec2, ivec2, vec2, vec3};
use serde::Deserialize;

use super::canvas::{Canvas, SIZE, chance, noise, places, shade};
use crate::Sheet;

/// Peaks, each a patch of terrain seen from the side and lit from the left.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    form: Form,
    /// How deep the gullies are, as a part of a peak's reach.
    rough: f32,
    colours: Vec<String>,
    /// The snow line and the snow's colours.
    snow: Option<(f32, Vec<String>)>,
    /// The line that the peaks stand on, such as an island's shore.
    #[serde(default)]
    base: i32,
    /// Each one's x, height and reach to either side, from back to front.
    peaks: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    Rolling,
    Jagged,
    Dune,
    Mesa,
    Cone,
}

impl Ridge {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let rock = canvas.colours(&self.colours)?;
        let snow = self.snow.as_ref().map(|(line, names)| canvas.colours(names).map(|snow| (*line, snow)));
        let snow = snow.transpose()?;
        for &[x, height, reach] in &self.peaks {
            let salt = canvas.roll([0.0, 9999.0]) as u32;
            let bound = (reach * 1.5) as i32;
            for across in -bound..bound {
                let mut y = 0;
                // Walking in from the front, each step shows whatever rises above the steps before it.
                for depth in -bound..bound / 4 {
                    let ground = ivec2(across, depth).as_vec2();
                    let rise = |step: Vec2| self.rise(ground + step, reach, salt);
                    let slope = |step: Vec2| (rise(step) - rise(-step)) * reach / 2.0;
                    let top = (rise(Vec2::ZERO) * height) as i32;
                    while y < top {
                        let normal = vec3(-slope(Vec2::X), 1.0, -slope(Vec2::Y)).normalize();
                        let mut light = 0.3 + 0.7 * normal.dot(vec3(-0.85, 0.5, -0.1));
                        if self.form == Form::Mesa {
                            light += 0.1 + 0.22 * noise(vec2(across as f32 / 30.0, y as f32), 2, 0);
                        }
                        let drift = 9.0 * noise(ground, 16, salt) + 6.0 * noise(ground, 4, salt);
                        let cap = snow.as_ref().filter(|(line, _)| y as f32 + drift > *line);
                        let colour = shade(cap.map_or(&rock, |cap| &cap.1), light);
                        canvas.put(ivec2(x as i32 + across, self.base + y), colour);
                        y += 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// The terrain at a place measured from under the summit, as a part of the peak's height.
    fn rise(&self, at: Vec2, reach: f32, salt: u32) -> f32 {
        // Turned, so that gullies run aslant and not along the noise's lattice.
        let crease = |at: Vec2, cell| noise(at.rotate(vec2(0.75, 0.66)), cell, salt + 1).abs() - 0.35;
        let out = match self.form {
            Form::Jagged => (at.x + 7.0 * noise(at * Vec2::Y, 16, salt)).abs() * 0.9 + at.y.abs() * 0.8,
            Form::Dune => (at.x + reach * 0.2 * libm::sinf(at.y / reach * 6.0)).abs() + at.y.abs() * 0.7,
            Form::Rolling | Form::Mesa | Form::Cone => at.length(),
        } / reach;
        let gullies = match self.form {
            Form::Cone => crease(at.normalize_or_zero() * 70.0 + at * 0.15, 16) * out,
            Form::Mesa => crease(at, 16) + 0.2 * crease(at, 8),
            _ => (crease(at, 32) + 0.5 * crease(at, 16) + 0.15 * crease(at, 8)) * (0.3 + out).min(0.8),
        };
        let inward = (1.0 - out - self.rough * gullies).max(0.0);
        match self.form {
            Form::Rolling => inward * inward * (3.0 - 2.0 * inward),
            Form::Jagged => inward,
            Form::Dune => inward * (0.5 + 0.5 * inward),
            Form::Mesa => {
                let cliff = |from: f32| ((inward - from) * 22.0).clamp(0.0, 1.0);
                inward.min(0.46) * 1.1 + 0.36 * cliff(0.46) + 0.13 * cliff(0.56)
            }
            Form::Cone => (inward * (0.45 + 0.78 * inward * inward)).min(0.92 - 0.3 * (inward - 0.89)),
        }
    }
}

/// Lava, winding downhill and thinning as it cools.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Streams {
    colours: Vec<String>,
    /// Where each starts, then how far across and down it runs.
    courses: Vec<[i32; 4]>,
}

impl Streams {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let colours = canvas.colours(&self.colours)?;
        for &[x, y, across, down] in &self.courses {
            let salt = canvas.roll([0.0, 9999.0]) as u32;
            for fallen in 0..down {
                let part = fallen as f32 / down as f32;
                let wander = |cell| noise(vec2(0.0, fallen as f32), cell, salt);
                let middle = across as f32 * part * (0.5 + 0.5 * part) + 7.0 * wander(8) * part.min(0.6);
                for side in -3..=3 {
                    let heat = 1.0 - 0.6 * part + 0.15 * wander(4) - 0.36 * (side as f32).abs();
                    if heat > 0.0 {
                        canvas.put(ivec2(x + middle as i32 + side, y - fallen), shade(&colours, heat));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Blocks with stepped roofs and masts, gathered into tall and low districts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skyline {
    /// The shaded side, the front and the lit edge.
    walls: [String; 3],
    windows: Vec<String>,
    /// The part of the windows that are lit.
    lit: f32,
    count: u16,
    widths: [f32; 2],
    heights: [f32; 2],
}

impl Skyline {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), String> {
        let (walls, windows) = (canvas.colours(&self.walls)?, canvas.colours(&self.windows)?);
        for block in 0..u32::from(self.count) {
            // Steps of the golden ratio spread the blocks evenly, in no order.
            let x = (block * 633 + canvas.roll([0.0, 12.0]) as u32) as i32;
            let district = 0.85 + 0.3 * noise(vec2(x as f32, 0.0), 128, self.count.into());
            let size = vec2(canvas.roll(self.widths), canvas.roll(self.heights) * district).as_ivec2();
            let (steps, lamp) = (canvas.roll([0.0, 3.4]) as i32, shade(&windows, canvas.roll([0.0, 1.0])));
            let pitch = vec2(canvas.roll([2.0, 4.0]), canvas.roll([3.0, 5.0])).as_ivec2();
            let corner = size.x * 3 / 4;
            for at in places(IVec2::ZERO, size) {
                let (from_side, from_top) = (at.x.min(size.x - 1 - at.x), size.y - 1 - at.y);
                let within = from_side - (steps - from_top / 4).max(0) * size.x / 9;
                let is_lit = chance(at / pitch / ivec2(2, 1), block) < self.lit;
                let is_window = within > 1 && from_top > 2 && at.x % pitch.x > 0 && at.y % pitch.y == 0;
                let colour = match () {
                    () if within < 0 => continue,
                    () if at.x >= corner => walls[0],
                    () if is_window && is_lit => lamp,
                    () if is_window || within == 0 || from_top == 0 => walls[2],
                    () => walls[1],
                };
                canvas.put(at + IVec2::X * x, colour);
            }
            for up in 0..(steps - 1) * 5 {
                canvas.put(ivec2(x + size.x / 2, size.y + up), walls[2]);
            }
        }
        Ok(())
    }
}

/// Landmarks, taking a stamp's frames in turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamps {
    pub name: String,
    /// The middle of each one's bottom line.
    at: Vec<IVec2>,
}

impl Stamps {
    pub fn paint(&self, canvas: &mut Canvas, stamp: &Sheet) {
        self.at.iter().zip(0..).for_each(|(&foot, turn)| press(canvas, stamp, turn, foot));
    }
}

/// A stamp in clumps, standing on whatever the layer has so far.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Woods {
    pub name: String,
    count: u16,
    /// Roughly the part of the way round that has trees.
    cover: f32,
    /// How far below the crest they may stand.
    depth: f32,
}

impl Woods {
    pub fn paint(&self, canvas: &mut Canvas, stamp: &Sheet) {
        let mut feet = Vec::new();
        for _ in 0..self.count {
            let place = vec2(canvas.roll([0.0, SIZE.x as f32]), canvas.roll([1.0, self.depth]));
            if noise(place * vec2(1.0, 2.0), 32, self.count.into()) < 2.0 * self.cover - 1.0 {
                let x = place.x as i32;
                feet.extend(canvas.top(x).map(|top| ivec2(x, top - place.y as i32)));
            }
        }
        feet.sort_by_key(|foot| -foot.y);
        feet.into_iter().zip(0..).for_each(|(foot, turn)| press(canvas, stamp, turn, foot));
    }
}

fn press(canvas: &mut Canvas, stamp: &Sheet, turn: i32, foot: IVec2) {
    let (frame, width) = (stamp.layout.frame, stamp.layout.size().x);
    for at in places(IVec2::ZERO, frame) {
        let colour = stamp.pixels[(at.y * width + turn * frame.x % width + at.x) as usize];
        if colour[3] != 0 {
            canvas.put(foot + ivec2(at.x - frame.x / 2, frame.y - 1 - at.y), colour);
        }
    }
}
