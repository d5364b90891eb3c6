//! The map being painted, with its undo history.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::JoinHandle;

use glam::{IVec2, Vec2};
use sim::{Map, Surface};

/// The oldest steps are forgotten when the history takes more than this.
const MOST_HISTORY_BYTES: usize = 64 << 20;

/// A whole map as runs of one surface. Painted maps have few, so a step is some kilobytes.
struct Snapshot {
    size: IVec2,
    runs: Vec<(Surface, u32)>,
}

impl Snapshot {
    fn of(map: &Map) -> Self {
        const CHUNK: usize = 64;
        let mut runs: Vec<(Surface, u32)> = Vec::new();
        let mut add = |surface, count| match runs.last_mut() {
            Some((last, length)) if *last == surface => *length += count,
            _ => runs.push((surface, count)),
        };
        for chunk in map.values().chunks(CHUNK) {
            // Most chunks are of one surface, and a test without a branch finds that a vector at a time.
            if chunk.iter().fold(true, |is_even, &surface| is_even & (surface == chunk[0])) {
                add(chunk[0], chunk.len() as u32);
            } else {
                chunk.iter().for_each(|&surface| add(surface, 1));
            }
        }
        Self { size: map.size(), runs }
    }

    /// In the memory of `spare`, if that is the right size.
    fn map(&self, spare: Map) -> Map {
        let mut map = if spare.size() == self.size { spare } else { Map::filled(self.size, Surface::Grass) };
        let mut rest = map.values_mut();
        for &(surface, length) in &self.runs {
            rest.split_off_mut(..length as usize).into_iter().for_each(|run| run.fill(surface));
        }
        map
    }
}

pub struct Canvas {
    map: Arc<Map>,
    /// As it was before the stroke in hand, if there is one.
    finished: Arc<Map>,
    /// Memory of that size for the next stroke or undo. Another thread touches it first, which for a large map takes
    /// most of a frame.
    spare: Option<JoinHandle<Map>>,
    undone: Vec<Snapshot>,
    history: VecDeque<Snapshot>,
    /// Goes up with every change.
    pub revision: u64,
}

impl Canvas {
    pub fn new(map: Arc<Map>) -> Self {
        let finished = Arc::clone(&map);
        Self { map, finished, spare: None, undone: Vec::new(), history: VecDeque::new(), revision: 0 }
    }

    /// Starts to make a spare, if there is none.
    pub(super) fn prepare(&mut self) {
        if self.spare.is_none() {
            let map = Arc::clone(&self.finished);
            self.spare = Some(std::thread::spawn(move || Map::clone(&map)));
        }
    }

    fn finish(&mut self) {
        self.spare.take_if(|_| self.finished.size() != self.map.size());
        self.finished = Arc::clone(&self.map);
    }

    fn take_spare(&mut self) -> Map {
        self.spare.take().and_then(|thread| thread.join().ok()).unwrap_or_else(|| Map::clone(&self.finished))
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn finished_map(&self) -> &Arc<Map> {
        &self.finished
    }

    /// Changes become one step to undo at [`Canvas::end_stroke`].
    pub fn edit(&mut self) -> &mut Map {
        self.revision += 1;
        if Arc::ptr_eq(&self.map, &self.finished) {
            let mut map = self.take_spare();
            map.values_mut().copy_from_slice(self.finished.values());
            self.map = Arc::new(map);
        }
        Arc::make_mut(&mut self.map)
    }

    pub fn end_stroke(&mut self) {
        if Arc::ptr_eq(&self.map, &self.finished) {
            return;
        }
        self.undone.clear();
        self.history.push_back(Snapshot::of(&self.finished));
        self.finish();
        while self.history.len() > 1
            && self.history.iter().map(|step| size_of_val(&step.runs[..])).sum::<usize>() > MOST_HISTORY_BYTES
        {
            self.history.pop_front();
        }
    }

    /// Takes an outside editor's map, as a step that can be undone.
    pub fn replace(&mut self, map: Map) {
        self.end_stroke();
        if map != *self.map {
            (self.map, self.revision) = (Arc::new(map), self.revision + 1);
            self.end_stroke();
        }
    }

    pub fn undo(&mut self) {
        self.end_stroke();
        if let Some(step) = self.history.pop_back() {
            let left = self.restore(&step);
            self.undone.push(left);
        }
    }

    pub fn redo(&mut self) {
        self.end_stroke();
        if let Some(step) = self.undone.pop() {
            let left = self.restore(&step);
            self.history.push_back(left);
        }
    }

    /// Returns the map that it leaves.
    fn restore(&mut self, step: &Snapshot) -> Snapshot {
        let left = Snapshot::of(&self.map);
        (self.map, self.revision) = (Arc::new(step.map(self.take_spare())), self.revision + 1);
        self.finish();
        left
    }

    /// Paints a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, surface: Surface) {
        let (map, radius) = (self.edit(), (width / 2.0).max(0.71));
        let [top, bottom] = [from.y.min(to.y) - radius, from.y.max(to.y) + radius + 1.0]
            .map(|y| (y as i32).clamp(0, map.size().y));
        for y in top..bottom {
            // Only the part of the line that is level with this row can reach it.
            let level = [-radius, radius].map(|off| {
                from.lerp(to, ((y as f32 + 0.5 + off - from.y) / (to.y - from.y)).clamp(0.0, 1.0)).x
            });
            let [low, high] = if (to.y - from.y).abs() < 1.0 { [from.x, to.x] } else { level };
            let [left, right] = [low.min(high) - radius, low.max(high) + radius + 1.0]
                .map(|x| (x as i32).clamp(0, map.size().x));
            for at in (left..right).map(|x| IVec2::new(x, y)) {
                let (point, run) = (at.as_vec2() + 0.5, to - from);
                let nearest =
                    from + run * (run.dot(point - from) / run.length_squared().max(1e-6)).clamp(0.0, 1.0);
                if nearest.distance_squared(point) <= radius * radius {
                    map[at] = surface;
                }
            }
        }
    }

    /// Paints the area of one surface that a pixel is in.
    pub fn fill(&mut self, seed: IVec2, surface: Surface) {
        let Some(old) = self.map.get(seed).filter(|&old| old != surface) else { return };
        let (map, mut seeds) = (self.edit(), vec![seed]);
        while let Some(IVec2 { x, y }) = seeds.pop() {
            let (before, after) = map.row_mut(y).split_at_mut(x as usize);
            let length = after.iter().take_while(|&&found| found == old).count();
            let back = before.iter().rev().take_while(|&&found| length > 0 && found == old).count();
            let span = x as usize - back..x as usize + length;
            map.row_mut(y)[span.clone()].fill(surface);
            for y in [y - 1, y + 1].into_iter().filter(|y| (0..map.size().y).contains(y)) {
                let mut x = span.start;
                for run in map.row(y)[span.clone()].chunk_by(|a, b| a == b) {
                    seeds.extend((run[0] == old).then_some(IVec2::new(x as i32, y)));
                    x += run.len();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spare_made_at_any_time_never_shows_in_the_map() {
        let flat = |side, surface| Map::filled(IVec2::splat(side), surface);
        let mut canvas = Canvas::new(flat(8, Surface::Grass).into());
        let mut states = vec![Map::clone(canvas.map())];
        for step in 0..6 {
            canvas.prepare();
            if step == 3 {
                states.push(flat(12, Surface::Ice));
                canvas.replace(states[4].clone());
            }
            let mut wanted = Map::clone(canvas.map());
            (wanted[IVec2::splat(step)], canvas.edit()[IVec2::splat(step)]) = (Surface::Road, Surface::Road);
            canvas.prepare();
            canvas.end_stroke();
            assert!(**canvas.map() == wanted, "step {step}");
            states.push(wanted);
        }
        for wanted in states.iter().rev().skip(1) {
            canvas.prepare();
            canvas.undo();
            assert!(**canvas.map() == *wanted);
        }
    }
}
