//! Draws a piece of a sprite, in each of the ways that one can be placed.

use super::blend::Blend;
use super::fetch::{Row, Scaled, Strip, Turned};
use super::plan::Piece;
use super::target::{Rows, Target, widest};
use super::texels::Texels;
use crate::Sprite;
use crate::mask::BITS;
use crate::simd::{Lanes, MAX_LANES};
use crate::transform::Mapping;

/// Runs `$draw` with `$vectors` as a constant: as many as a piece is wide, which is no more than `$widest`.
macro_rules! unrolled {
    ($piece:expr, $widest:expr, |$vectors:ident| $draw:expr) => {
        unrolled!($piece, $widest, $vectors, $draw, 1 2 3 4 5 6 7 8)
    };
    ($piece:expr, $widest:expr, $vectors:ident, $draw:expr, $($count:literal)*) => {
        match ($piece.width as usize).div_ceil(L::COUNT) {
            $($count if const { $count * L::COUNT <= $widest } => {
                const $vectors: usize = $count;
                $draw
            })*
            _ => unreachable!("it is at most eight vectors wide"),
        }
    };
}

pub(super) struct Stamp<'a, L, T, B> {
    pub lanes: L,
    pub piece: &'a Piece,
    pub sprite: &'a Sprite,
    pub texels: T,
    pub blend: B,
}

impl<L: Lanes, T: Texels<L>, B: Blend<L>> Stamp<'_, L, T, B> {
    /// For a piece no wider than [`widest`]. The sprite's ink starts at (x, y).
    #[inline(always)]
    pub fn narrow(self, target: &mut Target, x: i32, y: i32, next: Option<&Piece>) {
        let Self { lanes, piece, sprite, texels, blend } = self;
        let source = Strip { texels, start: self.start(target, x, y), stride: sprite.stride() };
        unrolled!(piece, widest::<L>(), |VECTORS| target
            .down::<L, B, VECTORS>(lanes, piece, next, source, blend));
    }

    /// The same for any width.
    #[inline(always)]
    pub fn upright(self, target: &mut Target, x: i32, y: i32) {
        let Self { lanes, piece, sprite, texels, blend } = self;
        let (start, stride) = (self.start(target, x, y), sprite.stride());
        for row in Rows(piece.rows) {
            let source = Row { texels, at: start.wrapping_add(row * stride), stride };
            target.along(lanes, piece.left..piece.left + piece.width, row, source, blend);
        }
    }

    /// The index of the piece's texel in the band's first row. It may wrap below zero.
    #[inline(always)]
    fn start(&self, target: &Target, x: i32, y: i32) -> usize {
        ((target.top - y) * self.sprite.stride() as i32 + self.piece.left - x) as usize
    }

    #[inline(always)]
    pub fn scaled<const IS_SHRUNK: bool>(self, target: &mut Target, mapping: Mapping) {
        let Self { lanes, piece, sprite, texels, blend } = self;
        unrolled!(piece, BITS, |VECTORS| {
            let source = Scaled::<_, _, VECTORS, IS_SHRUNK>::new(
                lanes, sprite, texels, mapping, piece.left, target.top,
            );
            target.down(lanes, piece, None, source, blend)
        });
    }

    #[inline(always)]
    pub fn turned(self, target: &mut Target, mapping: Mapping) {
        let Self { lanes, piece, sprite, texels, blend } = self;
        let source = Turned::new(lanes, sprite, texels, mapping, piece.left, target.top);
        target.down(lanes, piece, None, source, blend);
    }

    /// The sprite's pixel (x, y) is at the canvas's corner.
    #[inline(always)]
    pub fn wrapped(self, target: &mut Target, x: i32, y: i32) {
        let Self { lanes, piece, sprite, texels, blend } = self;
        let (ink, stride, right) = (sprite.ink, sprite.stride(), piece.left + piece.width);
        let first_copy = piece.left - (piece.left + x) % sprite.width() as i32;
        for row in Rows(piece.rows) {
            let down = (target.top + row as i32 + y) % sprite.height() as i32;
            if !(ink.top..ink.bottom).contains(&down) {
                continue;
            }
            for copy in (first_copy..right).step_by(sprite.width()) {
                let span = piece.left.max(copy + ink.left)..right.min(copy + ink.right);
                if span.is_empty() {
                    continue;
                }
                let at = (down - ink.top) as usize * stride + (span.start - copy - ink.left) as usize;
                // On rows this short, only the widest vectors beat the C library's copy.
                match texels.plain().filter(|_| B::REPLACES && L::COUNT < MAX_LANES) {
                    Some(pixels) => target.from(span.start, row)[..span.len()]
                        .copy_from_slice(&pixels[at..][..span.len()]),
                    None => target.along(lanes, span, row, Row { texels, at, stride }, blend),
                }
            }
        }
    }
}
