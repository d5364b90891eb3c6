//! Races a submitted time trial again, and takes its time from that.

use sim::{RULES_VERSION, Race, TICKS_PER_SECOND};
use xxhash_rust::xxh3::xxh3_64;

use super::Shelf;
use crate::net::Denial;
use crate::net::protocol::Board;
use crate::replay::{Fault, Replay};
use crate::runner::{Driver, Log};

const MOST_INFLATED_BYTES: usize = 2 << 20;
const MOST_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;

/// A run is known by its steering in each stretch of this length, up to this many, if that has enough changes
/// for no two people to share it by chance.
const STRETCH_TICKS: i32 = 15 * TICKS_PER_SECOND as i32;
const MOST_STRETCHES: i32 = 6;
const FEWEST_CHANGES: usize = 16;

/// A time that has been proved.
pub struct Run {
    pub board: Board,
    pub time_ms: u32,
    pub kind: usize,
    /// Another player's run with any of the same is a copy.
    pub marks: Vec<u64>,
    pub replay: Vec<u8>,
}

pub fn judge(bytes: Vec<u8>, shelf: &Shelf) -> Result<Run, Denial> {
    let replay = Replay::from_bytes_within(&bytes, MOST_INFLATED_BYTES).map_err(|fault| match fault {
        Fault::OtherFormat(_) => Denial::Version,
        _ => Denial::Untrue,
    })?;
    let (header, field) = (&replay.header, &replay.header.field);
    if header.rules_version != RULES_VERSION {
        return Err(Denial::Version);
    }
    let track = shelf.find(header.track_hash)?.varied(header.variant).ok_or(Denial::Untrue)?;
    let is_alone = matches!(field.entrants[..], [entrant] if matches!(entrant.driver, Driver::Human(_)));
    if !is_alone || field.items || field.elimination || field.laps != track.laps {
        return Err(Denial::NotATrial);
    }
    if replay.recording().ticks > MOST_TICKS {
        return Err(Denial::TooLarge);
    }
    let runner = replay.verify(track).map_err(|_| Denial::Untrue)?;
    Ok(Run {
        board: Board { track_hash: track.hash, variant: track.variant, class: field.class, laps: field.laps },
        time_ms: runner.race.karts[0].finish_ms().ok_or(Denial::NotATrial)?,
        kind: field.entrants[0].kind,
        marks: marks(&replay.recording().karts[0], runner.race.karts[0].lap_ends_ms[0]),
        replay: bytes,
    })
}

/// The first lap's path, and the times at which the wheel changed sides. An idle key, a nudge of the stick or a
/// different ending leaves some of them as they were.
fn marks(log: &Log, first_lap_ms: u32) -> Vec<u64> {
    let digest =
        |numbers: &[i32]| xxh3_64(&Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
    let samples_a_lap = (Race::COUNTDOWN_TICKS + first_lap_ms / sim::TICK_MS) / crate::runner::SAMPLE_TICKS;
    let path = Vec::from_iter(log.samples.iter().take(samples_a_lap as usize).flat_map(|&[x, y, ..]| [x, y]));
    let mut sides =
        Vec::from_iter(log.inputs.iter().map(|&[tick, _, steer, _]| [tick, (steer / 32).signum()]));
    sides.dedup_by_key(|[_, side]| *side);
    let stretches = (0..MOST_STRETCHES).map(|stretch| {
        let begins = Race::COUNTDOWN_TICKS as i32 + stretch * STRETCH_TICKS;
        Vec::from_iter(
            sides.iter().copied().filter(|[tick, _]| (begins..begins + STRETCH_TICKS).contains(tick)),
        )
    });
    let steering = stretches
        .filter(|changes| changes.len() >= FEWEST_CHANGES)
        .map(|changes| digest(changes.as_flattened()));
    steering.chain([digest(&path)]).collect()
}
