//! Throttle, brake, surfaces, drifts and boosts.

use paintkart_sim::*;

use crate::paint::{oval, rect};
use crate::track::{Trial, course_at_scale, tuning};

const FULL: Input = Input { throttle: 127, steer: 0, drift: false, rescue: false };

/// On a road so wide that nothing gets in the way.
fn on_an_airfield() -> Trial {
    Trial::new(course_at_scale(oval(), 16.0), 1, 3)
}

#[test]
fn nobody_moves_before_the_start() {
    let course = course_at_scale(oval(), 1.0);
    let mut race = Race::new(&course, Setup { karts: 1, laps: 1, tuning: tuning() });
    let (grid, mut events) = (race.karts[0].pose, Vec::new());
    (0..Race::COUNTDOWN_TICKS).for_each(|_| race.step(&course, &[FULL], &mut events));
    assert_eq!((race.karts[0].pose, race.time_ms()), (grid, 0));
    race.step(&course, &[FULL], &mut events);
    assert_eq!(events, [3, 2, 1, 0].map(Event::Countdown));
}

#[test]
fn a_kart_reaches_top_speed_brakes_and_reverses() {
    let engine = tuning().engine;
    let mut trial = on_an_airfield();
    trial.hold(FULL, 110);
    assert!(trial.kart().speed() < engine.top_speed - 5.0);
    trial.hold(FULL, 30);
    assert!((trial.kart().speed() - engine.top_speed).abs() < 1.0);
    trial.hold(Input::analog(-1.0, 0.0), 150);
    assert!((trial.kart().velocity.dot(trial.kart().pose.facing) + engine.reverse_speed).abs() < 1.0);
    trial.hold(Input::default(), 150);
    assert!(trial.kart().speed() < 0.01);
}

fn on(surface: Surface) -> Trial {
    let mut map = oval();
    rect(&mut map, 810, 140, 400, 120, surface);
    let mut trial = Trial::new(course_at_scale(map, 4.0), 1, 3);
    trial.hold(FULL, 350);
    assert_eq!(trial.kart().surface, surface);
    trial
}

#[test]
fn each_surface_has_its_own_top_speed() {
    let speeds = [Surface::Boost, Surface::Road, Surface::Sand, Surface::Mud]
        .map(|surface| on(surface).kart().speed());
    assert!(speeds.is_sorted_by(|a, b| *a > b + 40.0), "{speeds:?}");

    let mut on_grass = Trial::alone(oval());
    on_grass.drive_through(&[(800.0, 60.0), (900.0, 60.0)]);
    on_grass.hold(FULL, 150);
    assert!((on_grass.kart().speed() / tuning().engine.top_speed - 0.5).abs() < 0.01);
}

#[test]
fn ice_slides() {
    let slide = |surface| {
        let mut trial = on(surface);
        trial.hold(Input::analog(1.0, 1.0), 50);
        trial.kart().slide().abs()
    };
    assert!(slide(Surface::Ice) > 2.5 * slide(Surface::Road));
}

#[test]
fn a_drift_turns_tighter_and_a_longer_one_boosts_longer() {
    let turning = |drift: bool, ticks: u32| {
        let mut trial = on_an_airfield();
        trial.hold(FULL, 150);
        trial.hold(Input { steer: 127, drift, ..FULL }, ticks);
        trial
    };
    assert!(
        turning(true, 70).kart().velocity.to_angle() > 1.1 * turning(false, 70).kart().velocity.to_angle()
    );

    let boosts = [30, 60, 120, 190].map(|ticks| {
        let mut trial = turning(true, ticks);
        trial.hold(FULL, 1);
        let seconds = trial.kart().boost_seconds;
        trial.hold(FULL, 45);
        assert_eq!(trial.kart().speed() > 1.2 * tuning().engine.top_speed, seconds > 0.0);
        seconds
    });
    assert_eq!((boosts[0], &boosts[1..]), (0.0, &tuning().drift.boost_seconds[..]));
}
