//! Where a page's widgets go: equal cells, centred across the screen.

use blit::Rect;
use glam::IVec2;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub top: i32,
    /// How far right of the middle they are.
    pub shift: i32,
    pub cell: IVec2,
    pub gap: i32,
    pub columns: usize,
    /// The rows that show at once. Any more scroll.
    pub rows: usize,
}

impl Layout {
    /// A list of settings.
    pub const fn column(top: i32, width: i32, rows: usize) -> Self {
        Self { top, shift: 0, cell: IVec2::new(width, 22), gap: 0, columns: 1, rows }
    }

    /// A few large buttons, one under another.
    pub const fn menu(top: i32, rows: usize) -> Self {
        Self { top, shift: 0, cell: IVec2::new(176, 25), gap: 5, columns: 1, rows }
    }

    /// The same, side by side.
    pub const fn row(top: i32, columns: usize) -> Self {
        Self { cell: IVec2::new(156, 25), gap: 8, columns, ..Self::menu(top, 1) }
    }

    /// A grid of cards.
    pub const fn cards(top: i32, cell: IVec2, columns: usize, rows: usize) -> Self {
        Self { top, shift: 0, cell, gap: 10, columns, rows }
    }

    /// Round all the cells that show.
    pub fn bounds(&self, screen: IVec2) -> Rect {
        let size = (self.cell + self.gap) * IVec2::new(self.columns as i32, self.rows as i32) - self.gap;
        Rect::new((screen.x - size.x) / 2 + self.shift, self.top, size.x, size.y)
    }

    /// `place` counts the cells that show, row by row.
    pub(super) fn cell(&self, screen: IVec2, place: usize) -> Rect {
        let offset =
            (self.cell + self.gap) * IVec2::new((place % self.columns) as i32, (place / self.columns) as i32);
        Rect::new(self.bounds(screen).left + offset.x, self.top + offset.y, self.cell.x, self.cell.y)
    }
}

/// The parts of a row for its label and for its value.
pub(super) fn halves(row: Rect) -> (Rect, Rect) {
    let middle = row.left.midpoint(row.right);
    (Rect { left: row.left + 12, right: middle, ..row }, Rect { left: middle, right: row.right - 12, ..row })
}

/// The part of a slider's row that its level runs along.
pub(super) fn groove(row: Rect) -> Rect {
    let (_, value) = halves(row);
    Rect { right: value.right - 32, ..value }
}
