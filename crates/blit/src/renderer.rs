//! Sorts a draw list, bins it into bands of rows, and hands the bands to the kernels.

use std::sync::{Arc, Mutex};

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::band::{Band, Bin, Target};
use crate::mask::BITS;
use crate::upscale::Upscale;
use crate::{Canvas, DrawList, Framebuffer, Rect, Simd};

/// Below this many pixels of work, waking another thread costs more than it saves.
const PIXELS_WORTH_THREADS: usize = 2_500_000;

enum Threads {
    None,
    Current,
    Pool(Arc<ThreadPool>),
}

impl Threads {
    /// Draws every band: on several threads, if that many `pixels` are worth it.
    fn draw<Bands: DoubleEndedIterator + Send>(
        &self,
        pixels: usize,
        bands: Bands,
        draw: impl Fn(Bands::Item) + Sync,
    ) {
        let pool = match self {
            _ if pixels < PIXELS_WORTH_THREADS => return bands.for_each(draw),
            Self::None => return bands.for_each(draw),
            Self::Current => None,
            Self::Pool(pool) => Some(pool),
        };
        let bands = Mutex::new(bands);
        // Each thread keeps to one end of the canvas, so that its bands are still in its cache next frame.
        let next = || {
            let mut bands = bands.lock().ok()?;
            if rayon::current_thread_index().unwrap_or(0).is_multiple_of(2) {
                bands.next()
            } else {
                bands.next_back()
            }
        };
        let work = || std::iter::from_fn(next).for_each(&draw);
        let share = || (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| work());
        pool.map_or_else(share, |pool| pool.install(share));
    }
}

/// Draws lists. It keeps its working memory, so hold on to one.
pub struct Renderer {
    simd: Simd,
    threads: Threads,
    /// Each command's z above its index.
    order: Vec<u64>,
    bins: Vec<Bin>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer {
    /// Uses the best instruction set this machine has, and the current rayon pool for large frames.
    pub fn new() -> Self {
        Self { simd: Simd::best(), threads: Threads::Current, order: Vec::new(), bins: Vec::new() }
    }

    /// Uses one of [`Simd::available`] instead of the best.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Never leaves the calling thread.
    #[must_use]
    pub fn single_threaded(self) -> Self {
        Self { threads: Threads::None, ..self }
    }

    /// Draws large frames on this pool instead of the current one.
    #[must_use]
    pub fn on_pool(self, pool: Arc<ThreadPool>) -> Self {
        Self { threads: Threads::Pool(pool), ..self }
    }

    /// Makes room for lists this long on a canvas this large, so that a busier frame than any before it need not.
    #[must_use]
    pub fn with_capacity(mut self, commands: usize, width: usize, height: usize) -> Self {
        self.order.reserve(commands);
        self.bins.resize_with(height.div_ceil(BITS), Bin::default);
        self.bins.iter_mut().for_each(|bin| bin.reserve(commands, width));
        self
    }

    /// The instruction set in use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Draws the list over whatever the canvas holds.
    pub fn render(&mut self, list: &DrawList, canvas: &mut Canvas) {
        self.render_within(list, canvas, Rect::ALL);
    }

    /// Draws only the part of the list that is inside a rectangle, exactly as [`Renderer::render`] would.
    pub fn render_within(&mut self, list: &DrawList, canvas: &mut Canvas, clip: Rect) {
        let clip = clip.intersect(canvas.bounds());
        if clip.is_empty() {
            return;
        }
        self.bin(list, clip);
        let (simd, stride) = (self.simd, canvas.stride);
        let draw = |(index, (pixels, bin)): (usize, (&mut [u32], &mut Bin))| {
            let top = (index * BITS) as i32;
            let bounds = Rect::new(0, top, clip.right, BITS as i32).intersect(clip);
            simd.run(Band { target: Target { pixels, stride, top }, bounds, commands: &list.commands, bin });
        };
        let band_len = stride.saturating_mul(BITS);
        let work = self.bins.iter().map(|bin| bin.estimate(clip.width()).0).sum();
        self.threads.draw(work, canvas.pixels.chunks_mut(band_len).zip(&mut self.bins).enumerate(), draw);
    }

    /// Copies a picture to the canvas's top left corner with each pixel `factor` times as wide and high,
    /// as far as it fits.
    pub fn upscale(&self, picture: &Framebuffer, factor: usize, canvas: &mut Canvas) {
        let width = canvas.width.min(picture.width().saturating_mul(factor));
        let height = canvas.height.min(picture.height().saturating_mul(factor));
        if width == 0 || height == 0 {
            return;
        }
        let stride = canvas.stride;
        let pixels = &mut canvas.pixels[..(height - 1) * stride + width];
        let draw = |(pixels, source): (&mut [u32], &[u32])| {
            self.simd.run(Upscale { source, source_width: picture.width(), pixels, stride, width, factor });
        };
        let (band_len, source_len) =
            (stride.saturating_mul(factor).saturating_mul(BITS), picture.width() * BITS);
        self.threads.draw(
            width * height,
            pixels.chunks_mut(band_len).zip(picture.pixels().chunks(source_len)),
            draw,
        );
    }

    fn bin(&mut self, list: &DrawList, clip: Rect) {
        let key = |(index, z): (u64, i32)| u64::from(z.abs_diff(i32::MIN)) << 32 | index;
        self.order.clear();
        self.order.extend((0..).zip(list.commands.iter().map(|command| command.z)).map(key));
        self.order.sort_unstable();

        let bands = (clip.bottom as usize).div_ceil(BITS);
        self.bins.resize_with(bands.max(self.bins.len()), Bin::default);
        self.bins.iter_mut().for_each(Bin::clear);
        for &key in &self.order {
            let command = &list.commands[key as u32 as usize];
            let area = command.bounds.intersect(clip);
            let mut top = if area.is_empty() { area.bottom } else { area.top };
            while top < area.bottom {
                let bottom = area.bottom.min((top | (BITS as i32 - 1)) + 1);
                self.bins[top as usize / BITS].add(
                    key as u32,
                    command,
                    ((bottom - top) * (area.right - area.left)) as usize,
                );
                top = bottom;
            }
        }
    }
}
