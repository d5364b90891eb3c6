//! How a sound somewhere on the track reaches the players.

use engine::Voice;
use glam::Vec2;
use sim::Race;

/// Nothing further from every listener than this is heard.
const EARSHOT: f32 = 520.0;

/// A sound this far to one side is panned as far as any is.
const STAGE_WIDTH: f32 = 200.0;

/// In pixels a second. It is slow beside a kart, so that even an overtake bends the pitch.
const SPEED_OF_SOUND: f32 = 1100.0;

/// A player, who hears from a kart.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub kart: usize,
    /// The unit direction on the track that is rightwards on their screen.
    pub right: Vec2,
}

/// As the nearest listener hears it: faded by distance, panned, and with a Doppler shift if it is moving.
pub(super) fn heard(race: &Race, listeners: &[Listener], at: Vec2, velocity: Option<Vec2>) -> Voice {
    let heard_by = |listener: &Listener| {
        let own = &race.karts[listener.kart];
        let offset = at - own.pose.position;
        let nearness = (1.0 - offset.length() / EARSHOT).max(0.0);
        let apparent = |velocity: Vec2| SPEED_OF_SOUND + velocity.dot(offset.normalize_or_zero());
        Voice {
            gain: nearness * nearness,
            rate: velocity.map_or(1.0, |velocity| apparent(own.velocity) / apparent(velocity)),
            pan: 0.8 * (offset.dot(listener.right) / STAGE_WIDTH).clamp(-1.0, 1.0),
        }
    };
    let loudest = listeners.iter().map(heard_by).max_by(|a, b| a.gain.total_cmp(&b.gain));
    loudest.unwrap_or(Voice { gain: 0.0, ..Voice::default() })
}
