//! Bitmap fonts: a sprite a character.

use std::sync::{Arc, OnceLock};

use crate::Sprite;

/// Glyph sprites and the distances between them. Draw it with [`DrawList::text`](crate::DrawList::text).
#[derive(Clone)]
pub struct Font {
    /// Sorted by character.
    glyphs: Vec<(char, Sprite)>,
    spacing: i32,
    line_height: i32,
    fallback: Option<Arc<Fallback>>,
}

/// Further glyphs for a [`Font`], each made when it is first used.
pub struct Fallback {
    /// Sorted by character.
    glyphs: Vec<(char, OnceLock<Option<Box<Sprite>>>)>,
    rise: i32,
    compose: fn(char, char) -> Option<char>,
    draw: Box<dyn Fn(char) -> Option<Sprite> + Send + Sync>,
}

impl Fallback {
    /// `draw` is asked for each of `characters` at most once. Its sprites start `rise` pixels above the
    /// line, which leaves room for accents. `compose` joins a letter and the accent after it into one.
    pub fn new(
        characters: impl IntoIterator<Item = char>,
        rise: i32,
        compose: fn(char, char) -> Option<char>,
        draw: impl Fn(char) -> Option<Sprite> + Send + Sync + 'static,
    ) -> Self {
        let mut glyphs: Vec<_> =
            characters.into_iter().map(|character| (character, OnceLock::new())).collect();
        glyphs.sort_by_key(|&(character, _)| character);
        Self { glyphs, rise, compose, draw: Box::new(draw) }
    }

    fn glyph(&self, character: char) -> Option<(&Sprite, i32)> {
        let glyph = find(&self.glyphs, character)?.get_or_init(|| (self.draw)(character).map(Box::new));
        Some((glyph.as_deref()?, self.rise))
    }
}

fn find<T>(glyphs: &[(char, T)], wanted: char) -> Option<&T> {
    glyphs.binary_search_by_key(&wanted, |&(character, _)| character).ok().map(|index| &glyphs[index].1)
}

impl Font {
    /// `spacing` is added between glyphs; it is negative where their outlines overlap.
    /// A character with no glyph is drawn as `?`, or left out if that has none either.
    pub fn new(glyphs: impl IntoIterator<Item = (char, Sprite)>, spacing: i32, line_height: i32) -> Self {
        let mut glyphs: Vec<_> = glyphs.into_iter().collect();
        glyphs.sort_by_key(|&(character, _)| character);
        Self { glyphs, spacing, line_height, fallback: None }
    }

    /// The same font, with a source for the characters that it lacks.
    #[must_use]
    pub fn with_fallback(self, fallback: Fallback) -> Self {
        Self { fallback: Some(Arc::new(fallback)), ..self }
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
            self.composed(line).filter_map(|character| self.glyph(character)).scan(
                0,
                move |pen: &mut i32, (glyph, rise)| {
                    let x = *pen;
                    *pen = x.saturating_add(glyph.width() as i32).saturating_add(self.spacing);
                    Some((glyph, x, y.saturating_sub(rise)))
                },
            )
        })
    }

    fn composed(&self, line: &str) -> impl Iterator<Item = char> {
        let mut characters = line.chars().peekable();
        std::iter::from_fn(move || {
            let mut character = characters.next()?;
            while let Some(fallback) = &self.fallback
                && let Some(joined) = characters.peek().and_then(|&next| (fallback.compose)(character, next))
            {
                character = joined;
                characters.next();
            }
            Some(character)
        })
    }

    /// The sprite, and how far above the line it starts.
    fn glyph(&self, character: char) -> Option<(&Sprite, i32)> {
        let own = |character| find(&self.glyphs, character).map(|glyph| (glyph, 0));
        own(character).or_else(|| self.fallback.as_ref()?.glyph(character)).or_else(|| own('?'))
    }
}
