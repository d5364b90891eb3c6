//! The palette's ramps, in the blitter's colours.

use std::sync::LazyLock;

use bake::{Palette, Pixel};
use blit::{Color, Framebuffer};
use serde::Deserialize;

use crate::content::assets;

static PALETTE: LazyLock<Palette> =
    LazyLock::new(|| Palette::parse(assets::text("art/palette.toml")).expect("the palette is tested"));

/// From darkest to lightest. In an asset it is written as its name.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Ramp(pub [Color; 5]);

impl Ramp {
    pub fn named(name: &str) -> Self {
        Self(PALETTE.ramp(name).expect("assets name ramps in the palette").0.map(colour_of))
    }

    /// Shades past either end give that end.
    pub fn shade(&self, shade: i32) -> Color {
        self.0[shade.clamp(0, 4) as usize]
    }
}

impl From<String> for Ramp {
    fn from(name: String) -> Self {
        Self::named(&name)
    }
}

/// One colour. In an asset it is written as in `red 2`, or with an opacity as in `red 2 128`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Shade(pub Color);

impl TryFrom<String> for Shade {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        PALETTE.colour(&text).map(|pixel| Self(colour_of(pixel)))
    }
}

#[inline]
pub fn colour_of([red, green, blue, alpha]: Pixel) -> Color {
    match alpha {
        0 => Color::CLEAR,
        255 => Color::rgb(red, green, blue),
        _ => Color::rgba(red, green, blue, alpha),
    }
}

/// The average of four colours, for shrinking a sprite to half its size.
#[inline]
pub fn mean(colours: [Color; 4]) -> Color {
    let channel =
        |index: usize| colours.iter().map(|colour| u32::from(colour.channels()[index])).sum::<u32>();
    let alpha = channel(3);
    if alpha == 4 * 255 {
        return Color::rgb((channel(0) / 4) as u8, (channel(1) / 4) as u8, (channel(2) / 4) as u8);
    }
    let [red, green, blue] = [0, 1, 2].map(|index| (channel(index) * 255 / alpha.max(1)) as u8);
    colour_of([red, green, blue, (alpha / 4) as u8])
}

pub fn halved(picture: &Framebuffer) -> Framebuffer {
    let (width, mut half) = (picture.width(), Framebuffer::new(picture.width() / 2, picture.height() / 2));
    for (to, rows) in half.pixels_mut().chunks_mut((width / 2).max(1)).zip(picture.pixels().chunks(2 * width))
    {
        let [above, below] = [0, width].map(|start| rows[start..].as_chunks().0);
        for ((to, &[a, b]), &[c, d]) in to.iter_mut().zip(above).zip(below) {
            // Two channels at a time, each with a byte to spill into.
            const ALTERNATE: u32 = 0x00ff_00ff;
            let pairs = |shift: u32| {
                let part = |pixel: u32| pixel >> shift & ALTERNATE;
                ((part(a) + part(b) + part(c) + part(d)) >> 2 & ALTERNATE) << shift
            };
            *to = pairs(0) | pairs(8);
        }
    }
    half
}
