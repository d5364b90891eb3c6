//! The fonts and the logo, from grids of text.

use std::ops::Range;

use blit::{Color, Fallback, Font, Sprite};
use engine::ui::Style;
use glam::IVec2;
use sim::Grid;

use super::Ramp;
use super::glyphs::{Alphabet, Ink, SCRIPTS, Size, bounds};
use super::grids::{blocks, sprite};
use crate::content::TEXT;

/// Rows above a line for accents, two deep, and below it for tails.
const RISE: i32 = 10;
const SINK: i32 = 5;

pub fn style() -> Style {
    let [white, ink, blue, red] = ["white", "ink", "blue", "red"].map(Ramp::named);
    Style {
        small: font("art/font-small.txt", Size::Small),
        large: font("art/font-large.txt", Size::Large),
        text: white.shade(4),
        faint: white.shade(2),
        accent: Ramp::named("yellow").shade(3),
        panel: ink.shade(1).faded(215),
        edge: ink.shade(4),
        highlight: red.shade(2),
        dark: ink.shade(0),
        resting: [ink.shade(0), ink.shade(2), blue.shade(0), blue.shade(1), blue.shade(2)],
        lit: [ink.shade(0), red.shade(1), red.shade(2), red.shade(3), red.shade(4)],
        metal: Ramp::named("steel").0,
        words: TEXT.widgets.clone().try_into().expect("assets/text.toml has the widgets' words"),
    }
}

/// Whether there is ink within `reach` of a place, and up to `drop` further above it.
fn is_near_ink(grid: &Grid<u8>, at: IVec2, reach: i32, drop: i32) -> bool {
    let steps = (-reach - drop..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
    let is_round =
        |step: &IVec2| step.x.pow(2) + (step.y - step.y.clamp(-drop, 0)).pow(2) <= reach * reach + 1;
    steps.filter(is_round).any(|step| grid.get(at + step) == Some(b'#'))
}

fn font(path: &str, size: Size) -> Font {
    let blocks = blocks(path);
    let (rows, drop) = (blocks[0].1.size().y, i32::from(size == Size::Large));
    let named = || blocks.iter().filter_map(|(name, grid)| Some((name.chars().next()?, grid)));
    let ink = |grid: &Grid<u8>| -> Ink {
        let pixels = (0..rows).flat_map(|y| (0..grid.size().x).map(move |x| IVec2::new(x, y)));
        pixels.filter(|&at| grid[at] == b'#').collect()
    };
    let alphabet = Alphabet { size, own: named().map(|(character, grid)| (character, ink(grid))).collect() };
    let fallback = Fallback::new(
        SCRIPTS.into_iter().flatten(),
        RISE,
        unicode_normalization::char::compose,
        move |character| {
            let ink = alphabet.ink(character)?;
            let extent = IVec2::new(bounds(&ink)?.1.x + 1, RISE + rows + SINK);
            let grid =
                Grid::from_fn(extent, |at| if ink.contains(&(at - IVec2::Y * RISE)) { b'#' } else { b'.' });
            Some(glyph(&grid, size, RISE..RISE + rows))
        },
    );
    let glyphs = named().map(|(character, grid)| (character, glyph(grid, size, 0..rows)));
    let space = Sprite::from_fn(if size == Size::Large { 8 } else { 5 }, 1, |_, _| Color::CLEAR);
    // The large font leans, so its letters tuck under each other.
    Font::new(glyphs.chain([(' ', space)]), -1 - drop, rows + 2 + drop).with_fallback(fallback)
}

/// White, to be tinted, with a dark outline that keeps it readable on anything. `line` is the grid's rows
/// that a plain letter fills.
fn glyph(grid: &Grid<u8>, size: Size, line: Range<i32>) -> Sprite {
    let (white, dark) = (Ramp::named("white"), Ramp::named("ink").shade(0));
    let drop = i32::from(size == Size::Large);
    sprite(grid.size() + IVec2::new(2, 2 + drop), |at| match grid.get(at - 1) {
        Some(b'#') if size == Size::Large => {
            white.shade(4 - (at.y.min(line.end) - 1 - line.start) * 3 / (line.len() as i32 + 2))
        }
        Some(b'#') => Color::WHITE,
        _ if is_near_ink(grid, at - 1, 1, drop) => dark,
        _ => Color::CLEAR,
    })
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
