//! A track's own picture, held in packed squares.

use std::sync::Arc;

use blit::{Color, Framebuffer};
use glam::IVec2;
use rayon::prelude::*;

use super::{Packed, Pixels};

const SQUARE: i32 = 64;

#[derive(Clone)]
pub struct Layer {
    size: IVec2,
    /// Row after row.
    squares: Arc<[Packed]>,
    is_mirrored: bool,
}

impl Layer {
    pub fn new(pixels: &Pixels) -> Self {
        let count = (pixels.size + SQUARE - 1) / SQUARE;
        let square = |index: i32| {
            let corner = IVec2::new(index % count.x, index / count.x) * SQUARE;
            let part = (pixels.size - corner).min(IVec2::splat(SQUARE));
            Packed::new(&Framebuffer::from_fn(part.x as usize, part.y as usize, |x, y| {
                let [red, green, blue, alpha] = pixels.rgba(corner + IVec2::new(x as i32, y as i32));
                Color::rgba(red, green, blue, alpha)
            }))
        };
        let squares = (0..count.element_product()).into_par_iter().map(square).collect();
        Self { size: pixels.size, squares, is_mirrored: false }
    }

    /// The same with left and right changing places, if `mirror` says so.
    pub fn mirrored(&self, mirror: bool) -> Self {
        Self { is_mirrored: self.is_mirrored != mirror, ..self.clone() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// A square picture whose pixel (x, y) is from column `steps[x].x` and row `steps[y].y`, or clear if that
    /// is outside.
    pub fn pick(&self, steps: &[IVec2]) -> Framebuffer {
        let column = |step: &IVec2| if self.is_mirrored { self.size.x - 1 - step.x } else { step.x };
        let columns = inside(steps.iter().map(column), self.size.x);
        let rows = inside(steps.iter().map(|step| step.y), self.size.y);
        let share_a_square = |a: &(usize, i32), b: &(usize, i32)| a.1 / SQUARE == b.1 / SQUARE;
        let across = (self.size.x + SQUARE - 1) / SQUARE;
        let mut picture = Framebuffer::new(steps.len(), steps.len());
        picture.pixels_mut().fill(Color::CLEAR.bits());
        for rows in rows.chunk_by(share_a_square) {
            for columns in columns.chunk_by(share_a_square) {
                let square =
                    self.squares[(rows[0].1 / SQUARE * across + columns[0].1 / SQUARE) as usize].unpack();
                for &(y, row) in rows {
                    for &(x, column) in columns {
                        picture.pixels_mut()[y * steps.len() + x] =
                            square.pixel((column % SQUARE) as usize, (row % SQUARE) as usize).bits();
                    }
                }
            }
        }
        picture
    }
}

/// The places that are from 0 to `length`, each with its index.
fn inside(places: impl Iterator<Item = i32>, length: i32) -> Vec<(usize, i32)> {
    places.enumerate().filter(|(_, place)| (0..length).contains(place)).collect()
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, Rgb, RgbImage};

    use super::*;

    #[test]
    fn every_pixel_keeps_its_place_across_part_squares_at_any_stride() {
        let image = RgbImage::from_fn(150, 70, |x, y| Rgb([x as u8, y as u8, 7]));
        let layer = Layer::new(&DynamicImage::from(image).into());
        for (stride, mirror) in [(1, false), (1, true), (5, false), (70, true)] {
            let steps = Vec::from_iter((-3..160).map(|step| IVec2::new(step * stride, step * stride / 2)));
            let wanted =
                Framebuffer::from_fn(steps.len(), steps.len(), |x, y| match (steps[x].x, steps[y].y) {
                    (x @ 0..150, y @ 0..70) => Color::rgb(if mirror { 149 - x } else { x } as u8, y as u8, 7),
                    _ => Color::CLEAR,
                });
            assert_eq!(layer.mirrored(mirror).pick(&steps).pixels(), wanted.pixels());
        }
    }
}
