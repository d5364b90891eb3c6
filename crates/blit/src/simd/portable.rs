//! Four lanes of plain Rust, for the compiler to vectorise as it can.

use std::array::from_fn;

use super::Lanes;
use crate::Color;

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Vector = [u32; 4];

#[inline(always)]
fn mask(is_set: bool) -> u32 {
    u32::from(is_set).wrapping_neg()
}

impl Lanes for Portable {
    type Vector = Vector;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(self, value: u32) -> Vector {
        [value; 4]
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Vector {
        let from = &from[..4];
        from_fn(|i| from[i])
    }

    #[inline(always)]
    fn store(self, vector: Vector, to: &mut [u32]) {
        to[..4].copy_from_slice(&vector);
    }

    #[inline(always)]
    fn gather(self, table: &[u32], index: Vector) -> Vector {
        from_fn(|i| table[(index[i] as usize).min(table.len() - 1)])
    }

    #[inline(always)]
    fn shuffle(self, from: Vector, index: Vector) -> Vector {
        from_fn(|i| from[index[i] as usize % 4])
    }

    #[inline(always)]
    fn shuffle_two(self, first: Vector, second: Vector, index: Vector) -> Vector {
        from_fn(|i| [first, second].as_flattened()[index[i] as usize % 8])
    }

    #[inline(always)]
    fn and(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn and_not(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i] & !b[i])
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn shift_left(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i].unbounded_shl(bits))
    }

    #[inline(always)]
    fn shift_right(self, a: Vector, bits: u32) -> Vector {
        from_fn(|i| a[i].unbounded_shr(bits))
    }

    #[inline(always)]
    fn less(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| mask((a[i] as i32) < b[i] as i32))
    }

    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| mask(a[i] == b[i]))
    }

    #[inline(always)]
    fn zero_lanes(self, a: Vector) -> u32 {
        (0..4).map(|i| u32::from(a[i] == 0) << i).sum()
    }

    #[inline(always)]
    fn bits_from(self, bit: Vector) -> Vector {
        from_fn(|i| u32::MAX.unbounded_shl((bit[i] as i32).max(0) as u32))
    }

    #[inline(always)]
    fn key(self, above: Vector, below: Vector) -> Vector {
        from_fn(|i| above[i] | below[i] & mask(above[i] == 0))
    }

    #[inline(always)]
    fn add_channels(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| {
            let low_sum = (a[i] & 0x7f7f_7f7f) + (b[i] & 0x7f7f_7f7f);
            let carries = (a[i] & b[i] | (a[i] | b[i]) & low_sum) & 0x8080_8080;
            low_sum | (a[i] | b[i]) & 0x8080_8080 | (carries - (carries >> 7))
        })
    }

    #[inline(always)]
    fn multiply(self, pixels: Vector, tint: Vector) -> Vector {
        from_fn(|i| Color(pixels[i]).times(Color(tint[i])).bits())
    }

    #[inline(always)]
    fn seen_through(self, below: Vector, above: Vector) -> Vector {
        from_fn(|i| {
            // `Color::faded`, on two channels at a time.
            let fraction = u64::from(((!above[i] >> 24) * 257) >> 1);
            let spread = u64::from(below[i]) << 16 | u64::from(below[i] & 0xffff);
            let pair = |shift: u32| {
                ((((spread >> shift) & 0xff_0000_00ff) * fraction + 0x4000_0000_4000) >> 15 & 0xff_0000_00ff)
                    << shift
            };
            let faded = pair(0) | pair(8);
            (faded | faded >> 16) as u32
        })
    }

    #[inline(always)]
    fn texel_index(self, u: Vector, v: Vector, width: u16, height: u16) -> Vector {
        from_fn(|i| {
            let (x, y) = (u[i] >> 16, v[i] >> 16);
            (y * u32::from(width) + x) | mask(x >= width.into() || y >= height.into())
        })
    }
}
