//! A decoded picture, eight bits a channel.

use glam::{IVec2, Vec3};
use image::DynamicImage;
use rayon::prelude::*;
use sim::Grid;

use super::colours::Rgba;

pub struct Pixels {
    bytes: Vec<u8>,
    /// Grey, RGB or RGBA, so that the commonest pictures are read without a copy.
    channels: usize,
    pub size: IVec2,
}

impl Pixels {
    pub fn new(image: DynamicImage) -> Self {
        let size = IVec2::new(image.width() as i32, image.height() as i32);
        let (bytes, channels) = match image {
            DynamicImage::ImageLuma8(image) => (image.into_raw(), 1),
            DynamicImage::ImageRgb8(image) => (image.into_raw(), 3),
            image => (image.into_rgba8().into_raw(), 4),
        };
        Self { bytes, channels, size }
    }

    /// Beyond the picture is its nearest pixel.
    #[inline]
    pub fn rgba(&self, at: IVec2) -> Rgba {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        to_rgba(&self.bytes[(at.y * self.size.x + at.x) as usize * self.channels..][..self.channels])
    }

    /// As it would look on white paper.
    #[inline]
    pub fn colour(&self, at: IVec2) -> Vec3 {
        on_paper(self.rgba(at))
    }

    /// Converts each run of one colour once.
    pub fn map<T: Copy + Send + Sync>(&self, convert: impl Fn(Rgba) -> T + Sync) -> Grid<T> {
        fn row<const CHANNELS: usize, T: Copy>(bytes: &[u8], mut to: &mut [T], convert: &impl Fn(Rgba) -> T) {
            let (mut pixels, _) = bytes.as_chunks::<CHANNELS>();
            while let Some(first) = pixels.first() {
                // Sixteen pixels are all alike if they equal the sixteen that start one further on.
                let is_flat = |at: &usize| {
                    pixels
                        .get(*at..at + 17)
                        .is_some_and(|run| run[..16].as_flattened() == run[1..].as_flattened())
                };
                let flat = 16 * (0..).step_by(16).take_while(is_flat).count();
                let length = flat + pixels[flat..].iter().take_while(|&pixel| pixel == first).count();
                to[..length].fill(convert(to_rgba(first)));
                (pixels, to) = (&pixels[length..], &mut to[length..]);
            }
        }
        let (mut grid, width) = (Grid::filled(self.size, convert([0; 4])), self.size.x as usize);
        grid.values_mut().par_chunks_mut(width).zip(self.bytes.par_chunks(width * self.channels)).for_each(
            |(to, bytes)| match self.channels {
                1 => row::<1, T>(bytes, to, &convert),
                3 => row::<3, T>(bytes, to, &convert),
                _ => row::<4, T>(bytes, to, &convert),
            },
        );
        grid
    }

    /// The colour in each corner, clockwise from the top left, with the grain averaged out.
    pub fn corners(&self) -> [Vec3; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| {
            let block = (0..25).map(|step| corner * (self.size - 5) + IVec2::new(step % 5, step / 5));
            block.map(|at| self.colour(at)).sum::<Vec3>() / 25.0
        })
    }

    /// Whether every corner is pale and nearly grey, as paper is in a photograph or a scan.
    pub fn is_on_paper(&self) -> bool {
        self.corners()
            .iter()
            .all(|corner| corner.min_element() > 140.0 && corner.max_element() - corner.min_element() < 40.0)
    }

    /// With shaded paper made white again; `None` if it is not on paper, or the light is even already.
    pub fn evenly_lit(&self) -> Option<Self> {
        let [a, b, c, d] = self.corners();
        (self.is_on_paper() && [b, c, d].iter().any(|corner| corner.distance(a) > 12.0)).then(|| {
            let lit = |at: IVec2| {
                let part = at.as_vec2() / self.size.as_vec2();
                (self.colour(at) * 255.0 / a.lerp(b, part.x).lerp(d.lerp(c, part.x), part.y))
                    .to_array()
                    .map(|channel| channel as u8)
            };
            Self { bytes: Grid::from_fn(self.size, lit).values().concat(), channels: 3, size: self.size }
        })
    }

    /// Evenly spread places, about `across` of them along the longer side.
    pub fn samples(&self, across: i32) -> impl Iterator<Item = IVec2> {
        let (size, step) = (self.size, (self.size.max_element() / across).max(1));
        // Rows are staggered, so that no straight line falls between the samples.
        let row = move |y: i32| {
            (y / step * 7 % step..size.x)
                .step_by(step as usize)
                .map(move |x| IVec2::new(x, (y + x / step % step).min(size.y - 1)))
        };
        (0..size.y).step_by(step as usize).flat_map(row)
    }
}

#[inline]
pub fn on_paper(rgba: Rgba) -> Vec3 {
    let [red, green, blue, alpha] = [rgba[0] as f32, rgba[1] as f32, rgba[2] as f32, rgba[3] as f32];
    Vec3::splat(255.0).lerp(Vec3::new(red, green, blue), alpha / 255.0)
}

#[inline]
fn to_rgba(pixel: &[u8]) -> Rgba {
    match *pixel {
        [red, green, blue, alpha] => [red, green, blue, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => [pixel[0], pixel[0], pixel[0], 255],
    }
}
