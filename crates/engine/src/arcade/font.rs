//! The built-in fonts, from the X11 fixed fonts.

use std::sync::LazyLock;

use blit::{Color, Font, Sprite};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::ascii::{FONT_6X10, FONT_9X15_BOLD};
use embedded_graphics::prelude::{OriginDimensions, Point};

use crate::Ramp;

/// White, to be tinted.
pub static SMALL: LazyLock<Font> = LazyLock::new(|| font(&FONT_6X10, |_| Color::WHITE));

pub static LARGE: LazyLock<Font> =
    LazyLock::new(|| font(&FONT_9X15_BOLD, |row| Ramp::GOLD.at(1.2 - row as f32 / 13.0)));

/// Each glyph has a shadow, which keeps it readable on anything.
fn font(source: &MonoFont, colour_of_row: fn(i32) -> Color) -> Font {
    let (width, height) = (source.character_size.width as i32, source.character_size.height as i32);
    let columns = source.image.size().width as i32 / width;
    let glyph = |character| {
        // Their own zeros are pointed, and a row of them is hard to read.
        let index = source.glyph_mapping.index(if character == '0' { 'O' } else { character }) as i32;
        let corner = Point::new(index % columns * width, index / columns * height);
        let is_ink = |x, y| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            is_inside && source.image.pixel(corner + Point::new(x, y)).is_some_and(|pixel| pixel.is_on())
        };
        let sprite = Sprite::from_fn(width as usize, height as usize, |x, y| match (x as i32, y as i32) {
            (x, y) if is_ink(x, y) => colour_of_row(y),
            (x, y) if is_ink(x, y - 1) || is_ink(x - 1, y - 1) => Color::hex(0x1c_0c2c),
            _ => Color::CLEAR,
        });
        (character, sprite)
    };
    Font::new((' '..='~').map(glyph), 0, height)
}
