//! Recording, verifying, watching and ghosting.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use fastrand::Rng;
use paintkart::content::Track;
use paintkart::replay::{Fault, Replay};
use paintkart::runner::{Driver, Entrant, Field, Runner};
use sim::{Input, Race, Variant};

use crate::support::{folder, run};

static TRACK: LazyLock<Track> = LazyLock::new(|| Track::load("meadow-run".as_ref()).unwrap());

/// A race with items, and how it stood at every tick.
static RACED: LazyLock<(Replay, Vec<Race>)> = LazyLock::new(|| {
    let field = Field::new(2, 3, None, &[Entrant::new(0, Driver::Autopilot(0))]);
    let mut runner = Runner::new(Arc::clone(&TRACK.course), field);
    let mut states = vec![runner.race.clone()];
    while runner.tick() {
        states.push(runner.race.clone());
    }
    (Replay::of(&runner, &TRACK), states)
});

/// The signature, the format's number and the checksum.
const BEFORE_BODY: usize = 17;

/// A file with its inside changed, and a checksum to match.
fn repacked(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut plain = miniz_oxide::inflate::decompress_to_vec(&bytes[BEFORE_BODY..]).unwrap();
    change(&mut plain);
    let body = miniz_oxide::deflate::compress_to_vec(&plain, 1);
    [&bytes[..BEFORE_BODY - 8], &xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes(), &body].concat()
}

#[test]
fn a_replay_is_some_kilobytes_a_kart_and_seeks_to_the_very_same_race() {
    let (replay, states) = &*RACED;
    let bytes = replay.to_bytes();
    assert!(bytes.len() < 4 * 6000, "{}", bytes.len());
    assert_eq!(&Replay::from_bytes(&bytes).unwrap(), replay);

    let (mut runner, mut rng) = (replay.watch(&TRACK).unwrap(), Rng::with_seed(0));
    assert_eq!(runner.replay_ticks(), Some(states.len() as u32 - 1));
    for tick in (0..40).map(|_| rng.usize(..states.len() - 4)) {
        runner.seek(tick as u32);
        assert!(runner.race == states[tick]);
        runner.advance(Duration::from_millis(40), &[]);
        assert!(runner.race == states[tick + 4]);
    }
    runner.advance(Duration::from_secs(600), &[]);
    assert!(Some(&runner.race) == states.last());
}

#[test]
fn players_inputs_verify_from_a_race_left_half_way() {
    let players = [0, 1].map(|seat| Entrant::new(seat, Driver::Human(seat)));
    let (mut runner, mut rng) =
        (Runner::new(Arc::clone(&TRACK.course), Field::new(3, 2, None, &players)), Rng::with_seed(3));
    for _ in 0..900 {
        let input = |_| Input {
            throttle: rng.i8(..),
            steer: rng.i8(..),
            drift: rng.bool(),
            item: rng.bool(),
            rescue: rng.u8(..) == 0,
        };
        runner.advance(Duration::from_millis(17), &players.map(input));
    }
    let replay = Replay::from_bytes(&Replay::of(&runner, &TRACK).to_bytes()).unwrap();
    assert!(replay.verify(&TRACK).unwrap().race == runner.race);
}

#[test]
fn when_the_inputs_no_longer_give_the_race_its_poses_still_do() {
    let (replay, states) = &*RACED;
    let (mut older, mut retuned) = (replay.clone(), replay.clone());
    older.header.rules_version = 0;
    retuned.header.field.class = sim::SpeedClass::Fast;
    for (replay, fault) in [(older, Fault::OtherRules(0)), (retuned, Fault::Untrue)] {
        assert_eq!(replay.verify(&TRACK).err(), Some(fault));
        let mut runner = replay.watch(&TRACK).unwrap();
        assert!(runner.is_posed());
        while runner.tick() {
            for (shown, real) in runner.race.karts.iter().zip(&states[runner.race.tick as usize].karts) {
                assert!(shown.pose.position.distance(real.pose.position) < 10.0 || real.rescues > 0);
            }
        }
        let last = states.last().unwrap();
        for (index, (shown, real)) in runner.race.karts.iter().zip(&last.karts).enumerate() {
            assert_eq!((shown.finish_ms(), &shown.lap_ends_ms), (real.finish_ms(), &real.lap_ends_ms));
            assert_eq!(runner.race.place(index, &TRACK.course), last.place(index, &TRACK.course));
        }
    }
}

#[test]
fn a_ghost_keeps_level_with_its_own_race_and_ahead_of_a_slower_kart() {
    let replay = &RACED.0;
    let (ghost, mut runner) = (replay.ghost(&TRACK).unwrap(), replay.watch(&TRACK).unwrap());
    let player = runner.player().unwrap();
    assert_eq!(ghost.split_ms(&runner, player), None);
    runner.seek(600);
    let mut splits = Vec::new();
    while !runner.race.karts[player].finished {
        runner.advance(Duration::from_millis(33), &[]);
        assert!(ghost.at(runner.shown_ms()).pose.position.distance(runner.pose(player).position) < 10.0);
        splits.push(ghost.split_ms(&runner, player).unwrap());
    }
    assert_eq!(splits.last(), Some(&0));
    assert!(splits.iter().filter(|split| split.abs() > 30).count() < splits.len() / 20);

    let mut slower = Runner::new(Arc::clone(&TRACK.course), Field::new(2, 1, Some(1), &[]));
    slower.advance(Duration::from_secs(30), &[]);
    assert!(ghost.split_ms(&slower, 0).unwrap() > 2000);
}

#[test]
fn any_damage_is_refused() {
    let (bytes, mut rng) = (RACED.0.to_bytes(), Rng::with_seed(1));
    for at in (0..40).chain((0..200).map(|_| rng.usize(..bytes.len()))) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Replay::from_bytes(&flipped).is_err() && Replay::from_bytes(&bytes[..at]).is_err());
    }
    assert_eq!(Replay::from_bytes(&[bytes, vec![0; 24 << 20]].concat()), Err(Fault::TooLarge));
}

#[test]
fn no_bytes_behind_a_true_checksum_panic_or_verify_as_another_race() {
    let mut runner = Runner::new(Arc::clone(&TRACK.course), Field::new(1, 2, None, &[]));
    runner.advance(Duration::from_secs(5), &[]);
    let (replay, mut rng, mut opened) = (Replay::of(&runner, &TRACK), Rng::with_seed(2), 0);
    let bytes = replay.to_bytes();
    for _ in 0..1500 {
        let changed = repacked(&bytes, |plain| {
            let at = if rng.bool() { rng.usize(..70) } else { rng.usize(..plain.len()) };
            let noise: Vec<_> =
                (0..rng.usize(1..6)).map(|_| rng.u8(..) | rng.choice([0, 0x80]).unwrap()).collect();
            plain.splice(at..(at + rng.usize(..3)).min(plain.len()), noise);
        });
        let Ok(changed) = Replay::from_bytes(&changed) else { continue };
        let (Ok(mut watched), Ok(ghost)) = (changed.watch(&TRACK), changed.ghost(&TRACK)) else { continue };
        opened += 1;
        for tick in [450, 20, u32::MAX] {
            watched.seek(tick);
            watched.advance(Duration::from_millis(45), &[]);
            assert!(watched.standings().all(|kart| watched.pose(kart).position.is_finite()));
            assert!(ghost.at(tick as f32).pose.position.is_finite());
            ghost.split_ms(&watched, 0);
        }
        assert!(changed.verify(&TRACK).ok().is_none_or(|verified| verified.race == runner.race));
    }
    assert!(opened > 100, "{opened}");
}

#[test]
fn a_replay_is_not_played_on_another_variant() {
    let mirrored = TRACK.varied(Variant { mirror: true, reverse: false }).unwrap();
    assert!(matches!(RACED.0.watch(&mirrored), Err(Fault::OtherTrack { .. })));
    assert!(RACED.0.verify(&RACED.0.track(&mirrored).unwrap()).is_ok());
}

#[test]
fn the_commands_record_and_verify_and_refuse_by_name() {
    let here = folder("");
    let run = |arguments: &str| run(here.path(), arguments);
    let raced = run("race meadow-run --laps 1 --mirror --class fast --record a.replay --json").json();
    assert_eq!(run("replay verify a.replay --json").json(), raced);
    run("replay verify a.replay --track .").assert_refused(&["a.replay", "another track", "meadow-run"]);

    let raced = run("race . --bots 3 --elimination --reverse --record b.replay");
    assert_eq!(run("replay verify b.replay --track .").out, raced.out);
    run("replay verify b.replay").assert_refused(&["b.replay", "--track"]);

    let bytes = std::fs::read(here.path().join("a.replay")).unwrap();
    std::fs::write(here.path().join("cut.replay"), &bytes[..bytes.len() - 1]).unwrap();
    run("replay verify cut.replay").assert_refused(&["cut.replay", "damaged"]);
    run("replay verify collision.png").assert_refused(&["collision.png", "not a Paintkart replay"]);
    run("race . --record collision.png").assert_refused(&["collision.png", "overwritten"]);
}
