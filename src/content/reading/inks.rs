//! Sorts a picture's colours into a few inks, and lists the sets of them that might be its road.

use glam::Vec4;
use sim::Grid;

use crate::content::pixels::{Pixels, Rgba};

/// A set of inks is the bits of a `u32`.
const MOST_INKS: usize = 32;

/// Colours closer than this are one ink.
const SAME_INK: f32 = 36.0;

/// Transparency is an ink of its own, whatever colour is hidden under it.
const CLEAR: usize = 1 << 15;

pub struct Inks {
    /// Commonest first.
    pub colours: Vec<Rgba>,
    /// How many of the sampled pixels each has.
    amounts: [u32; MOST_INKS],
    pub picture: Grid<u8>,
}

fn bin([red, green, blue, alpha]: Rgba) -> usize {
    if alpha < 128 {
        CLEAR
    } else {
        usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
    }
}

fn bin_colour(bin: usize) -> Rgba {
    let channel = |shift: u32| ((bin >> shift & 31) * 255 / 31) as u8;
    if bin == CLEAR { [255, 255, 255, 0] } else { [channel(10), channel(5), channel(0), 255] }
}

fn distance(a: Rgba, b: Rgba) -> f32 {
    Vec4::from(a.map(f32::from)).distance(Vec4::from(b.map(f32::from)))
}

impl Inks {
    pub fn new(pixels: &Pixels) -> Self {
        let mut counts = vec![0_u32; CLEAR + 1];
        pixels.samples(700).for_each(|at| counts[bin(pixels.rgba(at))] += 1);
        let mut bins: Vec<usize> = (0..=CLEAR).filter(|&bin| counts[bin] > 0).collect();
        bins.sort_by_key(|&bin| std::cmp::Reverse(counts[bin]));
        let mut colours: Vec<Rgba> = Vec::new();
        for colour in bins.into_iter().map(bin_colour) {
            if colours.len() < MOST_INKS && colours.iter().all(|&ink| distance(ink, colour) > SAME_INK) {
                colours.push(colour);
            }
        }
        let nearest = |colour: Rgba| {
            (0..colours.len()).min_by_key(|&ink| distance(colours[ink], colour) as u32).unwrap_or(0) as u8
        };
        let of_bin: Vec<u8> = (0..=CLEAR).map(bin_colour).map(nearest).collect();
        let mut amounts = [0; MOST_INKS];
        of_bin.iter().zip(counts).for_each(|(&ink, count)| amounts[usize::from(ink)] += count);
        Self { amounts, picture: pixels.map(|rgba| of_bin[bin(rgba)]), colours }
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        distance(self.colours[a], self.colours[b])
    }

    /// Whether a set has much of both a light ink and a dark one, as road and rough ground together would.
    pub fn is_mixed(&self, set: u32) -> bool {
        let inks = || (0..self.colours.len()).filter(move |ink| set >> ink & 1 == 1);
        let total: u32 = inks().map(|ink| self.amounts[ink]).sum();
        let light = || {
            inks()
                .filter(|&ink| self.amounts[ink] > total / 12)
                .filter_map(|ink| self.colours[ink][..3].iter().max())
        };
        light().max().zip(light().min()).is_some_and(|(lightest, darkest)| lightest - darkest > 100)
    }

    /// Whether the picture is on white or clear paper.
    pub fn is_on_paper(&self) -> bool {
        self.colours[0][..3].iter().all(|&channel| channel > 215)
    }

    /// The likeliest first: each ink with those like it, each side of a level in one channel, and all but those.
    pub fn sets(&self) -> Vec<u32> {
        let set = |is_in: &dyn Fn(Rgba) -> bool| {
            (0..).zip(&self.colours).map(|(ink, &colour)| u32::from(is_in(colour)) << ink).sum::<u32>()
        };
        let mut sets = Vec::new();
        for &ink in self.colours.iter().take(8) {
            sets.extend([1.0, 80.0, 150.0].map(|reach| set(&|colour| distance(ink, colour) < reach)));
            sets.extend((0..3).map(|channel| {
                set(&|colour| colour[3] == ink[3] && colour[channel].abs_diff(ink[channel]) < 40)
            }));
            sets.extend(
                (0..3).map(|channel| set(&|colour| colour[channel] <= ink[channel].saturating_add(24))),
            );
        }
        let all = set(&|_| true);
        let mut distinct = Vec::new();
        for set in sets.into_iter().flat_map(|set| [set, all & !set]) {
            if set != 0 && set != all && !distinct.contains(&set) {
                distinct.push(set);
            }
        }
        distinct
    }
}
