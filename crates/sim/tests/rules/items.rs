//! Item boxes, and each item with its warning or its counter.

use fastrand::Rng;
use glam::{Vec2, vec2};
use paintkart_sim::*;

use crate::bridges::flyover;
use crate::jumps::with_river;
use crate::paint::{self, oval, rect};
use crate::track::{FULL, Trial, course, course_at_scale, items, setup};

/// Karts standing at these places and facing these ways.
fn standing(map: Map, karts: &[((f32, f32), Vec2)]) -> Trial {
    let mut trial =
        Trial::with(course_at_scale(map, 1.0), Setup { items: Some(items()), ..setup(karts.len(), 3) });
    karts.iter().enumerate().for_each(|(kart, &(at, facing))| trial.put(kart, at, facing));
    trial
}

/// Karts standing at these distances along the oval's lower, westbound straight.
fn in_a_row(map: Map, xs: &[f32]) -> Trial {
    standing(map, &xs.iter().map(|&x| ((x, 800.0), Vec2::NEG_X)).collect::<Vec<_>>())
}

/// Gives the first kart an item, and has it press the button.
pub fn fire(trial: &mut Trial, item: Item, braking: bool) {
    trial.race.karts[0].held = Some(Held { item, roulette_seconds: 0.0 });
    trial.hold(Input { item: true, throttle: -i8::from(braking), ..Input::default() }, 1);
    assert!(trial.happened(Happening::ItemUsed(item)) && trial.kart().held.is_none());
}

fn hits(trial: &Trial) -> Vec<usize> {
    let hit =
        |event: &Event| if let Event::Kart(kart, Happening::Hit { .. }) = *event { Some(kart) } else { None };
    trial.events.iter().filter_map(hit).collect()
}

fn count(trial: &Trial, wanted: fn(&Happening) -> bool) -> usize {
    trial
        .events
        .iter()
        .filter(|event| matches!(event, Event::Kart(_, happening) if wanted(happening)))
        .count()
}

fn wait(trial: &mut Trial, ticks: u32) {
    trial.hold(Input::default(), ticks);
}

#[test]
fn each_yellow_blob_is_a_box_that_gives_an_item_and_comes_back() {
    let mut map = oval();
    paint::boxes(&mut map, vec2(1000.0, 800.0), Vec2::X, 120.0);
    let mut trial = in_a_row(map, &[1100.0]);
    let there = |trial: &Trial| trial.race.boxes(&trial.course).filter(|&(_, is_there)| is_there).count();
    assert_eq!(there(&trial), 3);
    trial.hold(Input { item: true, ..FULL }, 110);
    assert!(there(&trial) == 2 && trial.kart().held.is_some() && trial.kart().ready_item().is_none());
    wait(&mut trial, 300);
    assert!(there(&trial) == 3 && trial.happened(Happening::ItemReady(trial.kart().ready_item().unwrap())));
    assert_eq!(Race::new(&trial.course, setup(1, 1)).boxes(&trial.course).count(), 0);
}

#[test]
fn draws_follow_the_odds_and_the_leader_gets_no_speed() {
    let (items, mut rng) = (items(), Rng::with_seed(0));
    for odds in items.odds {
        let mut drawn = [0_u32; 8];
        (0..20_000).for_each(|_| drawn[items.draw(odds.behind, &mut rng) as usize] += 1);
        for (drawn, weight) in drawn.into_iter().zip(odds.weights) {
            let expected = 20_000 * weight / odds.weights.iter().sum::<u32>();
            assert!(drawn.abs_diff(expected) <= expected / 8, "{drawn} for {expected}");
        }
    }
    assert!(
        [Item::Boost, Item::Trail, Item::Comet].iter().all(|&item| items.odds[0].weights[item as usize] == 0)
    );
}

#[test]
fn a_rocket_warns_its_target_and_follows_the_road_to_it() {
    let mut map = oval();
    paint::fence(&mut map);
    let mut trial = standing(
        map,
        &[((1000.0, 200.0), Vec2::X), ((900.0, 830.0), Vec2::NEG_X), ((500.0, 800.0), Vec2::NEG_X)],
    );
    fire(&mut trial, Item::Rocket, false);
    assert_eq!([0, 1, 2].map(|kart| trial.race.rocket_after(kart).is_some()), [false, true, false]);
    wait(&mut trial, 350);
    assert!(hits(&trial) == [1] && trial.race.missiles.is_empty());
}

#[test]
fn a_spin_is_short_and_nothing_can_hit_just_after_it() {
    let mut trial = in_a_row(oval(), &[1100.0, 1000.0]);
    fire(&mut trial, Item::Bouncer, false);
    let spinning = (0..100).filter(|_| {
        wait(&mut trial, 1);
        trial.race.karts[1].spin.is_some()
    });
    assert!((68..=72).contains(&spinning.count()));
    for expected in [&[1][..], &[1, 1]] {
        fire(&mut trial, Item::Bouncer, false);
        wait(&mut trial, 150);
        assert_eq!(hits(&trial), expected);
    }
}

#[test]
fn a_shield_blocks_one_hit_and_a_mine_stops_a_rocket() {
    let mut trial = in_a_row(oval(), &[1000.0]);
    fire(&mut trial, Item::Shield, false);
    fire(&mut trial, Item::Mine, false);
    wait(&mut trial, 100);
    trial.hold(Input::analog(-1.0, 0.0), 60);
    assert!(trial.happened(Happening::Blocked { by: 0, item: Item::Mine }));
    assert!(hits(&trial).is_empty() && trial.kart().shield_seconds == 0.0);

    let mut trial = in_a_row(oval(), &[900.0, 700.0]);
    fire(&mut trial, Item::Mine, false);
    trial.put(0, (1100.0, 800.0), Vec2::NEG_X);
    fire(&mut trial, Item::Rocket, false);
    wait(&mut trial, 150);
    assert!(
        hits(&trial).is_empty() && count(&trial, |what| matches!(what, Happening::Explosion { .. })) == 2
    );
}

#[test]
fn the_brake_sends_a_shot_backwards() {
    for item in [Item::Rocket, Item::Bouncer] {
        let mut trial = in_a_row(oval(), &[1000.0, 900.0, 1100.0]);
        fire(&mut trial, item, true);
        wait(&mut trial, 50);
        assert_eq!(hits(&trial), [2]);
    }
}

#[test]
fn a_bouncer_never_gets_through_the_thinnest_fence() {
    for seed in 0..12 {
        let mut map = paint::random_loop(seed, true).map;
        paint::fence(&mut map);
        let mut trial =
            Trial::with(course(map), Setup { items: Some(items()), class: SpeedClass::Fast, ..setup(1, 1) });
        trial.race.karts[0].pose.facing = Vec2::from_angle(seed as f32);
        fire(&mut trial, Item::Bouncer, false);
        while let Some(missile) = trial.race.missiles.first() {
            assert!(trial.course.terrain().surface_at(missile.pose.position).is_paved(), "seed {seed}");
            wait(&mut trial, 1);
        }
        assert!(count(&trial, |what| matches!(what, Happening::Bounce { .. })) > 0);
    }
}

#[test]
fn a_bouncer_sinks_where_a_rocket_flies_and_a_kart_in_the_air_is_missed() {
    for (item, sunk, hit) in [(Item::Bouncer, 1, 0), (Item::Rocket, 0, 1)] {
        let mut trial = in_a_row(with_river(oval(), 200, 0, 120), &[1100.0, 500.0]);
        fire(&mut trial, item, false);
        wait(&mut trial, 200);
        assert_eq!(
            (count(&trial, |what| matches!(what, Happening::Sank { .. })), hits(&trial).len()),
            (sunk, hit)
        );
    }
    let mut map = oval();
    rect(&mut map, 1000, 740, 20, 120, Surface::Ramp);
    let mut trial = in_a_row(map, &[900.0]);
    fire(&mut trial, Item::Mine, false);
    trial.put(0, (1200.0, 800.0), Vec2::NEG_X);
    trial.hold(FULL, 220);
    assert!(trial.kart().pose.position.x < 850.0 && hits(&trial).is_empty());
}

#[test]
fn a_kart_that_spins_onto_a_ramp_still_clears_the_water() {
    let mut trial = in_a_row(with_river(oval(), 420, 0, 120), &[980.0]);
    fire(&mut trial, Item::Mine, false);
    trial.put(0, (1300.0, 800.0), Vec2::NEG_X);
    trial.hold(FULL, 350);
    assert!(hits(&trial) == [0] && trial.happened(Happening::Landed) && trial.kart().rescues == 0);
}

#[test]
fn shots_and_paint_keep_to_their_own_level_of_a_bridge() {
    let karts = [((800.0, 380.0), Vec2::Y), ((800.0, 600.0), Vec2::NEG_X), ((800.0, 850.0), Vec2::Y)];
    let mut trial = standing(flyover(300), &karts);
    fire(&mut trial, Item::Bouncer, false);
    wait(&mut trial, 120);
    assert_eq!(hits(&trial), [2]);

    fire(&mut trial, Item::Trail, false);
    trial.hold(FULL, 110);
    let on = |upper| trial.race.paint.surfaces_at([vec2(800.0, 600.0)], upper, trial.course.terrain())[0];
    assert_eq!([true, false].map(on), [Surface::Boost, Surface::Bridge]);
}

#[test]
fn paint_works_on_whoever_follows_and_then_dries() {
    for (item, surface) in [(Item::Ice, Surface::Ice), (Item::Trail, Surface::Boost)] {
        let mut trial = in_a_row(oval(), &[1200.0, 1330.0]);
        fire(&mut trial, item, false);
        let mut driven_on = [false; 2];
        for _ in 0..170 {
            trial.race.step(&trial.course, &[FULL; 2], &mut trial.events);
            (0..2).for_each(|kart| driven_on[kart] |= trial.race.karts[kart].surface == surface);
        }
        assert_eq!(driven_on, [false, true]);
        assert!(trial.race.karts.iter().all(|kart| (kart.speed() > 350.0) == (item == Item::Trail)));
        wait(&mut trial, 1500);
        assert!(trial.race.paint.stamps().is_empty());
    }
}

#[test]
fn paint_stops_at_a_wall() {
    let mut map = oval();
    rect(&mut map, 1000, 815, 300, 1, Surface::Wall);
    let mut trial = in_a_row(map, &[1200.0]);
    fire(&mut trial, Item::Ice, false);
    trial.hold(FULL, 100);
    let at = |y| trial.race.paint.surfaces_at([vec2(1200.0, y)], false, trial.course.terrain())[0];
    assert_eq!([810.0, 820.0].map(at), [Surface::Ice, Surface::Road]);
}

#[test]
fn a_comet_carries_a_kart_round_corners_and_over_water_and_spins_those_in_its_way() {
    for from in (0..10).map(|step| 900.0 + 50.0 * step as f32) {
        let mut trial = standing(
            with_river(oval(), 420, 0, 120),
            &[((from, 200.0), Vec2::X), ((1400.0, 500.0), Vec2::Y)],
        );
        let before = trial.distance();
        fire(&mut trial, Item::Comet, false);
        while trial.kart().comet_seconds > 0.0 {
            wait(&mut trial, 1);
        }
        assert!(trial.distance() - before > 1400.0 && hits(&trial) == [1]);
        trial.hold(FULL, 30);
        assert_eq!(trial.kart().rescues, 0, "from {from}");
    }
}

#[test]
fn the_oldest_missiles_and_paint_make_way_for_new_ones() {
    let mut trial = in_a_row(oval(), &[1300.0]);
    for mine in 0..40 {
        trial.put(0, (300.0 + 25.0 * mine as f32, 200.0), Vec2::Y);
        fire(&mut trial, Item::Mine, false);
    }
    assert!(trial.race.missiles.iter().map(|mine| mine.id).eq(40 - Missile::MOST as u32..40));

    for _ in 0..140 {
        trial.put(0, (1000.0, 800.0), Vec2::NEG_X);
        fire(&mut trial, Item::Ice, false);
        trial.race.karts[0].pose.position.x -= 50.0;
        wait(&mut trial, 1);
    }
    let stamps = trial.race.paint.stamps();
    assert_eq!(
        (stamps.len(), stamps.last().unwrap().seconds_left),
        (Paint::MOST_STAMPS, items().ice.seconds)
    );
}
