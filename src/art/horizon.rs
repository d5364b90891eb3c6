//! The chase view's sky, and the layers of distant land that slide across it.

use blit::{Color, DrawList, Rect, Sprite};
use glam::IVec2;

use super::grids::sprite;
use super::sheets;

/// A sprite keeps only the rectangle round its ink, so in slices a layer's empty air is neither kept nor drawn.
const SLICE: i32 = 64;

pub struct Horizon {
    /// From the sky forwards, each in slices from the left.
    layers: Vec<Vec<Sprite>>,
    size: IVec2,
    zenith: Color,
}

impl Horizon {
    pub fn load(theme: &str) -> Self {
        let sheet = sheets::load(&format!("horizons/{theme}"));
        let (size, count) = (sheet.layout.frame, sheet.layout.frames.y);
        let pixel = |layer: i32, at: IVec2| sheets::pixel(&sheet, at + IVec2::Y * layer * size.y);
        let is_solid = |layer, y| (0..size.x).all(|x| pixel(layer, IVec2::new(x, y)).alpha() == 255);
        let slices = |layer: i32| {
            // However the layers slide, nothing shows behind a row that is solid from end to end.
            let is_hidden = |y: &i32| (layer + 1..count).any(|nearer| is_solid(nearer, *y));
            let height = size.y - (0..size.y).rev().take_while(is_hidden).count() as i32;
            let slice = |left| {
                sprite(IVec2::new(SLICE.min(size.x - left), height), |at| pixel(layer, at + IVec2::X * left))
                    .compact()
            };
            (0..size.x).step_by(SLICE as usize).map(slice).collect()
        };
        Self {
            layers: (0..count).map(slices).collect(),
            size,
            zenith: pixel(0, IVec2::ZERO).over(Color::BLACK),
        }
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// Fills `sky`. `scroll` gives each layer's column that is at its left.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, sky: Rect, scroll: impl Fn(usize) -> i32) {
        let top = sky.bottom - self.size.y;
        list.set_clip(sky);
        list.rect(Rect { bottom: top, ..sky }, self.zenith);
        for (layer, slices) in self.layers.iter().enumerate() {
            let first = sky.left - scroll(layer).rem_euclid(self.size.x);
            for copy in (first..sky.right).step_by(self.size.x as usize) {
                (0..).zip(slices).for_each(|(index, slice)| list.sprite(slice, copy + index * SLICE, top));
            }
        }
    }
}
