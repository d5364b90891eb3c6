//! Sixteen lanes of AVX-512.
//!
//! Every `unsafe` block here relies on an [`Avx512`] existing; those that touch memory say what else they need.

use std::arch::x86_64::*;

use super::Lanes;
use super::avx2::Avx2;

/// Proof that the processor has these instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| has_all).map(Self)
    }

    /// One byte of each pixel for each of its two 16-bit halves, as a 15-bit fraction.
    #[inline(always)]
    fn fractions(self, pixels: __m512i, low_byte: u32, high_byte: u32) -> __m512i {
        let pixel_starts = self.ramp(0, 0x0404_0404);
        let picks = self.add(
            self.and(pixel_starts, self.splat(0x0c0c_0c0c)),
            self.splat(high_byte * 0x0101_0000 + low_byte * 0x0101),
        );
        unsafe { _mm512_srli_epi16::<1>(_mm512_shuffle_epi8(pixels, picks)) }
    }

    /// Scales red and blue by `even`, and green and alpha by `odd`.
    #[inline(always)]
    fn scale(self, pixels: __m512i, even: __m512i, odd: __m512i) -> __m512i {
        unsafe {
            let even = _mm512_mulhrs_epi16(self.and(pixels, self.splat(0x00ff_00ff)), even);
            let odd = _mm512_mulhrs_epi16(_mm512_srli_epi16::<8>(pixels), odd);
            let low_bytes = _mm512_set4_epi32(0x0e0e_0c0c, 0x0a0a_0808, 0x0606_0404, 0x0202_0000);
            _mm512_mask_shuffle_epi8(even, 0xaaaa_aaaa_aaaa_aaaa, odd, low_bytes)
        }
    }
}

impl Lanes for Avx512 {
    type Vector = __m512i;
    const COUNT: usize = 16;

    #[inline(always)]
    fn apart(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2")]
        #[inline(never)]
        fn compiled_for_it(work: impl FnOnce()) {
            work();
        }
        unsafe { compiled_for_it(work) }
    }

    #[inline(always)]
    fn prefetch(self, pixels: &[u32], at: usize) {
        self.0.prefetch(pixels, at);
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> __m512i {
        // SAFETY: slicing proves that sixteen pixels are there.
        unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i, to: &mut [u32]) {
        // SAFETY: slicing proves that sixteen pixels are there.
        unsafe { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn gather(self, table: &[u32], index: __m512i) -> __m512i {
        unsafe {
            let low = self.0.gather(table, _mm512_castsi512_si256(index));
            _mm512_inserti64x4::<1>(
                _mm512_castsi256_si512(low),
                self.0.gather(table, _mm512_extracti64x4_epi64::<1>(index)),
            )
        }
    }

    #[inline(always)]
    fn shuffle(self, from: __m512i, index: __m512i) -> __m512i {
        unsafe { _mm512_permutexvar_epi32(index, from) }
    }

    #[inline(always)]
    fn shuffle_two(self, first: __m512i, second: __m512i, index: __m512i) -> __m512i {
        unsafe { _mm512_permutex2var_epi32(first, index, second) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_and_si512(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_or_si512(a, b) }
    }

    #[inline(always)]
    fn and_not(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        unsafe { _mm512_sllv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        unsafe { _mm512_srlv_epi32(a, self.splat(bits)) }
    }

    #[inline(always)]
    fn less(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b)) }
    }

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)) }
    }

    #[inline(always)]
    fn zero_lanes(self, a: __m512i) -> u32 {
        unsafe { _mm512_testn_epi32_mask(a, a).into() }
    }

    #[inline(always)]
    fn bits_from(self, bit: __m512i) -> __m512i {
        unsafe { _mm512_sllv_epi32(self.splat(!0), _mm512_max_epi32(bit, self.splat(0))) }
    }

    #[inline(always)]
    fn key(self, above: __m512i, below: __m512i) -> __m512i {
        unsafe { _mm512_mask_mov_epi32(below, _mm512_test_epi32_mask(above, above), above) }
    }

    #[inline(always)]
    fn add_channels(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_adds_epu8(a, b) }
    }

    #[inline(always)]
    fn multiply(self, pixels: __m512i, tint: __m512i) -> __m512i {
        self.scale(pixels, self.fractions(tint, 0, 2), self.fractions(tint, 1, 3))
    }

    #[inline(always)]
    fn seen_through(self, below: __m512i, above: __m512i) -> __m512i {
        let through = self.fractions(self.and_not(self.splat(!0), above), 3, 3);
        self.scale(below, through, through)
    }

    #[inline(always)]
    fn texel_index(self, u: __m512i, v: __m512i, width: u16, height: u16) -> __m512i {
        unsafe {
            let texel = _mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_srli_epi32::<16>(u), v);
            let beyond =
                _mm512_subs_epu16(texel, self.splat(u32::from(height - 1) << 16 | u32::from(width - 1)));
            let strides = self.splat(u32::from(width) << 16 | 1);
            _mm512_mask_madd_epi16(self.splat(!0), _mm512_testn_epi32_mask(beyond, beyond), texel, strides)
        }
    }
}
