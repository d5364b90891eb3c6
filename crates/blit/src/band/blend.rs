//! The ways of combining source pixels with those already on the canvas.

use crate::simd::Lanes;

pub(super) trait Blend<L: Lanes>: Copy {
    /// Whether it does so much arithmetic that loads of the canvas stand idle unless they are asked for early.
    const IS_HEAVY: bool = false;
    /// Whether a clear source pixel must be drawn some other way to leave the canvas alone.
    const REPLACES: bool = false;

    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector;

    /// The same in the lanes of `wanted`; the others keep what is below.
    #[inline(always)]
    fn apply_within(self, lanes: L, wanted: L::Vector, above: L::Vector, below: L::Vector) -> L::Vector {
        let above = lanes.and(above, wanted);
        if Self::REPLACES { lanes.key(above, below) } else { self.apply(lanes, above, below) }
    }
}

/// For opaque sources.
#[derive(Clone, Copy)]
pub(super) struct Replace;

impl<L: Lanes> Blend<L> for Replace {
    const REPLACES: bool = true;

    #[inline(always)]
    fn apply(self, _: L, above: L::Vector, _: L::Vector) -> L::Vector {
        above
    }
}

#[derive(Clone, Copy)]
pub(super) struct Key;

impl<L: Lanes> Blend<L> for Key {
    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        lanes.key(above, below)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Over;

impl<L: Lanes> Blend<L> for Over {
    const IS_HEAVY: bool = true;

    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        lanes.add_channels(above, lanes.seen_through(below, above))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tinted<V>(pub V);

impl<L: Lanes> Blend<L> for Tinted<L::Vector> {
    const IS_HEAVY: bool = true;

    #[inline(always)]
    fn apply(self, lanes: L, above: L::Vector, below: L::Vector) -> L::Vector {
        Over.apply(lanes, lanes.multiply(above, self.0), below)
    }
}
