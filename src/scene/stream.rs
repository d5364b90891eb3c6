//! Keeps the tiles round a moving camera painted, on other threads and before they show.

use std::collections::VecDeque;
use std::sync::Arc;

use engine::{Chore, Later};
use glam::IVec2;
use parking_lot::Mutex;
use rayon::prelude::*;

use crate::art::{TILE_SIDE, wrapped_slot};

/// More late tiles than this are shared among threads.
const FEW: usize = 8;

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
    trays: Arc<Trays<T>>,
    /// Paints the orders until there are none.
    chore: Option<Chore>,
}

/// What the frame's thread and the workers pass to each other.
struct Trays<T> {
    orders: Mutex<VecDeque<Order>>,
    painted: Mutex<Vec<(Order, T)>>,
}

impl<T> Trays<T> {
    fn next_order(&self) -> Option<Order> {
        self.orders.lock().pop_front()
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.trays.orders.lock().clear();
    }
}

impl<T: Send + 'static> Stream<T> {
    /// `size` is in tiles.
    pub fn new(size: IVec2) -> Self {
        let slots = vec![Slot::default(); size.element_product() as usize];
        let trays =
            Trays { orders: VecDeque::with_capacity(2 * slots.len()).into(), painted: Mutex::default() };
        Self { size, slots, trays: trays.into(), chore: None }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn slot(&self, corner: IVec2) -> usize {
        wrapped_slot(corner, self.size)
    }

    /// The corners of the tiles in a window centred on a point.
    pub fn window(&self, centre: IVec2) -> impl Iterator<Item = IVec2> + use<T> {
        let (size, first) =
            (self.size, (centre - (self.size - 1) * TILE_SIDE / 2).div_euclid(IVec2::splat(TILE_SIDE)));
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| (first + IVec2::new(x, y)) * TILE_SIDE))
    }

    /// Each wanted tile comes with whether it shows now. Returns whether all that show have been stored.
    /// `paint` must be the same in every call.
    pub fn update(
        &mut self,
        wanted: impl Iterator<Item = (Order, bool)>,
        late: Late,
        later: &Later,
        paint: impl Fn(Order) -> T + Send + Sync + 'static,
        mut store: impl FnMut(usize, Order, T),
    ) -> bool {
        for (order, tile) in self.trays.painted.lock().drain(..) {
            let slot = self.slot(order.corner);
            if self.slots[slot].ordered.take_if(|ordered| *ordered == order).is_some() {
                self.slots[slot].held = Some(order);
                store(slot, order, tile);
            }
        }

        let (mut now, mut orders, mut is_whole) = (Vec::new(), self.trays.orders.lock(), true);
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
            } else if orders.len() < orders.capacity() && slot.ordered.replace(order) != Some(order) {
                if shows { orders.push_front(order) } else { orders.push_back(order) }
            }
        }
        orders.retain(|order| self.slots[self.slot(order.corner)].ordered == Some(*order));
        let has_orders = !orders.is_empty();
        drop(orders);

        // A few are painted here, since the workers may have a queue.
        let painted: Vec<T> = if now.len() > FEW {
            now.par_iter().copied().map(&paint).collect()
        } else {
            now.iter().copied().map(&paint).collect()
        };
        now.into_iter().zip(painted).for_each(|(order, tile)| store(self.slot(order.corner), order, tile));

        let trays = Arc::clone(&self.trays);
        let work = move || {
            while let Some(order) = trays.next_order() {
                let tile = paint(order);
                trays.painted.lock().push((order, tile));
            }
        };
        let chore = self.chore.get_or_insert_with(|| Arc::new(work));
        if has_orders {
            later.push(chore);
        }
        is_whole
    }
}
