//! Where pixels go: a view of the caller's buffer, or a buffer of our own.

use crate::{Color, MAX_SIDE, Rect, SizeError, check_size};

/// A borrowed buffer to draw on. Each `u32` holds [`Color::bits`].
pub struct Canvas<'a> {
    pub(crate) pixels: &'a mut [u32],
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) stride: usize,
}

impl<'a> Canvas<'a> {
    /// Views `pixels` as `height` rows of `width`, each starting `stride` pixels after the last.
    pub fn new(pixels: &'a mut [u32], width: usize, height: usize, stride: usize) -> Result<Self, SizeError> {
        let used = check_size(pixels.len(), width, height, stride)?;
        Ok(Self { pixels: &mut pixels[..used], width, height, stride })
    }

    /// The whole canvas, from (0, 0).
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}

/// An owned picture to draw on, black at first.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    pixels: Vec<u32>,
    width: usize,
    height: usize,
}

impl Framebuffer {
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |_, _| Color::BLACK)
    }

    /// A picture whose pixel at (x, y) is `color(x, y)`.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`].
    pub fn from_fn(width: usize, height: usize, mut color: impl FnMut(usize, usize) -> Color) -> Self {
        assert!(width <= MAX_SIDE && height <= MAX_SIDE, "{}", SizeError::TooLarge(width, height));
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| color(x, y).bits()));
        }
        Self { pixels, width, height }
    }

    /// The view that a [`Renderer`](crate::Renderer) draws on.
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { pixels: &mut self.pixels, width: self.width, height: self.height, stride: self.width }
    }

    /// Width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Row after row of [`Color::bits`].
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The same, to write to.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// Row after row of RGBA bytes.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// # Panics
    /// If the pixel is outside the picture.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> Color {
        Color(self.pixels[y * self.width..][..self.width][x])
    }
}
