//! The ink of characters that our fonts lack, made from our letters where it can be and from the X11 fixed
//! fonts where it cannot.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::prelude::{OriginDimensions, Point};
use embedded_graphics_unicodefonts::{MONO_6X10, MONO_6X13, MONO_10X20};
use glam::IVec2;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

/// Latin, accents, Greek, Cyrillic, punctuation, currencies and arrows.
pub const SCRIPTS: [RangeInclusive<char>; 5] = [
    '!'..='~',
    '\u{a1}'..='\u{4ff}',
    '\u{1e00}'..='\u{1ef9}',
    '\u{2010}'..='\u{2026}',
    '\u{20ac}'..='\u{2193}',
];

/// Cyrillic and Greek letters, and the Latin ones that they look like.
const TWINS: [&str; 2] =
    ["АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo"];

/// Unicode's classes for the accents that do not go above their letter.
const ATTACHED_BELOW: u8 = 202;
const ATTACHED_AT_THE_SHOULDER: u8 = 216;
const BELOW: u8 = 220;

/// Inked pixels. Row 0 is the top of a capital.
pub type Ink = Vec<IVec2>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Small,
    /// It has capitals only, and they lean.
    Large,
}

pub struct Alphabet {
    pub size: Size,
    pub own: BTreeMap<char, Ink>,
}

impl Alphabet {
    pub fn ink(&self, character: char) -> Option<Ink> {
        if self.size == Size::Small {
            return self.accented(character);
        }
        // Some small letters become two capitals.
        character.to_uppercase().try_fold(Ink::new(), |mut word, capital| {
            let left = word.iter().map(|at| at.x + 1).max().unwrap_or(0);
            word.extend(self.accented(capital)?.into_iter().map(|at| at + IVec2::X * left));
            Some(word)
        })
    }

    fn accented(&self, character: char) -> Option<Ink> {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let twin = TWINS[0].chars().zip(TWINS[1].chars()).find(|twins| twins.0 == parts[0]);
        let letter = twin.map_or(parts[0], |twins| twins.1);
        let mut ink = self.own.get(&letter).cloned().or_else(|| self.borrowed(letter))?;
        for &accent in &parts[1..] {
            let class = canonical_combining_class(accent);
            if matches!(letter, 'i' | 'j') && class > BELOW {
                ink.retain(|at| at.y != 0);
            }
            let mark = borrow(if self.size == Size::Small { &MONO_6X13 } else { &MONO_10X20 }, accent)?;
            let ((low, high), (mark_low, mark_high)) = (bounds(&ink)?, bounds(&mark)?);
            let centred = (low.x + high.x - mark_low.x - mark_high.x + 1).div_euclid(2);
            let shift = match class {
                ATTACHED_BELOW => IVec2::new(centred - self.lean(0) / 2, high.y + 1 - mark_low.y),
                BELOW => IVec2::new(centred - self.lean(0) / 2, high.y + 2 - mark_low.y),
                ATTACHED_AT_THE_SHOULDER => IVec2::new(high.x + 1 - mark_low.x, low.y + 1 - mark_high.y),
                _ => IVec2::new(centred + self.lean(0) / 2, low.y - 2 - mark_high.y),
            };
            ink.extend(mark.into_iter().map(|at| at + shift));
        }
        let (low, _) = bounds(&ink)?;
        Some(ink.into_iter().map(|at| at - IVec2::X * low.x).collect())
    }

    /// A whole letter of the other font, on our baseline and with our weight.
    fn borrowed(&self, letter: char) -> Option<Ink> {
        if self.size == Size::Small {
            return Some(borrow(&MONO_6X10, letter)?.into_iter().map(|at| at + IVec2::Y * 6).collect());
        }
        // Half as wide again, and a row heavier.
        let block = |at: IVec2| {
            let rows = at.y + 12..=at.y + 13;
            rows.flat_map(move |y| {
                (at.x * 3 / 2..(at.x + 1) * 3 / 2).map(move |x| IVec2::new(x + self.lean(y), y))
            })
        };
        Some(borrow(&MONO_10X20, letter)?.into_iter().flat_map(block).collect())
    }

    /// How far right a row stands.
    fn lean(&self, row: i32) -> i32 {
        if self.size == Size::Large { i32::from(row < 9) + i32::from(row < 5) } else { 0 }
    }
}

/// Row 0 is the baseline's.
fn borrow(font: &MonoFont, character: char) -> Option<Ink> {
    let index = Some(font.glyph_mapping.index(character))
        .filter(|&index| index != font.glyph_mapping.index(char::MAX))? as i32;
    let cell = IVec2::new(font.character_size.width as i32, font.character_size.height as i32);
    let across = font.image.size().width as i32 / cell.x;
    let corner = IVec2::new(index % across, index / across) * cell;
    let pixels = (0..cell.y).flat_map(|y| (0..cell.x).map(move |x| IVec2::new(x, y)));
    let is_ink = |at: &IVec2| {
        font.image.pixel(Point::new(corner.x + at.x, corner.y + at.y)).is_some_and(|pixel| pixel.is_on())
    };
    Some(pixels.filter(is_ink).map(|at| at - IVec2::Y * font.baseline as i32).collect())
}

/// The least and greatest x and y.
pub fn bounds(ink: &Ink) -> Option<(IVec2, IVec2)> {
    ink.iter().copied().reduce(IVec2::min).zip(ink.iter().copied().reduce(IVec2::max))
}
