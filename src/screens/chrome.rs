//! What the menus share besides their widgets: the banner, the dimming, the logo and the chequered cloth.

use blit::{DrawList, Rect, Sprite};
use engine::ui::{self, Align};
use glam::IVec2;

use crate::art::ART;
use crate::scene::VIEW;

/// How far each of the logo's letters tucks under the next.
const LOGO_OVERLAP: i32 = 10;

/// Darkens whatever is behind a menu.
pub fn dim(list: &mut DrawList, strength: u8) {
    list.clear(ART.style.dark.faded(strength));
}

/// Dims the world, and puts a screen's title across the top.
pub fn banner(list: &mut DrawList, title: &str) {
    const SQUARE: i32 = 8;
    let style = &ART.style;
    dim(list, 130);
    let tab = Rect::new(-10, 8, style.large.width(title) + 76, 3 * SQUARE + 2);
    let middle = tab.top.midpoint(tab.bottom);
    // A flag that frays away to the right.
    for (column, row) in (0..14).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let square = Rect::new(tab.right + 2 + column * SQUARE, tab.top + 1 + row * SQUARE, SQUARE, SQUARE);
        let color = if (column + row) % 2 == 0 { style.text } else { style.dark };
        ui::slant(list, square, middle, color.faded(((14 - column) * 28).min(255) as u8));
    }
    ui::bar(list, tab, style.lit);
    style.large().align(Align::Centre).write_in(list, Rect { left: 0, ..tab }, title);
}

/// A line of small text on a dark strip.
pub fn caption(list: &mut DrawList, top: i32, text: &str) {
    ART.style.caption(list, IVec2::new(VIEW.x / 2, top), text);
}

/// `top` gives the height of each letter, by its index.
pub fn logo(list: &mut DrawList, top: impl Fn(usize) -> f32) {
    let advance = |letter: &Sprite| letter.width() as i32 - LOGO_OVERLAP;
    let width = ART.logo.iter().map(|letter| advance(&letter[0])).sum::<i32>() + LOGO_OVERLAP;
    for coat in 0..2 {
        let mut x = (VIEW.x - width) / 2;
        for (index, letter) in ART.logo.iter().enumerate() {
            list.sprite(&letter[coat], x, top(index).round() as i32);
            x += advance(&letter[coat]);
        }
    }
}

/// A dark, sliding chequerboard, for when there is no race to show.
pub fn cloth(list: &mut DrawList, seconds: f32, opacity: u8) {
    const SQUARE: i32 = 40;
    let slide = (seconds * 25.0) as i32 % SQUARE;
    list.clear(ART.style.resting[2].faded(opacity));
    for row in -1..=VIEW.y / SQUARE {
        for column in (row % 2 - 2..=VIEW.x / SQUARE).step_by(2) {
            let IVec2 { x, y } = IVec2::new(column, row) * SQUARE + slide;
            list.rect(Rect::new(x, y, SQUARE, SQUARE), ART.style.dark.faded(opacity / 4));
        }
    }
}
