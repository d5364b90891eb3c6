//! Courses in reverse and in the mirror.

use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::bridges::{flyover, race_over};
use crate::jumps::with_river;
use crate::paint::{self, oval, rect};
use crate::track::{Trial, course};

const REVERSE: Variant = Variant { reverse: true, mirror: false };
const MIRROR: Variant = Variant { reverse: false, mirror: true };
const BOTH: Variant = Variant { reverse: true, mirror: true };

#[test]
fn each_variant_turns_the_way_it_should_and_takes_about_as_long() {
    for seed in 0..6 {
        let mut map = paint::random_loop(seed, true).map;
        paint::fence(&mut map);
        let painted = course(map);
        let race = |variant: Variant| {
            let mut trial = Trial::new(painted.varied(variant).unwrap(), 1, 2);
            let (mut facing, mut turned) = (trial.kart().pose.facing, 0.0);
            trial.run_bots(
                |_| 3,
                0,
                |race| {
                    let now = race.karts[0].pose.facing;
                    turned += std::mem::replace(&mut facing, now).angle_to(now);
                },
            );
            assert_eq!(trial.kart().rescues, 0);
            ((turned / std::f32::consts::TAU).round(), trial.kart().finish_ms().unwrap())
        };
        let races = [Variant::default(), REVERSE, MIRROR, BOTH].map(race);
        assert_eq!(races.map(|race| race.0), [2.0, -2.0, -2.0, 2.0]);
        assert!(races.iter().all(|race| race.1.abs_diff(races[0].1) < races[0].1 / 10), "{races:?}");
    }
}

#[test]
fn a_bridge_keeps_its_levels_in_every_variant() {
    for variant in [REVERSE, MIRROR, BOTH] {
        race_over(course(flyover(200)).varied(variant).unwrap(), Vec2::Y, &format!("{variant:?}"));
    }
}

#[test]
fn a_jump_forbids_reverse_until_the_far_bank_has_a_ramp() {
    let mut map = with_river(oval(), 200, 0, 120);
    let one_way = course(map.clone());
    assert!(one_way.one_way().unwrap().0.distance(vec2(915.0, 800.0)) < 3.0);
    assert_eq!(one_way.varied(REVERSE).err(), one_way.one_way());

    rect(&mut map, 670, 740, 30, 120, Surface::Ramp);
    for course in [one_way.varied(MIRROR), course(map).varied(REVERSE)] {
        let mut trial = Trial::new(course.unwrap(), 4, 2);
        trial.run_bots(|kart| 2 + kart, 0, |_| {});
        assert!(trial.race.karts.iter().all(|kart| kart.finished && kart.rescues == 0));
    }
}
