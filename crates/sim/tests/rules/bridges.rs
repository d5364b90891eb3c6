//! Two levels that never meet.

use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::paint::{self, closed, field, rect, start, stroke};
use crate::track::{Trial, course, course_at_scale};

const EIGHT: [(f32, f32); 6] =
    [(200.0, 200.0), (800.0, 200.0), (800.0, 1000.0), (1300.0, 1000.0), (1300.0, 600.0), (200.0, 600.0)];

/// A figure eight whose southbound road crosses over its westbound one at (800, 600).
pub fn flyover(deck_length: i32) -> Map {
    let mut map = field(1500, 1200);
    stroke(&mut map, &closed(&EIGHT), 120.0, Surface::Road);
    start(&mut map, vec2(500.0, 200.0), Vec2::X, 120.0);
    rect(&mut map, 740, 600 - deck_length / 2, 120, deck_length, Surface::Bridge);
    map
}

/// Races bots, and checks that each kart over the crossing is on the level of the way it is going.
pub fn race_over(course: Course, upper_direction: Vec2, name: &str) {
    let mut trial = Trial::new(course, MAX_KARTS, 3);
    let (mut levels, mut changes, mut seen) = ([false; MAX_KARTS], [0; MAX_KARTS], [false; 2]);
    trial.run_bots(
        |kart| 1 + kart % 5,
        0,
        |race| {
            for (index, kart) in race.karts.iter().enumerate().filter(|(_, kart)| !kart.finished) {
                changes[index] += u32::from(std::mem::replace(&mut levels[index], kart.upper) != kart.upper);
                if kart.surface == Surface::Bridge && kart.speed() > 150.0 {
                    let along = kart.velocity.normalize().dot(upper_direction).abs();
                    assert!(
                        if kart.upper { along > 0.8 } else { along < 0.95 },
                        "{name}: wrong level at {}",
                        kart.pose.position
                    );
                    seen[usize::from(kart.upper)] = true;
                }
            }
        },
    );
    assert!(trial.race.karts.iter().all(|kart| kart.finished && kart.rescues == 0), "{name}");
    assert!(seen == [true; 2] && changes.iter().all(|&changes| changes <= 8), "{name}: {changes:?}");
}

#[test]
fn bots_go_over_and_under_without_flickering() {
    for length in [150, 200, 420] {
        race_over(course(flyover(length)), Vec2::Y, &format!("deck {length}"));
    }
}

#[test]
fn a_round_brush_makes_a_deck_at_any_angle_and_scale() {
    for (shrink, half_height, fenced) in
        [(1.0, 350.0, false), (1.0, 200.0, true), (0.25, 350.0, true), (0.1, 300.0, false)]
    {
        let eight = paint::figure_eight(half_height);
        let mut map = field((1600.0 * shrink) as i32, (1000.0 * shrink) as i32);
        stroke(
            &mut map,
            &closed(&eight).iter().map(|point| point * shrink).collect::<Vec<_>>(),
            110.0 * shrink,
            Surface::Road,
        );
        let (middle, along) = (vec2(800.0, 500.0) * shrink, vec2(350.0, half_height).normalize());
        stroke(
            &mut map,
            &[middle - along * 130.0 * shrink, middle + along * 130.0 * shrink],
            110.0 * shrink,
            Surface::Bridge,
        );
        if fenced {
            paint::fence(&mut map);
        }
        race_over(course(map), along, &format!("shrunk {shrink}, height {half_height}"));
    }
}

#[test]
fn karts_on_the_two_levels_pass_through_each_other() {
    let mut trial = Trial::new(course_at_scale(flyover(300), 1.0), 2, 3);
    let under = trial
        .course
        .main_lap()
        .iter()
        .position(|station| !station.upper && station.position.distance(vec2(800.0, 600.0)) < 12.0)
        .unwrap();
    let position = trial.course.main_lap()[under].position;
    trial.race.karts[1] =
        Kart::new(Pose { position, facing: Vec2::NEG_X }, trial.course.measure(under as u32, position));
    trial.drive_through(&[(800.0, 200.0), (800.0, 400.0), (position.x, position.y), (800.0, 900.0)]);
    assert_eq!((trial.race.karts[1].pose.position, trial.race.karts[1].upper), (position, false));
    assert!(!trial.events.iter().any(|event| matches!(event, Event::Kart(_, Happening::Bump { .. }))));
}

fn on_the_deck() -> Trial {
    let mut trial = Trial::alone(flyover(300));
    trial.drive_through(&[(800.0, 200.0), (800.0, 400.0), (800.0, 580.0)]);
    assert!(trial.kart().upper);
    trial
}

fn under_the_deck() -> Trial {
    let mut trial = on_the_deck();
    trial.drive_through(&[(800.0, 1000.0), (1300.0, 1000.0), (1300.0, 600.0), (820.0, 600.0)]);
    assert!(!trial.kart().upper);
    trial
}

#[test]
fn no_kart_leaves_its_level_by_the_other_road() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut trial = if seed % 2 == 0 { on_the_deck() } else { under_the_deck() };
        let upper = trial.kart().upper;
        for _ in 0..30 {
            let input = Input::analog(1.0, 2.0 * rng.f32() - 1.0);
            for _ in 0..20 {
                if trial.kart().surface == Surface::Bridge && trial.kart().rescue.is_none() {
                    assert_eq!(trial.kart().upper, upper);
                    trial.hold(input, 1);
                }
            }
        }
        let off = (trial.kart().pose.position - vec2(800.0, 600.0)).abs();
        assert!(if upper { off.x < 60.0 } else { off.y < 150.0 }, "seed {seed}: {off}");
    }
}

#[test]
fn a_rescue_from_either_level_goes_back_along_its_own_road() {
    for (mut trial, way_back) in [(on_the_deck(), Vec2::NEG_Y), (under_the_deck(), Vec2::X)] {
        let before = trial.distance();
        trial.hold(Input { rescue: true, ..Input::default() }, 1);
        trial.wait_for_rescue();
        assert!((trial.kart().pose.position - vec2(800.0, 600.0)).normalize().dot(way_back) > 0.95);
        assert!((before - 400.0..before).contains(&trial.distance()) && !trial.kart().upper);
    }
}

#[test]
fn a_square_deck_is_refused_at_the_deck() {
    let Err(CourseError::SquareDeck(at)) = Course::derive(flyover(122), &Hints::default()) else {
        panic!("it was accepted")
    };
    assert!(at.distance(vec2(800.0, 600.0)) < 3.0);
}
