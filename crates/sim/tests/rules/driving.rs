//! Throttle, brake, surfaces, drifts and boosts.

use paintkart_sim::*;

use crate::paint::{oval, rect};
use crate::track::{FULL, Trial, course_at_scale, setup, tuning};

/// On a road so wide that nothing gets in the way.
fn on_an_airfield() -> Trial {
    Trial::new(course_at_scale(oval(), 16.0), 1, 3)
}

#[test]
fn nobody_moves_before_the_start() {
    let course = course_at_scale(oval(), 1.0);
    let mut race = Race::new(&course, setup(1, 1));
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

#[test]
fn only_a_well_timed_throttle_earns_the_start_boost() {
    let course = course_at_scale(oval(), 1.0);
    let boosted = [0, 5, 45, 60, 300].map(|ticks_early| {
        let (mut race, mut events) = (Race::new(&course, setup(1, 1)), Vec::new());
        for tick in 0..Race::COUNTDOWN_TICKS + 50 {
            let input = if tick + ticks_early < Race::COUNTDOWN_TICKS { Input::default() } else { FULL };
            race.step(&course, &[input], &mut events);
        }
        assert_eq!(events.contains(&Event::Kart(0, Happening::StartBoost)), race.karts[0].speed() > 300.0);
        race.karts[0].speed() > 300.0
    });
    assert_eq!(boosted, [false, true, true, false, false]);
}

#[test]
fn a_kart_in_the_wake_of_another_is_boosted_and_one_beside_it_is_not() {
    let mut trial = Trial::new(course_at_scale(oval(), 16.0), 3, 1);
    for (kart, at) in [(5000.0, 3200.0), (4920.0, 3200.0), (4920.0, 3240.0)].into_iter().enumerate() {
        trial.put(kart, at, glam::Vec2::X);
    }
    (0..220).for_each(|_| trial.race.step(&trial.course, &[FULL; 3], &mut trial.events));
    let boosted = [0, 1, 2].map(|kart| trial.events.contains(&Event::Kart(kart, Happening::Slipstream)));
    assert_eq!(boosted, [false, true, false]);
    assert!(trial.race.karts[1].speed() > trial.race.karts[0].speed() + 30.0);
}

#[test]
fn the_class_and_each_stat_tell() {
    let even = setup(1, 1).karts[0];
    let driven = |class: SpeedClass, stats: Stats, input: Input, ticks: u32| {
        let mut trial =
            Trial::with(course_at_scale(oval(), 16.0), Setup { karts: vec![stats], class, ..setup(1, 1) });
        trial.hold(input, ticks);
        trial.kart().velocity
    };
    let by_class = SpeedClass::ALL.map(|class| driven(class, even, FULL, 200).x.round());
    assert!(by_class[1] == tuning().engine.top_speed && by_class.is_sorted_by(|a, b| a + 30.0 < *b));

    let gain =
        |stats, input, ticks| [stats, even].map(|stats| driven(SpeedClass::Normal, stats, input, ticks));
    let [fast, usual] = gain(Stats { speed: 1.1, ..even }, FULL, 200);
    assert!(fast.x > usual.x + 25.0);
    let [quick, usual] = gain(Stats { acceleration: 1.3, ..even }, FULL, 50);
    assert!(quick.x > usual.x + 25.0);
    let [grippy, usual] = gain(Stats { grip: 1.3, ..even }, Input::analog(1.0, 1.0), 80);
    assert!(grippy.to_angle() > usual.to_angle() + 0.2);
}

#[test]
fn a_heavy_kart_shoves_harder_than_a_light_one() {
    let [light, heavy] = [0.6, 1.6].map(|weight| {
        let mut setup = setup(2, 1);
        setup.karts[0].weight = weight;
        let mut trial = Trial::with(course_at_scale(oval(), 1.0), setup);
        trial.put(0, (300.0, 200.0), glam::Vec2::X);
        trial.put(1, (450.0, 200.0), glam::Vec2::X);
        while trial.race.karts[1].speed() == 0.0 {
            trial.hold(FULL, 1);
        }
        trial.race.karts[1].speed()
    });
    assert!(heavy > 1.4 * light, "{light} {heavy}");
}
