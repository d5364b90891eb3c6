//! Connected regions and what encloses what, worked out on runs of pixels so that it is cheap to do often.

use std::ops::Range;

use glam::IVec2;
use sim::Grid;

/// A picture with more runs of colour than this is a photograph or noise. The limit bounds time and memory.
pub const MOST_RUNS: usize = 8_000_000;

#[derive(Clone, Copy)]
struct Run {
    start: u16,
    end: u16,
    value: u8,
}

pub struct Runs {
    runs: Vec<Run>,
    /// Where each row's runs start, and where the last row's end.
    rows: Vec<usize>,
    pub size: IVec2,
}

#[derive(Clone, Copy)]
pub struct Region {
    pub class: u8,
    pub area: u32,
    /// In pixel edges.
    pub outline: u32,
    pub low: IVec2,
    /// One past its last pixel.
    pub high: IVec2,
    /// The region round it. Only right for two classes, of which one joins at corners.
    pub parent: Option<usize>,
}

impl Region {
    /// Of a ribbon with the same area and outline.
    pub fn width(&self) -> f32 {
        2.0 * self.area as f32 / (self.outline as f32 * std::f32::consts::FRAC_PI_4)
    }

    pub fn extent(&self) -> f32 {
        (self.high - self.low).as_vec2().length()
    }
}

pub struct Regions<'a> {
    runs: &'a Runs,
    of_run: Vec<u32>,
    pub all: Vec<Region>,
}

impl Runs {
    /// `None` past [`MOST_RUNS`].
    pub fn new<T: Copy + PartialEq>(grid: &Grid<T>, value: impl Fn(T) -> u8) -> Option<Self> {
        let (mut runs, mut rows) = (Vec::new(), vec![0]);
        for y in 0..grid.size().y {
            let (row, mut start) = (grid.row(y), 0);
            while let Some(&first) = row.get(start) {
                // Whole blocks first, which the compiler compares a vector at a time.
                let is_same =
                    |block: &&[T; 32]| block.iter().fold(true, |all, &pixel| all & (pixel == first));
                let blocks = 32 * row[start..].as_chunks().0.iter().take_while(is_same).count();
                let end = start
                    + blocks
                    + row[start + blocks..].iter().take_while(|&&pixel| pixel == first).count();
                runs.push(Run { start: start as u16, end: end as u16, value: value(first) });
                start = end;
            }
            rows.push(runs.len());
            if runs.len() > MOST_RUNS {
                return None;
            }
        }
        Some(Self { runs, rows, size: grid.size() })
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    fn row(&self, y: usize) -> Range<usize> {
        self.rows[y]..self.rows[y + 1]
    }

    /// Values of one class make up regions together.
    pub fn regions(&self, class: impl Fn(u8) -> u8, joins_at_corners: impl Fn(u8) -> bool) -> Regions<'_> {
        fn root(links: &mut [u32], mut run: usize) -> usize {
            while links[run] as usize != run {
                links[run] = links[links[run] as usize];
                run = links[run] as usize;
            }
            run
        }
        let runs = &self.runs;
        let mut links: Vec<u32> = (0..runs.len() as u32).collect();
        let mut outlines: Vec<u16> = runs.iter().map(|run| 2 * (run.end - run.start) + 2).collect();
        for y in 0..self.size.y as usize {
            let mut above = if y > 0 { self.row(y - 1) } else { 0..0 };
            for index in self.row(y) {
                let (run, own) = (runs[index], class(runs[index].value));
                above.start += above.clone().take_while(|&other| runs[other].end < run.start).count();
                let touching = above.clone().take_while(|&other| runs[other].start <= run.end);
                let shared = |other: usize| runs[other].end.min(run.end) - runs[other].start.max(run.start);
                let neighbours = touching
                    .map(|other| (other, shared(other)))
                    .chain((run.start > 0).then(|| (index - 1, 1)));
                for (other, shared) in neighbours.filter(|&(other, shared)| {
                    class(runs[other].value) == own && (shared > 0 || joins_at_corners(own))
                }) {
                    let (a, b) = (root(&mut links, index), root(&mut links, other));
                    links[a.max(b)] = a.min(b) as u32;
                    outlines[index] -= 2 * shared;
                }
            }
        }

        // A region's root is its first run, so each link can be replaced by its region's number in one pass.
        let mut all: Vec<Region> = Vec::new();
        for (y, index) in (0..self.size.y).flat_map(|y| self.row(y as usize).map(move |index| (y, index))) {
            let Run { start, end, value } = runs[index];
            let (low, high) = (IVec2::new(start.into(), y), IVec2::new(end.into(), y + 1));
            links[index] = if links[index] as usize == index {
                let parent = (start > 0).then(|| links[index - 1] as usize);
                all.push(Region { class: class(value), area: 0, outline: 0, low, high, parent });
                all.len() as u32 - 1
            } else {
                links[links[index] as usize]
            };
            let region = &mut all[links[index] as usize];
            (region.area, region.outline) =
                (region.area + u32::from(end - start), region.outline + u32::from(outlines[index]));
            (region.low, region.high) = (region.low.min(low), region.high.max(high));
        }
        for region in all
            .iter_mut()
            .filter(|region| region.low.min_element() == 0 || region.high.cmpeq(self.size).any())
        {
            region.parent = None;
        }
        Regions { runs: self, of_run: links, all }
    }
}

impl Regions<'_> {
    /// Each run's row, its columns and its region.
    pub fn runs(&self) -> impl Iterator<Item = (i32, Range<i32>, usize)> {
        let places =
            (0..self.runs.size.y).flat_map(|y| self.runs.row(y as usize).map(move |index| (y, index)));
        places.map(|(y, index)| {
            (
                y,
                self.runs.runs[index].start.into()..self.runs.runs[index].end.into(),
                self.of_run[index] as usize,
            )
        })
    }

    /// The region at the pixel of the picture that is nearest to a place.
    pub fn at(&self, at: IVec2) -> usize {
        let at = at.clamp(IVec2::ZERO, self.runs.size - 1);
        let row = self.runs.row(at.y as usize);
        self.of_run[row.start + self.runs.runs[row].partition_point(|run| i32::from(run.end) <= at.x)]
            as usize
    }
}
