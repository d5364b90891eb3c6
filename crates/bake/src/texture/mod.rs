//! Ground that repeats without a seam: a `fill` colour, then each `[[layer]]` painted over the last.

mod shape;

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use serde::Deserialize;

use self::shape::{Shape, Tile, Wear};
use crate::{Layout, Palette, Pixel, Sheet};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Texture {
    fill: String,
    /// Four small frames that loop, in place of one large one.
    #[serde(default)]
    moving: bool,
    #[serde(default, rename = "layer")]
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    shape: Shape,
    /// Each piece of the shape takes one. A stamp's digits count along them.
    colours: Vec<String>,
    /// Colours for the shape's upper and lower rims, which raise or sink it.
    top: Option<String>,
    bottom: Option<String>,
    /// Layers with the same seed line up, so one can be another's shadow.
    #[serde(default)]
    seed: u8,
    #[serde(default)]
    shift: IVec2,
    bend: Option<Bend>,
    /// How far rows slip sideways and columns slip down, for ragged edges.
    #[serde(default)]
    fray: Vec2,
    #[serde(default)]
    wear: Wear,
}

/// Pushes the shape about `by` some pixels, in swells of this `size`. In a moving texture they sway.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bend {
    size: Vec2,
    by: Vec2,
}

pub(crate) fn sheet(text: &str, palette: &Palette) -> Result<Sheet, String> {
    toml::from_str::<Texture>(text).map_err(|error| error.to_string())?.sheet(palette, IVec2::ZERO)
}

impl Texture {
    /// One repeat of the endless pattern, from `corner`.
    fn sheet(&self, palette: &Palette, corner: IVec2) -> Result<Sheet, String> {
        let colour = |text: &String| match palette.colour(text)? {
            colour @ [.., 255] => Ok::<Pixel, String>(colour),
            _ => Err(format!("{text:?} is not solid")),
        };
        let (frames, side) = if self.moving { (4, 128) } else { (1, 256) };
        let fill = colour(&self.fill)?;
        let layout = Layout::centred(IVec2::new(frames, 1), IVec2::splat(side));
        let mut sheet = Sheet::from_fn(layout, |_, _| fill);
        for layer in &self.layers {
            let colours = layer.colours.iter().map(colour).collect::<Result<Vec<_>, _>>()?;
            if colours.is_empty() {
                return Err("a layer has no colours".to_owned());
            }
            let top = layer.top.as_ref().map(colour).transpose()?;
            let bottom = layer.bottom.as_ref().map(colour).transpose()?;
            for (index, pixel) in (0..).zip(&mut sheet.pixels) {
                let tile =
                    Tile { side: side as f32, frame: (index / side % frames) as u32, seed: layer.seed };
                let at = corner + IVec2::new(index % side, index / (side * frames));
                let Some(piece) = layer.piece(tile, at) else { continue };
                let rim =
                    |colour: Option<Pixel>, step| colour.filter(|_| layer.piece(tile, at + step).is_none());
                let body = colours[piece as usize % colours.len()];
                *pixel = rim(top, -IVec2::Y).or_else(|| rim(bottom, IVec2::Y)).unwrap_or(body);
            }
        }
        Ok(sheet)
    }
}

impl Layer {
    fn piece(&self, tile: Tile, at: IVec2) -> Option<u32> {
        let at = at.as_vec2() - self.shift.as_vec2();
        let slip = |run: Vec2| tile.chance(tile.square(at, run).0, run, 1) - 0.5;
        let mut push = Vec2::ZERO;
        if self.fray != Vec2::ZERO {
            push += self.fray * Vec2::new(slip(Vec2::new(8.0, 1.0)), slip(Vec2::new(1.0, 8.0)));
        }
        if let Some(Bend { size, by }) = self.bend {
            let swell = |salt| libm::sinf(TAU * (tile.hills(at, size, salt) + tile.frame as f32 / 4.0));
            push += by * Vec2::new(swell(2), swell(3));
        }
        // Sixteenths add exactly, so that every repeat rounds alike.
        self.shape.piece(tile, at + (push * 16.0).round() / 16.0, self.wear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EVERY_SHAPE: &str = r#"
        layer = [
            { shape.patches = { size = [50, 23], cover = 0.5 }, colours = ["a 1"], fray = [3, 3], top = "a 4" },
            { shape.stripes = { count = [3, -7], width = 3 }, colours = ["a 2", "a 3"], bend = { size = [37, 21], by = [2, 3] } },
            { shape.cells = { size = [19, 27], gap = 9, round = 3 }, colours = ["a 3", "a 1"], bottom = "a 2" },
            { shape.cracks = { size = [45, 45], gap = 2 }, colours = ["a 4"], wear = { size = [30, 30], by = 1 } },
            { shape.bricks = { size = [23, 28], gap = 18 }, colours = ["a 1", "a 2"], shift = [5, -3] },
            { shape.stamps = { apart = 11, grids = ["010 1.1", "1 0"] }, colours = ["a 4", "a 2"] },
        ]
        fill = "a 0"
    "#;

    fn palette() -> Palette {
        Palette::parse(r##"a = ["#000000", "#111111", "#222222", "#333333", "#444444"]"##).unwrap()
    }

    #[test]
    fn every_shape_wraps() {
        let mut texture: Texture = toml::from_str(EVERY_SHAPE).unwrap();
        for (moving, side) in [(false, 256), (true, 128)] {
            texture.moving = moving;
            let from = |x, y| texture.sheet(&palette(), IVec2::new(x, y)).unwrap();
            let first = from(0, 0);
            assert!(first == from(side, 0) && first == from(0, -side));
            assert!(first != from(side / 2, 0));
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (right, wrong, cause) in [
            ("\"a 0\"", "\"a 0 99\"", "not solid"),
            ("[\"a 1\"]", "[]", "no colours"),
            ("fray", "fry", "unknown field `fry`"),
        ] {
            let error = sheet(&EVERY_SHAPE.replace(right, wrong), &palette()).err().unwrap();
            assert!(error.contains(cause), "{error}");
        }
    }
}
