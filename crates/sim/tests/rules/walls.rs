//! Walls hold, and karts slide along them and off each other.

use fastrand::Rng;
use glam::{Vec2, ivec2, vec2};
use paintkart_sim::*;

use crate::paint::{self, oval, rect};
use crate::track::{Trial, course_at_scale};

/// The oval with a 1 px wall across its infield, through (800, 500) at this slope, joined only at corners.
fn fenced_infield(slope: Vec2) -> Map {
    let mut map = oval();
    for step in -230..230 {
        map[(vec2(800.5, 500.5) + slope * step as f32).as_ivec2()] = Surface::Wall;
    }
    map
}

#[test]
fn no_kart_passes_a_one_pixel_wall_at_any_speed_angle_or_scale() {
    let mut rng = Rng::with_seed(0);
    for slope in [Vec2::X, Vec2::Y, vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(1.0, 0.37), vec2(-0.6, 1.0)] {
        for scale in [0.4, 1.0, 1.6, 6.0, 20.0] {
            let Trial { course, race, .. } = Trial::new(course_at_scale(fenced_infield(slope), scale), 1, 3);
            let middle = vec2(800.5, 500.5) * scale;
            for _ in 0..150 {
                let mut race = race.clone();
                let side = slope.normalize().perp() * if rng.bool() { 1.0 } else { -1.0 };
                let kart = &mut race.karts[0];
                let position =
                    middle + side * (14.0 + scale + rng.f32() * 8.0) + side.perp() * rng.f32() * 10.0;
                kart.pose = Pose { position, facing: Vec2::from_angle(rng.f32() * 7.0) };
                kart.velocity = Vec2::from_angle(rng.f32() - 0.5).rotate(-side)
                    * rng.choice([50.0, 400.0, 3000.0, 20_000.0]).unwrap();
                let input = Input::analog(1.0, 2.0 * rng.f32() - 1.0);
                for _ in 0..40 {
                    race.step(&course, &[input], &mut Vec::new());
                    let from_middle = race.karts[0].pose.position - middle;
                    if from_middle.length() > 150.0 * scale {
                        break;
                    }
                    assert!(from_middle.dot(side) > 0.0, "through a wall of slope {slope} at scale {scale}");
                }
            }
        }
    }
}

#[test]
fn a_crowd_driving_at_random_stays_inside_the_fence() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut map = paint::random_loop(seed, true).map;
        paint::fence(&mut map);
        let Trial { course, mut race, mut events } = Trial::new(crate::track::course(map), MAX_KARTS, 99);
        for _ in 0..80 {
            let steer = rng.i8(..);
            let inputs = [(); MAX_KARTS].map(|()| Input {
                throttle: 127,
                steer: steer / rng.i8(1..3),
                drift: rng.bool(),
                ..Input::default()
            });
            for _ in 0..50 {
                race.step(&course, &inputs, &mut events);
                assert!(race.karts.iter().all(|kart| kart.surface.is_paved()), "seed {seed}");
            }
        }
    }
}

#[test]
fn the_edge_of_the_image_is_a_wall() {
    let mut trial = Trial::alone(oval());
    trial.hold(Input::analog(1.0, 0.0), 500);
    assert!((1580.0..1592.0).contains(&trial.kart().pose.position.x), "{}", trial.kart().pose.position);
}

/// The speed half a second after meeting a wall at top speed and this angle.
fn speed_after_hitting(degrees: f32, scale: f32, wall_slope: f32) -> f32 {
    let mut map = oval();
    rect(&mut map, 300, 300, 1000, 400, Surface::Road);
    for x in 310..1290 {
        rect(&mut map, x, 500 + ((x - 800) as f32 * wall_slope).round() as i32, 1, 3, Surface::Wall);
    }
    let mut trial = Trial::new(course_at_scale(map, scale), 1, 3);
    let facing = Vec2::from_angle(degrees.to_radians()).rotate(vec2(1.0, wall_slope).normalize());
    let position = vec2(800.0, 499.5) * scale - Vec2::Y * 14.0;
    let spot = trial.course.measure(trial.course.station_near(position).unwrap(), position);
    trial.race.karts[0] = Kart::new(Pose { position, facing }, spot);
    trial.race.karts[0].velocity = facing * trial.race.setup.tuning.engine.top_speed;
    trial.hold(Input::analog(1.0, 0.0), 50);
    assert!(trial.kart().ticks_since_wall < 50);
    trial.kart().speed()
}

#[test]
fn a_glancing_hit_slides_on_and_a_square_one_stops() {
    let speeds = [10.0, 35.0, 60.0, 90.0].map(|degrees| speed_after_hitting(degrees, 1.0, 0.0));
    assert!(speeds.is_sorted_by(|a, b| a >= b) && speeds[0] > 270.0 && speeds[3] < 40.0, "{speeds:?}");
}

#[test]
fn the_steps_of_an_enlarged_wall_do_not_catch() {
    for (scale, slope) in [(6.0, 0.15), (6.0, -0.15), (16.0, -0.1), (1.0, -0.15)] {
        let speed = speed_after_hitting(15.0, scale, slope);
        assert!(speed > 250.0, "{speed} at scale {scale} and slope {slope}");
    }
}

#[test]
fn a_kart_wedged_in_a_funnel_can_back_out_or_is_rescued() {
    let mut map = oval();
    for x in 900..1200 {
        for side in [-1, 1] {
            map[ivec2(x, 175 + side * (1200 - x) / 12)] = Surface::Wall;
        }
    }
    let wedged = || {
        let mut trial = Trial::alone(map.clone());
        trial.drive_through(&[(860.0, 175.0), (1000.0, 175.0)]);
        trial.hold(Input::analog(1.0, 0.0), 100);
        assert!(trial.kart().speed() < 30.0 && trial.kart().pose.position.x < 1130.0);
        trial
    };
    let mut backing = wedged();
    backing.hold(Input::analog(-1.0, 0.0), 200);
    assert!(backing.kart().pose.position.x < 1000.0 && backing.kart().rescues == 0);

    let mut pushing = wedged();
    pushing.hold(Input::analog(1.0, 0.0), 250);
    assert!(pushing.happened(Happening::PickedUp(RescueCause::Stuck)));
}

#[test]
fn karts_bump_as_boxes_and_share_their_speed() {
    let meets = |offset: Vec2, facing: Vec2| {
        let mut trial = Trial::new(course_at_scale(oval(), 1.0), 2, 3);
        trial.race.karts[0].pose = Pose { position: vec2(700.0, 200.0), facing: Vec2::X };
        trial.race.karts[0].velocity = Vec2::X * 200.0;
        trial.race.karts[1].pose = Pose { position: vec2(740.0, 200.0) + offset, facing };
        trial.hold(Input::default(), 20);
        trial.race.karts[1].speed()
    };
    assert!(meets(Vec2::ZERO, Vec2::X) > 100.0);
    assert_eq!(meets(Vec2::Y * 16.0, Vec2::X), 0.0, "side by side, they just miss");
    assert!(meets(Vec2::Y * 16.0, Vec2::Y) > 0.0, "turned across, the other kart is in the way");
}
