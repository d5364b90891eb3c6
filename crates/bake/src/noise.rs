//! Randomness that depends only on position, so that tiles painted apart fit together.

use glam::IVec2;

/// Evenly spread bits; each `salt` gives an unrelated pattern.
#[inline]
pub fn hash(at: IVec2, salt: u32) -> u32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1)
        ^ (at.y as u32).wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 8
}

/// Smooth hills from 0 to 255, `1 << size` pixels apart.
#[inline]
pub fn hills(at: IVec2, size: u32, salt: u32) -> i32 {
    let cell = at >> size;
    let ease = |part: i32| {
        let part = (part & ((1 << size) - 1)) << (8 - size);
        (part * part * (768 - 2 * part)) >> 16
    };
    let corner = |x, y| (hash(cell + IVec2::new(x, y), salt) & 255) as i32;
    let mix = |a: i32, b: i32, part: i32| a + (((b - a) * part) >> 8);
    let across = ease(at.x);
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), ease(at.y))
}

/// One point somewhere in each square of a lattice, with bits to choose by, for the squares that reach into
/// `low..high`. They come row by row.
pub fn scatter(low: IVec2, high: IVec2, pitch: i32, salt: u32) -> impl Iterator<Item = (IVec2, u32)> {
    let (first, last) = (low.div_euclid(IVec2::splat(pitch)), high.div_euclid(IVec2::splat(pitch)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y))).map(
        move |square| {
            let bits = hash(square, salt);
            (
                square * pitch + IVec2::new(bits as i32 & 255, bits as i32 >> 8 & 255) * pitch * 3 / 1024,
                hash(square, salt + 1),
            )
        },
    )
}
