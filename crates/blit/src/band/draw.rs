//! Draws a piece, choosing its source and its blend.

use super::blend::{Blend, Key, Over, Replace, Tinted};
use super::fetch::{Row, Scaled, Solid, Strip, TextureLine, Turned};
use super::plan::Piece;
use super::target::{Rows, Target};
use crate::list::{Command, Source};
use crate::mask::BITS;
use crate::simd::Lanes;
use crate::sprite::Coverage;
use crate::transform::{Mapping, Route};
use crate::{Color, Sprite, reference};

/// Draws a strip from a source, in a loop compiled for exactly as many vectors as the strip is wide.
macro_rules! unrolled {
    ($lanes:ident, $target:ident, $piece:ident, $blend:ident, $source:expr) => {
        unrolled!($lanes, $target, $piece, $blend, $source, 1 2 3 4 5 6 7 8)
    };
    ($lanes:ident, $target:ident, $piece:ident, $blend:ident, $source:expr, $($vectors:literal)*) => {
        match ($piece.width as usize).div_ceil(L::COUNT) {
            $($vectors if const { $vectors * L::COUNT <= BITS } => {
                let source = $source;
                $target.down::<L, $vectors>($lanes, $piece, &source, $blend);
            })*
            _ => unreachable!("a strip is at most eight vectors wide"),
        }
    };
}

#[inline(always)]
pub(super) fn piece<L: Lanes>(lanes: L, target: &mut Target, command: &Command, piece: &Piece) {
    let (span, tint) = (piece.left..piece.left + piece.width, lanes.splat(command.tint.bits()));
    // Each arm is compiled once for each blend that it can have.
    macro_rules! with_blend {
        ($sprite:ident, $opaque:expr, $draw:ident$(::<$($generic:tt),*>)?($($argument:expr),*)) => {
            match $sprite.coverage {
                _ if command.tint != Color::WHITE => $draw$(::<$($generic),*>)?(lanes, target, piece, $sprite, $($argument,)* Tinted(tint)),
                Coverage::Opaque => $draw$(::<$($generic),*>)?(lanes, target, piece, $sprite, $($argument,)* $opaque),
                Coverage::Keyed => $draw$(::<$($generic),*>)?(lanes, target, piece, $sprite, $($argument,)* Key),
                Coverage::Alpha => $draw$(::<$($generic),*>)?(lanes, target, piece, $sprite, $($argument,)* Over),
            }
        };
    }
    match command.source {
        Source::Upright { sprite, x, y } => with_blend!(sprite, Replace, upright(x, y)),
        Source::Mapped { sprite, mapping, route: Route::Turned } => with_blend!(sprite, Key, turned(mapping)),
        Source::Mapped { sprite, mapping, route: Route::Enlarged } => {
            with_blend!(sprite, Key, scaled::<_, _, false>(mapping))
        }
        Source::Mapped { sprite, mapping, route: Route::Shrunk } => {
            with_blend!(sprite, Key, scaled::<_, _, true>(mapping))
        }
        Source::Mapped { route: Route::Extreme, .. } => {
            for (row, x) in Rows(piece.rows).flat_map(|row| span.clone().map(move |x| (row, x))) {
                reference::draw_pixel(command, x, target.top + row as i32, &mut target.from(x, row)[0]);
            }
        }
        Source::Wrapped { sprite, x, y } => with_blend!(sprite, Replace, wrapped(x, y)),
        Source::Floor { texture, floor } => {
            for row in Rows(piece.rows) {
                let line =
                    TextureLine::new(lanes, texture, floor.fixed_row(target.top + row as i32), piece.left);
                match (command.tint, texture.is_opaque) {
                    (Color::WHITE, true) => target.along(lanes, span.clone(), row, line, Replace),
                    (Color::WHITE, false) => target.along(lanes, span.clone(), row, line, Over),
                    _ => target.along(lanes, span.clone(), row, line, Tinted(tint)),
                }
            }
        }
        Source::Solid if command.tint.alpha() == 255 => {
            for row in Rows(piece.rows) {
                target.along(lanes, span.clone(), row, Solid(tint), Replace);
            }
        }
        Source::Solid => {
            for row in Rows(piece.rows) {
                target.along(lanes, span.clone(), row, Solid(tint), Over);
            }
        }
        Source::Shape(shape) => {
            for row in Rows(piece.rows) {
                for span in shape.spans(span.clone(), target.top + row as i32) {
                    target.along(lanes, span, row, Solid(tint), Over);
                }
            }
        }
    }
}

/// The sprite's ink starts at (x, y).
#[inline(always)]
fn upright<L: Lanes, B: Blend<L>>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    x: i32,
    y: i32,
    blend: B,
) {
    let (stride, width) = (sprite.stride(), piece.width as usize);
    let start = ((target.top - y) * stride as i32 + piece.left - x) as usize;
    if width > BITS {
        for row in Rows(piece.rows) {
            let source = &sprite.pixels[start.wrapping_add(row * stride)..];
            target.along(lanes, piece.left..piece.left + piece.width, row, Row(source), blend);
        }
        return;
    }
    unrolled!(lanes, target, piece, blend, Strip { pixels: &sprite.pixels, start, stride });
}

#[inline(always)]
fn scaled<L: Lanes, B: Blend<L>, const IS_SHRUNK: bool>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    mapping: Mapping,
    blend: B,
) {
    unrolled!(
        lanes,
        target,
        piece,
        blend,
        Scaled::<_, _, IS_SHRUNK>::new(lanes, sprite, mapping, piece.left, target.top)
    );
}

#[inline(always)]
fn turned<L: Lanes>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    mapping: Mapping,
    blend: impl Blend<L>,
) {
    target.down(lanes, piece, &Turned::new(lanes, sprite, mapping, piece.left, target.top), blend);
}

/// The sprite's pixel (x, y) is at the canvas's corner.
#[inline(always)]
fn wrapped<L: Lanes, B: Blend<L>>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    x: i32,
    y: i32,
    blend: B,
) {
    let (ink, right) = (sprite.ink, piece.left + piece.width);
    let first_copy = piece.left - (piece.left + x) % sprite.width() as i32;
    for row in Rows(piece.rows) {
        let down = (target.top + row as i32 + y) % sprite.height() as i32;
        if !(ink.top..ink.bottom).contains(&down) {
            continue;
        }
        let source = &sprite.pixels[(down - ink.top) as usize * sprite.stride()..];
        for copy in (first_copy..right).step_by(sprite.width()) {
            let span = piece.left.max(copy + ink.left)..right.min(copy + ink.right);
            if span.is_empty() {
                continue;
            }
            let source = &source[(span.start - copy - ink.left) as usize..];
            // On rows this short, only the widest vectors beat the C library's copy.
            if B::REPLACES && L::COUNT < 16 {
                target.from(span.start, row)[..span.len()].copy_from_slice(&source[..span.len()]);
            } else {
                target.along(lanes, span, row, Row(source), blend);
            }
        }
    }
}
