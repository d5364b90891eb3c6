//! A rectangle of values, and the whole-picture operations that the course is derived with.

use std::ops::{Index, IndexMut};

use glam::IVec2;

use crate::bits::Bits;

/// East, south, west and north: clockwise on screen.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The eight neighbours, clockwise from east.
pub(crate) const AROUND: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// `values` is row after row.
    pub fn new(size: IVec2, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.x as usize * size.y as usize);
        Self { size, values }
    }

    pub fn filled(size: IVec2, value: T) -> Self {
        Self { size, values: vec![value; size.x as usize * size.y as usize] }
    }

    pub fn from_fn(size: IVec2, mut value: impl FnMut(IVec2) -> T) -> Self {
        let mut values = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in 0..size.y {
            values.extend((0..size.x).map(|x| value(IVec2::new(x, y))));
        }
        Self { size, values }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> Option<T> {
        ((at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32).then(|| self[at])
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        &mut self.values[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    /// Row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    /// The places whose value passes the test, in reading order.
    pub fn find(&self, wanted: impl Fn(T) -> bool) -> Vec<IVec2> {
        const RUN: usize = 64;
        let mut found = Vec::new();
        for (index, run) in self.values.chunks(RUN).enumerate() {
            // Most runs hold nothing, and a test without a branch finds that out a vector at a time.
            if run.iter().fold(false, |any, &value| any | wanted(value)) {
                let hits = (index * RUN..).zip(run).filter(|&(_, &value)| wanted(value));
                found
                    .extend(hits.map(|(at, _)| IVec2::new(at as i32 % self.size.x, at as i32 / self.size.x)));
            }
        }
        found
    }

    /// The connected regions of values that pass the test. Corners join; different values do not.
    pub fn blobs(&self, wanted: impl Fn(T) -> bool) -> Vec<Vec<IVec2>>
    where
        T: PartialEq,
    {
        self.blobs_by(&AROUND, wanted)
    }

    /// The same, joined only by these steps.
    pub(crate) fn blobs_by(&self, steps: &[IVec2], wanted: impl Fn(T) -> bool) -> Vec<Vec<IVec2>>
    where
        T: PartialEq,
    {
        let places = self.find(wanted);
        let mut seen = Bits::empty(if places.is_empty() { IVec2::ZERO } else { self.size });
        let mut blobs = Vec::new();
        for first in places {
            if !seen.insert(first) {
                continue;
            }
            let (mut blob, value) = (vec![first], Some(self[first]));
            let mut next = 0;
            while let Some(&at) = blob.get(next) {
                next += 1;
                for near in steps.iter().map(|step| at + step) {
                    if self.get(near) == value && seen.insert(near) {
                        blob.push(near);
                    }
                }
            }
            blobs.push(blob);
        }
        blobs
    }

    /// For each place, how far the nearest value that passes the test is, in [`Grid::DISTANCE_UNIT`]s.
    pub fn distance_to(&self, wanted: impl Fn(T) -> bool) -> Grid<u16> {
        const SIDE: u16 = Grid::DISTANCE_UNIT;
        const DIAGONAL: u16 = 7;
        let mut distance = self.map(|value| if wanted(value) { 0 } else { u16::MAX - DIAGONAL });
        if distance.values.iter().all(|&value| value == distance.values[0]) {
            return distance;
        }
        let width = self.size.x as usize;
        let spread = |from: &[u16], to: &mut [u16]| {
            for (cost, from_x, to_x) in [(SIDE, 0, 0), (DIAGONAL, 1, 0), (DIAGONAL, 0, 1)] {
                for (to, from) in to[to_x..].iter_mut().zip(&from[from_x..]) {
                    *to = (*to).min(from + cost);
                }
            }
        };
        let sweep = |reach: u16, value: &mut u16| {
            *value = reach.min(*value);
            *value + SIDE
        };
        let far = vec![u16::MAX - DIAGONAL; width];
        let mut previous = &far[..];
        for row in distance.values.chunks_mut(width) {
            spread(previous, row);
            row.iter_mut().fold(u16::MAX, sweep);
            previous = row;
        }
        let mut previous = &far[..];
        for row in distance.values.chunks_mut(width).rev() {
            spread(previous, row);
            row.iter_mut().rfold(u16::MAX, sweep);
            previous = row;
        }
        distance
    }
}

impl Grid<u16> {
    /// What [`Grid::distance_to`] counts for one step sideways.
    pub const DISTANCE_UNIT: u16 = 5;
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: IVec2) -> &T {
        &self.values[at.y as usize * self.size.x as usize + at.x as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.values[at.y as usize * self.size.x as usize + at.x as usize]
    }
}
