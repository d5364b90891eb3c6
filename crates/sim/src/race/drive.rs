//! Engine, steering, grip and drifting: one tick of a kart's own motion.

use glam::{FloatExt, Vec2};

use super::{Drift, Happening, Kart};
use crate::tuning::Traction;
use crate::{Input, Surface, TICK_SECONDS, Tuning};

/// Below this speed the steering fades, down to a share that still frees a kart from a wall.
const FULL_STEERING_SPEED: f32 = 70.0;
const PIVOT_STEERING: f32 = 0.55;

/// Updates the velocity, and returns how far the kart means to turn this tick.
pub(super) fn drive(
    kart: &mut Kart,
    input: Input,
    wheels: [Surface; 4],
    tuning: &Tuning,
    tell: &mut impl FnMut(Happening),
) -> f32 {
    let (throttle, steer) = input.axes();
    kart.throttle = throttle;
    // The wheel centres faster than it turns, so that letting go feels prompt.
    let haste = if (steer - kart.steer) * kart.steer < 0.0 { 1.8 } else { 1.0 };
    let most = haste * TICK_SECONDS / tuning.steering.ramp_seconds;
    kart.steer += (steer - kart.steer).clamp(-most, most);

    let share =
        |of: fn(Traction) -> f32| wheels.iter().map(|&wheel| of(tuning.traction(wheel))).sum::<f32>() / 4.0;
    let traction =
        Traction { speed: share(|traction| traction.speed), grip: share(|traction| traction.grip) };

    kart.boost_seconds = (kart.boost_seconds - TICK_SECONDS).max(0.0);
    if wheels.contains(&Surface::Boost) {
        if kart.boost_seconds < tuning.boost.pad_seconds - 0.2 {
            tell(Happening::Boost);
        }
        kart.boost(tuning.boost.pad_seconds);
    }
    update_drift(kart, input, traction, tuning, tell);

    let (grip, speed_kept) = match kart.drift {
        Some(_) => (tuning.drift.grip, tuning.drift.speed_kept),
        None => (tuning.steering.grip, tuning.steering.speed_kept),
    };
    let facing = kart.pose.facing;
    let (forward, slide) = (facing.dot(kart.velocity), kart.slide());
    let gripped = Vec2::new(forward, slide * (1.0 - grip * traction.grip * TICK_SECONDS));
    // Tyres turn sideways speed into forward speed, but only for a kart that is mostly going forwards.
    let recovered =
        if forward > slide.abs() / 2.0 { (kart.speed() - gripped.length()) * speed_kept } else { 0.0 };
    let mut local = gripped + gripped.normalize_or_zero() * recovered;
    apply_engine(&mut local, kart, traction, tuning);
    kart.velocity = facing.rotate(local);

    turn_rate(kart, local.x, tuning) * TICK_SECONDS
}

/// One tick of a spin-out: the kart slides on, out of its driver's hands.
pub(super) fn spin(kart: &mut Kart, progress: f32, tuning: &Tuning) {
    // Slowing in the air would drop it short of the far bank.
    kart.velocity *= if kart.flight.is_some() { 1.0 } else { 1.0 - tuning.spin.drag * TICK_SECONDS };
    (kart.throttle, kart.steer) = (0.0, 0.0);
    kart.spin = Some(progress + TICK_SECONDS / tuning.spin.seconds).filter(|&progress| progress < 1.0);
    kart.immune_seconds = if kart.spin.is_none() { tuning.spin.immune_seconds } else { 0.0 };
}

/// `velocity` is (forwards, rightwards).
fn apply_engine(velocity: &mut Vec2, kart: &Kart, traction: Traction, tuning: &Tuning) {
    let engine = tuning.engine;
    let (speed, forward) = (velocity.length(), velocity.x);
    let bite = 0.45 + 0.55 * traction.grip;
    let top_speed = engine.top_speed * traction.speed;
    let (limit, push) = match kart.throttle {
        throttle if throttle < 0.0 && forward > 5.0 => (top_speed, engine.braking * bite * throttle),
        throttle if throttle < 0.0 => {
            (engine.reverse_speed * traction.speed.max(0.7), engine.acceleration * throttle)
        }
        // A boost carries a kart over slow ground, though not as fast as over road.
        _ if kart.boost_seconds > 0.0 => {
            (engine.top_speed.lerp(top_speed, 0.6) * tuning.boost.speed, tuning.boost.acceleration)
        }
        throttle if throttle > 0.0 && forward < 0.0 => (top_speed, engine.braking * bite),
        throttle if throttle > 0.0 => {
            let fade = 1.0 - 0.75 * (forward / engine.top_speed).min(1.0);
            let scrub = if kart.drift.is_some() { 0.0 } else { tuning.steering.scrub * kart.steer.abs() };
            (top_speed * throttle * (1.0 - scrub), engine.acceleration * bite * fade)
        }
        _ => (top_speed, -(forward / TICK_SECONDS).clamp(-engine.coasting * bite, engine.coasting * bite)),
    };
    velocity.x += push * TICK_SECONDS;
    let eased_limit = limit + (speed - limit).max(0.0) * (1.0 - engine.overspeed_decay * TICK_SECONDS);
    *velocity = velocity.clamp_length_max(eased_limit);
}

fn turn_rate(kart: &Kart, forward: f32, tuning: &Tuning) -> f32 {
    if let Some(drift) = kart.drift {
        let inwards = (kart.steer * drift.side + 1.0) / 2.0;
        return drift.side * tuning.drift.wide_turn_rate.lerp(tuning.drift.tight_turn_rate, inwards);
    }
    let rolling = (kart.speed() / FULL_STEERING_SPEED).clamp(PIVOT_STEERING * kart.throttle.abs(), 1.0);
    // Only backing up on purpose swaps the steering; bouncing off a wall does not.
    let reversing = forward < 0.0 && kart.throttle <= 0.0;
    kart.steer * tuning.turn_rate(kart.speed()) * if reversing { -rolling } else { rolling }
}

fn update_drift(
    kart: &mut Kart,
    input: Input,
    traction: Traction,
    tuning: &Tuning,
    tell: &mut impl FnMut(Happening),
) {
    let (_, steer) = input.axes();
    let forward = kart.pose.facing.dot(kart.velocity);
    let too_slow = kart.speed() < 0.7 * tuning.drift.min_speed;
    match &mut kart.drift {
        None if input.drift && steer.abs() > 0.3 && forward > tuning.drift.min_speed => {
            kart.drift = Some(Drift { side: steer.signum(), charge_seconds: 0.0, tier: 0 });
            tell(Happening::DriftStarted);
        }
        None => {}
        Some(_) if too_slow => kart.drift = None,
        Some(drift) if !input.drift => {
            if let Some(earned) = drift.tier.checked_sub(1) {
                kart.boost(tuning.drift.boost_seconds[earned]);
                tell(Happening::Boost);
            }
            kart.drift = None;
        }
        // Slow ground charges nothing.
        Some(_) if traction.speed < 0.75 => {}
        Some(drift) => {
            drift.charge_seconds += TICK_SECONDS * (1.0 + 0.3 * kart.steer * drift.side);
            if tuning.drift.tier_seconds.get(drift.tier).is_some_and(|&needed| drift.charge_seconds >= needed)
            {
                drift.tier += 1;
                tell(Happening::DriftCharged { tier: drift.tier });
            }
        }
    }
}
