//! Split routes, plazas, and shapes that leave doubt.

use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::paint::{self, closed, field, oval, rect, stroke};
use crate::track::{Trial, course};

fn with_via(map: Map, via: &[(f32, f32)]) -> Result<Course, CourseError> {
    Course::derive(
        map,
        &Hints { scale: Some(1.0), start: None, via: via.iter().map(|&(x, y)| vec2(x, y)).collect() },
    )
}

/// The points that the lap passes, in the order that it passes them.
fn order(course: &Course, points: &[(f32, f32)]) -> Vec<usize> {
    let near =
        |station: &Station| points.iter().position(|&(x, y)| station.position.distance(vec2(x, y)) < 45.0);
    let mut passed: Vec<_> = course.main_lap().iter().filter_map(near).collect();
    passed.dedup();
    passed
}

fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    (0..=64)
        .map(|step| centre + Vec2::from_angle(step as f32 * std::f32::consts::TAU / 64.0) * radius)
        .collect()
}

fn split_oval() -> Map {
    let mut map = oval();
    stroke(
        &mut map,
        &[vec2(1200.0, 800.0), vec2(1000.0, 600.0), vec2(600.0, 600.0), vec2(400.0, 800.0)],
        120.0,
        Surface::Road,
    );
    map
}

#[test]
fn either_side_of_a_split_route_gains_steadily_and_scores() {
    for y in [600.0, 800.0] {
        let mut trial = Trial::alone(split_oval());
        trial.drive_through(&[(1400.0, 200.0), (1400.0, 800.0)]);
        for point in [
            (1200.0, 800.0),
            (1000.0, y),
            (800.0, y),
            (600.0, y),
            (400.0, 800.0),
            (200.0, 800.0),
            (200.0, 200.0),
            (900.0, 200.0),
        ] {
            let before = trial.distance();
            trial.drive_through(&[point]);
            assert!(trial.distance() > before + 100.0 && !trial.kart().progress.is_wrong_way());
        }
        assert_eq!((trial.kart().lap_ends_ms.len(), trial.kart().rescues), (1, 0));
    }
}

#[test]
fn via_picks_a_branch_or_is_refused_at_the_point_it_cannot_reach() {
    for y in [600.0, 800.0] {
        assert_eq!(
            order(&with_via(split_oval(), &[(800.0, y)]).unwrap(), &[(800.0, y), (800.0, 1400.0 - y)]),
            [0]
        );
    }
    let both = with_via(split_oval(), &[(800.0, 600.0), (800.0, 800.0)]);
    assert_eq!(both.err(), Some(CourseError::ViaMissed(vec2(800.0, 800.0))));
}

#[test]
fn two_loops_that_touch_are_in_doubt_until_via_says_how_to_drive_them() {
    let mut map = field(1700, 1000);
    for x in [480.0, 1220.0] {
        stroke(&mut map, &circle(vec2(x, 500.0), 370.0), 100.0, Surface::Road);
    }
    rect(&mut map, 50, 495, 120, 4, Surface::Start);
    // Read by shape, tangent roads either cross or are refused where they touch: never half the track.
    match with_via(map.clone(), &[]) {
        Ok(course) => assert!(course.length() > 4000.0),
        Err(error) => assert!(
            matches!(error, CourseError::Doubtful(at) if at.distance(vec2(850.0, 500.0)) < 300.0),
            "{error}"
        ),
    }
    let (left_top, right_top, right_bottom, left_bottom) =
        ((480.0, 130.0), (1220.0, 130.0), (1220.0, 870.0), (480.0, 870.0));
    for via in [
        [left_top, right_top, right_bottom, left_bottom],
        [left_top, right_bottom, right_top, left_bottom],
        [left_bottom, right_top, right_bottom, left_top],
    ] {
        let course = with_via(map.clone(), &via).unwrap();
        assert_eq!(order(&course, &via), [0, 1, 2, 3]);
        let mut trial = Trial::new(course, 8, 1);
        trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
        assert!(trial.race.karts.iter().all(|kart| kart.finished));
    }
}

#[test]
fn two_separate_loops_are_in_doubt_until_one_has_a_start() {
    let mut map = field(1800, 1000);
    for x in [450.0, 1350.0] {
        stroke(&mut map, &circle(vec2(x, 500.0), 350.0), 100.0, Surface::Road);
    }
    assert!(matches!(with_via(map.clone(), &[]), Err(CourseError::Doubtful(_))));
    paint::start(&mut map, vec2(1350.0, 150.0), Vec2::X, 100.0);
    assert!(course(map).main_lap().iter().all(|station| station.position.x > 900.0));
}

#[test]
fn bots_cross_a_plaza_full_of_posts_and_a_road_along_the_edge() {
    let mut map = field(1600, 1000);
    stroke(
        &mut map,
        &closed(&[(40.0, 40.0), (1400.0, 40.0), (1400.0, 960.0), (40.0, 960.0)]),
        140.0,
        Surface::Road,
    );
    rect(&mut map, 1000, 300, 600, 420, Surface::Road);
    for (x, y) in [(1100.0, 400.0), (1330.0, 450.0), (1500.0, 420.0), (1400.0, 620.0), (1200.0, 600.0)] {
        paint::dot(&mut map, vec2(x, y), 24.0, Surface::Wall);
    }
    let mut trial = Trial::new(course(map), 8, 2);
    trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
    assert!(trial.race.karts.iter().all(|kart| kart.finished && kart.rescues == 0));
}

#[test]
fn a_road_that_crosses_itself_many_times_is_driven_straight_through_each() {
    // A trefoil, and a five-pointed star.
    let trefoil = (0..=240)
        .map(|step| step as f32 * std::f32::consts::TAU / 240.0)
        .map(|turn| Vec2::from_angle(turn) * 220.0 + Vec2::from_angle(-2.0 * turn) * 440.0);
    let star = (0..=5).map(|point| Vec2::from_angle(point as f32 * 0.8 * std::f32::consts::PI) * 700.0);
    for line in [trefoil.collect::<Vec<_>>(), star.collect()] {
        let line: Vec<_> = line.iter().map(|point| point + 800.0).collect();
        let mut map = field(1600, 1600);
        stroke(&mut map, &line, 70.0, Surface::Road);
        let course = course(map);
        let painted: f32 = line.windows(2).map(|step| step[0].distance(step[1])).sum();
        assert!((0.85..1.02).contains(&(course.length() / course.terrain().scale() / painted)));
        let mut trial = Trial::new(course, 8, 1);
        trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
        assert!(trial.race.karts.iter().all(|kart| kart.finished));
    }
}
