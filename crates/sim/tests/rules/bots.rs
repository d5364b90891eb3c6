//! Whole races of bots on freshly generated loops.

use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::paint::{self, Loop, OVAL, closed, stroke};
use crate::track::{Trial, course, items, kart_stats, setup};

/// `LOOPS=2000 cargo test` runs a longer sweep.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LOOPS").map_or(30, |loops| loops.parse().unwrap())
}

/// Twice the area that a path sweeps; positive clockwise.
fn swept(path: &[Vec2]) -> f32 {
    path.windows(2).map(|step| step[0].perp_dot(step[1])).sum()
}

fn race_loop(seed: u64, clockwise: bool, fenced: bool) {
    let Loop { mut map, centre } = paint::random_loop(seed, clockwise);
    if fenced {
        paint::fence(&mut map);
    }
    let name = format!("seed {seed}, clockwise {clockwise}, fenced {fenced}");
    let course = Course::derive(map, &Hints::default()).unwrap_or_else(|error| panic!("{name}: {error}"));
    let mut trial = Trial::new(course.clone(), 8, 2);
    let mut paths = vec![Vec::new(); 8];
    trial.run_bots(
        |kart| 1 + kart % 5,
        seed,
        |race| {
            for (kart, path) in race.karts.iter().zip(&mut paths) {
                assert!(
                    !fenced || kart.surface.is_paved(),
                    "{name}: a kart is over the fence at {}",
                    kart.pose.position
                );
                if kart.lap_ends_ms.len() == 1 {
                    path.push(kart.pose.position / course.terrain().scale());
                }
            }
        },
    );
    for (kart, mut path) in trial.race.karts.iter().zip(paths) {
        assert!(kart.finished, "{name}: a bot did not finish");
        assert!(kart.rescues <= 1, "{name}: a bot was rescued {} times", kart.rescues);
        path.push(path[0]);
        let share = swept(&path) / swept(&centre);
        assert!((0.5..1.5).contains(&share), "{name}: a lap went round {share} of the loop");
    }
}

#[test]
fn every_bot_finishes_every_open_loop_both_ways() {
    seeds()
        .for_each(|seed| [true, false].into_iter().for_each(|clockwise| race_loop(seed, clockwise, false)));
}

#[test]
fn every_bot_finishes_every_fenced_loop_both_ways() {
    seeds().for_each(|seed| [true, false].into_iter().for_each(|clockwise| race_loop(seed, clockwise, true)));
}

#[test]
fn every_bot_finishes_between_water_over_ice_and_round_obstacles() {
    let mut map = Map::filled(glam::ivec2(1600, 1000), Surface::Water);
    stroke(&mut map, &closed(&OVAL), 120.0, Surface::Road);
    stroke(&mut map, &[vec2(1200.0, 200.0), vec2(1400.0, 200.0), vec2(1400.0, 400.0)], 120.0, Surface::Ice);
    stroke(&mut map, &[vec2(700.0, 800.0), vec2(800.0, 800.0)], 120.0, Surface::Mud);
    paint::dot(&mut map, vec2(200.0, 500.0), 30.0, Surface::Wall);
    paint::dot(&mut map, vec2(450.0, 790.0), 1.5, Surface::Wall);
    let mut trial = Trial::new(course(map), 8, 3);
    trial.run_bots(|kart| 1 + kart % 5, 1, |_| {});
    assert!(trial.race.karts.iter().all(|kart| kart.finished));
}

#[test]
fn the_same_seed_gives_the_same_race_and_another_seed_does_not() {
    let hash = |seed| {
        let mut trial = Trial::new(course(paint::random_loop(3, true).map), 8, 2);
        trial.run_bots(|_| 4, seed, |_| {});
        trial.race.hash()
    };
    assert_eq!(hash(7), hash(7));
    assert_ne!(hash(7), hash(8));
}

/// The known race's hash under each version of the rules. Any change to the rules, their numbers or the
/// derivation gives a new one: add it here, which takes a new [`RULES_VERSION`]. A change of platform must not.
const KNOWN_HASHES: [&str; RULES_VERSION as usize] = ["2132b27a84a122af"];

#[test]
fn a_known_race_ends_in_a_known_state() {
    let Loop { mut map, centre } = paint::random_loop(5, false);
    let width = rough_road_width(&map).unwrap();
    for pair in centre.windows(2).step_by(centre.len() / 5) {
        paint::boxes(&mut map, pair[0].lerp(pair[1], 0.1), (pair[1] - pair[0]).normalize(), width);
    }
    paint::fence(&mut map);
    let mut trial =
        Trial::with(course(map), Setup { karts: kart_stats(), items: Some(items()), ..setup(8, 9) });
    trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
    for item in Item::ALL {
        let used = |kart| trial.events.contains(&Event::Kart(kart, Happening::ItemUsed(item)));
        assert!((0..8).any(used), "the race must use {item:?}, or a change to it would go unnoticed");
    }
    assert_eq!(format!("{:016x}", trial.race.hash()), KNOWN_HASHES[KNOWN_HASHES.len() - 1]);
}

#[test]
fn a_bot_swerves_for_a_boost_pad_and_a_box_and_round_a_mine() {
    let drive = |surface: Surface, with_a_mine: bool| {
        let mut map = paint::oval();
        paint::dot(&mut map, vec2(700.0, 800.0), 14.0, surface);
        let mut trial = Trial::with(course(map), Setup { items: Some(items()), ..setup(1, 1) });
        let grid = trial.kart().clone();
        if with_a_mine {
            let line =
                trial.course.main_lap().iter().map(Station::line).find(|at| at.y > 700.0 && at.x < 900.0);
            trial.put(0, line.unwrap().into(), Vec2::NEG_X);
            crate::items::fire(&mut trial, Item::Mine, false);
            trial.race.karts[0] = grid;
        }
        trial.run_bots(|_| 5, 0, |_| {});
        trial
    };
    assert!(drive(Surface::Boost, false).happened(Happening::Boost));
    assert!(
        drive(Surface::Item, false)
            .events
            .iter()
            .any(|event| matches!(event, Event::Kart(_, Happening::BoxTaken { .. })))
    );
    assert_eq!(drive(Surface::Road, true).race.missiles.len(), 1);
    let passes_close = |at: Vec2| at.distance(vec2(700.0, 800.0)) < 30.0;
    assert!(
        !course(paint::oval()).main_lap().iter().map(Station::line).any(passes_close),
        "they lie off the line"
    );
}

#[test]
fn a_copy_of_a_race_goes_on_exactly_as_the_original() {
    let mut map = paint::oval();
    paint::boxes(&mut map, vec2(860.0, 200.0), Vec2::X, 120.0);
    let mut trial = Trial::with(course(map), Setup { items: Some(items()), ..setup(8, 3) });
    let mut rng = fastrand::Rng::with_seed(1);
    let mut any_input = || Input {
        throttle: rng.i8(-40..),
        steer: rng.i8(..),
        drift: rng.bool(),
        item: rng.bool(),
        rescue: rng.u8(..) == 0,
    };
    let inputs: Vec<[Input; 8]> = (0..3000).map(|_| std::array::from_fn(|_| any_input())).collect();
    inputs[..1000].iter().for_each(|inputs| trial.race.step(&trial.course, inputs, &mut Vec::new()));
    let mut copy = trial.race.clone();
    for race in [&mut trial.race, &mut copy] {
        inputs[1000..].iter().for_each(|inputs| race.step(&trial.course, inputs, &mut Vec::new()));
    }
    assert_eq!(copy.hash(), trial.race.hash());
}

#[test]
fn places_follow_finishing_times_and_laps_add_up() {
    let mut trial = Trial::new(course(paint::oval()), 8, 3);
    trial.run_bots(|kart| 1 + kart % 5, 2, |_| {});
    let mut karts: Vec<_> = (0..8).collect();
    karts.sort_by_key(|&kart| trial.race.place(kart, &trial.course));
    let times: Vec<_> = karts.iter().map(|&kart| trial.race.karts[kart].finish_ms().unwrap()).collect();
    assert!(times.is_sorted());
    assert!(times.iter().any(|time| time % TICK_MS != 0), "times are finer than a tick");
    assert!(trial.race.karts.iter().all(|kart| Some(kart.lap_times_ms().sum()) == kart.finish_ms()));
}

#[test]
fn a_kart_not_home_in_twice_the_winners_time_gets_no_time() {
    let Trial { course, mut race, mut events } = Trial::new(course(paint::oval()), 2, 1);
    let mut bot = Bot::new(0, race.setup.tuning.skills[4], 0);
    while !race.is_over() {
        let input = bot.drive(&race, &course);
        race.step(&course, &[input], &mut events);
    }
    assert!(race.time_ms().abs_diff(2 * race.karts[0].finish_ms().unwrap()) <= TICK_MS);
    assert_eq!(race.karts[1].finish_ms(), None);
}
