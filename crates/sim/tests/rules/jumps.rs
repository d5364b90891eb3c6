//! Ramps over water.

use glam::vec2;
use paintkart_sim::*;

use crate::paint::{OVAL, closed, field, oval, rect, stroke};
use crate::track::{Trial, course, course_at_scale};

/// A river across the oval's lower, westbound straight, with a ramp on its eastern bank.
pub fn with_river(mut map: Map, river: i32, lip: i32, ramp_width: i32) -> Map {
    rect(&mut map, 900 - river, 600, river, 400, Surface::Water);
    rect(&mut map, 900 + lip, 800 - ramp_width / 2, 30, ramp_width, Surface::Ramp);
    map
}

#[test]
fn every_bot_clears_the_water() {
    for (river, lip, ramp_width) in [(40, 0, 120), (200, 0, 120), (420, 0, 120), (150, 60, 120), (150, 0, 50)]
    {
        let mut trial = Trial::new(course(with_river(oval(), river, lip, ramp_width)), 8, 3);
        trial.run_bots(|kart| 1 + kart % 5, 0, |_| {});
        let rescues: u32 = trial.race.karts.iter().map(|kart| kart.rescues).sum();
        assert!(
            trial.race.karts.iter().all(|kart| kart.finished) && rescues <= 1,
            "{river} {lip} {ramp_width}: {rescues} rescues"
        );
    }
}

#[test]
fn missing_the_ramp_is_a_rescue_to_before_it_and_a_crawl_still_clears_it() {
    let mut trial = Trial::new(course_at_scale(with_river(oval(), 200, 40, 40), 1.0), 1, 3);
    trial.drive_through(&[(1400.0, 200.0), (1400.0, 800.0), (1100.0, 850.0), (600.0, 850.0)]);
    assert!(trial.happened(Happening::PickedUp(RescueCause::Water)));
    trial.wait_for_rescue();
    assert!(trial.kart().pose.position.x > 1000.0);
    while !trial.happened(Happening::Landed) {
        trial.hold(Input::analog(0.15, 0.0), 1);
        assert_eq!(trial.kart().rescues, 1);
    }
    assert!(trial.kart().pose.position.x < 700.0 && !trial.happened(Happening::CutTooFar));
}

#[test]
fn a_ramp_sets_the_direction_unless_a_dot_contradicts_it() {
    let eastbound = |mut map: Map| {
        rect(&mut map, 700, 600, 200, 400, Surface::Water);
        rect(&mut map, 670, 740, 30, 120, Surface::Ramp);
        Course::derive(map, &Hints::default())
    };
    let mut bare = field(1600, 1000);
    stroke(&mut bare, &closed(&OVAL), 120.0, Surface::Road);
    let course = eastbound(bare).unwrap();
    assert!(
        course.main_lap().iter().filter(|station| station.in_jump).all(|station| station.direction.x > 0.9)
    );
    assert!(
        matches!(eastbound(oval()), Err(CourseError::BackwardsJump(at)) if at.distance(vec2(685.0, 800.0)) < 3.0)
    );
}

#[test]
fn no_kart_flies_over_a_wall() {
    let mut map = oval();
    rect(&mut map, 900, 140, 30, 60, Surface::Ramp);
    rect(&mut map, 980, 100, 1, 100, Surface::Wall);
    let mut trial = Trial::alone(map);
    trial.drive_through(&[(800.0, 170.0), (880.0, 170.0)]);
    trial.hold(Input::analog(1.0, 0.0), 70);
    assert!(trial.happened(Happening::TookOff) && trial.kart().pose.position.x < 980.0);
}

#[test]
fn a_flooded_lobe_of_a_figure_eight_is_refused_until_it_has_a_ramp() {
    let eight =
        [(200.0, 200.0), (800.0, 200.0), (800.0, 1000.0), (1300.0, 1000.0), (1300.0, 600.0), (200.0, 600.0)];
    let mut map = field(1500, 1200);
    stroke(&mut map, &closed(&eight), 120.0, Surface::Road);
    crate::paint::start(&mut map, vec2(500.0, 200.0), glam::Vec2::X, 120.0);
    rect(&mut map, 1025, 890, 130, 310, Surface::Water);
    let refusal = Course::derive(map.clone(), &Hints::default()).err();
    assert!(
        matches!(&refusal, Some(CourseError::Broken(gap)) if gap.at.distance(vec2(1090.0, 1000.0)) < 40.0),
        "{refusal:?}"
    );
    rect(&mut map, 987, 945, 36, 110, Surface::Ramp);
    assert!(course_at_scale(map, 1.0).length() > 3400.0);
}
