//! Bitmap fonts: a sprite a character.

use crate::Sprite;

/// Glyph sprites and the distances between them. Draw it with [`DrawList::text`](crate::DrawList::text).
#[derive(Clone)]
pub struct Font {
    /// Sorted by character.
    glyphs: Vec<(char, Sprite)>,
    spacing: i32,
    line_height: i32,
}

impl Font {
    /// `spacing` is added between glyphs; it is negative where their outlines overlap.
    /// A character with no glyph is drawn as `?`, or left out if that has none either.
    pub fn new(glyphs: impl IntoIterator<Item = (char, Sprite)>, spacing: i32, line_height: i32) -> Self {
        let mut glyphs: Vec<_> = glyphs.into_iter().collect();
        glyphs.sort_by_key(|&(character, _)| character);
        Self { glyphs, spacing, line_height }
    }

    /// Pixels from one line to the next.
    pub fn line_height(&self) -> i32 {
        self.line_height
    }

    /// The width of the text's longest line.
    pub fn width(&self, text: &str) -> i32 {
        self.layout(text).map(|(glyph, x, _)| x.saturating_add(glyph.width() as i32)).max().unwrap_or(0)
    }

    /// The text's width and height.
    pub fn size(&self, text: &str) -> [i32; 2] {
        [self.width(text), self.line_height.saturating_mul(text.lines().count() as i32)]
    }

    /// Each glyph, with its offset from the text's top left corner.
    pub fn layout<'font>(&'font self, text: &str) -> impl Iterator<Item = (&'font Sprite, i32, i32)> {
        text.lines().enumerate().flat_map(move |(row, line)| {
            let y = self.line_height.saturating_mul(row as i32);
            line.chars().filter_map(|character| self.glyph(character)).scan(0, move |pen: &mut i32, glyph| {
                let x = *pen;
                *pen = x.saturating_add(glyph.width() as i32).saturating_add(self.spacing);
                Some((glyph, x, y))
            })
        })
    }

    fn glyph(&self, character: char) -> Option<&Sprite> {
        let find = |wanted| self.glyphs.binary_search_by_key(&wanted, |&(character, _)| character).ok();
        find(character).or_else(|| find('?')).map(|index| &self.glyphs[index].1)
    }
}
