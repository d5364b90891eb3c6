//! The one palette: named ramps of five shades.

use std::collections::BTreeMap;

use crate::Pixel;

pub struct Palette(BTreeMap<String, Ramp>);

/// From darkest to lightest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp(pub [Pixel; 5]);

impl Palette {
    pub fn parse(text: &str) -> Result<Self, String> {
        let written: BTreeMap<String, [String; 5]> =
            toml::from_str(text).map_err(|error| error.to_string())?;
        let mut ramps = BTreeMap::new();
        for (name, shades) in written {
            let ramp = ramps.entry(name).or_insert(Ramp([[0; 4]; 5]));
            for (shade, text) in ramp.0.iter_mut().zip(shades) {
                let rgb = text.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
                *shade = (rgb.ok_or(format!("{text} is no colour"))? << 8 | 0xff).to_be_bytes();
            }
        }
        Ok(Self(ramps))
    }

    pub fn ramp(&self, name: &str) -> Result<Ramp, String> {
        self.0.get(name).copied().ok_or_else(|| format!("the palette has no ramp called {name}"))
    }

    /// A ramp and a shade, as in `red 2`, with an opacity from 0 to 255 after them if it is not solid.
    pub fn colour(&self, text: &str) -> Result<Pixel, String> {
        let number = |word: &str| word.parse::<u8>().map_err(|_| format!("{word} is not from 0 to 255"));
        let (ramp, shade, opacity) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [ramp, shade] => (ramp, shade, "255"),
            [ramp, shade, opacity] => (ramp, shade, opacity),
            _ => return Err(format!("{text:?} is not a ramp and a shade")),
        };
        let [red, green, blue, _] = self.ramp(ramp)?.shade(number(shade)?.into());
        Ok([red, green, blue, number(opacity)?])
    }
}

impl Ramp {
    /// Shades past either end give that end.
    pub fn shade(&self, shade: i32) -> Pixel {
        self.0[shade.clamp(0, 4) as usize]
    }
}
