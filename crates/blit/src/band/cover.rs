//! Which pixels of a band are already known to be hidden.

use crate::mask::{BITS, Block};
use crate::simd::Lanes;

/// A bit for each pixel, in strips. All of a strip's rows are worked on together, a vector at a time.
pub(super) struct Cover<'a>(&'a mut [Strip]);

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Strip {
    hidden: Block,
    /// A bit for each row that is hidden right across.
    full_rows: u32,
}

impl<'a> Cover<'a> {
    pub fn new(memory: &'a mut Vec<Strip>, width: i32) -> Self {
        memory.clear();
        memory.resize(width as usize / BITS + 3, Strip::default());
        Self(memory)
    }

    /// The two stored strips that the strip at `x` lies across, and how far into the first it starts.
    /// `x` may be up to a strip left of the canvas.
    #[inline(always)]
    fn across(&mut self, x: i32) -> (&mut [Strip; 2], u32) {
        let x = (x + BITS as i32) as usize;
        (self.0[x / BITS..].first_chunk_mut().expect("the cover is padded"), (x % BITS) as u32)
    }

    /// Rows that are surely hidden from `left` to `right`: a quick test that settles most of a crowded band.
    #[inline(always)]
    pub fn full_rows(&self, left: i32, right: i32) -> u32 {
        self.0[left as usize / BITS + 1..(right - 1) as usize / BITS + 2]
            .iter()
            .fold(u32::MAX, |rows, strip| rows & strip.full_rows)
    }

    /// The pixels of `shape`, a strip at `x`, that are not hidden.
    #[inline(always)]
    pub fn showing<L: Lanes>(&mut self, lanes: L, x: i32, shape: &Block) -> Block {
        let ([left, right], shift) = self.across(x);
        let mut showing = [0; BITS];
        for at in (0..BITS).step_by(L::COUNT) {
            let left = lanes.shift_right(lanes.load(&left.hidden[at..]), shift);
            let hidden =
                lanes.or(left, lanes.shift_left(lanes.load(&right.hidden[at..]), BITS as u32 - shift));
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
            let parts = [lanes.shift_left(shape, shift), lanes.shift_right(shape, BITS as u32 - shift)];
            for (strip, part) in [&mut *left, &mut *right].into_iter().zip(parts) {
                let hidden = lanes.or(lanes.load(&strip.hidden[at..]), part);
                lanes.store(hidden, &mut strip.hidden[at..]);
                strip.full_rows |= lanes.zero_lanes(lanes.and_not(lanes.splat(u32::MAX), hidden)) << at;
            }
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
