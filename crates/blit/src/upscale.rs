//! Enlarges a picture by a whole number.

use crate::Color;
use crate::simd::{Job, Lanes, MAX_LANES};

/// Some rows of a picture, and the canvas rows that they become.
pub(crate) struct Upscale<'a> {
    pub source: &'a [u32],
    pub source_width: usize,
    pub pixels: &'a mut [u32],
    pub stride: usize,
    /// Of the result.
    pub width: usize,
    pub factor: usize,
    /// See [`Color::xrgb`].
    pub is_xrgb: bool,
}

impl Job for Upscale<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { source, source_width, pixels, stride, width, factor, is_xrgb } = self;
        // One vector of the source becomes `factor` vectors, each by its own shuffle.
        let mut shuffles = [lanes.splat(0); MAX_LANES];
        for (index, shuffle) in shuffles.iter_mut().enumerate().take(factor) {
            *shuffle = lanes.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| {
                ((index * L::COUNT + lane) / factor) as u32
            }));
        }
        let in_vectors =
            if factor <= MAX_LANES { width / (factor * L::COUNT) * (factor * L::COUNT) } else { 0 };

        for (rows, source) in
            pixels.chunks_mut(stride.saturating_mul(factor)).zip(source.chunks(source_width))
        {
            for row in rows.chunks_mut(stride) {
                let (whole, rest) = row[..width].split_at_mut(in_vectors);
                if in_vectors > 0 {
                    for (run, from) in
                        whole.chunks_exact_mut(factor * L::COUNT).zip(source.chunks_exact(L::COUNT))
                    {
                        let from = if is_xrgb { xrgb(lanes, lanes.load(from)) } else { lanes.load(from) };
                        for (to, &shuffle) in run.chunks_exact_mut(L::COUNT).zip(&shuffles) {
                            lanes.store(lanes.shuffle(from, shuffle), to);
                        }
                    }
                }
                rest.chunks_mut(factor)
                    .zip(&source[in_vectors / factor..])
                    .for_each(|(run, &pixel)| run.fill(if is_xrgb { Color(pixel).xrgb() } else { pixel }));
            }
        }
    }
}

#[inline(always)]
fn xrgb<L: Lanes>(lanes: L, pixels: L::Vector) -> L::Vector {
    let red_and_blue = lanes.and(pixels, lanes.splat(0x00ff_00ff));
    let swapped = lanes.or(lanes.shift_left(red_and_blue, 16), lanes.shift_right(red_and_blue, 16));
    lanes.or(swapped, lanes.and(pixels, lanes.splat(0xff00)))
}
