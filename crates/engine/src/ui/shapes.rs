//! Plates, slanted bars and arrows.

use blit::{Color, DrawList, Rect};
use glam::IVec2;

/// A slanted edge leans one pixel in this many rows, as the large font does.
const RISE: i32 = 4;

/// The rectangle with this much taken off each side.
pub fn inset(rect: Rect, x: i32, y: i32) -> Rect {
    Rect { left: rect.left + x, top: rect.top + y, right: rect.right - x, bottom: rect.bottom - y }
}

pub fn moved(rect: Rect, x: i32, y: i32) -> Rect {
    Rect::new(rect.left + x, rect.top + y, rect.width(), rect.height())
}

/// A filled rectangle with its corners nicked off.
pub fn plate(list: &mut DrawList, rect: Rect, color: Color) {
    let narrower = Rect { left: rect.left + 1, right: rect.right - 1, ..rect };
    list.rect(Rect { bottom: rect.top + 1, ..narrower }, color);
    list.rect(Rect { top: rect.top + 1, bottom: rect.bottom - 1, ..rect }, color);
    list.rect(Rect { top: rect.bottom - 1, ..narrower }, color);
}

/// The outline of a [`plate`].
pub fn frame(list: &mut DrawList, rect: Rect, color: Color) {
    for y in [rect.top, rect.bottom - 1] {
        list.rect(Rect::new(rect.left + 1, y, rect.width() - 2, 1), color);
    }
    for x in [rect.left, rect.right - 1] {
        list.rect(Rect::new(x, rect.top + 1, 1, rect.height() - 2), color);
    }
}

/// A rectangle leaning forward about the row `pivot`.
pub fn slant(list: &mut DrawList, rect: Rect, pivot: i32, color: Color) {
    let mut top = rect.top;
    while top < rect.bottom {
        let step = (top - pivot).div_euclid(RISE);
        let bottom = (pivot + (step + 1) * RISE).min(rect.bottom);
        list.rect(moved(Rect { top, bottom, ..rect }, -step, 0), color);
        top = bottom;
    }
}

/// A slanted bar, lit from above and outlined. `shades` run from darkest to lightest.
pub fn bar(list: &mut DrawList, rect: Rect, shades: [Color; 5]) {
    let (pivot, face) = (rect.top.midpoint(rect.bottom), inset(rect, 1, 1));
    slant(list, moved(rect, 2, 2), pivot + 2, shades[0].faded(110));
    slant(list, rect, pivot, shades[0]);
    slant(list, Rect { bottom: face.top + 1, ..face }, pivot, shades[4]);
    slant(list, Rect { top: face.top + 1, bottom: pivot, ..face }, pivot, shades[3]);
    slant(list, Rect { top: pivot, bottom: face.bottom - 2, ..face }, pivot, shades[2]);
    slant(list, Rect { top: face.bottom - 2, ..face }, pivot, shades[1]);
}

/// An outlined triangle with its tip at `tip`, pointing along an axis.
pub fn arrow(list: &mut DrawList, tip: IVec2, towards: IVec2, length: i32, [outline, fill]: [Color; 2]) {
    let mut triangle = |tip: IVec2, length: i32, color: Color| {
        for back in 0..length {
            let (middle, reach) = (tip - towards * back, towards.perp().abs() * back);
            list.line((middle - reach).into(), (middle + reach).into(), color);
        }
    };
    triangle(tip + towards, length + 2, outline);
    triangle(tip, length, fill);
}
