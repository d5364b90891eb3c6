//! The look and the words that a game gives its widgets.

use blit::{Color, DrawList, Font, Rect};
use glam::IVec2;
use serde::Deserialize;

use super::{Pen, frame, inset, moved, plate};

/// Each set of shades runs from darkest to lightest.
pub struct Style {
    pub small: Font,
    pub large: Font,
    pub text: Color,
    pub faint: Color,
    pub accent: Color,
    /// Behind text that lies over the game.
    pub panel: Color,
    pub edge: Color,
    pub highlight: Color,
    /// Outlines and hollows.
    pub dark: Color,
    /// A widget at rest, and under the cursor.
    pub resting: [Color; 5],
    pub lit: [Color; 5],
    /// Borders and key caps.
    pub metal: [Color; 5],
    pub words: Words,
}

/// What the widgets themselves say.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub on: String,
    pub off: String,
    pub ok: String,
    pub choose: String,
    pub change: String,
    pub travel: String,
    pub back: String,
    pub erase: String,
    pub click: String,
    pub right_click: String,
    pub wheel: String,
}

impl Style {
    pub fn small(&self) -> Pen<'_> {
        Pen::new(&self.small).color(self.text)
    }

    pub fn large(&self) -> Pen<'_> {
        Pen::new(&self.large).color(self.text)
    }

    /// A line of small text on a dark strip. `at` is the middle of its top.
    pub fn caption<'a>(&'a self, list: &mut DrawList<'a>, at: IVec2, text: &str) {
        let width = self.small.width(text) + 12;
        let room = Rect::new(at.x - width / 2, at.y, width, 15);
        super::plate(list, room, self.panel);
        self.small().align(super::Align::Centre).write_in(list, room, text);
    }

    /// A window with a bevelled rim, three pixels thick.
    pub fn panel(&self, list: &mut DrawList, rect: Rect) {
        self.rimmed(list, rect, self.metal);
    }

    pub(super) fn rimmed(&self, list: &mut DrawList, rect: Rect, rim: [Color; 5]) {
        plate(list, moved(rect, 3, 3), self.dark.faded(110));
        plate(list, rect, self.dark);
        let outer = inset(rect, 1, 1);
        plate(list, outer, rim[1]);
        plate(list, Rect { right: outer.right - 1, bottom: outer.bottom - 1, ..outer }, rim[4]);
        list.rect(inset(rect, 2, 2), rim[2]);
        let face = inset(rect, 3, 3);
        list.rect(face, self.resting[1]);
        // Thinning stripes stand for a gradient, in the palette's own colours.
        for (down, height) in [(0, 6), (7, 3), (11, 2), (15, 1), (19, 1)] {
            list.rect(
                Rect::new(face.left, face.top + down, face.width(), height).intersect(face),
                self.resting[2],
            );
        }
        frame(list, face, self.dark);
    }
}
