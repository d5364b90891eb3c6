//! Item boxes and boost pads: one for each blob of their colour, placed on the lap.

use std::cmp::Reverse;

use glam::{IVec2, Vec2};

use super::{Course, Spot};
use crate::Surface;

/// Of each kind. On a map with more, the largest blobs count.
const MOST_MARKERS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    pub position: Vec2,
    pub spot: Spot,
    /// The offsets to the right of its station's centre between which it lies.
    pub span: [f32; 2],
}

impl Course {
    pub(super) fn with_markers(self) -> Self {
        Self { boxes: self.markers(Surface::Item), pads: self.markers(Surface::Boost), ..self }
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
