//! Sorts a draw list, bins it into bands of rows, and hands the bands to the kernels.

use rayon::prelude::*;

use crate::kernels::Band;
use crate::{Canvas, DrawList, Rect, Simd};

/// A band of this many rows stays in the cache while everything that touches it is drawn.
const BAND_ROWS: usize = 32;

/// Below this many drawn pixels, waking another thread costs more than it saves.
const PIXELS_WORTH_THREADS: usize = 3_000_000;

/// Draws lists. It keeps its working memory, so hold on to one.
pub struct Renderer {
    simd: Simd,
    threaded: bool,
    /// Each command's z and index.
    order: Vec<(i32, u32)>,
    /// For each band, the commands that touch it, back to front.
    bins: Vec<Vec<u32>>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer {
    /// Uses the best instruction set this machine has, and the current rayon pool for large frames.
    pub fn new() -> Self {
        Self { simd: Simd::best(), threaded: true, order: Vec::new(), bins: Vec::new() }
    }

    /// Uses one of [`Simd::available`] instead of the best.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Never leaves the calling thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threaded: false, ..self }
    }

    /// The instruction set in use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Draws the list over whatever the canvas holds.
    pub fn render(&mut self, list: &DrawList, canvas: &mut Canvas) {
        let bounds = canvas.bounds();
        if bounds.is_empty() {
            return;
        }
        let drawn_pixels = self.bin(list, bounds);
        let stride = canvas.stride;
        let draw = |(index, pixels): (usize, &mut [u32])| {
            let rows = Rect::new(0, (index * BAND_ROWS) as i32, bounds.right, BAND_ROWS as i32);
            let (commands, order) = (&list.commands[..], &self.bins[index][..]);
            self.simd.run(Band { pixels, stride, bounds: rows.intersect(bounds), commands, order });
        };
        let band_len = stride.saturating_mul(BAND_ROWS);
        if self.threaded && drawn_pixels >= PIXELS_WORTH_THREADS {
            canvas.pixels.par_chunks_mut(band_len).enumerate().for_each(draw);
        } else {
            canvas.pixels.chunks_mut(band_len).enumerate().for_each(draw);
        }
    }

    /// Fills the bins, and returns how many pixels the commands cover.
    fn bin(&mut self, list: &DrawList, canvas: Rect) -> usize {
        self.order.clear();
        self.order.extend(list.commands.iter().map(|command| command.z).zip(0..));
        self.order.sort_unstable();

        let bands = (canvas.bottom as usize).div_ceil(BAND_ROWS);
        self.bins.resize_with(bands.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        let mut drawn_pixels = 0;
        for &(_, index) in &self.order {
            let area = list.commands[index as usize].bounds.intersect(canvas);
            if !area.is_empty() {
                drawn_pixels += (area.width() * area.height()) as usize;
                for bin in
                    &mut self.bins[area.top as usize / BAND_ROWS..=(area.bottom - 1) as usize / BAND_ROWS]
                {
                    bin.push(index);
                }
            }
        }
        drawn_pixels
    }
}
