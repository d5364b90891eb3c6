//! Draws pieces, choosing each one's source and blend.

use super::blend::{Key, Over, Replace, Tinted};
use super::fetch::{Solid, TextureLine};
use super::plan::Piece;
use super::stamp::Stamp;
use super::target::{Rows, Target, widest};
use super::texels::Indices;
use crate::list::{Command, Source};
use crate::simd::{Lanes, MAX_LANES};
use crate::sprite::{Coverage, Store};
use crate::transform::Route;
use crate::{Color, reference};

/// Calls a [`Stamp`]'s method, compiled once for each blend that the sprite can have. `$opaque` is for opaque art.
macro_rules! blended {
    ($lanes:ident, $piece:ident, $sprite:ident, $texels:expr, $tint:expr, $opaque:expr, $($call:tt)*) => {{
        let (lanes, piece, sprite, texels) = ($lanes, $piece, $sprite, $texels);
        match sprite.coverage {
            _ if $tint != Color::WHITE => {
                Stamp { lanes, piece, sprite, texels, blend: Tinted(lanes.splat($tint.bits())) }.$($call)*
            }
            Coverage::Opaque => Stamp { lanes, piece, sprite, texels, blend: $opaque }.$($call)*,
            Coverage::Keyed => Stamp { lanes, piece, sprite, texels, blend: Key }.$($call)*,
            Coverage::Alpha => Stamp { lanes, piece, sprite, texels, blend: Over }.$($call)*,
        }
    }};
}

/// The last is drawn first.
#[inline(always)]
pub(super) fn pieces<L: Lanes>(lanes: L, mut target: Target, commands: &[Command], pieces: &[Piece]) {
    for (place, piece) in pieces.iter().enumerate().rev() {
        let (command, next) = (&commands[piece.command as usize], pieces[..place].last());
        // Small upright sprites take so little time that even a call would show.
        if let Source::Upright { sprite, x, y } = command.source
            && let Store::Plain(plain) = &sprite.store
            && piece.width as usize <= widest::<L>()
        {
            match &plain.indexed {
                Some(indexed) if const { L::COUNT == MAX_LANES } && command.tint == Color::WHITE => {
                    let texels = Indices::<_, true>::new(lanes, indexed);
                    Stamp { lanes, piece, sprite, texels, blend: Key }.narrow(&mut target, x, y, next);
                }
                _ => blended!(
                    lanes,
                    piece,
                    sprite,
                    &plain.pixels[..],
                    command.tint,
                    Replace,
                    narrow(&mut target, x, y, next)
                ),
            }
        } else {
            let mut target = Target { pixels: target.pixels, ..target };
            lanes.apart(
                #[inline(always)]
                move || any(lanes, &mut target, command, piece),
            );
        }
    }
}

#[inline(always)]
fn any<L: Lanes>(lanes: L, target: &mut Target, command: &Command, piece: &Piece) {
    let (span, tint) = (piece.left..piece.left + piece.width, lanes.splat(command.tint.bits()));
    // The same as `blended`, for each way that the sprite can be stored.
    macro_rules! stored {
        ($sprite:ident, $opaque:expr, $($call:tt)*) => {
            match &$sprite.store {
                Store::Plain(plain) => blended!(lanes, piece, $sprite, &plain.pixels[..], command.tint, $opaque, $($call)*),
                Store::Compact(indexed) => {
                    // Two blends serve for all, which keeps the code small.
                    let (sprite, texels) = ($sprite, Indices::<_, false>::new(lanes, indexed));
                    if command.tint == Color::WHITE && sprite.coverage != Coverage::Alpha {
                        Stamp { lanes, piece, sprite, texels, blend: Key }.$($call)*
                    } else {
                        Stamp { lanes, piece, sprite, texels, blend: Tinted(tint) }.$($call)*
                    }
                }
            }
        };
    }
    match command.source {
        Source::Upright { sprite, x, y } => stored!(sprite, Replace, upright(target, x, y)),
        Source::Mapped { sprite, mapping, route } => match route {
            Route::Turned => stored!(sprite, Key, turned(target, mapping)),
            Route::Enlarged => stored!(sprite, Key, scaled::<false>(target, mapping)),
            Route::Shrunk => stored!(sprite, Key, scaled::<true>(target, mapping)),
            Route::Extreme => {
                for (row, x) in Rows(piece.rows).flat_map(|row| span.clone().map(move |x| (row, x))) {
                    reference::draw_pixel(command, x, target.top + row as i32, &mut target.from(x, row)[0]);
                }
            }
        },
        Source::Wrapped { sprite, x, y } => stored!(sprite, Replace, wrapped(target, x, y)),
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
