//! Which pixels of a band are already known to be hidden.

use crate::mask::{BITS, Block};
use crate::simd::Lanes;

/// A bit for each pixel, in strips. All of a strip's rows are worked on together, a vector at a time.
pub(super) struct Cover<'a>(&'a mut [Block]);

impl<'a> Cover<'a> {
    pub fn new(memory: &'a mut Vec<Block>, width: i32) -> Self {
        memory.clear();
        memory.resize(width as usize / BITS + 3, [0; BITS]);
        Self(memory)
    }

    /// The two stored strips that the strip at `x` lies across, and how far into the first it starts.
    /// `x` may be up to a strip left of the canvas.
    #[inline(always)]
    fn across(&mut self, x: i32) -> (&mut [Block; 2], u32) {
        let x = (x + BITS as i32) as usize;
        (self.0[x / BITS..].first_chunk_mut().expect("the cover is padded"), (x % BITS) as u32)
    }

    /// The pixels of `shape`, a strip at `x`, that are not hidden.
    #[inline(always)]
    pub fn showing<L: Lanes>(&mut self, lanes: L, x: i32, shape: &Block) -> Block {
        let ([left, right], shift) = self.across(x);
        let mut showing = [0; BITS];
        for at in (0..BITS).step_by(L::COUNT) {
            let left = lanes.shift_right(lanes.load(&left[at..]), shift);
            let hidden = lanes.or(left, lanes.shift_left(lanes.load(&right[at..]), BITS as u32 - shift));
            lanes.store(lanes.and_not(lanes.load(&shape[at..]), hidden), &mut showing[at..]);
        }
        showing
    }

    /// Hides these rows and columns of `shape`, a strip at `x`.
    #[inline(always)]
    pub fn hide<L: Lanes>(&mut self, lanes: L, x: i32, shape: &Block, rows: u32, columns: u32) {
        const ROW_BITS: Block = {
            let (mut bits, mut row) = ([0; BITS], 0);
            while row < BITS {
                (bits[row], row) = (1 << row, row + 1);
            }
            bits
        };
        let ([left, right], shift) = self.across(x);
        for at in (0..BITS).step_by(L::COUNT) {
            let is_left_out =
                lanes.equal(lanes.and(lanes.splat(rows), lanes.load(&ROW_BITS[at..])), lanes.splat(0));
            let shape = lanes.and(lanes.load(&shape[at..]), lanes.and_not(lanes.splat(columns), is_left_out));
            lanes.store(lanes.or(lanes.load(&left[at..]), lanes.shift_left(shape, shift)), &mut left[at..]);
            let spilt = lanes.shift_right(shape, BITS as u32 - shift);
            lanes.store(lanes.or(lanes.load(&right[at..]), spilt), &mut right[at..]);
        }
    }
}

/// A bit for each row of the block that has any of `columns` set.
#[inline(always)]
pub(super) fn rows_with_any<L: Lanes>(lanes: L, block: &Block, columns: u32) -> u32 {
    let mut empty = 0;
    for at in (0..BITS).step_by(L::COUNT) {
        empty |= lanes.zero_lanes(lanes.and(lanes.load(&block[at..]), lanes.splat(columns))) << at;
    }
    !empty
}
