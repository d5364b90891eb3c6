//! Laps are won only by driving them, and are never lost unfairly.

use glam::vec2;
use paintkart_sim::*;

use crate::paint::{closed, field, oval, rect, start, stroke};
use crate::track::Trial;

const ROUND_TO_THE_LINE: [(f32, f32); 5] =
    [(1400.0, 200.0), (1400.0, 800.0), (200.0, 800.0), (200.0, 200.0), (700.0, 200.0)];

fn laps(trial: &Trial) -> usize {
    trial.kart().lap_ends_ms.len()
}

#[test]
fn crossing_the_line_back_and_forth_scores_nothing_and_says_so() {
    let mut trial = Trial::alone(oval());
    for _ in 0..3 {
        trial.drive_through(&[(900.0, 200.0)]);
        trial.events.clear();
        while trial.kart().pose.position.x > 798.0 {
            trial.hold(Input::analog(-1.0, 0.0), 1);
        }
        assert!(trial.happened(Happening::BackedOverLine) && trial.kart().progress.is_wrong_way());
    }
    trial.drive_through(&[(1000.0, 200.0)]);
    assert_eq!(laps(&trial), 0);
    assert!(!trial.kart().progress.is_wrong_way());
}

#[test]
fn a_lap_driven_backwards_scores_nothing() {
    let mut trial = Trial::alone(oval());
    trial.drive_through(&[(200.0, 200.0)]);
    assert!(trial.kart().progress.is_wrong_way());
    trial.drive_through(&[(200.0, 800.0), (1400.0, 800.0), (1400.0, 200.0), (600.0, 200.0), (1000.0, 200.0)]);
    assert_eq!((laps(&trial), trial.kart().rescues), (0, 0));
}

#[test]
fn a_lap_ends_on_the_painted_line_from_edge_to_edge_even_if_it_slants() {
    for (slant, y) in [(0.0, 143.0), (0.0, 257.0), (0.0, 100.0), (0.5, 150.0), (0.5, 250.0), (-0.5, 150.0)] {
        let mut map = oval().map(|surface| if surface == Surface::Start { Surface::Road } else { surface });
        let half = vec2(slant, 1.0) * 58.0;
        stroke(&mut map, &[vec2(800.0, 200.0) - half, vec2(800.0, 200.0) + half], 4.0, Surface::Start);
        let mut trial = Trial::alone(map);
        trial.drive_through(&ROUND_TO_THE_LINE[..4]);
        trial.drive_through(&[(450.0, y), (600.0, y), (720.0, y)]);
        let mut before = trial.kart().pose.position;
        while laps(&trial) == 0 {
            before = trial.kart().pose.position;
            assert!(before.x < 900.0, "the lap was lost at y {y}");
            trial.hold(Input::analog(1.0, 0.0), 1);
        }
        let part = 1.0 - (trial.race.time_ms() - trial.kart().lap_ends_ms[0]) as f32 / TICK_MS as f32;
        let at = before.lerp(trial.kart().pose.position, part);
        assert!((at.x - 800.0 - slant * (at.y - 200.0)).abs() < 1.0, "slant {slant}: the lap ended at {at}");
    }
}

#[test]
fn a_whole_lap_run_wide_on_the_grass_still_counts() {
    for out in [130.0, -80.0] {
        let mut trial = Trial::alone(oval());
        let (left, right, top, bottom) = (200.0 - out, 1400.0 + out, 200.0 - out, 800.0 + out);
        trial.drive_through(&[
            (900.0, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
            (1300.0, top),
        ]);
        assert_eq!((laps(&trial), trial.kart().rescues), (1, 0), "{out} px outside the centre line");
        assert!(!trial.happened(Happening::CutTooFar));
    }
}

#[test]
fn clipping_a_corner_is_legal() {
    let mut trial = Trial::alone(oval());
    trial.drive_through(&[(1200.0, 220.0), (1380.0, 400.0)]);
    trial.drive_through(&ROUND_TO_THE_LINE[1..]);
    trial.drive_through(&[(900.0, 200.0)]);
    assert_eq!((laps(&trial), trial.kart().rescues), (1, 0));
}

#[test]
fn cutting_across_the_infield_is_told_and_returned_without_gain() {
    for across in [(1000.0, 800.0), (500.0, 800.0), (200.0, 700.0), (1400.0, 780.0)] {
        let mut trial = Trial::alone(oval());
        trial.drive_through(&[(900.0, 200.0), (900.0, 280.0), across]);
        assert!(trial.happened(Happening::CutTooFar), "{across:?}");
        assert!(trial.happened(Happening::PickedUp(RescueCause::Shortcut)));
        trial.wait_for_rescue();
        let put_down = trial.kart().pose.position;
        assert!(put_down.x < 950.0 && (put_down.y - 200.0).abs() < 5.0, "{put_down}");
        assert_eq!(laps(&trial), 0);
    }
}

/// Two long straights with only `divider` between them, and a gap in it half way along.
fn back_to_back(divider: Surface, gap: Surface) -> Map {
    let mut map = field(1600, 500);
    rect(&mut map, 100, 100, 1400, 242, Surface::Road);
    rect(&mut map, 220, 220, 1160, 2, divider);
    rect(&mut map, 700, 220, 100, 2, gap);
    start(&mut map, vec2(500.0, 160.0), glam::Vec2::X, 110.0);
    map
}

#[test]
fn a_gap_in_a_barrier_or_a_thin_verge_skips_nothing() {
    for divider in [Surface::Wall, Surface::Grass] {
        let mut trial = Trial::alone(back_to_back(divider, Surface::Grass));
        trial.drive_through(&[(750.0, 160.0), (750.0, 300.0), (300.0, 290.0)]);
        assert!(trial.happened(Happening::PickedUp(RescueCause::Shortcut)), "{divider:?}");
        trial.wait_for_rescue();
        assert!(trial.kart().pose.position.y < 220.0);
    }
}

#[test]
fn hugging_a_thin_wall_is_not_mistaken_for_the_far_side() {
    let mut trial = Trial::alone(back_to_back(Surface::Wall, Surface::Wall));
    trial.drive_through(&[(600.0, 211.0), (900.0, 222.0), (1300.0, 222.0)]);
    assert!(!trial.happened(Happening::CutTooFar) && !trial.kart().progress.is_wrong_way());
    assert!((740.0..830.0).contains(&trial.distance()), "{}", trial.distance());
}

#[test]
fn a_painted_shortcut_is_legal_however_thin() {
    for width in [14.0, 45.0, 120.0] {
        let mut map = oval();
        stroke(&mut map, &[vec2(1000.0, 200.0), vec2(1000.0, 800.0)], width, Surface::Road);
        let mut trial = Trial::alone(map);
        trial.drive_through(&[(985.0, 160.0)]);
        trial.drive_through(&(0..20).map(|step| (1000.0, 230.0 + 30.0 * step as f32)).collect::<Vec<_>>());
        assert!(!trial.kart().progress.is_wrong_way());
        trial.drive_through(&ROUND_TO_THE_LINE[2..]);
        trial.drive_through(&[(900.0, 200.0)]);
        assert_eq!((laps(&trial), trial.kart().rescues), (1, 0), "{width} px wide");
    }
}

#[test]
fn turning_off_at_a_crossing_does_not_skip_a_lobe() {
    let eight =
        [(200.0, 200.0), (800.0, 200.0), (800.0, 1000.0), (1300.0, 1000.0), (1300.0, 600.0), (200.0, 600.0)];
    let mut map = field(1500, 1200);
    stroke(&mut map, &closed(&eight), 120.0, Surface::Road);
    start(&mut map, vec2(500.0, 200.0), glam::Vec2::X, 120.0);
    let mut trial = Trial::alone(map);
    trial.drive_through(&[(800.0, 200.0), (800.0, 600.0), (200.0, 600.0)]);
    assert!(trial.happened(Happening::PickedUp(RescueCause::Shortcut)));
}

#[test]
fn water_puts_a_kart_back_on_clean_road_without_gain() {
    let mut map = oval();
    rect(&mut map, 300, 262, 1000, 476, Surface::Water);
    rect(&mut map, 900, 140, 150, 120, Surface::Mud);
    let mut trial = Trial::alone(map);
    trial.drive_through(&[(1000.0, 220.0), (1020.0, 700.0)]);
    assert!(trial.happened(Happening::PickedUp(RescueCause::Water)));
    trial.wait_for_rescue();
    let Pose { position, facing } = trial.kart().pose;
    assert!(
        (800.0..900.0).contains(&position.x) && (position.y - 200.0).abs() < 20.0 && facing.x > 0.9,
        "{position}"
    );
}

#[test]
fn the_rescue_key_never_gains_ground_or_a_lap() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut trial = Trial::new(crate::track::course(crate::paint::random_loop(seed, true).map), 1, 3);
        for _ in 0..30 {
            trial.hold(Input::analog(rng.f32() * 1.5 - 0.3, rng.f32() - 0.5), rng.u32(70..300));
            let (before, laps_before) = (trial.distance(), laps(&trial));
            let speed = trial.kart().speed();
            trial.hold(Input { rescue: true, ..Input::default() }, 1);
            if trial.kart().rescue.is_some() {
                trial.wait_for_rescue();
                assert!(trial.distance() <= before + f64::from(speed) * 0.03, "seed {seed}");
                assert!(trial.course.terrain().surface_at(trial.kart().pose.position).is_paved());
                assert_eq!(laps(&trial), laps_before);
            }
        }
    }
}

#[test]
fn a_kart_put_down_on_another_passes_through_until_clear() {
    let mut trial = Trial::new(crate::track::course(oval()), 2, 3);
    trial.hold(Input { rescue: true, ..Input::default() }, 1);
    trial.race.karts[1].pose = trial.kart().rescue.unwrap().to;
    let parked = trial.race.karts[1].pose.position;
    trial.hold(Input::default(), 600);
    assert_eq!(trial.race.karts[1].pose.position, parked);
    trial.hold(Input::analog(1.0, 0.0), 100);
    assert!(trial.kart().is_solid());
}
