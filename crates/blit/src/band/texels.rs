//! The ways of reading a sprite's stored pixels.

use crate::indexed::Indexed;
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
    first_colours: V,
}

impl<'a, V, const FITS: bool> Indices<'a, V, FITS> {
    #[inline(always)]
    pub fn new<L: Lanes<Vector = V>>(lanes: L, stored: &'a Indexed) -> Self {
        Self {
            indices: &stored.indices,
            palette: &stored.palette,
            first_colours: lanes.load(&stored.palette),
        }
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
        if FITS { lanes.shuffle(self.first_colours, stored) } else { lanes.gather(self.palette, stored) }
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
