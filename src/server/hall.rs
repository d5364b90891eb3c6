//! Every room, and the clock that each runs by.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use tokio::time::{MissedTickBehavior, interval};

use super::room::{Peer, Room};
use super::shelf::Stock;
use super::{Config, Shelf, State};
use crate::net::protocol::{Entry, FRAME, MemberId, Rules};
use crate::net::{Denial, Label, Name, PublicKey};

const MOST_ROOMS: usize = 128;

/// Of frames raced: how many ended each whole number of milliseconds after they were due. The last takes the rest.
#[derive(Clone, Debug)]
pub struct Pace(pub [u64; 256]);

impl Default for Pace {
    fn default() -> Self {
        Self([0; 256])
    }
}

pub struct Hall {
    /// By folded name.
    rooms: Mutex<HashMap<String, Arc<Mutex<Room>>>>,
    stocks: Vec<Arc<Stock>>,
    rules: Rules,
    fewest_drivers: usize,
    password: Label,
    pace: Mutex<Pace>,
}

impl Hall {
    pub fn new(config: &Config, shelf: &Shelf) -> Self {
        Self {
            rooms: Mutex::default(),
            stocks: shelf.stocks.clone(),
            rules: config.rules,
            fewest_drivers: config.fewest_drivers,
            password: config.password.clone(),
            pace: Mutex::default(),
        }
    }

    pub fn connection_of(&self, room: &Label, key: PublicKey, name: &Name) -> Option<quinn::Connection> {
        self.rooms.lock().get(&room.folded())?.lock().connection_of(key, name)
    }

    pub fn take_pace(&self) -> Pace {
        std::mem::take(&mut self.pace.lock())
    }
}

/// A member's place in a room, which is given up when this is dropped.
pub struct Seat {
    pub id: MemberId,
    room: Arc<Mutex<Room>>,
}

impl Seat {
    pub(super) fn take(
        state: &Arc<State>,
        Entry { room, password, choice }: Entry,
        peer: Peer,
    ) -> Result<Self, Denial> {
        let hall = &state.hall;
        let mut rooms = hall.rooms.lock();
        if !hall.password.is_empty() && password != hall.password {
            return Err(Denial::Password);
        }
        let name = room.folded();
        if !rooms.contains_key(&name) {
            if rooms.len() >= MOST_ROOMS {
                return Err(Denial::Busy);
            }
            // Nobody may lock the others out of the main room.
            let lock = if room.is_empty() { Label::default() } else { password.clone() };
            let new = Room::new(
                room,
                lock,
                hall.rules,
                hall.fewest_drivers,
                hall.stocks.clone(),
                state.shelf.usual,
            );
            rooms.insert(name.clone(), Arc::new(Mutex::new(new)));
            tokio::spawn(keep_time(Arc::clone(state), name.clone(), Arc::clone(&rooms[&name])));
        }
        let room = Arc::clone(&rooms[&name]);
        let id = room.lock().admit(peer, &password, choice)?;
        Ok(Self { id, room })
    }

    pub fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock()
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.room().leave(self.id);
    }
}

async fn keep_time(state: Arc<State>, name: String, room: Arc<Mutex<Room>>) {
    let mut clock = interval(FRAME);
    // After a stall of the whole machine the race goes on from where it was, and does not rush.
    clock.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let due = clock.tick().await;
        let mut rooms = state.hall.rooms.lock();
        let mut room = room.lock();
        if room.is_deserted() {
            rooms.remove(&name);
            return;
        }
        if room.frame() {
            state.hall.pace.lock().0[due.elapsed().min(Duration::from_millis(255)).as_millis() as usize] += 1;
        }
    }
}
