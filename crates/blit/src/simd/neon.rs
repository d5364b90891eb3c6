//! Four lanes of NEON, which every aarch64 processor has.

use std::arch::aarch64::*;

use super::Lanes;
use super::portable::Portable;

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Neon {
    /// The byte positions of these lanes.
    #[inline(always)]
    fn bytes_of(self, index: uint32x4_t) -> uint8x16_t {
        unsafe { vreinterpretq_u8_u32(vmlaq_n_u32(self.splat(0x0302_0100), index, 0x0404_0404)) }
    }

    /// Each channel times a 16-bit fraction.
    #[inline(always)]
    fn scale(self, channels: uint8x8_t, fractions: uint8x16_t) -> uint8x8_t {
        unsafe {
            let fractions = vreinterpretq_s16_u16(vshrq_n_u16::<1>(vreinterpretq_u16_u8(fractions)));
            vqmovun_s16(vqrdmulhq_s16(vreinterpretq_s16_u16(vmovl_u8(channels)), fractions))
        }
    }
}

impl Lanes for Neon {
    type Vector = uint32x4_t;
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(self, value: u32) -> uint32x4_t {
        unsafe { vdupq_n_u32(value) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> uint32x4_t {
        // SAFETY: slicing proves that four pixels are there.
        unsafe { vld1q_u32(from[..4].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: uint32x4_t, to: &mut [u32]) {
        // SAFETY: slicing proves that four pixels are there.
        unsafe { vst1q_u32(to[..4].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], index: uint32x4_t) -> uint32x4_t {
        self.load(&Portable.gather(table, bytemuck::cast(index)))
    }

    #[inline(always)]
    fn shuffle(self, from: uint32x4_t, index: uint32x4_t) -> uint32x4_t {
        unsafe { vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(from), self.bytes_of(index))) }
    }

    #[inline(always)]
    fn shuffle_two(self, first: uint32x4_t, second: uint32x4_t, index: uint32x4_t) -> uint32x4_t {
        unsafe {
            let table = uint8x16x2_t(vreinterpretq_u8_u32(first), vreinterpretq_u8_u32(second));
            vreinterpretq_u32_u8(vqtbl2q_u8(table, self.bytes_of(index)))
        }
    }

    #[inline(always)]
    fn and(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vandq_u32(a, b) }
    }

    #[inline(always)]
    fn or(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vorrq_u32(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vbicq_u32(a, b) }
    }

    #[inline(always)]
    fn add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vaddq_u32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        unsafe { vshlq_u32(a, vdupq_n_s32(bits as i32)) }
    }

    #[inline(always)]
    fn shift_right(self, a: uint32x4_t, bits: u32) -> uint32x4_t {
        unsafe { vshlq_u32(a, vdupq_n_s32(-(bits as i32))) }
    }

    #[inline(always)]
    fn less(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)) }
    }

    #[inline(always)]
    fn equal(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vceqq_u32(a, b) }
    }

    #[inline(always)]
    fn zero_lanes(self, a: uint32x4_t) -> u32 {
        unsafe { vaddvq_u32(vandq_u32(vceqzq_u32(a), self.load(&[1, 2, 4, 8]))) }
    }

    #[inline(always)]
    fn bits_from(self, bit: uint32x4_t) -> uint32x4_t {
        unsafe {
            vshlq_u32(
                self.splat(!0),
                vminq_s32(vmaxq_s32(vreinterpretq_s32_u32(bit), vdupq_n_s32(0)), vdupq_n_s32(32)),
            )
        }
    }

    #[inline(always)]
    fn key(self, above: uint32x4_t, below: uint32x4_t) -> uint32x4_t {
        unsafe { vbslq_u32(vceqzq_u32(above), below, above) }
    }

    #[inline(always)]
    fn add_channels(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vreinterpretq_u32_u8(vqaddq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b))) }
    }

    #[inline(always)]
    fn multiply(self, pixels: uint32x4_t, tint: uint32x4_t) -> uint32x4_t {
        unsafe {
            let (pixels, tint) = (vreinterpretq_u8_u32(pixels), vreinterpretq_u8_u32(tint));
            let low = self.scale(vget_low_u8(pixels), vzip1q_u8(tint, tint));
            vreinterpretq_u32_u8(vcombine_u8(low, self.scale(vget_high_u8(pixels), vzip2q_u8(tint, tint))))
        }
    }

    #[inline(always)]
    fn seen_through(self, below: uint32x4_t, above: uint32x4_t) -> uint32x4_t {
        self.multiply(below, unsafe { vmulq_n_u32(vshrq_n_u32::<24>(vmvnq_u32(above)), 0x0101_0101) })
    }

    #[inline(always)]
    fn texel_index(self, u: uint32x4_t, v: uint32x4_t, width: u16, height: u16) -> uint32x4_t {
        unsafe {
            let (x, y) = (vshrq_n_u32::<16>(u), vshrq_n_u32::<16>(v));
            let outside =
                vorrq_u32(vcgeq_u32(x, self.splat(width.into())), vcgeq_u32(y, self.splat(height.into())));
            vorrq_u32(vmlaq_n_u32(x, y, width.into()), outside)
        }
    }
}
