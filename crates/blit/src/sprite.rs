//! A picture, stored the way the kernels like it.

use crate::simd::MAX_LANES;
use crate::{Color, Framebuffer, Rect, SizeError, check_size};

/// The cheapest blend that draws a picture correctly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    Opaque,
    /// Each pixel is opaque or clear.
    Keyed,
    Alpha,
}

/// An immutable picture. It looks at its own pixels to choose between copying, keying and blending.
#[derive(Clone)]
pub struct Sprite {
    width: usize,
    height: usize,
    /// The smallest rectangle round everything visible. Only this much is stored or drawn.
    pub(crate) ink: Rect,
    /// The rows of `ink`, then a vector's worth of padding so that the last row can be read whole.
    pub(crate) pixels: Vec<u32>,
    pub(crate) coverage: Coverage,
}

impl Sprite {
    /// A sprite whose pixel at (x, y) is `color(x, y)`.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_fn(width: usize, height: usize, color: impl FnMut(usize, usize) -> Color) -> Self {
        Framebuffer::from_fn(width, height, color).into()
    }

    /// A sprite from RGBA bytes with straight alpha, as image decoders give them.
    pub fn from_rgba(width: usize, height: usize, bytes: &[u8]) -> Result<Self, SizeError> {
        let (pixels, _) = bytes.as_chunks::<4>();
        check_size(pixels.len(), width, height, width)?;
        Ok(Self::from_fn(width, height, |x, y| {
            let [red, green, blue, alpha] = pixels[y * width + x];
            Color::rgba(red, green, blue, alpha)
        }))
    }

    /// Width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether it hides everything under its rectangle.
    pub fn is_opaque(&self) -> bool {
        self.coverage == Coverage::Opaque
            && self.ink == Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// The pixel at (x, y); clear outside the sprite.
    pub fn pixel(&self, x: i32, y: i32) -> Color {
        if !self.ink.contains(x, y) {
            return Color::CLEAR;
        }
        Color(self.pixels[((y - self.ink.top) * self.ink.width() + x - self.ink.left) as usize])
    }

    /// Where the visible pixels fall when the sprite's corner is at (x, y).
    pub(crate) fn ink_at(&self, x: i32, y: i32) -> Rect {
        let (left, top) = (x.saturating_add(self.ink.left), y.saturating_add(self.ink.top));
        Rect::new(left, top, self.ink.width(), self.ink.height())
    }
}

impl From<Framebuffer> for Sprite {
    fn from(picture: Framebuffer) -> Self {
        let (width, height, mut pixels) = (picture.width(), picture.height(), picture.pixels);
        let ink = ink_bounds(&pixels, width);
        let ink_width = ink.width() as usize;
        for (row, y) in (ink.top..ink.bottom).enumerate() {
            let from = y as usize * width + ink.left as usize;
            pixels.copy_within(from..from + ink_width, row * ink_width);
        }
        pixels.truncate(ink_width * ink.height() as usize);
        let coverage = coverage(&pixels);
        pixels.extend([0; MAX_LANES]);
        pixels.shrink_to_fit();
        Self { width, height, ink, pixels, coverage }
    }
}

fn ink_bounds(pixels: &[u32], width: usize) -> Rect {
    let mut ink = Rect { left: i32::MAX, top: i32::MAX, right: 0, bottom: 0 };
    for (y, row) in (0..).zip(pixels.chunks(width.max(1))) {
        let visible = |pixel: &u32| *pixel != 0;
        if let (Some(first), Some(last)) = (row.iter().position(visible), row.iter().rposition(visible)) {
            ink.left = ink.left.min(first as i32);
            ink.right = ink.right.max(last as i32 + 1);
            ink.top = ink.top.min(y);
            ink.bottom = y + 1;
        }
    }
    if ink.is_empty() { Rect::default() } else { ink }
}

fn coverage(pixels: &[u32]) -> Coverage {
    let opaque = pixels.iter().filter(|&&pixel| Color(pixel).alpha() == 255).count();
    if opaque == pixels.len() {
        Coverage::Opaque
    } else if opaque == pixels.iter().filter(|&&pixel| pixel != 0).count() {
        Coverage::Keyed
    } else {
        Coverage::Alpha
    }
}
