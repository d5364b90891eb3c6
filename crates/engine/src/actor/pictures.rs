//! An actor's frames, from text or from a function.

use blit::{Color, Sprite};
use glam::Vec2;

use super::Frames;

/// Shades of one colour from dark to light, each as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ramp(pub [u32; 5]);

impl Ramp {
    pub const RED: Self = Self([0x4a_1030, 0x9c_1f3e, 0xe8_3b4e, 0xff_8272, 0xff_d9c8]);
    pub const GOLD: Self = Self([0x6b_2a1c, 0xc9_5a1e, 0xff_a52c, 0xff_dd55, 0xff_fbd6]);
    pub const GREEN: Self = Self([0x0f_3b3a, 0x1a_7a4c, 0x3c_c257, 0x9b_ed6c, 0xe9_ffcf]);
    pub const BLUE: Self = Self([0x14_2460, 0x1d_5cb8, 0x2b_a8f0, 0x7c_e6ff, 0xe6_fdff]);
    pub const PINK: Self = Self([0x3a_1660, 0x82_2ca8, 0xd9_4fd0, 0xff_94e0, 0xff_e3f7]);
    pub const STONE: Self = Self([0x25_2038, 0x4a_4058, 0x7a_6c7c, 0xb0_a0a2, 0xe8_dcd0]);

    /// 0 is the darkest shade and 1 the lightest.
    pub fn at(self, light: f32) -> Color {
        Color::hex(self.0[(light.clamp(0.0, 1.0) * 4.0).round() as usize])
    }
}

/// Frames drawn in text, side by side with spaces between them. A dot is clear, `-=+*#` are the ramp's
/// shades from dark to light, and `o` is black.
///
/// # Panics
/// If the frames are not all one size, or have any other character.
pub fn sketch(ramp: Ramp, text: &str) -> Frames {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<_> = lines.filter(|row| !row.is_empty()).collect();
    let first = rows.first().expect("a sketch needs a row");
    for row in &rows {
        let is_even = row.len() == first.len() && row.iter().all(|part| part.len() == first[0].len());
        assert!(is_even, "the row {row:?} is not the size of the sketch's first");
    }
    let colour = |letter: u8| match (letter, b"-=+*#".iter().position(|&shade| shade == letter)) {
        (_, Some(shade)) => Color::hex(ramp.0[shade]),
        (b'o', _) => Color::BLACK,
        (b'.', _) => Color::CLEAR,
        _ => panic!("a sketch has no colour for {:?}", char::from(letter)),
    };
    let frame = |frame: usize| {
        Sprite::from_fn(first[0].len(), rows.len(), |x, y| colour(rows[y][frame].as_bytes()[x]))
    };
    (0..first.len()).map(frame).collect()
}

/// `count` frames from a function. It is given a pixel's place, measured from the picture's centre, and how
/// far through the animation the frame is, from 0 to 1.
pub fn paint(size: Vec2, count: usize, mut colour: impl FnMut(Vec2, f32) -> Color) -> Frames {
    let frame = |frame: usize| {
        Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
            colour(Vec2::new(x as f32, y as f32) + 0.5 - size / 2.0, frame as f32 / count as f32)
        })
    };
    (0..count).map(frame).collect()
}
