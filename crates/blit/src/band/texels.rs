//! The ways of reading a sprite's stored pixels.

use crate::indexed::{Indexed, PALETTE_VECTORS};
use crate::simd::{Lanes, MAX_LANES};

pub(super) trait Texels<L: Lanes>: Copy {
    /// Panics unless they are all there.
    fn part(self, start: usize, count: usize) -> Self;
    /// A vector of them as they are stored, which may be shuffled before [`Texels::colours`].
    fn load(self, lanes: L, at: usize) -> L::Vector;
    fn colours(self, lanes: L, stored: L::Vector) -> L::Vector;
    /// The colours themselves, if that is what is stored.
    fn plain(&self) -> Option<&[u32]>;
    /// Like [`Lanes::gather`], and as they are stored.
    fn gather(self, lanes: L, index: L::Vector) -> L::Vector;
}

impl<L: Lanes> Texels<L> for &[u32] {
    #[inline(always)]
    fn part(self, start: usize, count: usize) -> Self {
        &self[start..start + count]
    }

    #[inline(always)]
    fn load(self, lanes: L, at: usize) -> L::Vector {
        lanes.load(&self[at..])
    }

    #[inline(always)]
    fn colours(self, _: L, stored: L::Vector) -> L::Vector {
        stored
    }

    #[inline(always)]
    fn plain(&self) -> Option<&[u32]> {
        Some(self)
    }

    #[inline(always)]
    fn gather(self, lanes: L, index: L::Vector) -> L::Vector {
        lanes.gather(self, index)
    }
}

/// With `FITS`, the whole palette is in one vector.
#[derive(Clone, Copy)]
pub(super) struct Indices<'a, V, const FITS: bool> {
    indices: &'a [u8],
    palette: &'a [u32],
    colours: usize,
    first_colours: [V; PALETTE_VECTORS],
}

impl<'a, V: Copy, const FITS: bool> Indices<'a, V, FITS> {
    #[inline(always)]
    pub fn new<L: Lanes<Vector = V>>(lanes: L, stored: &'a Indexed) -> Self {
        let (palette, mut first_colours) = (stored.palette(), [lanes.splat(0); PALETTE_VECTORS]);
        for (vector, colours) in
            first_colours.iter_mut().zip(palette[..PALETTE_VECTORS * L::COUNT].chunks(L::COUNT))
        {
            *vector = lanes.load(colours);
        }
        Self { indices: stored.indices(), palette, colours: stored.colours, first_colours }
    }
}

impl<L: Lanes, const FITS: bool> Texels<L> for Indices<'_, L::Vector, FITS> {
    #[inline(always)]
    fn part(self, start: usize, count: usize) -> Self {
        Self { indices: &self.indices[start..start + count], ..self }
    }

    #[inline(always)]
    fn load(self, lanes: L, at: usize) -> L::Vector {
        lanes.load_bytes(&self.indices[at..])
    }

    #[inline(always)]
    fn colours(self, lanes: L, stored: L::Vector) -> L::Vector {
        let ([a, b, c, d], half) = (self.first_colours, 2 * L::COUNT);
        if FITS {
            lanes.shuffle(a, stored)
        } else if self.colours <= half {
            lanes.shuffle_two(a, b, stored)
        } else if self.colours <= 2 * half {
            let within = lanes.and(stored, lanes.splat(half as u32 - 1));
            let is_early = lanes.equal(within, stored);
            let late = lanes.and_not(lanes.shuffle_two(c, d, within), is_early);
            lanes.or(lanes.and(lanes.shuffle_two(a, b, within), is_early), late)
        } else {
            lanes.gather(self.palette, stored)
        }
    }

    #[inline(always)]
    fn plain(&self) -> Option<&[u32]> {
        None
    }

    #[inline(always)]
    fn gather(self, lanes: L, index: L::Vector) -> L::Vector {
        let mut values = [0; MAX_LANES];
        lanes.store(index, &mut values);
        for value in &mut values[..L::COUNT] {
            *value = self.indices[(*value as usize).min(self.indices.len() - 1)].into();
        }
        lanes.load(&values)
    }
}
