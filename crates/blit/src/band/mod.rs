//! Draws one band of 32 rows, which stays in the cache while everything that touches it is drawn.
//!
//! `plan` goes through the band's commands from front to back, and cuts them into the pieces that can be
//! seen. `draw` then paints those from back to front. Each kernel is written once, over [`Lanes`].
//!
//! Nearly everything here is `#[inline(always)]`: only code that is inlined into
//! [`Simd::run`](crate::Simd) is compiled for the chosen instruction set.

mod blend;
mod cover;
mod draw;
mod fetch;
mod octagon;
mod plan;
mod target;

use self::cover::Cover;
use self::plan::{Piece, Planner};
pub(crate) use self::target::Target;
use crate::Rect;
use crate::list::{Command, Source};
use crate::mask::BITS;
use crate::simd::{Job, Lanes};

/// Fetching a turned or scaled sprite's pixel costs about this many plain ones.
const MAPPED_COST: usize = 4;

/// Testing whether a command is hidden costs about as much as drawing this many pixels.
const CULLING_COST: usize = 200;

/// A band's share of the draw list, and its working memory.
#[derive(Default)]
pub(crate) struct Bin {
    /// Back to front.
    commands: Vec<u32>,
    /// Roughly, in plain pixels.
    work: usize,
    /// In 256ths of a pixel.
    opaque_area: usize,
    pieces: Vec<Piece>,
    cover: Vec<cover::Strip>,
}

impl Bin {
    /// Call while it is new.
    pub fn reserve(&mut self, commands: usize, width: usize) {
        self.commands.reserve(commands);
        self.pieces.reserve(commands);
        Cover::new(&mut self.cover, width as i32);
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        (self.work, self.opaque_area) = (0, 0);
    }

    #[inline]
    pub fn add(&mut self, index: u32, command: &Command, pixels: usize) {
        self.work += if matches!(command.source, Source::Mapped { .. } | Source::Floor { .. }) {
            MAPPED_COST * pixels
        } else {
            pixels
        };
        // The rearmost command has nothing behind it to hide.
        self.opaque_area +=
            if self.commands.is_empty() { 0 } else { pixels * usize::from(command.opaque_share) };
        self.commands.push(index);
    }

    /// Roughly what drawing a band this wide will cost, in plain pixels, and whether that is with culling.
    pub fn estimate(&self, width: i32) -> (usize, bool) {
        // A piece goes on being drawn until it is several layers deep, since one pixel keeps a whole row.
        const LAYERS_DRAWN: f32 = 2.0;
        let layers = self.opaque_area as f32 / (256 * width as usize * BITS) as f32;
        let showing = LAYERS_DRAWN / LAYERS_DRAWN.hypot(layers);
        let culled = (self.work as f32 * showing) as usize + CULLING_COST * self.commands.len();
        (culled.min(self.work), culled < self.work)
    }
}

pub(crate) struct Band<'a> {
    pub target: Target<'a>,
    /// The part of the target that may be drawn on.
    pub bounds: Rect,
    pub commands: &'a [Command<'a>],
    pub bin: &'a mut Bin,
}

impl Job for Band<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { mut target, bounds, commands, bin } = self;
        bin.pieces.clear();
        let (_, culls) = bin.estimate(bounds.width());
        let cover = culls.then(|| Cover::new(&mut bin.cover, bounds.right));
        let mut planner = Planner { lanes, top: target.top, cover, pieces: &mut bin.pieces };
        for &index in bin.commands.iter().rev() {
            let command = &commands[index as usize];
            if planner.add(index, command, command.bounds.intersect(bounds)) == Some(bounds) {
                break;
            }
        }
        for piece in bin.pieces.iter().rev() {
            draw::piece(lanes, &mut target, &commands[piece.command as usize], piece);
        }
    }
}
