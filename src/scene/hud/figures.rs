//! How times and places are written.

use std::fmt;

use blit::Color;

use crate::art::Ramp;
use crate::content::TEXT;

/// Milliseconds, shown as `1:23.456`.
pub struct Clock(pub u32);

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{:02}.{:03}", self.0 / 60_000, self.0 / 1000 % 60, self.0 % 1000)
    }
}

/// Milliseconds behind, shown as `+1.23`.
#[derive(Clone, Copy)]
pub struct Gap(pub i64);

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:+.2}", self.0 as f64 / 1000.0)
    }
}

/// The letters after a place's number.
pub fn ordinal(place: usize) -> &'static str {
    &TEXT.ordinals[place.clamp(1, 4) - 1]
}

/// Gold, silver, bronze, then plain.
pub fn place_colour(place: usize) -> Color {
    let (ramp, shade) = [("yellow", 3), ("ice", 3), ("orange", 3), ("white", 4)][place.clamp(1, 4) - 1];
    Ramp::named(ramp).shade(shade)
}
