//! The fonts and the logo, from grids of text.

use blit::{Color, Font, Sprite};
use engine::ui::Style;
use glam::IVec2;
use sim::Grid;

use super::Ramp;
use super::grids::{blocks, sprite};

pub fn style() -> Style {
    let (white, ink) = (Ramp::named("white"), Ramp::named("ink"));
    Style {
        small: font("art/font-small.txt", 5),
        large: font("art/font-large.txt", 8),
        text: white.shade(4),
        faint: white.shade(2),
        accent: Ramp::named("yellow").shade(3),
        panel: ink.shade(1).faded(215),
        edge: ink.shade(4),
        highlight: Ramp::named("red").shade(2),
    }
}

/// Whether there is ink within `reach` of a place, and up to `drop` further above it.
fn is_near_ink(grid: &Grid<u8>, at: IVec2, reach: i32, drop: i32) -> bool {
    let steps = (-reach - drop..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
    let is_round =
        |step: &IVec2| step.x.pow(2) + (step.y - step.y.clamp(-drop, 0)).pow(2) <= reach * reach + 1;
    steps.filter(is_round).any(|step| grid.get(at + step) == Some(b'#'))
}

/// White, to be tinted, with a dark outline that keeps it readable on anything.
fn font(path: &str, space: usize) -> Font {
    let (white, dark) = (Ramp::named("white"), Ramp::named("ink").shade(0));
    let blocks = blocks(path);
    let rows = blocks[0].1.size().y;
    let is_large = rows > 10;
    let drop = i32::from(is_large);
    let glyph = |grid: &Grid<u8>| {
        sprite(grid.size() + IVec2::new(2, 2 + drop), |at| match grid.get(at - 1) {
            Some(b'#') if is_large => white.shade(4 - (at.y - 1) * 3 / (rows + 2)),
            Some(b'#') => Color::WHITE,
            _ if is_near_ink(grid, at - 1, 1, drop) => dark,
            _ => Color::CLEAR,
        })
    };
    let glyphs = blocks.iter().filter_map(|(name, grid)| Some((name.chars().next()?, glyph(grid))));
    let space = (' ', Sprite::from_fn(space, 1, |_, _| Color::CLEAR));
    // The large font leans, so its letters tuck under each other.
    Font::new(glyphs.chain([space]), -1 - drop, rows + 2 + drop)
}

/// The logo's letters, each in wet paint of its own colour, and each with the border that goes behind it.
pub fn logo() -> Vec<[Sprite; 2]> {
    const BORDER: i32 = 5;
    let paints =
        ["red", "orange", "yellow", "lime", "teal", "blue", "violet", "pink", "red"].map(Ramp::named);
    let (white, dark) = (Ramp::named("white"), Ramp::named("ink").shade(0));
    let letter = |(grid, paint): (Grid<u8>, Ramp)| {
        let size = grid.size() + 2 * BORDER + IVec2::Y * 3;
        let is_ink = |at: IVec2| grid.get(at) == Some(b'#');
        let border = sprite(size, |at| match at - BORDER {
            at if is_near_ink(&grid, at, 3, 0) => white.shade(4),
            at if is_near_ink(&grid, at, 3, 2) => white.shade(1),
            at if is_near_ink(&grid, at, 4, 3) => dark,
            _ => Color::CLEAR,
        });
        let face = sprite(size, |at| match at - BORDER {
            at if !is_ink(at) => {
                if is_near_ink(&grid, at, 1, 0) {
                    paint.shade(0)
                } else {
                    Color::CLEAR
                }
            }
            at if !is_ink(at + IVec2::new(1, 2)) || !is_ink(at + IVec2::X) => paint.shade(1),
            at if is_ink(at - 1) && !is_ink(at - 3) && at.y < 26 => paint.shade(4),
            at => paint.shade(if at.y + (at.x + at.y) % 2 * 2 < 20 { 3 } else { 2 }),
        });
        [border, face]
    };
    blocks("art/logo.txt").into_iter().map(|block| block.1).zip(paints).map(letter).collect()
}
