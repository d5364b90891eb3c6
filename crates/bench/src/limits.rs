//! How fast this machine moves a frame's worth of pixels with no blitter at all.

use std::hint::black_box;

use crate::{Contender, Draw, Painter, Scene, Target};

/// Neither draws the scene: each covers the whole target once.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    Memcpy,
    Fill,
}

impl Contender for Limit {
    fn name(&self) -> String {
        if *self == Self::Memcpy { "limit-memcpy" } else { "limit-fill" }.into()
    }

    fn prepare<'a>(&'a self, _: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        Some(Box::new(Source((*self == Self::Memcpy).then(|| vec![0xff20_4060; target.pixels().len()]))))
    }
}

struct Source(Option<Vec<u32>>);

impl Painter for Source {
    fn paint(&mut self, _: &[Draw], target: &mut Target) {
        match &self.0 {
            Some(source) => target.pixels().copy_from_slice(black_box(source)),
            // Every byte the same, so that this is the C library's `memset`.
            None => black_box(target.pixels()).fill(u32::MAX),
        }
    }
}
