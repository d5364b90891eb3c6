//! Reads the baked sheets, or a player's own in their place.

use std::io::Cursor;

use bake::Sheet;
use blit::{Color, Sprite};
use engine::Frames;
use glam::IVec2;

use super::grids::sprite;
use super::palette::colour_of;
use crate::content::{assets, overrides, picture};

/// `name` is its path within `assets/baked`, without the extension.
pub fn load(name: &str) -> Sheet {
    let built_in =
        Sheet::from_png(assets::bytes(&format!("baked/{name}.png"))).expect("baked sheets are tested");
    let IVec2 { x: width, y: height } = built_in.layout.size();
    let own = overrides::load(name, &["png"], |bytes| {
        let image = picture::decode(Cursor::new(bytes))?.into_rgba8();
        if image.dimensions() != (width as u32, height as u32) {
            return Err(format!(
                "it is {}x{} pixels, and must be {width}x{height}",
                image.width(),
                image.height()
            ));
        }
        Ok(image.pixels().map(|pixel| pixel.0).collect())
    });
    Sheet { pixels: own.unwrap_or(built_in.pixels), layout: built_in.layout }
}

#[inline]
pub fn pixel(sheet: &Sheet, at: IVec2) -> Color {
    colour_of(sheet.pixels[(at.y * sheet.layout.size().x + at.x) as usize])
}

/// Every frame, row by row.
pub fn cut(sheet: &Sheet, recolour: impl Fn(Color) -> Color) -> impl ExactSizeIterator<Item = Sprite> {
    let layout = &sheet.layout;
    let frame = move |index: i32| {
        let corner = IVec2::new(index % layout.frames.x, index / layout.frames.x) * layout.frame;
        sprite(layout.frame, |at| match pixel(sheet, corner + at) {
            Color::CLEAR => Color::CLEAR,
            colour => recolour(colour),
        })
    };
    (0..layout.frames.element_product()).map(frame)
}

pub fn frames(name: &str) -> Frames {
    cut(&load(name), |colour| colour).collect()
}

pub fn size_of(sprite: &Sprite) -> IVec2 {
    IVec2::new(sprite.width() as i32, sprite.height() as i32)
}
