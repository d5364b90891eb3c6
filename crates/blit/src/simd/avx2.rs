//! Eight lanes of AVX2.
//!
//! Every `unsafe` block here relies on an [`Avx2`] existing; those that touch memory say what else they need.

use std::arch::asm;
use std::arch::x86_64::*;

use super::Lanes;

/// Proof that the processor has these instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2"))
        .then_some(Self(()))
    }

    /// One byte of each pixel for each of its two 16-bit halves, as a 15-bit fraction.
    #[inline(always)]
    fn fractions(self, pixels: __m256i, low_byte: u32, high_byte: u32) -> __m256i {
        let pixel_starts = self.ramp(0, 0x0404_0404);
        let picks = self.add(
            self.and(pixel_starts, self.splat(0x0c0c_0c0c)),
            self.splat(high_byte * 0x0101_0000 + low_byte * 0x0101),
        );
        unsafe { _mm256_srli_epi16::<1>(_mm256_shuffle_epi8(pixels, picks)) }
    }

    /// Scales red and blue by `even`, and green and alpha by `odd`.
    #[inline(always)]
    fn scale(self, pixels: __m256i, even: __m256i, odd: __m256i) -> __m256i {
        unsafe {
            let even = _mm256_mulhrs_epi16(self.and(pixels, self.splat(0x00ff_00ff)), even);
            let odd = _mm256_mulhrs_epi16(_mm256_srli_epi16::<8>(pixels), odd);
            self.or(even, _mm256_slli_epi16::<8>(odd))
        }
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    const COUNT: usize = 8;

    #[inline(always)]
    fn apart(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        #[inline(never)]
        fn compiled_for_it(work: impl FnOnce()) {
            work();
        }
        unsafe { compiled_for_it(work) }
    }

    #[inline(always)]
    fn prefetch(self, pixels: &[u32], at: usize) {
        // SAFETY: a prefetch reads nothing and cannot fault, wherever it points.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(pixels.as_ptr().wrapping_add(at).cast()) }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> __m256i {
        // SAFETY: slicing proves that eight pixels are there.
        unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i, to: &mut [u32]) {
        // SAFETY: slicing proves that eight pixels are there.
        unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], index: __m256i) -> __m256i {
        assert!((1..=u32::MAX as usize).contains(&table.len()));
        // Eight plain loads beat the gather instruction.
        unsafe {
            let pairs: [u64; 4] =
                std::mem::transmute(_mm256_min_epu32(index, self.splat(table.len() as u32 - 1)));
            // SAFETY: each index was clamped to the table.
            let lane = |lane: usize| {
                self.splat(*table.get_unchecked((pairs[lane / 2] >> (lane % 2 * 32)) as u32 as usize))
            };
            let low = _mm256_blend_epi32::<0b1100>(
                _mm256_blend_epi32::<0b10>(lane(0), lane(1)),
                _mm256_blend_epi32::<0b1000>(lane(2), lane(3)),
            );
            let high = _mm256_blend_epi32::<0xc0>(
                _mm256_blend_epi32::<0x20>(lane(4), lane(5)),
                _mm256_blend_epi32::<0x80>(lane(6), lane(7)),
            );
            _mm256_blend_epi32::<0xf0>(low, high)
        }
    }

    #[inline(always)]
    fn shuffle(self, from: __m256i, index: __m256i) -> __m256i {
        unsafe { _mm256_permutevar8x32_epi32(from, index) }
    }

    #[inline(always)]
    fn shuffle_two(self, first: __m256i, second: __m256i, index: __m256i) -> __m256i {
        unsafe {
            _mm256_blendv_epi8(
                self.shuffle(second, index),
                self.shuffle(first, index),
                self.less(index, self.splat(8)),
            )
        }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, bits: u32) -> __m256i {
        unsafe { _mm256_sllv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u32) -> __m256i {
        unsafe { _mm256_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn less(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_cmpgt_epi32(b, a) }
    }

    #[inline(always)]
    fn equal(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_cmpeq_epi32(a, b) }
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m256i) -> u32 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, self.splat(0)))) as u32 }
    }

    #[inline(always)]
    fn bits_from(self, bit: __m256i) -> __m256i {
        unsafe { _mm256_sllv_epi32(self.splat(!0), _mm256_max_epi32(bit, self.splat(0))) }
    }

    #[inline(always)]
    fn key(self, above: __m256i, below: __m256i) -> __m256i {
        // Written out, because the compiler turns the intrinsic into a masked store, which is very slow on AMD.
        #[target_feature(enable = "avx2")]
        #[inline]
        fn blend(above: __m256i, mut below: __m256i) -> __m256i {
            // SAFETY: it touches only these two registers.
            unsafe {
                asm!("vblendvps {0}, {0}, {1}, {1}", inout(ymm_reg) below, in(ymm_reg) above, options(pure, nomem, nostack, preserves_flags))
            };
            below
        }
        unsafe { blend(above, below) }
    }

    #[inline(always)]
    fn add_channels(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_adds_epu8(a, b) }
    }

    #[inline(always)]
    fn multiply(self, pixels: __m256i, tint: __m256i) -> __m256i {
        self.scale(pixels, self.fractions(tint, 0, 2), self.fractions(tint, 1, 3))
    }

    #[inline(always)]
    fn seen_through(self, below: __m256i, above: __m256i) -> __m256i {
        let through = self.fractions(self.and_not(self.splat(!0), above), 3, 3);
        self.scale(below, through, through)
    }

    #[inline(always)]
    fn texel_index(self, u: __m256i, v: __m256i, width: u16, height: u16) -> __m256i {
        unsafe {
            let texel = _mm256_blend_epi16::<0b1010_1010>(_mm256_srli_epi32::<16>(u), v);
            let last = self.splat(u32::from(height - 1) << 16 | u32::from(width - 1));
            let outside = _mm256_cmpgt_epi32(
                _mm256_min_epu16(_mm256_subs_epu16(texel, last), self.splat(0x0001_0001)),
                self.splat(0),
            );
            self.or(_mm256_madd_epi16(texel, self.splat(u32::from(width) << 16 | 1)), outside)
        }
    }
}
