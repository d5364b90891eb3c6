//! The only `unsafe` in the crate: a safe vector of pixels for each instruction set.
//!
//! Two invariants make it sound. A value of a [`Lanes`] type exists only if the processor has its
//! instructions. And every memory access is checked against the slice it is given.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

/// The most pixels in any instruction set's vector.
pub(crate) const MAX_LANES: usize = 16;

/// Pixels in a cache line.
pub(crate) const LINE: usize = 16;

/// Pixels that start on a cache line, so that as few loads as possible straddle two.
#[derive(Clone)]
pub(crate) struct Aligned(Vec<Line>);

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u32; LINE]);

// SAFETY: a line is sixteen integers and no padding.
unsafe impl bytemuck::Zeroable for Line {}
unsafe impl bytemuck::Pod for Line {}

impl Aligned {
    /// At least this many.
    pub fn zeroed(pixels: usize) -> Self {
        Self(vec![Line([0; LINE]); pixels.div_ceil(LINE)])
    }
}

impl std::ops::Deref for Aligned {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl std::ops::DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Operations on a vector of 32-bit lanes, each a pixel or a number. A *mask* has lanes of all ones or zeros.
pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    const COUNT: usize;

    /// Runs inlined work as a function of its own, so that its loops have the registers to themselves.
    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }

    /// Asks for this pixel's cache line. It may be past the end.
    #[inline(always)]
    fn prefetch(self, _pixels: &[u32], _at: usize) {}

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first `COUNT` pixels, and panics if there are fewer.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Reads the first `COUNT` bytes, one to a lane, and panics if there are fewer.
    #[inline(always)]
    fn load_bytes(self, from: &[u8]) -> Self::Vector {
        let mut values = [0; MAX_LANES];
        for (value, &byte) in values.iter_mut().zip(&from[..Self::COUNT]) {
            *value = byte.into();
        }
        self.load(&values)
    }
    /// Writes the first `COUNT` pixels, and panics if there are fewer.
    fn store(self, vector: Self::Vector, to: &mut [u32]);
    /// `table[index]` for each lane; an index past the end reads the last entry.
    fn gather(self, table: &[u32], index: Self::Vector) -> Self::Vector;
    /// `from[index]` for each lane; an index out of range gives anything.
    fn shuffle(self, from: Self::Vector, index: Self::Vector) -> Self::Vector;
    /// The same from two vectors end to end.
    fn shuffle_two(self, first: Self::Vector, second: Self::Vector, index: Self::Vector) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn and_not(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// By up to 32 bits.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// By up to 32 bits, filling with zeros.
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// A mask of where `a < b`, as signed numbers.
    fn less(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A mask of where `a == b`.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A bit for each lane that is zero.
    fn zero_lanes(self, a: Self::Vector) -> u32;
    /// Ones from this bit up: all of them if it is negative, and none from 32 on.
    fn bits_from(self, bit: Self::Vector) -> Self::Vector;

    /// `above` where it is opaque, and `below` where it is clear.
    fn key(self, above: Self::Vector, below: Self::Vector) -> Self::Vector;
    /// Saturating sum of each 8-bit channel.
    fn add_channels(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// [`Color::times`](crate::Color::times) in each lane.
    fn multiply(self, pixels: Self::Vector, tint: Self::Vector) -> Self::Vector;
    /// `below`, faded by as much as `above` hides it.
    fn seen_through(self, below: Self::Vector, above: Self::Vector) -> Self::Vector;
    /// The index of the texel at 16.16 coordinates in rows of `width`; all ones if it is outside.
    fn texel_index(self, u: Self::Vector, v: Self::Vector, width: u16, height: u16) -> Self::Vector;

    /// `start`, `start + step`, `start + 2 * step` and so on, wrapping.
    #[inline(always)]
    fn ramp(self, start: u32, step: u32) -> Self::Vector {
        let mut values = [0; MAX_LANES];
        for (lane, value) in values.iter_mut().enumerate() {
            *value = start.wrapping_add(step.wrapping_mul(lane as u32));
        }
        self.load(&values)
    }

    /// A mask of the first `count` lanes.
    #[inline(always)]
    fn first(self, count: usize) -> Self::Vector {
        self.less(self.ramp(0, 1), self.splat(count as u32))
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
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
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
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Level::Avx512),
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

    /// `"portable"`, `"avx2"`, `"avx512"` or `"neon"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
        }
    }

    /// Whether its vectors hold [`MAX_LANES`] pixels.
    pub(crate) fn has_widest_vectors(self) -> bool {
        self.name() == "avx512"
    }

    /// Dispatches once for a whole job, outside its loops.
    pub(crate) fn run(self, job: impl Job) {
        match self.0 {
            Level::Portable => job.run(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(lanes) => lanes.apart(
                #[inline(always)]
                || job.run(lanes),
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(lanes) => lanes.apart(
                #[inline(always)]
                || job.run(lanes),
            ),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => job.run(neon::Neon),
        }
    }
}
