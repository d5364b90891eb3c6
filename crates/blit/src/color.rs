//! One pixel, and the arithmetic that every kernel must reproduce.

/// A colour with premultiplied alpha. On a little-endian machine its bytes are red, green, blue, alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) u32);

impl Color {
    /// Draws nothing.
    pub const CLEAR: Self = Self(0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white. As a tint it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_le_bytes([red, green, blue, 255]))
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// A colour from straight (not premultiplied) alpha, as image files hold it.
    #[inline]
    pub fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self::rgb(red, green, blue).faded(alpha)
    }

    /// The same colour, `opacity` 255ths as strong.
    #[must_use]
    #[inline]
    pub fn faded(self, opacity: u8) -> Self {
        self.times(Self(u32::from_le_bytes([opacity; 4])))
    }

    /// The same colour as light: it adds to what is below, and hides none of it. Use it as a tint to make
    /// any sprite glow.
    #[must_use]
    pub const fn additive(self) -> Self {
        Self(self.0 & 0x00ff_ffff)
    }

    /// The product of two colours, channel by channel: what a tint does.
    #[must_use]
    #[inline]
    pub fn times(self, tint: Self) -> Self {
        self.zip(tint, multiply_channels)
    }

    /// This colour laid over `below`.
    #[must_use]
    #[inline]
    pub fn over(self, below: Self) -> Self {
        self.zip(below.faded(255 - self.alpha()), u8::saturating_add)
    }

    /// As `0x00RRGGBB`, which is what most windows take.
    pub const fn xrgb(self) -> u32 {
        self.0.swap_bytes() >> 8
    }

    /// 0 is transparent, 255 opaque.
    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Premultiplied red, green and blue, then alpha.
    pub const fn channels(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The pixel as a [`Canvas`](crate::Canvas) holds it.
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    fn zip(self, other: Self, channel: impl Fn(u8, u8) -> u8) -> Self {
        let (a, b) = (self.channels(), other.channels());
        Self(u32::from_le_bytes(std::array::from_fn(|i| channel(a[i], b[i]))))
    }
}

/// `a * b / 255`, never more than 0.51 out and exact when either is 0 or 255. It is defined this way because
/// x86 and Arm both round a 15-bit fraction's product in one instruction.
#[inline(always)]
fn multiply_channels(a: u8, b: u8) -> u8 {
    let fraction = (u32::from(b) * 257) >> 1;
    ((u32::from(a) * fraction + (1 << 14)) >> 15) as u8
}
