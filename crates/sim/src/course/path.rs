//! A line of points along the road.

use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub at: Vec2,
    /// Another part of the lap passes through here too.
    pub crossing: bool,
}

/// A closed path ends with its first point.
#[derive(Clone, Default)]
pub(super) struct Path(pub Vec<Point>);

impl Path {
    pub fn length(&self) -> f32 {
        self.0.windows(2).map(|step| step[0].at.distance(step[1].at)).sum()
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub fn scaled(mut self, scale: f32) -> Self {
        self.0.iter_mut().for_each(|point| point.at *= scale);
        self
    }

    /// Takes the stair steps out of a path that was walked from cell to cell.
    pub fn rounded(mut self) -> Self {
        let mut before = self.0[0].at;
        for index in 1..self.0.len() - 1 {
            let rounded = (before + 2.0 * self.0[index].at + self.0[index + 1].at) / 4.0;
            before = std::mem::replace(&mut self.0[index].at, rounded);
        }
        self
    }

    /// What is left after the first `distance`.
    pub fn after(mut self, distance: f32) -> Self {
        let mut walked = 0.0;
        let passed = self.0.windows(2).take_while(|step| {
            walked += step[0].at.distance(step[1].at);
            walked <= distance
        });
        let passed = passed.count();
        self.0.drain(..passed);
        self
    }

    pub fn point_at(&self, mut distance: f32) -> Vec2 {
        for step in self.0.windows(2) {
            let length = step[0].at.distance(step[1].at);
            if distance < length {
                return step[0].at.lerp(step[1].at, distance / length);
            }
            distance -= length;
        }
        self.0[self.0.len() - 1].at
    }

    /// The same path in equal steps of about `spacing`, and in at least `fewest` of them.
    pub fn resampled(&self, spacing: f32, fewest: usize) -> Self {
        let length = self.length();
        let steps = ((length / spacing + 0.5) as usize).max(fewest);
        let spacing = length / steps as f32;
        let mut points = Vec::with_capacity(steps + 1);
        let mut ahead = 0.0;
        for step in self.0.windows(2) {
            let length = step[0].at.distance(step[1].at);
            while ahead < length && points.len() < steps {
                points.push(Point { at: step[0].at.lerp(step[1].at, ahead / length), ..step[0] });
                ahead += spacing;
            }
            ahead -= length;
        }
        points.resize(steps + 1, self.0[self.0.len() - 1]);
        Self(points)
    }

    /// The index of the point nearest to `target`, and its distance.
    pub fn nearest(&self, target: Vec2) -> (usize, f32) {
        super::least(self.0.iter().map(|point| point.at.distance(target)))
    }
}
