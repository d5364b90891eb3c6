//! Pixels kept as a byte each and a palette.

use crate::simd::MAX_LANES;

#[derive(Clone)]
pub(crate) struct Indexed {
    pub indices: Box<[u8]>,
    /// At least a vector long.
    pub palette: Box<[u32]>,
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
        palette.resize(palette.len().max(MAX_LANES), 0);
        Some(Self { indices: indices.into(), palette: palette.as_slice().into() })
    }
}
