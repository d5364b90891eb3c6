//! Bots and karts on every built-in track.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use paintkart::content::{KARTS, Track, built_in_tracks};
use paintkart::runner::{BEST_SKILL, Driver, Entrant, Field, Runner, medal_times};
use sim::{Input, MAX_KARTS, SpeedClass, Variant};

static TRACKS: LazyLock<Vec<Track>> = LazyLock::new(|| {
    built_in_tracks().iter().map(|listing| Track::load(listing.id.as_ref()).unwrap()).collect()
});

fn alone(track: &Track, kind: usize, driver: Driver, seed: u64) -> Runner {
    let field =
        Field { items: false, seed, ..Field::new(track.laps, 0, None, &[Entrant { team: 0, kind, driver }]) };
    Runner::new(Arc::clone(&track.course), field)
}

fn time_ms(track: &Track, kind: usize, skill: usize, seed: u64) -> u32 {
    let mut runner = alone(track, kind, Driver::Bot(skill), seed);
    while runner.tick() {}
    runner.race.karts[0].finish_ms().unwrap()
}

#[test]
fn each_skill_is_faster_than_the_one_below_on_every_track() {
    for (track, seed) in TRACKS.iter().flat_map(|track| [(track, 0), (track, 1)]) {
        let times: Vec<_> = (1..=BEST_SKILL).map(|skill| time_ms(track, 0, skill, seed)).collect();
        assert!(times.is_sorted_by(|a, b| a > b), "{}: {times:?}", track.listing.id);
    }
}

#[test]
fn the_lowest_skill_loses_to_holding_the_throttle_and_steering_with_keys() {
    for track in TRACKS.iter() {
        let mut runner = alone(track, 0, Driver::Human(0), 0);
        while !runner.race.is_over() && !runner.race.is_hopeless(&track.course) {
            let kart = &runner.race.karts[0];
            let here = track.course.station(kart.progress.spot().station);
            let ahead = (0..6).fold(here, |station, _| track.course.station(station.next));
            let middle = ahead.beside(ahead.room[0].midpoint(ahead.room[1]));
            let off = kart.pose.facing.angle_to(middle - kart.pose.position);
            runner.advance(Duration::from_millis(40), &[Input::analog(1.0, (off / 0.1).trunc())]);
        }
        let (beginner, bot) = (runner.race.karts[0].finish_ms(), time_ms(track, 0, 1, 0));
        assert!(beginner.is_some_and(|beginner| beginner < bot), "{}: {beginner:?} {bot}", track.listing.id);
    }
}

#[test]
fn no_kart_is_best_everywhere_and_each_is_near_the_best_somewhere() {
    let (mut wins, mut lag) = (vec![0; KARTS.len()], vec![f64::MAX; KARTS.len()]);
    for track in TRACKS.iter() {
        let times: Vec<_> = (0..KARTS.len()).map(|kind| time_ms(track, kind, BEST_SKILL, 0)).collect();
        let best = *times.iter().min().unwrap();
        for (kind, &time) in times.iter().enumerate() {
            wins[kind] += usize::from(time == best);
            lag[kind] = lag[kind].min(f64::from(time - best) / f64::from(best));
        }
    }
    assert!(wins.iter().all(|&wins| 3 * wins <= 2 * TRACKS.len()), "{wins:?}");
    assert!(lag.iter().all(|&lag| lag < 0.02), "{lag:?}");
}

/// `RACES=1000 cargo test` runs the full sweep.
#[test]
fn every_bot_finishes_every_seeded_race() {
    for seed in 0..std::env::var("RACES").map_or(32, |races| races.parse().unwrap()) {
        let (mut rng, track) = (fastrand::Rng::with_seed(seed), &TRACKS[seed as usize % TRACKS.len()]);
        let variant = Variant { reverse: rng.bool() && track.one_way().is_none(), mirror: rng.bool() };
        let entrant = |team| Entrant {
            team,
            kind: rng.usize(..KARTS.len()),
            driver: Driver::Bot(rng.usize(1..=BEST_SKILL)),
        };
        let field = Field {
            entrants: (0..[8, MAX_KARTS, 3][seed as usize % 3]).map(entrant).collect(),
            laps: track.laps,
            class: SpeedClass::ALL[rng.usize(..3)],
            items: rng.u8(..4) > 0,
            elimination: seed % 7 == 6,
            seed,
        };
        let mut runner = Runner::new(track.varied(variant).unwrap().course, field);
        while runner.tick() {}
        let (karts, laps) = (&runner.race.karts, runner.race.setup.laps as usize);
        let home = karts.iter().filter(|kart| kart.finished && kart.lap_times_ms().count() == laps).count();
        let out = karts.iter().filter(|kart| kart.eliminated.is_some()).count();
        let wanted = if runner.field.elimination { (1, karts.len() - 1) } else { (karts.len(), 0) };
        assert_eq!((home, out), wanted, "seed {seed} on {}", track.listing.id);
    }
}

#[test]
fn medals_are_the_times_of_bots_driving_alone() {
    let track = &TRACKS[0];
    let medals = medal_times(&track.course, track.laps, SpeedClass::Normal).unwrap();
    assert_eq!(
        [medals.bronze_ms, medals.silver_ms, medals.gold_ms],
        [2, 4, 5].map(|skill| time_ms(track, 0, skill, 0))
    );
    assert!(medal_times(&track.course, track.laps, SpeedClass::Fast).unwrap().gold_ms < medals.gold_ms);
}
