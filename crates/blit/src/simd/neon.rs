//! Four lanes of NEON, which every aarch64 processor has.

use std::arch::aarch64::*;

use super::Lanes;
use super::portable::Portable;

#[derive(Clone, Copy)]
pub(super) struct Neon;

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
        let mut indices = [0; 4];
        self.store(index, &mut indices);
        self.load(&Portable.gather(table, indices))
    }

    #[inline(always)]
    fn select(self, mask: uint32x4_t, yes: uint32x4_t, no: uint32x4_t) -> uint32x4_t {
        unsafe { vbslq_u32(vcltzq_s32(vreinterpretq_s32_u32(mask)), yes, no) }
    }

    #[inline(always)]
    fn add(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vaddq_u32(a, b) }
    }

    #[inline(always)]
    fn add_channels(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe { vreinterpretq_u32_u8(vqaddq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b))) }
    }

    #[inline(always)]
    fn multiply(self, a: uint32x4_t, b: uint32x4_t) -> uint32x4_t {
        unsafe {
            let (a, b) = (vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b));
            let (low, high) = (vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
            let rounded_low = vraddhn_u16(low, vrshrq_n_u16::<8>(low));
            vreinterpretq_u32_u8(vraddhn_high_u16(rounded_low, high, vrshrq_n_u16::<8>(high)))
        }
    }

    #[inline(always)]
    fn transparency(self, pixels: uint32x4_t) -> uint32x4_t {
        unsafe { vmulq_n_u32(vshrq_n_u32::<24>(vmvnq_u32(pixels)), 0x0101_0101) }
    }

    #[inline(always)]
    fn texel_index(self, u: uint32x4_t, v: uint32x4_t, stride: u16) -> uint32x4_t {
        unsafe { vmlaq_n_u32(vshrq_n_u32::<16>(u), vshrq_n_u32::<16>(v), stride.into()) }
    }
}
