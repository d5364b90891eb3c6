//! Item boxes and boost pads: one for each blob of their colour, placed on the lap.

use std::cmp::Reverse;

use glam::{IVec2, Vec2};

use super::{Course, Spot, Station};
use crate::{KART_WIDTH, Surface};

/// Of each kind. On a map with more, the largest blobs count.
const MOST_MARKERS: usize = 256;

/// A map with no boxes of its own gets a row about this often: every seven seconds or so.
const ROW_GAP: f32 = 2000.0;
const BOX_GAP: f32 = 1.9 * KART_WIDTH;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    pub position: Vec2,
    pub spot: Spot,
    /// The offsets to the right of its station's centre between which it lies.
    pub span: [f32; 2],
}

impl Course {
    pub(super) fn with_markers(self) -> Self {
        let painted = self.markers(Surface::Item);
        let boxes = if painted.is_empty() { self.rows_of_boxes() } else { painted };
        Self { boxes, pads: self.markers(Surface::Boost), ..self }
    }

    fn rows_of_boxes(&self) -> Vec<Marker> {
        let rows = ((self.length / ROW_GAP) as usize).clamp(1, MOST_MARKERS / 3);
        let is_plain = |station: &Station| {
            station.surface == Surface::Road && !(station.crossing || station.upper || station.in_jump)
        };
        let place = |row: usize| {
            let [first, last] = [1, 2].map(|half| (2 * row + half) * self.main_stations / (2 * rows));
            (first as u32..last as u32).find(|&index| is_plain(self.station(index)))
        };
        let row = |index: u32| {
            let station = self.station(index);
            let offsets = [-BOX_GAP, 0.0, BOX_GAP].into_iter();
            offsets.filter(|offset| (station.room[0]..=station.room[1]).contains(offset)).map(move |offset| {
                let position = station.beside(offset);
                Marker { position, spot: self.measure(index, position), span: [offset; 2] }
            })
        };
        (0..rows).filter_map(place).flat_map(row).collect()
    }

    fn markers(&self, surface: Surface) -> Vec<Marker> {
        let mut blobs = self.terrain.map().blobs(|other| other == surface);
        blobs.sort_by_key(|blob| Reverse(blob.len()));
        blobs.iter().filter_map(|blob| self.marker(blob)).take(MOST_MARKERS).collect()
    }

    /// `None` where no kart can go.
    fn marker(&self, blob: &[IVec2]) -> Option<Marker> {
        let scale = self.terrain.scale();
        let position = super::start::measure(blob).centre * scale;
        let spot = self.measure(self.station_near(position)?, position);
        let station = self.station(spot.station);
        let offsets = blob.iter().map(|pixel| station.offset_of((pixel.as_vec2() + 0.5) * scale));
        let span = offsets.fold([f32::MAX, f32::MIN], |[left, right], at| [left.min(at), right.max(at)]);
        Some(Marker { position, spot, span })
    }
}
