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
mod stamp;
mod target;
mod texels;

use self::cover::Cover;
pub(crate) use self::plan::Piece;
use self::plan::Planner;
pub(crate) use self::target::Target;
use crate::Rect;
use crate::list::{Command, Source};
use crate::mask::{BITS, bits};
use crate::simd::{Job, Lanes};

/// Fetching a turned or scaled sprite's pixel costs about this many plain ones.
const MAPPED_COST: usize = 4;

/// Testing whether a command is hidden costs about as much as drawing this many pixels.
const CULLING_COST: usize = 200;

/// A band's share of the draw list, and its working memory.
#[derive(Default)]
pub(crate) struct Bin {
    /// All that each command has in the band, from back to front.
    wholes: Vec<Piece>,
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
        self.wholes.reserve(commands);
        self.pieces.reserve(commands);
        Cover::new(&mut self.cover, width as i32);
    }

    pub fn clear(&mut self) {
        self.wholes.clear();
        (self.work, self.opaque_area) = (0, 0);
    }

    #[inline]
    pub fn add(&mut self, whole: Piece, command: &Command, pixels: usize) {
        self.work += if matches!(command.source, Source::Mapped { .. } | Source::Floor { .. }) {
            MAPPED_COST * pixels
        } else {
            pixels
        };
        // The rearmost command has nothing behind it to hide.
        self.opaque_area +=
            if self.wholes.is_empty() { 0 } else { pixels * usize::from(command.opaque_share) };
        self.wholes.push(whole);
    }

    /// Roughly what drawing a band this wide will cost, in plain pixels, and whether that is with culling.
    pub fn estimate(&self, width: i32) -> (usize, bool) {
        // A piece goes on being drawn until it is several layers deep, since one pixel keeps a whole row.
        const LAYERS_DRAWN: f32 = 2.0;
        let layers = self.opaque_area as f32 / (256 * width as usize * BITS) as f32;
        let showing = LAYERS_DRAWN / LAYERS_DRAWN.hypot(layers);
        let culled = (self.work as f32 * showing) as usize + CULLING_COST * self.wholes.len();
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
        let Self { target, bounds, commands, bin } = self;
        bin.pieces.clear();
        let (_, culls) = bin.estimate(bounds.width());
        let cover = culls.then(|| Cover::new(&mut bin.cover, bounds.right));
        let mut planner = Planner { lanes, top: target.top, cover, pieces: &mut bin.pieces };
        let rows = bits(bounds.top - target.top, bounds.bottom - target.top);
        for whole in bin.wholes.iter().rev() {
            let is_opaque = planner.add(whole, &commands[whole.command as usize]);
            if is_opaque && (whole.width, whole.rows) == (bounds.width(), rows) {
                break;
            }
        }
        let pieces = &bin.pieces[..];
        lanes.apart(
            #[inline(always)]
            move || draw::pieces(lanes, target, commands, pieces),
        );
    }
}
