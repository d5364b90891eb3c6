//! Turns a shaky hand into a smooth road.

use glam::Vec2;
use sim::Surface;

use super::Canvas;

/// It curves through the middles between points that are well apart, which is all that it keeps of a stroke.
pub struct Pen {
    width: f32,
    first: Vec2,
    /// The last point kept, and the end of the paint, which is short of it.
    corner: Vec2,
    painted_to: Vec2,
    length: f32,
}

impl Pen {
    pub fn down(canvas: &mut Canvas, at: Vec2, width: f32) -> Self {
        canvas.line(at, at, width, Surface::Road);
        Self { width, first: at, corner: at, painted_to: at, length: 0.0 }
    }

    pub fn drag(&mut self, canvas: &mut Canvas, to: Vec2) {
        if to.distance(self.corner) > 0.8 * self.width {
            self.curve(canvas, self.corner.midpoint(to));
            self.length += to.distance(self.corner);
            self.corner = to;
        }
    }

    /// A stroke that ends near its start is closed.
    pub fn up(mut self, canvas: &mut Canvas, at: Vec2) {
        let closes = self.length > 8.0 * self.width && at.distance(self.first) < 2.0 * self.width;
        self.curve(canvas, if closes { self.first } else { at });
    }

    fn curve(&mut self, canvas: &mut Canvas, end: Vec2) {
        const STEPS: u8 = 8;
        let (start, corner) = (self.painted_to, self.corner);
        for step in 1..=STEPS {
            let part = f32::from(step) / f32::from(STEPS);
            let to = start.lerp(corner, part).lerp(corner.lerp(end, part), part);
            canvas.line(std::mem::replace(&mut self.painted_to, to), to, self.width, Surface::Road);
        }
    }
}
