//! What each tool does as the pointer goes down, moves and comes up. Points are in map pixels.

use std::f32::consts::PI;

use glam::Vec2;
use sim::{Pose, Surface};

use super::Bench;
use crate::maker::start_line;
use crate::studio::Pen;

/// In world pixels, so that they mean the same to a kart on any map.
const BRUSH_WIDTHS: [f32; 8] = [2.0, 6.0, 12.0, 24.0, 48.0, 96.0, 160.0, 320.0];
const ROAD_WIDTHS: [f32; 6] = [56.0, 80.0, 100.0, 120.0, 144.0, 180.0];
pub const FIRST_SIZES: [usize; 2] = [4, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Road,
    Brush,
    Line,
    Fill,
    Pick,
    Start,
}

impl Tool {
    pub const ALL: [Self; 6] = [Self::Road, Self::Brush, Self::Line, Self::Fill, Self::Pick, Self::Start];
}

pub enum Stroke {
    Road(Pen),
    /// With where the pointer last was.
    Brush(Vec2),
    /// With where the pointer went down.
    Line(Vec2),
    Start(Vec2),
}

impl Bench {
    fn widths(&self) -> (usize, &'static [f32]) {
        if self.tool == Tool::Road { (1, &ROAD_WIDTHS) } else { (0, &BRUSH_WIDTHS) }
    }

    /// In map pixels.
    pub(super) fn width(&self) -> f32 {
        let (which, widths) = self.widths();
        widths[self.sizes[which]] / self.studio.details.scale
    }

    pub(super) fn resize(&mut self, steps: isize) {
        let (which, widths) = self.widths();
        self.sizes[which] = self.sizes[which].saturating_add_signed(steps).min(widths.len() - 1);
    }

    /// Whoever takes a colour means to paint with it.
    pub(super) fn take_colour(&mut self, surface: Surface) {
        self.surface = surface;
        self.tool = match (surface, self.tool) {
            (Surface::Start, _) => Tool::Start,
            (_, Tool::Line | Tool::Fill) => self.tool,
            _ => Tool::Brush,
        };
    }

    pub(super) fn press(&mut self, at: Vec2) {
        let (width, canvas) = (self.width(), &mut self.studio.canvas);
        match self.tool {
            Tool::Road => self.stroke = Some(Stroke::Road(Pen::down(canvas, at, width))),
            Tool::Brush => self.stroke = Some(Stroke::Brush(at)),
            Tool::Line => self.stroke = Some(Stroke::Line(at)),
            Tool::Start => self.stroke = Some(Stroke::Start(at)),
            Tool::Fill => canvas.fill(at.floor().as_ivec2(), self.surface),
            Tool::Pick => canvas
                .map()
                .get(at.floor().as_ivec2())
                .into_iter()
                .for_each(|surface| self.take_colour(surface)),
        }
    }

    pub(super) fn drag(&mut self, to: Vec2) {
        let (width, canvas) = (self.width(), &mut self.studio.canvas);
        match &mut self.stroke {
            Some(Stroke::Road(pen)) => pen.drag(canvas, to),
            Some(Stroke::Brush(last)) => canvas.line(std::mem::replace(last, to), to, width, self.surface),
            _ => {}
        }
    }

    pub(super) fn release(&mut self, at: Vec2) {
        let (width, canvas) = (self.width(), &mut self.studio.canvas);
        match self.stroke.take() {
            Some(Stroke::Road(pen)) => pen.up(canvas, at),
            Some(Stroke::Line(from) | Stroke::Brush(from)) => canvas.line(from, at, width, self.surface),
            Some(Stroke::Start(from)) => self.lay_the_start(from, at),
            None => {}
        }
        self.studio.canvas.end_stroke();
    }

    /// The line goes the shortest way across the road. A drag says which way the race runs.
    fn lay_the_start(&mut self, at: Vec2, dragged_to: Vec2) {
        let (map, scale) = (self.studio.canvas.map(), self.studio.details.scale);
        let position = at * scale;
        let width = |facing: &Vec2| {
            [-1.0, 1.0]
                .map(|side| start_line::reach(map, scale, position, side * facing.perp()))
                .iter()
                .sum::<f32>() as u32
        };
        let Some(along) = (0..36)
            .map(|step| Vec2::from_angle(step as f32 * PI / 36.0))
            .min_by_key(width)
            .filter(|along| width(along) > 0)
        else {
            return;
        };
        let course = self
            .studio
            .verdict
            .as_ref()
            .and_then(|verdict| verdict.track.as_ref())
            .map(|track| &track.course);
        let usual = course.and_then(|course| Some(course.station(course.station_near(position)?).direction));
        let wanted = Some(dragged_to - at)
            .filter(|drag| drag.length() * self.studio.window.zoom > 5.0)
            .or(usual)
            .unwrap_or(along);
        let facing = usual.filter(|usual| usual.dot(along).abs() > 0.9).unwrap_or(along);
        start_line::paint(
            self.studio.canvas.edit(),
            Pose { position, facing: facing * facing.dot(wanted).signum() },
            scale,
        );
        self.studio.details.has_new_start = true;
    }
}
