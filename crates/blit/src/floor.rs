//! Ground in perspective, from a texture that repeats.

use crate::{Color, Framebuffer, MAX_SIDE, SizeError};

/// Rows stored together, so that a line through the texture in any direction stays in few cache lines.
pub(crate) const TILE_ROWS: usize = 8;

/// A picture that repeats both ways, for a [`Floor`].
#[derive(Clone)]
pub struct Texture {
    pub(crate) pixels: Vec<u32>,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// It has never held a pixel that can be seen through.
    pub(crate) is_opaque: bool,
}

impl Texture {
    /// A texture whose pixel at (x, y) is `color(x, y)`. Its sides are powers of two.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut color: impl FnMut(usize, usize) -> Color,
    ) -> Result<Self, SizeError> {
        if width > MAX_SIDE || height > MAX_SIDE {
            return Err(SizeError::TooLarge(width, height));
        }
        if !width.is_power_of_two() || !height.is_power_of_two() {
            return Err(SizeError::NotPowerOfTwo(width, height));
        }
        let mut texture =
            Self { pixels: vec![0; width * height.max(TILE_ROWS)], width, height, is_opaque: true };
        for y in 0..height {
            (0..width).for_each(|x| texture.set_pixel(x, y, color(x, y)));
        }
        Ok(texture)
    }

    /// The pixel at (x, y), wrapping.
    pub fn pixel(&self, x: usize, y: usize) -> Color {
        Color(self.pixels[self.index(x, y)])
    }

    /// Sets the pixel at (x, y), wrapping.
    #[inline]
    pub fn set_pixel(&mut self, x: usize, y: usize, color: Color) {
        let index = self.index(x, y);
        self.pixels[index] = color.bits();
        self.is_opaque &= color.alpha() == 255;
    }

    /// Copies a picture in with its top left corner at (x, y), wrapping.
    pub fn paste(&mut self, picture: &Framebuffer, x: usize, y: usize) {
        for (y, row) in (y..).zip(picture.pixels().chunks(picture.width().max(1))) {
            let (start, last) = (self.index(0, y), self.width - 1);
            let texels = &mut self.pixels[start..=start + last * TILE_ROWS];
            (x..).zip(row).for_each(|(x, &pixel)| texels[(x & last) * TILE_ROWS] = pixel);
        }
        self.is_opaque &= picture.pixels().iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255;
    }

    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        let (x, y) = (x & (self.width - 1), y & (self.height - 1));
        (y / TILE_ROWS * self.width + x) * TILE_ROWS + y % TILE_ROWS
    }
}

/// A level camera above a textured plane. Everything below its horizon is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// The texel that the camera is above.
    pub eye: [f32; 2],
    /// How many texels above it.
    pub height: f32,
    /// Where it looks: radians clockwise from the texture's x axis.
    pub angle: f32,
    /// The point of the canvas that is straight ahead, on the horizon.
    pub vanishing_point: [f32; 2],
    /// In canvas pixels: half the canvas's width gives a view of 90 degrees.
    pub focal_length: f32,
}

impl Floor {
    /// For a row of the canvas: the texel under the middle of its first pixel, and the step for each pixel.
    pub fn row(&self, y: i32) -> [[f64; 2]; 2] {
        let (sin, cos) = self.angle.sin_cos();
        let [sin, cos, eye_x, eye_y, centre, horizon] =
            [sin, cos, self.eye[0], self.eye[1], self.vanishing_point[0], self.vanishing_point[1]]
                .map(f64::from);
        let step = f64::from(self.height) / (f64::from(y) + 0.5 - horizon);
        let (ahead, right) = (step * f64::from(self.focal_length), step * (0.5 - centre));
        [[eye_x + ahead * cos - right * sin, eye_y + ahead * sin + right * cos], [-step * sin, step * cos]]
    }

    /// The same in wrapping 16.16 fixed point.
    pub(crate) fn fixed_row(&self, y: i32) -> [[u32; 2]; 2] {
        self.row(y).map(|pair| pair.map(|value| crate::transform::fixed(value) as u32))
    }
}
