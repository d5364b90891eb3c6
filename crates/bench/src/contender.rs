//! What a blitter must offer to be timed.

use crate::{Draw, Scene};

pub trait Contender {
    fn name(&self) -> String;

    /// The instruction set, where it is known.
    fn simd(&self) -> &'static str {
        "auto"
    }

    fn threads(&self) -> usize {
        1
    }

    /// Converts the art and binds the target, untimed. `None` if it cannot draw this scene.
    ///
    /// The target's memory stays where it is until the painter is dropped.
    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>>;
}

pub trait Painter {
    /// Draws one frame to the end: this is what is timed.
    fn paint(&mut self, draws: &[Draw], target: &mut Target);
}

/// The one buffer that every contender draws on, so that they all meet the same cache and alignment.
pub struct Target {
    memory: Vec<u32>,
    start: usize,
    pub width: usize,
    pub height: usize,
    /// In pixels.
    pub stride: usize,
}

impl Target {
    pub(crate) fn new(scene: &Scene) -> Self {
        const CACHE_LINE: usize = 64;
        let (width, height, stride) =
            (scene.size.width, scene.size.height, scene.size.width + scene.misalignment);
        let memory = vec![0; stride * height + CACHE_LINE];
        let start = memory.as_ptr().align_offset(CACHE_LINE) + scene.misalignment;
        Self { memory, start, width, height, stride }
    }

    /// Opaque RGBA, `stride` by `height`.
    pub fn pixels(&mut self) -> &mut [u32] {
        &mut self.memory[self.start..][..self.stride * self.height]
    }

    pub(crate) fn canvas(&mut self) -> blit::Canvas<'_> {
        let (width, height, stride) = (self.width, self.height, self.stride);
        blit::Canvas::new(self.pixels(), width, height, stride).expect("a target holds its own size")
    }
}
