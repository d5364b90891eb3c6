//! Text from another player: one short line, with nothing in it that commands a terminal or hides itself.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::content::source::{self, tidy};

pub type Name = Line<16>;
/// A track's name or id, a room's name, or a password.
pub type Label = Line<{ source::LONGEST_NAME }>;
pub type Chat = Line<120>;

/// Of up to `MOST` characters. Anything else fails to deserialize.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Line<const MOST: usize>(String);

impl<const MOST: usize> Line<MOST> {
    pub const MOST: usize = MOST;

    /// Keeps as much as it may.
    pub fn new(text: &str) -> Self {
        Self(tidy(text, MOST))
    }

    /// The same for names that differ only in case, width, joiners or the way that accents are encoded.
    pub fn folded(&self) -> String {
        self.nfkc()
            .filter(|letter| !matches!(letter, '\u{200c}' | '\u{200d}'))
            .flat_map(char::to_lowercase)
            .collect()
    }
}

impl<const MOST: usize> TryFrom<String> for Line<MOST> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Some(Self::new(&text))
            .filter(|line| line.0 == text)
            .ok_or_else(|| format!("give one line of up to {MOST} characters"))
    }
}

impl<const MOST: usize> Deref for Line<MOST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MOST: usize> fmt::Display for Line<MOST> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
