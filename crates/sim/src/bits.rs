//! A set of places on a map, in a bit for each.

use glam::IVec2;

use crate::Grid;

/// Each word holds 64 places of a row, from its lowest bit. A row has one place at least to spare.
#[derive(Clone)]
pub(crate) struct Bits(pub Grid<u64>);

impl Bits {
    pub fn empty(size: IVec2) -> Self {
        Self(Grid::filled(IVec2::new(size.x / 64 + 1, size.y), 0))
    }

    #[inline]
    pub fn contains(&self, at: IVec2) -> bool {
        self.0.get(at.with_x(at.x >> 6)).is_some_and(|word| word >> (at.x & 63) & 1 == 1)
    }

    /// Returns whether the place is new.
    #[inline]
    pub fn insert(&mut self, at: IVec2) -> bool {
        let (word, bit) = (&mut self.0[at.with_x(at.x >> 6)], 1 << (at.x & 63));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
