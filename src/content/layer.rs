//! A track's own picture, held in squares so that its clear parts take no memory.

use std::sync::Arc;

use blit::{Color, Sprite};
use glam::IVec2;
use image::DynamicImage;

const SQUARE: i32 = 64;

#[derive(Clone)]
pub struct Layer {
    size: IVec2,
    /// Row after row.
    squares: Arc<[Sprite]>,
    is_mirrored: bool,
}

impl Layer {
    pub fn new(image: DynamicImage) -> Self {
        let size = IVec2::new(image.width() as i32, image.height() as i32);
        let mut bytes = image.into_rgba8().into_raw();
        let index_of = |at: IVec2| 4 * (at.y as usize * size.x as usize + at.x as usize);
        let starts_backwards = |length: i32| (0..length).step_by(SQUARE as usize).rev();
        let mut squares = Vec::new();
        // From the bottom up, giving back each strip as it is cut, so that the picture is never held twice.
        for top in starts_backwards(size.y) {
            for corner in starts_backwards(size.x).map(|left| IVec2::new(left, top)) {
                let part = (size - corner).min(IVec2::splat(SQUARE));
                squares.push(Sprite::from_fn(part.x as usize, part.y as usize, |x, y| {
                    let pixel = &bytes[index_of(corner + IVec2::new(x as i32, y as i32))..];
                    Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3])
                }));
            }
            bytes.truncate(index_of(IVec2::new(0, top)));
            bytes.shrink_to_fit();
        }
        squares.reverse();
        Self { size, squares: squares.into(), is_mirrored: false }
    }

    /// The same with left and right changing places, if `mirror` says so.
    pub fn mirrored(&self, mirror: bool) -> Self {
        Self { is_mirrored: self.is_mirrored != mirror, ..self.clone() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Clear outside the picture.
    pub fn pixel(&self, at: IVec2) -> Color {
        if at.min_element() < 0 || at.cmpge(self.size).any() {
            return Color::CLEAR;
        }
        let at = if self.is_mirrored { at.with_x(self.size.x - 1 - at.x) } else { at };
        let across = (self.size.x + SQUARE - 1) / SQUARE;
        self.squares[(at.y / SQUARE * across + at.x / SQUARE) as usize].pixel(at.x % SQUARE, at.y % SQUARE)
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    #[test]
    fn every_pixel_keeps_its_place_across_part_squares() {
        let image = RgbImage::from_fn(150, 70, |x, y| Rgb([x as u8, y as u8, 7]));
        let layer = Layer::new(image.clone().into());
        for (x, y, &Rgb([red, green, blue])) in image.enumerate_pixels() {
            assert_eq!(layer.pixel(IVec2::new(x as i32, y as i32)), Color::rgb(red, green, blue));
        }
        assert_eq!(layer.pixel(IVec2::new(150, 0)), Color::CLEAR);
    }
}
