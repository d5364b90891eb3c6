//! Sorts a draw list, bins it into bands of rows, and hands the bands to the kernels.

use crate::band::{Band, Bin, Piece, Target};
use crate::mask::BITS;
use crate::threads::Threads;
use crate::upscale::Upscale;
use crate::{Canvas, DrawList, Framebuffer, Rect, Simd};

/// A canvas with more pixels than this does not stay in a core's own cache from one frame to the next.
const PIXELS_IN_CACHE: usize = 1 << 18;

/// Draws lists. It keeps its working memory, so hold on to one.
pub struct Renderer {
    simd: Simd,
    threads: Threads,
    /// Each command's z above its index. Empty for a list that is in order already.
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

    /// Draws large frames on this many threads of its own, which on Linux are kept on different cores. With one,
    /// it never leaves the calling thread.
    #[must_use]
    pub fn with_threads(self, count: usize) -> Self {
        Self { threads: Threads::own(count), ..self }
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
        let (simd, stride, is_cold) = (self.simd, canvas.stride, canvas.pixels.len() > PIXELS_IN_CACHE);
        let draw = |(index, (pixels, bin)): (usize, (&mut [u32], &mut Bin))| {
            let top = (index * BITS) as i32;
            let bounds = Rect::new(0, top, clip.right, BITS as i32).intersect(clip);
            simd.run(Band {
                target: Target { pixels, stride, top, is_cold },
                bounds,
                commands: &list.commands,
                bin,
            });
        };
        let band_len = stride.saturating_mul(BITS);
        let work = self.bins.iter().map(|bin| bin.estimate(clip.width()).0).sum();
        self.threads.draw(work, canvas.pixels.chunks_mut(band_len).zip(&mut self.bins).enumerate(), draw);
    }

    /// Copies a picture to the canvas's top left corner with each pixel `factor` times as wide and high,
    /// as far as it fits.
    pub fn upscale(&self, picture: &Framebuffer, factor: usize, canvas: &mut Canvas) {
        self.enlarge(picture, factor, false, canvas);
    }

    /// The same onto a window, whose pixels are [`Color::xrgb`](crate::Color::xrgb).
    pub fn upscale_to_xrgb(&self, picture: &Framebuffer, factor: usize, canvas: &mut Canvas) {
        self.enlarge(picture, factor, true, canvas);
    }

    fn enlarge(&self, picture: &Framebuffer, factor: usize, is_xrgb: bool, canvas: &mut Canvas) {
        let width = canvas.width.min(picture.width().saturating_mul(factor));
        let height = canvas.height.min(picture.height().saturating_mul(factor));
        if width == 0 || height == 0 {
            return;
        }
        let stride = canvas.stride;
        let pixels = &mut canvas.pixels[..(height - 1) * stride + width];
        let draw = |(pixels, source): (&mut [u32], &[u32])| {
            let source_width = picture.width();
            self.simd.run(Upscale { source, source_width, pixels, stride, width, factor, is_xrgb });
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
        let bands = (clip.bottom as usize).div_ceil(BITS);
        self.bins.resize_with(bands.max(self.bins.len()), Bin::default);
        self.bins.iter_mut().for_each(Bin::clear);

        self.order.clear();
        if !list.commands.is_sorted_by_key(|command| command.z) {
            let key = |(index, z): (u64, i32)| u64::from(z.abs_diff(i32::MIN)) << 32 | index;
            self.order.extend((0..).zip(list.commands.iter().map(|command| command.z)).map(key));
            self.order.sort_unstable();
        }
        let bins = &mut self.bins[..];
        for place in 0..list.commands.len() {
            let index = self.order.get(place).map_or(place as u32, |&key| key as u32);
            let command = &list.commands[index as usize];
            let area = command.bounds.intersect(clip);
            if area.is_empty() {
                continue;
            }
            let (left, width) = (area.left, area.right - area.left);
            let (mut top, end) = (area.top as usize, area.bottom as usize);
            while top < end {
                let count = (BITS - top % BITS).min(end - top);
                let rows = u32::MAX >> (BITS - count) << (top % BITS);
                let whole = Piece { command: index, left, width, rows };
                bins[top / BITS].add(whole, command, count * width as usize);
                top += count;
            }
        }
    }
}
