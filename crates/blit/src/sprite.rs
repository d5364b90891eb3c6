//! A picture, stored the way the kernels like it.

use std::f32::consts::SQRT_2;

use crate::indexed::Indexed;
use crate::mask::{BITS, Mask};
use crate::simd::{Aligned, MAX_LANES};
use crate::{Color, Framebuffer, Rect, Simd};

/// The cheapest blend that draws a picture correctly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    Opaque,
    /// Each pixel is opaque or clear.
    Keyed,
    Alpha,
}

/// The least and greatest x, y, x + y and x - y of a region of a sprite's ink.
pub(crate) type Octagon = [[f32; 2]; 4];

/// The rows of a sprite's ink, then clear padding, so that whole vectors can be read from anywhere in them.
#[derive(Clone)]
pub(crate) enum Store {
    Plain(Plain),
    Compact(Indexed),
}

#[derive(Clone)]
pub(crate) struct Plain {
    pub pixels: Aligned,
    /// The same again, for keyed art whose palette fits in the widest vector: there is less to read.
    pub indexed: Option<Indexed>,
    pub visible: Mask,
    pub opaque: Mask,
}

/// An immutable picture. It studies its own pixels once, to find how little drawing it needs.
#[derive(Clone)]
pub struct Sprite {
    width: usize,
    height: usize,
    /// The smallest rectangle round everything visible. Only this much is stored or drawn.
    pub(crate) ink: Rect,
    pub(crate) store: Store,
    pub(crate) coverage: Coverage,
    /// Of the ink, in 255ths.
    pub(crate) opaque_share: u8,
    /// Everything visible is inside this.
    pub(crate) hull: Octagon,
    /// Everything inside this is opaque.
    pub(crate) core: Option<Octagon>,
}

impl Sprite {
    /// A sprite whose pixel at (x, y) is `color(x, y)`. [`Sheet`](crate::Sheet) makes them from bytes.
    ///
    /// # Panics
    /// If a side is longer than [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_fn(width: usize, height: usize, color: impl FnMut(usize, usize) -> Color) -> Self {
        Self::from(&Framebuffer::from_fn(width, height, color))
    }

    /// The same picture in a quarter of the memory, if it has at most 255 colours besides clear. It is slower to
    /// draw and to test for overlap, so this suits large sets of which little shows at once.
    #[must_use]
    pub fn compact(mut self) -> Self {
        if let Store::Plain(plain) = &self.store
            && let Some(indexed) = Indexed::new(&plain.pixels, 256)
        {
            self.store = Store::Compact(indexed);
        }
        self
    }

    /// Width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether it hides everything under its rectangle.
    pub fn is_opaque(&self) -> bool {
        self.coverage == Coverage::Opaque
            && self.ink == Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// Whether none of it can be seen.
    pub fn is_blank(&self) -> bool {
        self.ink.is_empty()
    }

    /// The pixel at (x, y); clear outside the sprite.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Color {
        if !self.ink.contains(x, y) {
            return Color::CLEAR;
        }
        let at = (y - self.ink.top) as usize * self.stride() + (x - self.ink.left) as usize;
        Color(match &self.store {
            Store::Plain(plain) => plain.pixels[at],
            Store::Compact(stored) => stored.palette()[usize::from(stored.indices()[at])],
        })
    }

    /// Whether any pixel is visible in both sprites, when the other's corner is (x, y) from this one's.
    pub fn overlaps(&self, other: &Self, x: i32, y: i32) -> bool {
        let (own, theirs) = (self.ink, other.ink_at(x, y));
        let shared = own.intersect(theirs);
        let word = |sprite: &Self, ink: Rect, x: i32, y: i32| sprite.visible_bits(x - ink.left, y - ink.top);
        let meets = |x, y| word(self, own, x, y) & word(other, theirs, x, y) != 0;
        !shared.is_empty()
            && (shared.top..shared.bottom)
                .any(|y| (shared.left..shared.right).step_by(BITS).any(|x| meets(x, y)))
    }

    /// A bit for each of the 32 pixels from (x, y) of the ink.
    fn visible_bits(&self, x: i32, y: i32) -> u32 {
        let is_visible = |bit| self.pixel(self.ink.left + x + bit, self.ink.top + y) != Color::CLEAR;
        match &self.store {
            Store::Plain(plain) => plain.visible.word(x as usize, y as usize),
            Store::Compact(_) => (0..BITS as i32).map(|bit| u32::from(is_visible(bit)) << bit).sum(),
        }
    }

    #[inline(always)]
    pub(crate) fn stride(&self) -> usize {
        (self.ink.right - self.ink.left) as usize
    }

    /// Where the visible pixels fall when the sprite's corner is at (x, y).
    #[inline]
    pub(crate) fn ink_at(&self, x: i32, y: i32) -> Rect {
        let (left, top) = (x.saturating_add(self.ink.left), y.saturating_add(self.ink.top));
        Rect::new(left, top, self.ink.right - self.ink.left, self.ink.bottom - self.ink.top)
    }
}

impl From<&Framebuffer> for Sprite {
    fn from(picture: &Framebuffer) -> Self {
        let (ink, hull) = outline(picture);
        let width = ink.width() as usize;
        let rows = || {
            (ink.top..ink.bottom)
                .map(|y| &picture.pixels()[y as usize * picture.width() + ink.left as usize..][..width])
        };
        let area = width * rows().len();
        let mut pixels = Aligned::zeroed(area + 2 * MAX_LANES);
        rows().enumerate().for_each(|(y, row)| pixels[y * width..][..width].copy_from_slice(row));
        let count = |is_counted: fn(u32) -> bool| {
            pixels.iter().map(|&pixel| u32::from(is_counted(pixel))).sum::<u32>() as usize
        };
        let opaque = count(is_opaque);
        let coverage = match opaque {
            _ if opaque == area => Coverage::Opaque,
            _ if opaque == count(|pixel| pixel != 0) => Coverage::Keyed,
            _ => Coverage::Alpha,
        };
        let visible = Mask::new(rows(), width, |pixel| pixel != 0);
        let may_be_indexed = coverage == Coverage::Keyed && Simd::best().has_widest_vectors();
        let indexed = may_be_indexed.then(|| Indexed::new(&pixels, MAX_LANES)).flatten();
        let opaque_share = (opaque as u64 * 255 / area.max(1) as u64) as u8;
        let opaque =
            if coverage == Coverage::Alpha { Mask::new(rows(), width, is_opaque) } else { visible.clone() };
        Self {
            width: picture.width(),
            height: picture.height(),
            ink,
            store: Store::Plain(Plain { pixels, indexed, visible, opaque }),
            coverage,
            opaque_share,
            hull,
            core: if coverage == Coverage::Opaque { Some(hull) } else { core(rows(), width) },
        }
    }
}

fn is_opaque(pixel: u32) -> bool {
    Color(pixel).alpha() == 255
}

/// The ink's rectangle, and the octagon round it, measured from the rectangle's corner.
fn outline(picture: &Framebuffer) -> (Rect, Octagon) {
    let mut ranges = [[i32::MAX, i32::MIN]; 4];
    for (y, row) in (0..).zip(picture.pixels().chunks(picture.width().max(1))) {
        let visible = |pixel: &u32| *pixel != 0;
        if let (Some(first), Some(last)) = (row.iter().position(visible), row.iter().rposition(visible)) {
            let (left, right) = (first as i32, last as i32 + 1);
            let row = [[left, right], [y, y + 1], [left + y, right + y + 1], [left - y - 1, right - y]];
            ranges = std::array::from_fn(|axis| {
                [ranges[axis][0].min(row[axis][0]), ranges[axis][1].max(row[axis][1])]
            });
        }
    }
    let [[left, right], [top, bottom], ..] = ranges;
    if left > right {
        return (Rect::default(), Octagon::default());
    }
    let corner = [left, top, left + top, left - top];
    (
        Rect { left, top, right, bottom },
        std::array::from_fn(|axis| ranges[axis].map(|end| (end - corner[axis]) as f32)),
    )
}

/// The largest regular octagon about the middle that holds only opaque pixels, if it is worth having.
fn core<'a>(rows: impl ExactSizeIterator<Item = &'a [u32]>, width: usize) -> Option<Octagon> {
    let (x, y) = (width / 2, rows.len() / 2);
    let mut radius = x.min(y) as f32;
    for (index, row) in rows.enumerate() {
        let (left, right) = row.split_at(x);
        let run =
            |pixels: &mut dyn Iterator<Item = &u32>| pixels.take_while(|&&pixel| is_opaque(pixel)).count();
        let across = run(&mut left.iter().rev()).min(run(&mut right.iter())) as f32;
        let down = if index < y { y - index - 1 } else { index - y } as f32;
        radius = radius.min(across.max(down).max((across + down) / SQRT_2));
    }
    let around = |middle: f32, reach: f32| [middle - reach, middle + reach];
    let (x, y, diagonal) = (x as f32, y as f32, radius * SQRT_2);
    (radius >= 3.0)
        .then(|| [around(x, radius), around(y, radius), around(x + y, diagonal), around(x - y, diagonal)])
}
