//! A small picture of the lap, from its stations.

use blit::{Color, DrawList, Rect, Sprite};
use engine::ui;
use glam::{IVec2, Vec2};
use sim::{Course, Grid};

use crate::art::{ART, Ramp, team_colour};
use crate::runner::Runner;

/// Room round the centre line for the road and its outline.
const BORDER: f32 = 5.0;

pub struct Minimap {
    pub picture: Sprite,
    /// The world point at the picture's corner.
    corner: Vec2,
    scale: f32,
}

impl Minimap {
    /// No larger than `room`.
    pub fn new(course: &Course, room: IVec2) -> Self {
        let positions = || course.stations().iter().map(|station| station.position);
        let (low, high) = (positions().fold(Vec2::MAX, Vec2::min), positions().fold(Vec2::MIN, Vec2::max));
        let scale = ((room.as_vec2() - 2.0 * BORDER) / (high - low).max(Vec2::ONE)).min_element();
        let corner = low - BORDER / scale;

        let size = ((high - low) * scale + 2.0 * BORDER).as_ivec2();
        let mut to_road = Grid::filled(size, f32::MAX);
        for station in course.stations() {
            let (from, to) = (
                (station.position - corner) * scale,
                (course.station(station.next).position - corner) * scale,
            );
            for step in 0..=from.distance(to) as u32 {
                let point = from.move_towards(to, step as f32);
                for offset in (0..81).map(|index| IVec2::new(index % 9, index / 9) - 4) {
                    let pixel = (point.as_ivec2() + offset).clamp(IVec2::ZERO, size - 1);
                    to_road[pixel] = to_road[pixel].min(point.distance(pixel.as_vec2() + 0.5));
                }
            }
        }
        let (white, ink, red) = (Ramp::named("white"), Ramp::named("ink"), Ramp::named("red"));
        let (start, facing) = ((course.start().position - corner) * scale, course.start().facing);
        let picture = Sprite::from_fn(size.x as usize, size.y as usize, |x, y| {
            let from_start = Vec2::new(x as f32, y as f32) + 0.5 - start;
            match to_road[IVec2::new(x as i32, y as i32)] {
                _ if facing.dot(from_start).abs() <= 1.0 && from_start.length() < 4.5 => red.shade(2),
                ..2.0 => white.shade(3),
                ..3.3 => ink.shade(0),
                _ => Color::CLEAR,
            }
        });
        Self { picture, corner, scale }
    }

    pub fn size(&self) -> IVec2 {
        IVec2::new(self.picture.width() as i32, self.picture.height() as i32)
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, at: IVec2, runner: &Runner, followed: usize) {
        let size = self.size();
        ui::plate(list, Rect::new(at.x - 2, at.y - 2, size.x + 4, size.y + 4), ART.style.panel);
        list.sprite(&self.picture, at.x, at.y);
        let rivals =
            (0..runner.race.karts.len()).filter(|&kart| runner.race.karts[kart].eliminated.is_none());
        for kart in rivals.chain([followed]) {
            let dot = if kart == followed { "own-dot" } else { "dot" };
            let dot = &ART.frames(dot)[0];
            let point = ((runner.pose(kart).position - self.corner) * self.scale)
                .as_ivec2()
                .clamp(IVec2::ZERO, self.size());
            let IVec2 { x, y } = at + point - dot.width() as i32 / 2;
            list.tinted(dot, x, y, team_colour(runner.team(kart)));
        }
    }
}
