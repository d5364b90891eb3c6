//! Last place drops out each lap.

use paintkart_sim::*;

use crate::paint::oval;
use crate::track::{Trial, course, setup};

#[test]
fn the_last_kart_round_drops_out_each_lap_and_gets_no_time() {
    for karts in [1, 2, 3, 8] {
        let mut trial = Trial::with(course(oval()), Setup { elimination: true, ..setup(karts, 50) });
        trial.run_bots(|kart| 1 + kart % 5, karts as u64, |_| {});
        let race = &trial.race;
        assert_eq!(race.setup.laps as usize, (karts - 1).max(1));
        for (index, kart) in race.karts.iter().enumerate() {
            let place = race.place(index, &trial.course);
            assert_eq!((kart.finish_ms().is_some(), kart.eliminated.is_none()), (place == 1, place == 1));
            let Some(out) = kart.eliminated else { continue };
            assert_eq!((out.place, kart.lap_ends_ms.len()), (place, karts - place));
            let survivors = race.karts.iter().filter_map(|other| other.lap_ends_ms.get(karts - place));
            assert_eq!((survivors.clone().count(), survivors.max()), (place - 1, Some(&out.at_ms)));
            assert!(trial.events.contains(&Event::Kart(index, Happening::Eliminated)));
        }
    }
}

#[test]
fn karts_that_never_move_drop_out_from_the_back_and_hold_nobody_up() {
    let Trial { course, mut race, mut events } =
        Trial::with(course(oval()), Setup { elimination: true, ..setup(4, 1) });
    let mut bot = Bot::new(0, race.setup.tuning.skills[4], 0);
    while !race.is_over() {
        let input = bot.drive(&race, &course);
        race.step(&course, &[input], &mut events);
    }
    assert!(race.karts[0].finished);
    let out = |kart: usize| race.karts[kart].eliminated.map(|out| (out.place, out.at_ms));
    let ends_ms = &race.karts[0].lap_ends_ms;
    assert_eq!([3, 2, 1].map(out), [(4, ends_ms[1]), (3, ends_ms[2]), (2, ends_ms[2])].map(Some));
}
