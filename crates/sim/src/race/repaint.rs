//! Carries a race over to a repainted course, so that a map maker can go on driving.

use glam::Vec2;

use super::{Kart, Progress, Race, Rescue, RescueCause, walls};
use crate::{Course, Surface};

impl Race {
    /// Karts stay where they are, or are rescued if that is now out of bounds. `old` is the course so far.
    pub fn move_to(&mut self, old: &Course, new: &Course) {
        self.missiles.clear();
        self.boxes_back = vec![0; self.setup.items.map_or(0, |_| new.boxes.len())];
        self.karts.iter_mut().for_each(|kart| move_kart(kart, old, new));
    }
}

fn move_kart(kart: &mut Kart, old: &Course, new: &Course) {
    let (position, laps) = (kart.pose.position, kart.progress.distance(old) / f64::from(old.length()));
    // By the share of the lap first, so that a kart at a crossing keeps to its own road.
    let by_share = Progress::shown(position, laps, new).spot();
    let is_reachable = new.station_near(position).is_some();
    let spot = if is_reachable { new.locate(position, by_share) } else { by_share };
    // The line may have moved, and no lap is won or lost by that.
    let lap = (laps - f64::from(spot.along / new.length()) + 1.5).max(0.0) as i32 - 1;
    kart.progress = Progress::new(position, spot, lap.min(kart.lap_ends_ms.len() as i32));
    kart.upper &= new.has_bridges();

    let is_walled_in = new.terrain().surface_at(position) == Surface::Wall
        || !walls::is_clear(kart.pose, new.walls(kart.upper));
    if kart.rescue.is_some() || is_walled_in || !is_reachable {
        kart.rescue = Some(Rescue { cause: RescueCause::Stuck, ticks: 0, to: kart.progress.rewind(new) });
        (kart.velocity, kart.drift, kart.flight) = (Vec2::ZERO, None, None);
    }
}
