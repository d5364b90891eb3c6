//! Draws a piece, choosing its source and its blend.

use super::blend::{Blend, Key, Over, Replace, Tinted};
use super::fetch::{Row, Scaled, Solid, Strip, TextureLine, Turned};
use super::plan::Piece;
use super::target::{Rows, Target, widest};
use super::texels::{Indices, Texels};
use crate::list::{Command, Source};
use crate::mask::BITS;
use crate::simd::{Lanes, MAX_LANES};
use crate::sprite::{Coverage, Pixels};
use crate::transform::{Mapping, Route};
use crate::{Color, Sprite, reference};

/// Draws a piece up to `$widest` from a source, in a loop compiled for exactly as many vectors as it is wide.
macro_rules! unrolled {
    ($lanes:ident, $target:ident, $piece:ident, $next:expr, $blend:ident, $widest:expr, $source:expr) => {
        unrolled!($lanes, $target, $piece, $next, $blend, $widest, $source, 1 2 3 4 5 6 7 8)
    };
    ($lanes:ident, $target:ident, $piece:ident, $next:expr, $blend:ident, $widest:expr, $source:expr, $($vectors:literal)*) => {
        match ($piece.width as usize).div_ceil(L::COUNT) {
            $($vectors if const { $vectors * L::COUNT <= $widest } => {
                let source = $source;
                $target.down::<L, _, $vectors>($lanes, $piece, $next, source, $blend);
            })*
            _ => unreachable!("it is at most eight vectors wide"),
        }
    };
}

/// Compiles `$draw` once for each `$blend` that a sprite can have.
macro_rules! with_blend {
    ($lanes:ident, $command:ident, $sprite:ident, $opaque:expr, |$blend:ident| $draw:expr) => {
        with_blend!($blend, $draw, $sprite.coverage;
            _ if $command.tint != Color::WHITE => Tinted($lanes.splat($command.tint.bits())),
            Coverage::Opaque => $opaque,
            Coverage::Keyed => Key,
            Coverage::Alpha => Over)
    };
    ($blend:ident, $draw:expr, $coverage:expr; $($case:pat $(if $guard:expr)? => $chosen:expr),*) => {
        match $coverage {
            $($case $(if $guard)? => {
                let $blend = $chosen;
                $draw
            })*
        }
    };
}

/// The last is drawn first.
#[inline(always)]
pub(super) fn pieces<L: Lanes>(lanes: L, mut target: Target, commands: &[Command], pieces: &[Piece]) {
    for (place, piece) in pieces.iter().enumerate().rev() {
        let (command, next) = (&commands[piece.command as usize], pieces[..place].last());
        // Small upright sprites take so little time that even a call would show.
        if let Source::Upright { sprite, x, y } = command.source
            && let Pixels::Plain(pixels, indexed) = &sprite.pixels
            && piece.width as usize <= widest::<L>()
        {
            let target = &mut target;
            match indexed {
                Some(indexed) if const { L::COUNT == MAX_LANES } && command.tint == Color::WHITE => {
                    upright(
                        lanes,
                        target,
                        (piece, next),
                        sprite,
                        Indices::<_, true>::new(lanes, indexed),
                        [x, y],
                        Key,
                    );
                }
                _ => with_blend!(lanes, command, sprite, Replace, |blend| {
                    upright(lanes, target, (piece, next), sprite, &pixels[..], [x, y], blend)
                }),
            }
        } else {
            let target = Target { pixels: target.pixels, ..target };
            lanes.apart(
                #[inline(always)]
                move || any(lanes, target, command, piece),
            );
        }
    }
}

#[inline(always)]
fn any<L: Lanes>(lanes: L, mut target: Target, command: &Command, piece: &Piece) {
    let (span, tint) = (piece.left..piece.left + piece.width, lanes.splat(command.tint.bits()));
    let target = &mut target;
    // Compiles `$draw` once for each way that the sprite can be stored and blended.
    macro_rules! with_texels {
        ($sprite:ident, $opaque:expr, |$texels:ident, $blend:ident| $draw:expr) => {
            match &$sprite.pixels {
                Pixels::Plain(pixels, _) => {
                    let $texels = &pixels[..];
                    with_blend!(lanes, command, $sprite, $opaque, |$blend| $draw)
                }
                Pixels::Compact(indexed) => {
                    // Beside looking up the colours, the blend hardly matters, and this one serves for all.
                    let ($texels, $blend) = (Indices::<_, false>::new(lanes, indexed), Tinted(tint));
                    $draw
                }
            }
        };
    }
    match command.source {
        Source::Upright { sprite, x, y } => with_texels!(sprite, Replace, |texels, blend| {
            let (start, stride) = (target.start_in(sprite, piece, [x, y]), sprite.stride());
            for row in Rows(piece.rows) {
                let source = Row { texels, at: start.wrapping_add(row * stride), stride };
                target.along(lanes, span.clone(), row, source, blend);
            }
        }),
        Source::Mapped { sprite, mapping, route: Route::Turned } => {
            with_texels!(sprite, Key, |texels, blend| {
                let source = Turned::new(lanes, sprite, texels, mapping, piece.left, target.top);
                target.down(lanes, piece, None, source, blend);
            })
        }
        Source::Mapped { sprite, mapping, route: Route::Enlarged } => {
            with_texels!(sprite, Key, |texels, blend| {
                scaled::<_, false>(lanes, target, piece, sprite, texels, mapping, blend)
            })
        }
        Source::Mapped { sprite, mapping, route: Route::Shrunk } => {
            with_texels!(sprite, Key, |texels, blend| {
                scaled::<_, true>(lanes, target, piece, sprite, texels, mapping, blend)
            })
        }
        Source::Mapped { route: Route::Extreme, .. } => {
            for (row, x) in Rows(piece.rows).flat_map(|row| span.clone().map(move |x| (row, x))) {
                reference::draw_pixel(command, x, target.top + row as i32, &mut target.from(x, row)[0]);
            }
        }
        Source::Wrapped { sprite, x, y } => with_texels!(sprite, Replace, |texels, blend| {
            wrapped(lanes, target, piece, sprite, texels, [x, y], blend)
        }),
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

/// The sprite's ink starts at `corner`.
#[inline(always)]
fn upright<L: Lanes>(
    lanes: L,
    target: &mut Target,
    (piece, next): (&Piece, Option<&Piece>),
    sprite: &Sprite,
    texels: impl Texels<L>,
    corner: [i32; 2],
    blend: impl Blend<L>,
) {
    let (start, stride) = (target.start_in(sprite, piece, corner), sprite.stride());
    unrolled!(lanes, target, piece, next, blend, widest::<L>(), Strip { texels, start, stride });
}

#[inline(always)]
fn scaled<L: Lanes, const IS_SHRUNK: bool>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    texels: impl Texels<L>,
    mapping: Mapping,
    blend: impl Blend<L>,
) {
    unrolled!(
        lanes,
        target,
        piece,
        None,
        blend,
        BITS,
        Scaled::<_, _, _, IS_SHRUNK>::new(lanes, sprite, texels, mapping, piece.left, target.top)
    );
}

/// The sprite's pixel (x, y) is at the canvas's corner.
#[inline(always)]
fn wrapped<L: Lanes, B: Blend<L>>(
    lanes: L,
    target: &mut Target,
    piece: &Piece,
    sprite: &Sprite,
    texels: impl Texels<L>,
    [x, y]: [i32; 2],
    blend: B,
) {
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
                Some(pixels) => {
                    target.from(span.start, row)[..span.len()].copy_from_slice(&pixels[at..][..span.len()])
                }
                None => target.along(lanes, span, row, Row { texels, at, stride }, blend),
            }
        }
    }
}
