//! Small sprites, from grids of text.

use blit::{Color, Sprite};
use engine::Frames;
use glam::IVec2;
use sim::Grid;

use super::Ramp;
use crate::content::assets;

/// Each `= name` line of a file, with the rows under it.
pub fn blocks(path: &str) -> Vec<(&'static str, Grid<u8>)> {
    let mut blocks: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in assets::text(path).lines().filter(|line| !line.is_empty()) {
        match (line.strip_prefix("= "), blocks.last_mut()) {
            (Some(name), _) => blocks.push((name, Vec::new())),
            (None, Some((_, rows))) => rows.push(line),
            (None, None) => {}
        }
    }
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

/// The frames of one of the small sprites.
pub fn frames(name: &str) -> Frames {
    let dark = Ramp::named("ink").shade(0);
    let shade = |letter| match letter {
        b'#' => Color::WHITE,
        b'+' => Color::hex(0xd8d8e0),
        b'-' => Color::hex(0xa8a8c0),
        b'o' => dark,
        _ => Color::CLEAR,
    };
    let named = blocks("art/sprites.txt").into_iter().filter(|block| block.0 == name);
    named.map(|(_, grid)| sprite(grid.size(), |at| shade(grid[at]))).collect()
}
