//! Draws one wavy loop in the many ways that people do.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage};
use sim::Grid;

pub const SIZE: IVec2 = IVec2::new(700, 500);

pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A pixel's place beside the loop.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: IVec2,
    /// From the centre line, or a large number.
    pub distance: f32,
    /// From 0 to 1, clockwise.
    pub along: f32,
}

pub fn centre_line(along: f32) -> Vec2 {
    let turn = along * TAU;
    SIZE.as_vec2() * (0.5 + 0.33 * (1.0 + 0.2 * (3.0 * turn + 1.0).sin()) * Vec2::from_angle(turn))
}

pub static SPOTS: LazyLock<Grid<Spot>> = LazyLock::new(|| {
    const REACH: i32 = 50;
    let mut spots = Grid::from_fn(SIZE, |at| Spot { at, distance: 999.0, along: 0.0 });
    for along in (0..3000).map(|step| step as f32 / 3000.0) {
        let point = centre_line(along);
        let (low, high) = ((point.as_ivec2() - REACH).max(IVec2::ZERO), (point.as_ivec2() + REACH).min(SIZE));
        for at in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| IVec2::new(x, y))) {
            let distance = point.distance(at.as_vec2() + 0.5);
            if distance < spots[at].distance {
                spots[at] = Spot { at, distance, along };
            }
        }
    }
    spots
});

/// A coat of paint: its colour, and how much of a pixel it covers.
pub type Coat<'a> = ([u8; 4], &'a dyn Fn(Spot) -> f32);

pub fn paint(paper: [u8; 4], coats: &[Coat]) -> RgbaImage {
    RgbaImage::from_fn(SIZE.x as u32, SIZE.y as u32, |x, y| {
        let spot = SPOTS[IVec2::new(x as i32, y as i32)];
        Rgba(coats.iter().fold(paper, |below, (colour, cover)| {
            let cover = cover(spot).clamp(0.0, 1.0);
            std::array::from_fn(|i| {
                (f32::from(below[i]) * (1.0 - cover) + f32::from(colour[i]) * cover).round() as u8
            })
        }))
    })
}

/// A smooth stroke along the centre line.
pub fn stroke(width: f32) -> impl Fn(Spot) -> f32 {
    move |spot| width / 2.0 - spot.distance + 0.5
}

/// Two smooth lines, one either side of the centre line.
pub fn outlines(apart: f32, width: f32) -> impl Fn(Spot) -> f32 {
    move |spot| width / 2.0 - (spot.distance - apart / 2.0).abs() + 0.5
}

/// The part of a stroke that is this share of the lap long.
pub fn band(width: f32, along: f32, length: f32) -> impl Fn(Spot) -> f32 {
    move |spot| stroke(width)(spot).min(f32::from((spot.along - along).abs() < length / 2.0))
}

pub fn opaque(rgb: [u8; 3]) -> [u8; 4] {
    [rgb[0], rgb[1], rgb[2], 255]
}

pub fn as_jpeg(image: &RgbaImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let rgb = image::DynamicImage::from(image.clone()).into_rgb8();
    rgb.write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, quality)).unwrap();
    bytes
}
