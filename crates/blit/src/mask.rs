//! One bit for each pixel of a sprite, stored so that a band's rows of one strip lie together.

use std::sync::Arc;

/// Rows in a band of the canvas, and pixels across a strip: one bit of a `u32` for each.
pub(crate) const BITS: usize = 32;

/// A strip of a band. Each row's lowest bit is its leftmost pixel.
pub(crate) type Block = [u32; BITS];

#[derive(Clone, Default)]
pub(crate) struct Mask {
    /// Strip after strip, with a band of empty rows before, between and after them.
    words: Arc<[u32]>,
    pitch: usize,
}

impl Mask {
    pub fn new<'a>(
        rows: impl ExactSizeIterator<Item = &'a [u32]>,
        width: usize,
        is_set: impl Fn(u32) -> bool,
    ) -> Self {
        let pitch = rows.len() + BITS;
        let mut words = vec![0; BITS + width.div_ceil(BITS) * pitch];
        for (y, row) in rows.enumerate() {
            for (strip, pixels) in row.chunks(BITS).enumerate() {
                words[BITS + strip * pitch + y] = pixels
                    .iter()
                    .enumerate()
                    .fold(0, |word, (x, &pixel)| word | u32::from(is_set(pixel)) << x);
            }
        }
        Self { words: words.into(), pitch }
    }

    /// A band's worth of a strip's rows from `top`, which may be up to a band above the first.
    #[inline(always)]
    pub fn block(&self, strip: usize, top: i32) -> &Block {
        self.words[strip * self.pitch + (top + BITS as i32) as usize..]
            .first_chunk()
            .expect("masks are padded")
    }

    /// The 32 pixels from (x, y), which is inside the mask.
    pub fn word(&self, x: usize, y: usize) -> u32 {
        let strip =
            |strip: usize| u64::from(self.words.get(BITS + strip * self.pitch + y).copied().unwrap_or(0));
        ((strip(x / BITS + 1) << BITS | strip(x / BITS)) >> (x % BITS)) as u32
    }
}

/// The bits from `start` up to `end`; either may be out of range.
#[inline(always)]
pub(crate) fn bits(start: i32, end: i32) -> u32 {
    let from = |bit: i32| u32::MAX.checked_shl(bit.max(0) as u32).unwrap_or(0);
    from(start) & !from(end)
}
