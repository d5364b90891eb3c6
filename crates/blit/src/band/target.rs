//! The two loops that write pixels: along a row, and down a strip.
//!
//! Both work in whole vectors. Spare lanes at the right write back what they read, even into the next row,
//! which is harmless because the band is this thread's alone.

use std::ops::Range;

use super::blend::Blend;
use super::fetch::{Along, Down};
use super::plan::Piece;
use crate::simd::{LINE, Lanes, MAX_LANES};

const WIDEST: usize = 4 * MAX_LANES;

/// The most pixels across that [`Target::down`] draws at once.
pub(super) const fn widest<L: Lanes>() -> usize {
    if 8 * L::COUNT < WIDEST { 8 * L::COUNT } else { WIDEST }
}

/// A band's pixels.
pub(crate) struct Target<'a> {
    pub pixels: &'a mut [u32],
    pub stride: usize,
    /// The canvas row that they start at.
    pub top: i32,
    /// Whether they have probably left the cache since the last frame.
    pub is_cold: bool,
}

/// The rows whose bits are set.
pub(super) struct Rows(pub u32);

impl Rows {
    #[inline(always)]
    fn first(&self) -> Option<usize> {
        Some(std::num::NonZero::new(self.0)?.trailing_zeros() as usize)
    }
}

impl Iterator for Rows {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let row = self.first()?;
        self.0 &= self.0 - 1;
        Some(row)
    }
}

impl Target<'_> {
    /// A row's pixels from `left` to the band's end.
    #[inline(always)]
    pub(super) fn from(&mut self, left: i32, row: usize) -> &mut [u32] {
        &mut self.pixels[row * self.stride + left as usize..]
    }

    #[inline(always)]
    pub(super) fn along<L: Lanes>(
        &mut self,
        lanes: L,
        span: Range<i32>,
        row: usize,
        mut source: impl Along<L>,
        blend: impl Blend<L>,
    ) {
        if span.is_empty() {
            return;
        }
        let (whole, rest) = self.from(span.start, row).split_at_mut(span.len() / L::COUNT * L::COUNT);
        for below in whole.chunks_exact_mut(L::COUNT) {
            lanes.store(blend.apply(lanes, source.next(lanes), lanes.load(below)), below);
        }
        let left_over = span.len() % L::COUNT;
        if left_over > 0 {
            write(lanes, [source.next(lanes)], lanes.first(left_over), rest, 0, blend);
        }
    }

    /// The piece ends in the last of the vectors. Meanwhile, the canvas under the `next` may be fetched.
    #[inline(always)]
    pub(super) fn down<L: Lanes, B: Blend<L>, const VECTORS: usize>(
        &mut self,
        lanes: L,
        piece: &Piece,
        next: Option<&Piece>,
        source: impl Down<L, VECTORS>,
        blend: B,
    ) {
        let (pixels, stride) = (&mut self.pixels[piece.left as usize..], self.stride);
        let wanted = lanes.first(piece.width as usize - (VECTORS - 1) * L::COUNT);
        let start = |piece: &Piece| piece.rows.trailing_zeros() as usize * stride + piece.left as usize;
        let ahead =
            next.filter(|_| B::IS_HEAVY && self.is_cold).map(|next| start(next).wrapping_sub(start(piece)));
        let mut rows = Rows(piece.rows);
        // Rows with room for the spare lanes have a loop with nothing else in it.
        while let Some(row) = rows.first()
            && let Some(below) =
                pixels.get_mut(row * stride..).and_then(|rest| rest.get_mut(..VECTORS * L::COUNT))
        {
            if let Some(ahead) = ahead {
                for line in 0..=(VECTORS * L::COUNT).div_ceil(LINE) {
                    lanes.prefetch(below, ahead.wrapping_add(line * LINE));
                }
            }
            write_whole(lanes, source.row(lanes, row), wanted, below, blend);
            rows.next();
        }
        if rows.0 != 0 {
            rarely();
            lanes.apart(
                #[inline(always)]
                move || {
                    for row in rows {
                        write(lanes, source.row(lanes, row), wanted, pixels, row * stride, blend);
                    }
                },
            );
        }
    }
}

/// `wanted` is the lanes of the last vector that are drawn.
#[inline(always)]
fn write<L: Lanes, const VECTORS: usize>(
    lanes: L,
    above: [L::Vector; VECTORS],
    wanted: L::Vector,
    pixels: &mut [u32],
    start: usize,
    blend: impl Blend<L>,
) {
    if let Some(below) = pixels.get_mut(start..start + VECTORS * L::COUNT) {
        return write_whole(lanes, above, wanted, below, blend);
    }
    // The spare lanes would run off the end of the band.
    rarely();
    let (below, mut padded) = (&mut pixels[start..], [0; WIDEST]);
    padded[..below.len()].copy_from_slice(below);
    write_whole(lanes, above, wanted, &mut padded, blend);
    below.copy_from_slice(&padded[..below.len()]);
}

#[inline(always)]
fn write_whole<L: Lanes, const VECTORS: usize>(
    lanes: L,
    above: [L::Vector; VECTORS],
    wanted: L::Vector,
    pixels: &mut [u32],
    blend: impl Blend<L>,
) {
    for (index, above) in above.into_iter().enumerate() {
        let pixels = &mut pixels[index * L::COUNT..];
        let below = lanes.load(pixels);
        let is_last = index + 1 == VECTORS;
        lanes.store(
            if is_last {
                blend.apply_within(lanes, wanted, above, below)
            } else {
                blend.apply(lanes, above, below)
            },
            pixels,
        );
    }
}

/// Tells the compiler to keep the path that calls this out of the way.
#[cold]
fn rarely() {}
