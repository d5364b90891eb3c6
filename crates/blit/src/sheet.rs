//! Cuts sprites out of a decoded image.

use crate::{Color, Rect, SizeError, Sprite, check_size};

/// A borrowed image, as a decoder gives it.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    bytes: &'a [u8],
    bounds: Rect,
    channels: usize,
    key: Option<Color>,
}

impl<'a> Sheet<'a> {
    /// Red, green, blue and straight (not premultiplied) alpha.
    pub fn rgba(width: usize, height: usize, bytes: &'a [u8]) -> Result<Self, SizeError> {
        Self::new(width, height, bytes, 4)
    }

    /// Red, green and blue.
    pub fn rgb(width: usize, height: usize, bytes: &'a [u8]) -> Result<Self, SizeError> {
        Self::new(width, height, bytes, 3)
    }

    fn new(width: usize, height: usize, bytes: &'a [u8], channels: usize) -> Result<Self, SizeError> {
        check_size(bytes.len() / channels, width, height, width)?;
        Ok(Self { bytes, bounds: Rect::new(0, 0, width as i32, height as i32), channels, key: None })
    }

    /// Pixels of exactly this colour become clear.
    #[must_use]
    pub fn with_key(self, key: Color) -> Self {
        Self { key: Some(key), ..self }
    }

    /// The whole image.
    pub fn sprite(&self) -> Sprite {
        self.cut(Rect::ALL)
    }

    /// The part of the image that is inside a rectangle.
    pub fn cut(&self, rect: Rect) -> Sprite {
        let rect = Some(rect.intersect(self.bounds)).filter(|rect| !rect.is_empty()).unwrap_or_default();
        Sprite::from_fn(rect.width() as usize, rect.height() as usize, |x, y| {
            let at = (rect.top as usize + y) * self.bounds.right as usize + rect.left as usize + x;
            let pixel = &self.bytes[at * self.channels..][..self.channels];
            let color = Color::rgba(pixel[0], pixel[1], pixel[2], pixel.get(3).copied().unwrap_or(255));
            if Some(color) == self.key { Color::CLEAR } else { color }
        })
    }

    /// Every whole frame of a grid, row by row.
    pub fn frames(&self, width: u16, height: u16) -> Vec<Sprite> {
        let (width, height) = (i32::from(width), i32::from(height));
        let starts = |length: i32, step: i32| {
            (0..length.checked_div(step).unwrap_or(0)).map(move |index| index * step)
        };
        let corners = starts(self.bounds.bottom, height)
            .flat_map(|y| starts(self.bounds.right, width).map(move |x| (x, y)));
        corners.map(|(x, y)| self.cut(Rect::new(x, y, width, height))).collect()
    }
}
