//! Ramps. A kart that takes one straight always clears the water, however slowly it arrived.

use super::{Flight, Happening, Kart};
use crate::{KART_LENGTH, Surface, TICK_SECONDS, Terrain, Tuning};

/// No flight is longer, in pixels: a little over the longest jump that a lap may have, on the widest road.
const LONGEST_FLIGHT: f32 = 780.0;

/// Water that starts further than this after the ramp is not what the ramp is for.
const LONGEST_LIP: f32 = 220.0;

const SLOWEST_TAKE_OFF: f32 = 15.0;

pub(super) fn update(kart: &mut Kart, terrain: &Terrain, tuning: &Tuning, tell: &mut impl FnMut(Happening)) {
    if let Some(flight) = &mut kart.flight {
        flight.ticks += 1;
        if flight.ticks >= flight.total_ticks {
            kart.flight = None;
            tell(Happening::Landed);
        }
        return;
    }
    let is_on_a_ramp = terrain.surface_at(kart.pose.position) == Surface::Ramp;
    if !is_on_a_ramp || kart.velocity.dot(kart.pose.facing) < SLOWEST_TAKE_OFF {
        return;
    }
    let (direction, speed) = (kart.velocity.normalize(), kart.speed().max(tuning.engine.top_speed));
    let surface = |distance: u32| terrain.surface_at(kart.pose.position + direction * distance as f32);
    let steps = |from: u32, to: f32| (from..to as u32).step_by(4);
    let shore = steps(0, LONGEST_LIP).find(|&distance| surface(distance) == Surface::Water);
    let far_bank = shore
        .and_then(|shore| steps(shore, LONGEST_FLIGHT).find(|&distance| surface(distance) != Surface::Water));
    let seconds =
        far_bank.map_or(0.0, |bank| (bank as f32 + KART_LENGTH) / speed).max(tuning.boost.hop_seconds);
    (kart.velocity, kart.drift) = (direction * speed, None);
    kart.flight = Some(Flight { ticks: 0, total_ticks: (seconds / TICK_SECONDS) as u32 });
    tell(Happening::TookOff);
}
