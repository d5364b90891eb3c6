//! Cuts commands into the pieces of them that can be seen.

use super::cover::{Cover, rows_with_any};
use super::octagon::{Margin, Spans};
use super::target::widest;
use crate::Sprite;
use crate::list::{Command, Source};
use crate::mask::{BITS, Block, bits};
use crate::simd::Lanes;
use crate::sprite::{Coverage, Plain, Store};
use crate::transform::{Mapping, Route};

const STRIP: i32 = BITS as i32;
const FULL: Block = [u32::MAX; BITS];

/// Some rows of some columns of one command. It may be more than shows, and is never less.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub command: u32,
    pub left: i32,
    /// At most a vector for a turned sprite, and a strip for a scaled one.
    pub width: i32,
    /// A bit for each of the band's rows.
    pub rows: u32,
}

pub(super) struct Planner<'a, L> {
    pub lanes: L,
    /// The band's first row.
    pub top: i32,
    /// `None` where the band has too little overdraw for it to pay.
    pub cover: Option<Cover<'a>>,
    pub pieces: &'a mut Vec<Piece>,
}

impl<L: Lanes> Planner<'_, L> {
    /// Plans a command that is behind all those before it. Returns whether it is known to hide all that it lies over.
    #[inline(always)]
    pub fn add(&mut self, whole: &Piece, command: &Command) -> bool {
        match &self.cover {
            Some(cover) if whole.rows & !cover.full_rows(whole.left, whole.left + whole.width) == 0 => {
                return false;
            }
            None if matches!(command.source, Source::Upright { .. })
                && whole.width as usize <= widest::<L>() =>
            {
                self.pieces.push(*whole);
                return false;
            }
            _ => {}
        }
        let whole = *whole;
        let is_untinted = command.tint.alpha() == 255;
        let is_opaque = is_untinted
            && match command.source {
                Source::Upright { sprite, .. } => sprite.coverage == Coverage::Opaque,
                Source::Wrapped { sprite, .. } => sprite.is_opaque(),
                Source::Floor { texture, .. } => texture.is_opaque,
                Source::Solid => true,
                Source::Mapped { .. } | Source::Shape(_) => false,
            };
        match command.source {
            Source::Upright { sprite: Sprite { store: Store::Plain(sprite), .. }, x, y }
                if !is_opaque || whole.width <= STRIP =>
            {
                self.upright(whole, sprite, x, y, is_untinted)
            }
            Source::Mapped { route: Route::Enlarged | Route::Shrunk, .. } if self.cover.is_none() => {
                let strips = (0..whole.width).step_by(BITS);
                self.pieces.extend(strips.map(|x| Piece {
                    left: whole.left + x,
                    width: STRIP.min(whole.width - x),
                    ..whole
                }));
            }
            Source::Mapped { sprite, mapping, route: Route::Turned } => {
                self.mapped(whole, sprite, mapping, L::COUNT, is_untinted)
            }
            Source::Mapped { sprite, mapping, .. } => self.mapped(whole, sprite, mapping, BITS, is_untinted),
            _ => self.rectangle(whole, is_opaque),
        }
        is_opaque
    }

    /// A strip of the sprite at a time.
    #[inline(always)]
    fn upright(&mut self, whole: Piece, sprite: &Plain, x: i32, y: i32, hides: bool) {
        let (lanes, right) = (self.lanes, whole.left + whole.width);
        let mut left = whole.left;
        while left < right {
            let strip = (left - x) as usize / BITS;
            let strip_left = x + strip as i32 * STRIP;
            let end = right.min(strip_left + STRIP);
            let mut rows = whole.rows;
            if let Some(cover) = &mut self.cover {
                let columns = bits(left - strip_left, end - strip_left);
                let showing = cover.showing(lanes, strip_left, sprite.visible.block(strip, self.top - y));
                rows &= rows_with_any(lanes, &showing, columns);
                if rows != 0 && hides {
                    cover.hide(lanes, strip_left, sprite.opaque.block(strip, self.top - y), rows, columns);
                }
            } else if whole.width > STRIP {
                rows &= rows_with_any(lanes, sprite.visible.block(strip, self.top - y), u32::MAX);
            }
            if rows != 0 {
                self.pieces.push(Piece { left, width: end - left, rows, ..whole });
            }
            left = end;
        }
    }

    /// In columns `pitch` wide, each with only the rows that the sprite's hull reaches.
    #[inline(always)]
    fn mapped(&mut self, whole: Piece, sprite: &Sprite, mapping: Mapping, pitch: usize, hides: bool) {
        let lanes = self.lanes;
        let hull = Spans::new(&sprite.hull, mapping, &whole, self.top, Margin::Outside);
        let planned = self.pieces.len();
        for strip in (0..whole.width).step_by(BITS) {
            let mut shape = hull.block(lanes, strip);
            if let Some(cover) = &mut self.cover {
                shape = cover.showing(lanes, whole.left + strip, &shape);
                if whole.rows & rows_with_any(lanes, &shape, u32::MAX) == 0 {
                    continue;
                }
            }
            for column in (0..STRIP.min(whole.width - strip)).step_by(pitch) {
                let width = (whole.width - strip - column).min(pitch as i32);
                let rows = whole.rows & rows_with_any(lanes, &shape, bits(column, column + width));
                if rows != 0 {
                    self.pieces.push(Piece { left: whole.left + strip + column, width, rows, ..whole });
                }
            }
        }
        if let (Some(cover), Some(core), true) =
            (&mut self.cover, &sprite.core, hides && self.pieces.len() > planned)
        {
            let core = Spans::new(core, mapping, &whole, self.top, Margin::Inside);
            for strip in (0..whole.width).step_by(BITS) {
                cover.hide(lanes, whole.left + strip, &core.block(lanes, strip), whole.rows, u32::MAX);
            }
        }
    }

    /// Runs of strips that show at all, so that they can be drawn in long rows.
    #[inline(always)]
    fn rectangle(&mut self, whole: Piece, hides: bool) {
        let lanes = self.lanes;
        let Some(cover) = &mut self.cover else { return self.pieces.push(whole) };
        let mut run = Piece { rows: 0, ..whole };
        for strip in (0..whole.width).step_by(BITS) {
            let (left, columns) = (whole.left + strip, bits(0, whole.width - strip));
            let rows = whole.rows & rows_with_any(lanes, &cover.showing(lanes, left, &FULL), columns);
            if rows == 0 {
                self.pieces.extend((run.rows != 0).then_some(run));
                run = Piece { left: left + STRIP, rows: 0, ..whole };
                continue;
            }
            run = Piece {
                width: left - run.left + STRIP.min(whole.width - strip),
                rows: run.rows | rows,
                ..run
            };
            if hides {
                cover.hide(lanes, left, &FULL, rows, columns);
            }
        }
        self.pieces.extend((run.rows != 0).then_some(run));
    }
}
