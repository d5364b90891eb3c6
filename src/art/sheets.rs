//! Cuts the baked sheets into sprites.

use std::f32::consts::TAU;

use blit::{Color, Sprite};
use glam::{IVec2, Vec2};
use image::RgbaImage;

use super::Ramp;
use super::model::Model;
use crate::content::assets::{self, Team};

/// A baked model, seen from every heading.
pub struct Sheet {
    frames: Vec<Sprite>,
    headings: usize,
}

impl Sheet {
    pub fn load(model: &str) -> Self {
        let (side, image) = baked(model);
        let frames = (0..image.height() / side)
            .flat_map(|row| (0..image.width() / side).map(move |column| (column, row)));
        let cut = |(column, row): (u32, u32)| {
            Sprite::from_fn(side as usize, side as usize, |x, y| {
                let [red, green, blue, alpha] =
                    image.get_pixel(column * side + x as u32, row * side + y as u32).0;
                if alpha == 0 { Color::CLEAR } else { Color::rgb(red, green, blue) }
            })
        };
        Self { frames: frames.map(cut).collect(), headings: (image.width() / side) as usize }
    }

    /// With the `team` and `trim` ramps swapped for a team's own.
    pub fn in_colours_of(&self, team: &Team) -> Self {
        let swap = |from: &str, to: &str| Ramp::named(from).0.into_iter().zip(Ramp::named(to).0);
        let swaps: Vec<_> = swap("team", &team.body).chain(swap("trim", &team.trim)).collect();
        self.recoloured(|color| swaps.iter().find(|swap| swap.0 == color).map_or(color, |swap| swap.1))
    }

    /// White wherever the model is, to be tinted as its shadow.
    pub fn silhouettes(&self) -> Self {
        self.recoloured(|_| Color::WHITE)
    }

    fn recoloured(&self, recolour: impl Fn(Color) -> Color) -> Self {
        let frames = self.frames.iter().map(|frame| {
            Sprite::from_fn(frame.width(), frame.height(), |x, y| match frame.pixel(x as i32, y as i32) {
                Color::CLEAR => Color::CLEAR,
                color => recolour(color),
            })
        });
        Self { frames: frames.collect(), headings: self.headings }
    }

    /// `steer` is from -1 to 1.
    pub fn frame(&self, facing: Vec2, steer: f32) -> &Sprite {
        let rows = self.frames.len() / self.headings;
        let row = ((steer + 1.0) / 2.0 * (rows - 1) as f32).round() as usize;
        let column = (facing.to_angle() / TAU * self.headings as f32).round().rem_euclid(self.headings as f32)
            as usize;
        &self.frames[row.min(rows - 1) * self.headings + column]
    }

    /// From a frame's corner to the model's origin.
    pub fn origin(&self) -> IVec2 {
        IVec2::splat(self.frames[0].width() as i32 / 2)
    }
}

/// A frame's side, and the sheet as it is stored in `assets/baked`.
pub fn baked(model: &str) -> (u32, RgbaImage) {
    let image = image::load_from_memory(assets::bytes(&format!("baked/{model}.png")));
    (Model::load(model).frame, image.expect("baked sheets are tested").into_rgba8())
}
