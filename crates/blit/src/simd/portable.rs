//! Four lanes of plain Rust, for the compiler to vectorise as it can.

use std::array::from_fn;

use super::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Vector = [u32; 4];

#[inline(always)]
fn each_channel(a: Vector, b: Vector, channel: impl Fn(u8, u8) -> u8) -> Vector {
    let (a, b): ([u8; 16], [u8; 16]) = (bytemuck::cast(a), bytemuck::cast(b));
    bytemuck::cast::<[u8; 16], _>(from_fn(|i| channel(a[i], b[i])))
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
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        from_fn(|i| {
            let mask = (mask[i] as i32 >> 31) as u32;
            yes[i] & mask | no[i] & !mask
        })
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn add_channels(self, a: Vector, b: Vector) -> Vector {
        each_channel(a, b, u8::saturating_add)
    }

    #[inline(always)]
    fn multiply(self, a: Vector, b: Vector) -> Vector {
        each_channel(a, b, |a, b| {
            let product = u16::from(a) * u16::from(b) + 128;
            ((product + (product >> 8)) >> 8) as u8
        })
    }

    #[inline(always)]
    fn transparency(self, pixels: Vector) -> Vector {
        from_fn(|i| (!pixels[i] >> 24) * 0x0101_0101)
    }

    #[inline(always)]
    fn texel_index(self, u: Vector, v: Vector, stride: u16) -> Vector {
        from_fn(|i| (v[i] >> 16) * u32::from(stride) + (u[i] >> 16))
    }
}
