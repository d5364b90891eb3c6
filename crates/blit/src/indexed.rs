//! Pixels kept as a byte each and a palette.

use crate::simd::MAX_LANES;

/// This many vectors can be read from the start of any palette.
pub(crate) const PALETTE_VECTORS: usize = 4;

#[derive(Clone)]
pub(crate) struct Indexed {
    /// The palette and then the indices, the last of which is repeated as padding.
    words: Box<[u32]>,
    pub colours: usize,
}

impl Indexed {
    /// `None` if there are more than `most` colours, which is at most 256.
    pub fn new(pixels: &[u32], most: usize) -> Option<Self> {
        let (mut indices, mut palette) = (Vec::with_capacity(pixels.len()), Vec::new());
        for run in pixels.chunk_by(u32::eq) {
            let index = palette.iter().position(|&colour| colour == run[0]).unwrap_or(palette.len());
            if index == most {
                return None;
            }
            palette.extend((index == palette.len()).then_some(run[0]));
            indices.resize(indices.len() + run.len(), index as u8);
        }
        let (colours, padding) = (palette.len(), u32::from_ne_bytes([*indices.last()?; 4]));
        let mut words = vec![padding; (colours + indices.len().div_ceil(4)).max(PALETTE_VECTORS * MAX_LANES)];
        words[..colours].copy_from_slice(&palette);
        bytemuck::cast_slice_mut(&mut words[colours..])[..indices.len()].copy_from_slice(&indices);
        Some(Self { words: words.into(), colours })
    }

    /// It runs on past its colours.
    #[inline(always)]
    pub fn palette(&self) -> &[u32] {
        &self.words
    }

    #[inline(always)]
    pub fn indices(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words[self.colours..])
    }
}
