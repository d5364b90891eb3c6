//! A kart on a turntable, with what it is good at.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::ui::{self, Align};
use glam::{FloatExt, IVec2, Vec2};
use sim::Stats;

use crate::art::{ART, Figure, SHADOW, team_colour};
use crate::content::{KARTS, TEXT};

const BARS: i32 = 8;

pub struct Garage {
    kind: usize,
    team: usize,
    figure: Arc<Figure>,
}

impl Garage {
    pub fn new(kind: usize, team: usize) -> Self {
        Self { kind, team, figure: Figure::kart(kind, team) }
    }

    pub fn show(&mut self, kind: usize, team: usize) {
        if (kind, team) != (self.kind, self.team) {
            *self = Self::new(kind, team);
        }
    }

    /// Takes the top 200 pixels of `room`.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, room: Rect, seconds: f32) {
        let (style, kart) = (&ART.style, &KARTS[self.kind]);
        let stand = IVec2::new(room.left.midpoint(room.right), room.top + 108);
        list.ellipse(Rect::new(stand.x - 88, stand.y - 24, 176, 54), team_colour(self.team).faded(70));
        list.ellipse(Rect::new(stand.x - 62, stand.y - 15, 124, 34), SHADOW.faded(130));
        self.figure.chase().near.draw(list, Vec2::from_angle(seconds * 1.1 + 1.0), stand.as_vec2(), 2.0);

        let row = |top, height| Rect::new(room.left + 8, room.top + top, room.width() - 16, height);
        style.large().color(style.accent).align(Align::Centre).write_in(list, row(132, 20), &kart.name);
        let stats: [fn(&Stats) -> f32; 4] =
            [|all| all.speed, |all| all.acceleration, |all| all.grip, |all| all.weight];
        for (index, (stat, label)) in (0..).zip(stats.into_iter().zip(&TEXT.setup.stats)) {
            let line = row(153 + 12 * index, 11);
            style.small().color(style.faint).write_in(list, line, label);
            // The bars span what the karts span, so that small differences show.
            let values = || KARTS.iter().map(|other| stat(&other.stats));
            let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(0.0, f32::max));
            let lit = stat(&kart.stats).remap(low, high, 2.0, BARS as f32).round() as i32;
            for bar in 0..BARS {
                let rect = Rect::new(line.right - (BARS - bar) * 13, line.top + 2, 11, 7);
                ui::slant(list, rect, line.top + 5, if bar < lit { style.accent } else { style.dark });
            }
        }
    }
}
