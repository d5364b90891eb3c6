//! Keeps the tiles round a moving camera painted, on other threads and before they show.

use std::sync::mpsc::{Receiver, Sender, channel};

use engine::Later;
use glam::IVec2;
use rayon::prelude::*;

use crate::art::TILE_SIDE;

/// Tiles that one worker is given at a time.
const BATCH: usize = 8;

/// One painting of one tile.
#[derive(Clone, Copy, PartialEq)]
pub struct Order {
    /// In world pixels.
    pub corner: IVec2,
    /// See [`Landscape::floor`](crate::art::Landscape::floor).
    pub is_beneath: bool,
}

/// What to do about tiles that show and are not yet painted.
#[derive(Clone, Copy, PartialEq)]
pub enum Late {
    Paint,
    Wait,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    held: Option<Order>,
    ordered: Option<Order>,
}

/// A window of slots that wraps both ways, so that a tile keeps its slot as the camera moves.
pub struct Stream<T> {
    size: IVec2,
    slots: Vec<Slot>,
    sender: Sender<(Order, T)>,
    receiver: Receiver<(Order, T)>,
}

impl<T: Send + 'static> Stream<T> {
    /// `size` is in tiles.
    pub fn new(size: IVec2) -> Self {
        let (sender, receiver) = channel();
        Self { size, slots: vec![Slot::default(); size.element_product() as usize], sender, receiver }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn slot(&self, corner: IVec2) -> usize {
        let place = (corner / TILE_SIDE).rem_euclid(self.size);
        (place.y * self.size.x + place.x) as usize
    }

    /// The corners of the tiles in a window centred on a point.
    pub fn window(&self, centre: IVec2) -> impl Iterator<Item = IVec2> + use<T> {
        let (size, first) =
            (self.size, (centre - (self.size - 1) * TILE_SIDE / 2).div_euclid(IVec2::splat(TILE_SIDE)));
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| (first + IVec2::new(x, y)) * TILE_SIDE))
    }

    /// Each wanted tile comes with whether it shows now. Returns whether all that show have been stored.
    pub fn update(
        &mut self,
        wanted: impl Iterator<Item = (Order, bool)>,
        late: Late,
        later: &mut Later,
        paint: impl Fn(Order) -> T + Clone + Send + Sync + 'static,
        mut store: impl FnMut(usize, Order, T),
    ) -> bool {
        while let Ok((order, tile)) = self.receiver.try_recv() {
            let slot = self.slot(order.corner);
            if self.slots[slot].ordered.take_if(|ordered| *ordered == order).is_some() {
                self.slots[slot].held = Some(order);
                store(slot, order, tile);
            }
        }

        let (mut now, mut soon, mut is_whole) = (Vec::new(), Vec::new(), true);
        for (order, shows) in wanted {
            let index = self.slot(order.corner);
            let slot = &mut self.slots[index];
            // The other painting of the same place will serve for a moment.
            let is_missing = shows && slot.held.is_none_or(|held| held.corner != order.corner);
            is_whole &= !is_missing || late == Late::Paint;
            if slot.held == Some(order) {
                slot.ordered = None;
            } else if is_missing && late == Late::Paint {
                *slot = Slot { held: Some(order), ordered: None };
                now.push(order);
            } else if slot.ordered.replace(order) != Some(order) {
                soon.push((order, shows));
            }
        }

        // A few are painted here, since the workers may have a queue.
        let painted: Vec<T> = if now.len() > BATCH {
            now.par_iter().copied().map(&paint).collect()
        } else {
            now.iter().copied().map(&paint).collect()
        };
        now.into_iter().zip(painted).for_each(|(order, tile)| store(self.slot(order.corner), order, tile));

        soon.sort_by_key(|&(_, shows)| !shows);
        for batch in soon.chunks(BATCH) {
            let (batch, paint, sender) = (batch.to_vec(), paint.clone(), self.sender.clone());
            // Nobody is listening if the scene has ended meanwhile.
            later.push(move || {
                drop(batch.into_iter().try_for_each(|(order, _)| sender.send((order, paint(order)))))
            });
        }
        is_whole
    }
}
