//! Sprites from functions, and the grids of text that fonts are drawn in.

use blit::{Color, Sprite};
use glam::IVec2;
use sim::Grid;

use crate::content::assets;

/// Each `= name` line of a file, with the rows under it.
pub fn blocks(path: &str) -> Vec<(&'static str, Grid<u8>)> {
    let (_, blocks) = bake::grid::blocks(assets::text(path));
    let to_grid = |rows: Vec<&str>| {
        Grid::from_fn(IVec2::new(rows[0].len() as i32, rows.len() as i32), |at| {
            rows[at.y as usize].as_bytes()[at.x as usize]
        })
    };
    blocks.into_iter().map(|(name, rows)| (name, to_grid(rows))).collect()
}

pub fn sprite(size: IVec2, color: impl Fn(IVec2) -> Color) -> Sprite {
    Sprite::from_fn(size.x as usize, size.y as usize, |x, y| color(IVec2::new(x as i32, y as i32)))
}
