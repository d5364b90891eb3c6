//! The pictures that scenes are made of.

use blit::{Color, Sheet, Sprite};
use fastrand::Rng;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Art {
    /// At most 15 colours in a sprite, and 256 in a background.
    Pixel,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opacity {
    Opaque,
    /// Each pixel is opaque or clear.
    Keyed,
    Alpha,
}

/// RGBA with straight alpha, red in the lowest byte.
#[derive(Clone)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Hard,
    /// A soft edge round an opaque core.
    Soft,
    /// Translucent throughout.
    Smoke,
}

impl Image {
    pub fn opacity(&self) -> Opacity {
        let alphas = || self.pixels.iter().map(|pixel| pixel >> 24);
        match () {
            () if alphas().all(|alpha| alpha == 255) => Opacity::Opaque,
            () if alphas().all(|alpha| alpha == 255 || alpha == 0) => Opacity::Keyed,
            () => Opacity::Alpha,
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect()
    }

    pub fn premultiplied(&self) -> Vec<u32> {
        let premultiply = |[red, green, blue, alpha]: [u8; 4]| Color::rgba(red, green, blue, alpha).bits();
        self.pixels.iter().map(|pixel| premultiply(pixel.to_le_bytes())).collect()
    }

    pub(crate) fn sprite(&self) -> Sprite {
        Sheet::rgba(self.width, self.height, &self.bytes()).expect("an image holds its own size").sprite()
    }

    fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> u32) -> Self {
        Self { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    pub(crate) fn backdrop(width: usize, height: usize, art: Art, rng: &mut Rng) -> Self {
        let mut paint = painter(art, 256, rng.fork());
        Self::from_fn(width, height, |x, y| paint(x, y) | 0xff00_0000)
    }

    /// A disc or, if `ragged`, a star with holes in it.
    pub(crate) fn blob(size: [usize; 2], edge: Edge, ragged: bool, art: Art, rng: &mut Rng) -> Self {
        let mut paint = painter(art, if edge == Edge::Hard { 15 } else { 3 }, rng.fork());
        let (points, turn) = (rng.u32(3..9) as f32, rng.f32() * 6.3);
        let holes = [(); 3].map(|()| [rng.f32() * 1.2 - 0.6, rng.f32() * 1.2 - 0.6]);
        Self::from_fn(size[0], size[1], |column, row| {
            let (x, y) =
                ((2 * column + 1) as f32 / size[0] as f32 - 1.0, (2 * row + 1) as f32 / size[1] as f32 - 1.0);
            let mut depth = 1.0 - x.hypot(y);
            if ragged {
                depth -= 0.14 * (1.0 + (points * y.atan2(x) + turn).sin());
                depth = holes
                    .iter()
                    .fold(depth, |depth, hole| depth.min(3.0 * ((x - hole[0]).hypot(y - hole[1]) - 0.1)));
            }
            let opacity = match edge {
                Edge::Hard => f32::from(depth > 0.0),
                Edge::Soft => (depth * 4.0).min(1.0),
                Edge::Smoke => depth.max(0.0).sqrt() * 0.75,
            };
            let levels = if art == Art::Pixel { 5.0 } else { 255.0 };
            match ((opacity * levels).ceil() / levels * 255.0) as u32 {
                0 => 0,
                alpha => paint(column, row) & 0x00ff_ffff | alpha << 24,
            }
        })
    }
}

/// Colours that are busy enough for a misplaced sprite to fail the picture check.
fn painter(art: Art, colours: usize, mut rng: Rng) -> impl FnMut(usize, usize) -> u32 {
    let palette: Vec<u32> = (0..colours).map(|_| rng.u32(..)).collect();
    move |x, y| {
        let patch = palette[((x + y / 2) / 5 * 7 + y / 4 * 31) % colours];
        if art == Art::Pixel { patch } else { patch ^ rng.u32(..) & 0x000f_0f0f }
    }
}
