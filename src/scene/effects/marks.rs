//! Tyre marks. There are thousands and they never move, so each is only a few numbers.

use std::collections::VecDeque;

use blit::{Color, DrawList, Transform};
use glam::Vec2;

use crate::art::ART;
use crate::scene::layer;
use crate::scene::lens::Lens;

const MOST_MARKS: usize = 4000;
const LIFE_SECONDS: f32 = 24.0;
const FADE_SECONDS: f32 = 16.0;

/// In the chase view, any further off is too thin to see.
const FURTHEST: f32 = 300.0;

struct Mark {
    from: Vec2,
    to: Vec2,
    upper: bool,
    tint: Color,
    laid_seconds: f32,
}

pub struct Marks {
    /// Oldest first.
    marks: VecDeque<Mark>,
    seconds: f32,
}

impl Marks {
    pub fn new() -> Self {
        Self { marks: VecDeque::with_capacity(MOST_MARKS), seconds: 0.0 }
    }

    pub fn lay(&mut self, from: Vec2, to: Vec2, upper: bool, tint: Color) {
        if self.marks.len() == MOST_MARKS {
            self.marks.pop_front();
        }
        self.marks.push_back(Mark { from, to, upper, tint, laid_seconds: self.seconds });
    }

    pub fn update(&mut self, seconds: f32) {
        self.seconds += seconds;
        while self.marks.pop_front_if(|mark| self.seconds - mark.laid_seconds > LIFE_SECONDS).is_some() {}
    }

    pub fn draw(&self, list: &mut DrawList, lens: &Lens) {
        let (sprite, [low, high]) = (&ART.frames("skid")[0], lens.ground_within(FURTHEST));
        for (index, mark) in
            self.marks.iter().enumerate().filter(|(_, mark)| mark.from.clamp(low, high) == mark.from)
        {
            let Some(from) = lens.place(mark.from, 0.0, mark.upper).filter(|from| from.depth < FURTHEST)
            else {
                continue;
            };
            let Some(to) = lens.place(mark.to, 0.0, mark.upper) else { continue };
            // One that will soon have to make way fades too.
            let to_go = (index + MOST_MARKS - self.marks.len()) as f32 / (MOST_MARKS / 2) as f32;
            let strength =
                ((mark.laid_seconds + LIFE_SECONDS - self.seconds) / FADE_SECONDS).min(to_go).min(1.0);
            let run = to.at - from.at;
            // Flat ground is foreshortened, so a mark across the view is thinner than one along it.
            let width = if lens.is_above() {
                1.2
            } else {
                from.scale * (0.4 + 0.9 * run.normalize_or_zero().y.abs())
            };
            let transform = Transform {
                position: from.at.into(),
                origin: [0.0, 1.0],
                angle: run.y.atan2(run.x),
                scale: [run.length(), width],
            };
            list.set_z(from.layer(layer::MARKS));
            list.transformed(sprite, transform, mark.tint.faded((255.0 * strength) as u8));
        }
    }
}
