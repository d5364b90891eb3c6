//! For every cell that a kart can reach, the nearest station without crossing a wall.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::cells::Cells;
use super::{Station, Survey};
use crate::grid::{AROUND, SIDES};
use crate::terrain::floor;
use crate::{Grid, Surface};

const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Field {
    stations: Grid<u32>,
    cell_size: f32,
    /// The world's width, if the course has since been mirrored.
    mirrored_in: Option<f32>,
}

impl Field {
    pub fn new(stations: &[Station], survey: &Survey) -> Self {
        let Cells { surface, clearance, .. } = survey.cells;
        let mut nearest = Grid::filled(surface.size(), NONE);
        let (mut on_road, mut off_road) = (VecDeque::new(), VecDeque::new());
        for (index, station) in (0..).zip(stations) {
            let cell = survey.cells.cell_at(station.position / survey.terrain.scale());
            if clearance.get(cell).is_some_and(|clearance| clearance > 0) {
                nearest[cell] = index;
                on_road.push_back(cell);
            }
        }
        // All the road is claimed first, so that it never belongs to a stretch across the grass.
        while let Some(cell) = on_road.pop_front().or_else(|| off_road.pop_front()) {
            for near in SIDES.map(|side| cell + side) {
                if nearest[near] == NONE && surface[near] != Surface::Wall {
                    nearest[near] = nearest[cell];
                    if clearance[near] > 0 { &mut on_road } else { &mut off_road }.push_back(near);
                }
            }
        }
        Self { stations: nearest, cell_size: survey.cell_size(), mirrored_in: None }
    }

    pub fn renumber(&mut self, renumbered: impl Fn(u32) -> u32) {
        self.stations = self.stations.map(|station| if station == NONE { NONE } else { renumbered(station) });
    }

    pub fn mirror(&mut self, width: f32) {
        self.mirrored_in = self.mirrored_in.xor(Some(width));
    }

    /// The stations of the cells round a point, its own first. Beside a wall, some are from its far side.
    pub fn candidates(&self, point: Vec2) -> impl Iterator<Item = u32> {
        let point = self.mirrored_in.map_or(point, |width| point.with_x(width - point.x));
        let cell = floor(point / self.cell_size).saturating_add(IVec2::ONE);
        let steps = [IVec2::ZERO].into_iter().chain(AROUND);
        steps
            .filter_map(move |step| self.stations.get(cell.saturating_add(step)))
            .filter(|&station| station != NONE)
    }
}
