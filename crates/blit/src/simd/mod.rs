//! The only `unsafe` in the crate: a safe vector of pixels for each instruction set.
//!
//! Two invariants make it sound. A value of a [`Lanes`] type exists only if the processor has its
//! instructions. And every memory access is checked against the slice it is given.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

/// The most pixels in any instruction set's vector.
pub(crate) const MAX_LANES: usize = 16;

/// Operations on a vector of 32-bit lanes, each a pixel or a number.
pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    const COUNT: usize;

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first `COUNT` pixels, and panics if there are fewer.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Writes the first `COUNT` pixels, and panics if there are fewer.
    fn store(self, vector: Self::Vector, to: &mut [u32]);
    /// `table[index]` for each lane; an index past the end reads the last entry.
    fn gather(self, table: &[u32], index: Self::Vector) -> Self::Vector;
    /// `yes` in the lanes where `mask` has its top bit set, `no` in the others.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// Wrapping sum of whole lanes.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Saturating sum of each 8-bit channel.
    fn add_channels(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// [`Color::times`](crate::Color::times) in each lane.
    fn multiply(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// 255 less the pixel's alpha, in all four channels.
    fn transparency(self, pixels: Self::Vector) -> Self::Vector;
    /// `floor(v) * stride + floor(u)`, for 16.16 coordinates that are not negative.
    fn texel_index(self, u: Self::Vector, v: Self::Vector, stride: u16) -> Self::Vector;

    /// `start`, `start + step`, `start + 2 * step` and so on, wrapping.
    #[inline(always)]
    fn ramp(self, start: i32, step: i32) -> Self::Vector {
        let mut values = [0; MAX_LANES];
        for (lane, value) in (0..).zip(&mut values) {
            *value = start.wrapping_add(step.wrapping_mul(lane)) as u32;
        }
        self.load(&values)
    }

    /// A mask for [`Lanes::select`] of the first `count` lanes.
    #[inline(always)]
    fn first(self, count: usize) -> Self::Vector {
        self.ramp(-(count as i32), 1)
    }
}

/// Work that can be compiled for any instruction set.
pub(crate) trait Job {
    fn run<L: Lanes>(self, lanes: L);
}

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Simd {
    /// Every instruction set this machine has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Level::Avx2),
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The fastest instruction set this machine has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// `"portable"`, `"avx2"` or `"neon"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
        }
    }

    /// Dispatches once for a whole job, outside its loops.
    pub(crate) fn run(self, job: impl Job) {
        match self.0 {
            Level::Portable => job.run(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(lanes) => lanes.run(job),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => job.run(neon::Neon),
        }
    }
}
