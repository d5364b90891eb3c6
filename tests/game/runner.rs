//! Fields of players and rivals, and the variants and hashes of tracks.

use std::time::Duration;

use glam::IVec2;
use image::{Rgb, RgbImage};
use paintkart::content::Track;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use sim::{Input, Variant};

use crate::support::{folder, ring, run};

#[test]
fn four_players_each_have_their_own_input_team_and_kart() {
    let players =
        [3, 2, 1, 0].map(|seat| Entrant { team: 2 * seat, kind: 7 - seat, driver: Driver::Human(seat) });
    let mut runner =
        Runner::new(Track::load("meadow-run".as_ref()).unwrap().course, Field::new(3, 15, None, &players));
    let pedals = [0.0, 1.0, 0.5, -1.0].map(|throttle| Input::analog(throttle, 0.0));
    runner.advance(Duration::from_millis(3100), &pedals);
    assert_eq!(runner.players(), [15, 14, 13, 12]);
    for (seat, &kart) in runner.players().iter().enumerate() {
        assert_eq!((runner.team(kart), runner.kind(kart)), (2 * seat, 7 - seat));
        assert_eq!(runner.race.karts[kart].throttle, pedals[seat].axes().0);
    }
    let mut teams: Vec<_> = (0..16).map(|kart| runner.team(kart)).collect();
    teams.sort_unstable();
    assert!(teams.into_iter().eq(0..16));
    assert_eq!(runner.field.entrants[0].name().to_string(), "Cobalt Bird");
}

#[test]
fn a_tracks_hash_follows_what_affects_the_race_and_nothing_else() {
    let hash = |manifest: &str, dot: Option<[u8; 3]>| {
        let (here, mut picture) = (folder(manifest), ring());
        for (x, y) in (10..30).flat_map(|x| (10..30).map(move |y| (x, y))) {
            dot.inspect(|&colour| picture.put_pixel(x, y, Rgb(colour)));
        }
        picture.save(here.path().join("collision.png")).unwrap();
        Track::load(here.path()).unwrap().hash
    };
    let plain = hash("", None);
    assert_eq!(hash("name = \"Other\"\nlaps = 5", Some([0x20, 0xa0, 0x40])), plain);
    assert_ne!(hash("", Some([0; 3])), plain);
    for manifest in ["scale = 2", "start = { x = 300, y = 340, heading = 0 }", "via = [[300, 60]]"] {
        assert_ne!(hash(manifest, None), plain, "{manifest}");
    }
}

#[test]
fn a_mirrored_track_has_its_own_pictures_mirrored_and_can_be_turned_back() {
    let here = folder("");
    for name in ["ground.png", "overlay.png"] {
        RgbImage::from_fn(3, 1, |x, _| Rgb([x as u8; 3])).save(here.path().join(name)).unwrap();
    }
    let painted = Track::load(here.path()).unwrap();
    let mirrored = painted.varied(Variant { mirror: true, reverse: false }).unwrap();
    let back = mirrored.varied(Variant::default()).unwrap();
    let pixels = |track: &Track, x| {
        [&track.ground, &track.overlay]
            .map(|layer| layer.as_ref().unwrap().pick(&[IVec2::new(x, 0)]).pixel(0, 0))
    };
    assert_eq!([pixels(&mirrored, 0), pixels(&back, 2)], [pixels(&painted, 2); 2]);
    assert_eq!(mirrored.course.start().facing.x, -painted.course.start().facing.x);
    assert_eq!(back.course.start(), painted.course.start());
}

#[test]
fn each_flag_of_the_race_command_changes_the_race() {
    let here = folder("");
    let race = |flags: &str| run(here.path(), &format!("race . --bots 3 --json{flags}")).json();
    let flags = [
        "",
        " --no-items",
        " --class slow",
        " --class fast",
        " --kart jet",
        " --reverse",
        " --mirror",
        " --elimination",
    ];
    let races = flags.map(race);
    let hashes: std::collections::BTreeSet<_> = races.iter().map(|race| race["hash"].as_str()).collect();
    assert_eq!(hashes.len(), flags.len());
    assert_eq!(races[4]["karts"][1]["kart"], "jet");
    let last = &races[7]["karts"][2];
    assert!(last["eliminated"] == true && last["finished"] == false && last["time"].is_null());
    assert_eq!(run(here.path(), "race . --kart tank").status, Some(2));
}
