//! Eight lanes of AVX2.
//!
//! Every `unsafe` block here relies on an [`Avx2`] existing; those that touch memory say what else they need.

use std::arch::x86_64::*;

use super::{Job, Lanes};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub fn run(self, job: impl Job) {
        #[target_feature(enable = "avx2")]
        fn with_avx2(lanes: Avx2, job: impl Job) {
            job.run(lanes);
        }
        unsafe { with_avx2(self, job) }
    }

    /// `a * b / 255` in each 16-bit lane, rounded to nearest.
    #[inline(always)]
    fn multiply_words(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe {
            let product = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
            _mm256_mulhi_epu16(product, _mm256_set1_epi16(257))
        }
    }
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    const COUNT: usize = 8;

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
        assert!((1..=i32::MAX as usize).contains(&table.len()));
        let last = self.splat(table.len() as u32 - 1);
        // SAFETY: each index is clamped to the table, and so is not negative as an `i32`.
        unsafe { _mm256_i32gather_epi32::<4>(table.as_ptr().cast(), _mm256_min_epu32(index, last)) }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        unsafe {
            let (no, yes) = (_mm256_castsi256_ps(no), _mm256_castsi256_ps(yes));
            _mm256_castps_si256(_mm256_blendv_ps(no, yes, _mm256_castsi256_ps(mask)))
        }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn add_channels(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_adds_epu8(a, b) }
    }

    #[inline(always)]
    fn multiply(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe {
            let low = self.splat(0x00ff_00ff);
            let even = self.multiply_words(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
            let odd = self.multiply_words(_mm256_srli_epi16::<8>(a), _mm256_srli_epi16::<8>(b));
            _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd))
        }
    }

    #[inline(always)]
    fn transparency(self, pixels: __m256i) -> __m256i {
        unsafe {
            let alphas = _mm_setr_epi32(0x0303_0303, 0x0707_0707, 0x0b0b_0b0b, 0x0f0f_0f0f);
            _mm256_shuffle_epi8(_mm256_xor_si256(pixels, self.splat(!0)), _mm256_broadcastsi128_si256(alphas))
        }
    }

    #[inline(always)]
    fn texel_index(self, u: __m256i, v: __m256i, stride: u16) -> __m256i {
        unsafe {
            let whole_parts = _mm256_blend_epi16::<0b1010_1010>(_mm256_srli_epi32::<16>(u), v);
            _mm256_madd_epi16(whole_parts, self.splat(u32::from(stride) << 16 | 1))
        }
    }
}
