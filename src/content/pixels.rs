//! A decoded picture, eight bits a channel.

use std::ops::Range;

use glam::{IVec2, Vec3};
use image::DynamicImage;
use rayon::prelude::*;
use sim::Grid;

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

pub struct Pixels {
    /// Each row starts on a whole byte.
    bytes: Vec<u8>,
    format: Format,
    pub size: IVec2,
}

/// The commonest pictures are read as they were stored, without a copy.
enum Format {
    Rgb,
    Rgba,
    Indexed(Box<Palette>),
}

pub(super) struct Palette {
    /// Of each index: 1, 2, 4 or 8. A byte's highest bits are its leftmost pixel.
    pub bits: usize,
    pub colours: [Rgba; 256],
}

impl Palette {
    #[inline]
    fn colour(&self, row: &[u8], x: usize) -> Rgba {
        let bit = x * self.bits;
        self.colours[usize::from(row[bit / 8] << (bit % 8) >> (8 - self.bits))]
    }
}

impl From<DynamicImage> for Pixels {
    fn from(image: DynamicImage) -> Self {
        let size = IVec2::new(image.width() as i32, image.height() as i32);
        match image {
            DynamicImage::ImageLuma8(image) => {
                let colours = std::array::from_fn(|grey| [grey as u8, grey as u8, grey as u8, 255]);
                Self::indexed(size, image.into_raw(), Palette { bits: 8, colours })
            }
            DynamicImage::ImageRgb8(image) => Self { bytes: image.into_raw(), format: Format::Rgb, size },
            image => Self { bytes: image.into_rgba8().into_raw(), format: Format::Rgba, size },
        }
    }
}

impl Pixels {
    pub(super) fn indexed(size: IVec2, bytes: Vec<u8>, palette: Palette) -> Self {
        Self { bytes, format: Format::Indexed(palette.into()), size }
    }

    #[inline]
    fn row(&self, y: usize) -> &[u8] {
        let bits = match &self.format {
            Format::Rgb => 24,
            Format::Rgba => 32,
            Format::Indexed(palette) => palette.bits,
        };
        let length = (self.size.x as usize * bits).div_ceil(8);
        &self.bytes[y * length..][..length]
    }

    /// Beyond the picture is its nearest pixel.
    #[inline]
    pub fn rgba(&self, at: IVec2) -> Rgba {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        let (row, x) = (self.row(at.y as usize), at.x as usize);
        match &self.format {
            Format::Rgb => opaque(row.as_chunks().0[x]),
            Format::Rgba => row.as_chunks().0[x],
            Format::Indexed(palette) => palette.colour(row, x),
        }
    }

    /// As it would look on white paper.
    #[inline]
    pub fn colour(&self, at: IVec2) -> Vec3 {
        on_paper(self.rgba(at))
    }

    /// Converts each run of one colour once.
    pub fn map<T: Copy + Send + Sync>(&self, convert: impl Fn(Rgba) -> T + Sync) -> Grid<T> {
        self.try_map(|rgba| Some(convert(rgba))).expect("every colour is converted")
    }

    /// The same, but it gives up at the first colour that `convert` does.
    pub fn try_map<T: Copy + Send + Sync>(
        &self,
        convert: impl Fn(Rgba) -> Option<T> + Sync,
    ) -> Option<Grid<T>> {
        let mut values = filled(convert(self.rgba(IVec2::ZERO))?, self.size.element_product() as usize);
        let fill = |to: &mut [T], rgba| convert(rgba).map(|value| to.fill(value));
        values.par_chunks_mut(self.size.x as usize).enumerate().try_for_each(|(y, to)| {
            match &self.format {
                Format::Rgb => runs(self.row(y)).try_for_each(|(run, rgb)| fill(&mut to[run], opaque(rgb))),
                Format::Rgba => runs(self.row(y)).try_for_each(|(run, rgba)| fill(&mut to[run], rgba)),
                Format::Indexed(palette) => runs(self.row(y)).try_for_each(|(run, [byte])| {
                    let (each, width) = (8 / palette.bits, to.len());
                    let to = &mut to[run.start * each..width.min(run.end * each)];
                    let is_one_colour = byte.rotate_left(palette.bits as u32) == byte;
                    let mut parts = to.chunks_mut(if is_one_colour { width } else { 1 }).enumerate();
                    parts.try_for_each(|(x, to)| fill(to, palette.colour(&[byte], x % each)))
                }),
            }
        })?;
        Some(Grid::new(self.size, values))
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
            Self {
                bytes: Grid::from_fn(self.size, lit).values().concat(),
                format: Format::Rgb,
                size: self.size,
            }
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

/// On every thread, since the first touch of fresh memory is much of the work of reading a large picture.
pub(super) fn filled<T: Copy + Send>(value: T, count: usize) -> Vec<T> {
    rayon::iter::repeat_n(value, count).collect()
}

#[inline]
fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}

/// Where each run of like units is, and its unit.
fn runs<const BYTES: usize>(row: &[u8]) -> impl Iterator<Item = (Range<usize>, [u8; BYTES])> {
    let (units, mut end) = (row.as_chunks::<BYTES>().0, 0);
    std::iter::from_fn(move || {
        let (start, first) = (end, *units.get(end)?);
        // Sixteen are all alike if they equal the sixteen that start one further on.
        while units.get(end..end + 17).is_some_and(|run| run[..16].as_flattened() == run[1..].as_flattened())
        {
            end += 16;
        }
        end += units[end..].iter().take_while(|&&unit| unit == first).count();
        Some((start..end, first))
    })
}
