//! A track's own picture, held in squares so that its clear parts take no memory.

use blit::{Color, Sprite};
use glam::IVec2;
use image::{DynamicImage, GenericImageView};

const SQUARE: i32 = 64;

pub struct Layer {
    size: IVec2,
    /// Row after row.
    squares: Vec<Sprite>,
}

impl Layer {
    pub fn new(image: &DynamicImage) -> Self {
        let size = IVec2::new(image.width() as i32, image.height() as i32);
        let square = |corner: IVec2| {
            let part = (size - corner).min(IVec2::splat(SQUARE));
            Sprite::from_fn(part.x as usize, part.y as usize, |x, y| {
                let [red, green, blue, alpha] =
                    image.get_pixel(corner.x as u32 + x as u32, corner.y as u32 + y as u32).0;
                Color::rgba(red, green, blue, alpha)
            })
        };
        let steps = |length: i32| (0..length).step_by(SQUARE as usize);
        Self {
            size,
            squares: steps(size.y)
                .flat_map(|y| steps(size.x).map(move |x| IVec2::new(x, y)))
                .map(square)
                .collect(),
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Clear outside the picture.
    pub fn pixel(&self, at: IVec2) -> Color {
        if at.min_element() < 0 || at.cmpge(self.size).any() {
            return Color::CLEAR;
        }
        let across = (self.size.x + SQUARE - 1) / SQUARE;
        self.squares[(at.y / SQUARE * across + at.x / SQUARE) as usize].pixel(at.x % SQUARE, at.y % SQUARE)
    }
}
