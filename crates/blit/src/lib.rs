#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod band;
mod canvas;
mod color;
mod floor;
mod font;
mod indexed;
mod list;
mod mask;
mod rect;
pub mod reference;
mod renderer;
mod shape;
mod sheet;
#[allow(unsafe_code)]
mod simd;
mod sprite;
mod threads;
mod transform;
mod upscale;

pub use canvas::{Canvas, Framebuffer};
pub use color::Color;
pub use floor::{Floor, Texture};
pub use font::{Fallback, Font};
pub use list::{DrawList, Flip};
pub use rect::Rect;
pub use renderer::Renderer;
pub use sheet::Sheet;
pub use simd::Simd;
pub use sprite::Sprite;
pub use transform::Transform;

/// The longest side of a sprite or a canvas. It keeps 16.16 texture coordinates inside an `i32`.
pub const MAX_SIDE: usize = 16_384;

/// A buffer that does not match the size given for it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is longer than [`MAX_SIDE`].
    #[error("{0}x{1} pixels is too large: the limit is {MAX_SIDE} a side")]
    TooLarge(usize, usize),
    /// A [`Texture`] repeats by masking its coordinates.
    #[error("a texture's sides must be powers of two, not {0}x{1}")]
    NotPowerOfTwo(usize, usize),
    /// The rows would overlap.
    #[error("a stride of {stride} pixels is less than the width of {width}")]
    Stride {
        /// The stride given.
        stride: usize,
        /// The width given.
        width: usize,
    },
    /// The buffer ends before the last row does.
    #[error("the buffer holds {len} pixels, but {needed} are needed")]
    TooShort {
        /// Pixels in the buffer.
        len: usize,
        /// Pixels up to the end of the last row.
        needed: usize,
    },
}

/// Checks that `len` pixels hold `height` rows, and returns how many of them the rows span.
fn check_size(len: usize, width: usize, height: usize, stride: usize) -> Result<usize, SizeError> {
    if width > MAX_SIDE || height > MAX_SIDE {
        return Err(SizeError::TooLarge(width, height));
    }
    if stride < width {
        return Err(SizeError::Stride { stride, width });
    }
    let needed = height.checked_sub(1).map_or(0, |rows| rows.saturating_mul(stride).saturating_add(width));
    if len < needed { Err(SizeError::TooShort { len, needed }) } else { Ok(needed) }
}
