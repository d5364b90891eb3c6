//! What is derived from the paint.

use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::paint::{self, OVAL, closed, field, oval, rect, stroke};
use crate::track::{Trial, course, course_at_scale};

fn bare_oval() -> Map {
    let mut map = field(1600, 1000);
    stroke(&mut map, &closed(&OVAL), 120.0, Surface::Road);
    map
}

fn passes(course: &Course, x: f32, y: f32) -> usize {
    let near: Vec<bool> =
        course.main_lap().iter().map(|station| station.position.distance(vec2(x, y)) < 50.0).collect();
    (0..near.len()).filter(|&index| near[index] && !near[(index + 1) % near.len()]).count()
}

#[test]
fn the_dot_is_on_the_grids_side() {
    for facing in [Vec2::X, Vec2::NEG_X] {
        let mut map = bare_oval();
        paint::start(&mut map, vec2(800.0, 200.0), facing, 120.0);
        let course = course(map);
        assert!(course.start().facing.distance(facing) < 0.01);
        assert!(course.start().position.distance(vec2(800.0, 200.0)) < 2.0);
    }
}

#[test]
fn with_no_marks_the_race_runs_clockwise_from_a_long_straight() {
    let Pose { position, facing } = course(bare_oval()).start();
    assert!((400.0..1200.0).contains(&position.x), "{position}");
    assert!(facing.distance(if position.y < 500.0 { Vec2::X } else { Vec2::NEG_X }) < 0.05);
}

#[test]
fn a_typed_start_overrides_the_painted_one() {
    let start = Pose { position: vec2(600.0, 790.0), facing: Vec2::X };
    let course = Course::derive(oval(), &Hints { start: Some(start), ..Hints::default() }).unwrap();
    assert!(course.start().position.distance(vec2(600.0, 800.0)) < 3.0 && course.start().facing.x > 0.99);
}

#[test]
fn any_road_comes_out_six_to_nine_karts_wide() {
    for width in [5.0, 8.0, 13.0, 21.0, 47.0, 80.0, 120.0, 200.0] {
        let mut map = field((12.0 * width) as i32, (9.0 * width) as i32);
        let ring: Vec<_> = (0..=60)
            .map(|step| (vec2(6.0, 4.5) + Vec2::from_angle(step as f32 * 0.105) * vec2(4.5, 3.0)) * width)
            .collect();
        stroke(&mut map, &ring, width, Surface::Road);
        let karts = width * course(map).terrain().scale() / KART_WIDTH;
        assert!((6.0..=9.0).contains(&karts), "a {width} px road is {karts} karts wide");
    }
}

#[test]
fn a_full_grid_stands_apart_on_the_road_behind_the_line() {
    for seed in 0..20 {
        let trial = Trial::new(course(paint::random_loop(seed, seed % 2 == 0).map), MAX_KARTS, 1);
        for (slot, kart) in trial.race.karts.iter().enumerate() {
            assert!(
                kart.pose.wheels().iter().all(|&wheel| trial.course.terrain().surface_at(wheel).is_paved())
            );
            assert!(kart.progress.distance(&trial.course) < -KART_LENGTH as f64 / 2.0, "seed {seed}");
            assert_eq!(trial.race.place(slot, &trial.course), slot + 1, "seed {seed}");
            assert!(
                trial.race.karts[..slot]
                    .iter()
                    .all(|other| other.pose.position.distance(kart.pose.position) > 20.0)
            );
        }
    }
}

#[test]
fn maps_with_no_loop_are_refused() {
    let refusal = |map| Course::derive(map, &Hints::default()).err();
    assert_eq!(refusal(field(300, 200)), Some(CourseError::NoRoad));
    assert_eq!(refusal(field(1, 1)), Some(CourseError::NoRoad));
    assert!(matches!(refusal(field(300, 200).map(|_| Surface::Road)), Some(CourseError::NoLoop(_))));
}

#[test]
fn a_cut_loop_is_refused_at_the_gap_even_beside_an_island_or_a_second_gap() {
    for (blockage, length) in
        [(Surface::Grass, 6), (Surface::Grass, 250), (Surface::Wall, 1), (Surface::Water, 80)]
    {
        for (has_island, has_second_gap) in [(false, false), (true, false), (false, true)] {
            let mut map = oval();
            stroke(&mut map, &[vec2(1000.0, 800.0), vec2(1000.0, 400.0)], 120.0, Surface::Road);
            rect(&mut map, 500, 700, length, 200, blockage);
            if has_island {
                paint::dot(&mut map, vec2(1400.0, 500.0), 40.0, Surface::Wall);
            }
            if has_second_gap {
                rect(&mut map, 100, 500, 200, length.min(80), blockage);
            }
            let Err(CourseError::Broken(gap)) = Course::derive(map, &Hints::default()) else {
                panic!("{blockage:?} was not found")
            };
            let miss = gap.at.distance(vec2(500.0 + length as f32 / 2.0, 800.0));
            let miss = if has_second_gap {
                miss.min(gap.at.distance(vec2(200.0, 500.0 + length.min(80) as f32 / 2.0)))
            } else {
                miss
            };
            assert!(
                miss < 40.0 && gap.surface == blockage,
                "{blockage:?} {length} {has_island} {has_second_gap}: {} {:?}",
                gap.at,
                gap.surface
            );
        }
    }
}

#[test]
fn grey_paper_between_two_walls_is_raced_and_not_the_paper_outside_them() {
    let mut map = bare_oval();
    paint::fence(&mut map);
    let course = course(map.map(|surface| if surface == Surface::Grass { Surface::Road } else { surface }));
    assert!((course.length() / course.terrain().scale() - 3500.0).abs() < 200.0);
}

#[test]
fn a_patch_across_the_road_is_road_but_a_desert_is_not() {
    for patch in [Surface::Mud, Surface::Ice] {
        let mut map = oval().map(|surface| if surface == Surface::Grass { Surface::Sand } else { surface });
        rect(&mut map, 500, 720, 200, 160, patch);
        let course = course_at_scale(map, 1.0);
        assert!(OVAL.iter().all(|&(x, y)| passes(&course, x, y) == 1), "{patch:?}");
    }
}

#[test]
fn a_wide_puddle_or_a_drift_of_the_desert_does_not_cut_the_loop() {
    let mut puddle = oval();
    paint::dot(&mut puddle, vec2(800.0, 780.0), 420.0, Surface::Mud);
    let mut desert = oval().map(|surface| if surface == Surface::Grass { Surface::Sand } else { surface });
    rect(&mut desert, 500, 700, 60, 200, Surface::Sand);
    rect(&mut desert, 100, 500, 200, 150, Surface::Sand);
    for map in [puddle, desert] {
        let mut trial = Trial::new(course_at_scale(map, 1.0), 8, 1);
        assert!((3300.0..3700.0).contains(&trial.course.length()));
        trial.run_bots(|_| 3, 0, |_| {});
        assert!(trial.race.karts.iter().all(|kart| kart.finished && kart.rescues == 0));
    }
}

#[test]
fn dead_ends_and_obstacles_do_not_lead_the_lap_astray() {
    let mut map = oval();
    stroke(&mut map, &[vec2(600.0, 800.0), vec2(600.0, 400.0)], 120.0, Surface::Road);
    for x in (300..1300).step_by(90) {
        paint::dot(&mut map, vec2(x as f32, 835.0), 12.0, Surface::Wall);
    }
    let course = course_at_scale(map, 1.0);
    assert_eq!(passes(&course, 600.0, 500.0), 0);
    assert!((3400.0..3700.0).contains(&course.length()), "{}", course.length());
}

#[test]
fn a_crossing_is_driven_straight_over() {
    for half_height in [150.0, 300.0, 400.0] {
        let eight = paint::figure_eight(half_height);
        let mut map = field(1600, 1000);
        stroke(&mut map, &closed(&eight), 110.0, Surface::Road);
        let course = course_at_scale(map, 1.0);
        assert_eq!(passes(&course, 800.0, 500.0), 2);
        let mut middle =
            course.main_lap().iter().filter(|station| station.position.distance(vec2(800.0, 500.0)) < 120.0);
        assert!(middle.all(|station| station.curvature.abs() < 0.004), "half height {half_height}");

        let mut trial = Trial::new(course, 8, 2);
        trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
        assert!(trial.race.karts.iter().all(|kart| kart.finished));
    }
}

#[test]
fn noise_gives_a_course_or_a_refusal_and_never_a_panic() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut map = field(rng.i32(1..300), rng.i32(1..300));
        let size = map.size().as_vec2();
        for _ in 0..rng.usize(0..10) {
            let points: Vec<_> = (0..rng.usize(2..9)).map(|_| vec2(rng.f32(), rng.f32()) * size).collect();
            let surface = if rng.bool() { Surface::Road } else { rng.choice(Surface::ALL).unwrap() };
            stroke(&mut map, &points, 1.0 + rng.f32() * 20.0, surface);
        }
        let specks = rng.u8(0..3) * 20;
        let map =
            map.map(|surface| if rng.u8(..) < specks { rng.choice(Surface::ALL).unwrap() } else { surface });
        if let Ok(course) = Course::derive(map, &Hints::default()) {
            let mut trial = Trial::new(course, 4, 1);
            trial.hold(Input::analog(1.0, 0.1), 500);
            assert!(trial.kart().pose.position.is_finite() && trial.distance().is_finite(), "seed {seed}");
        }
    }
}
