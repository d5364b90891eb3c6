//! The commands, run as a script would run them.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{folder, ring, run};

#[test]
fn every_listed_track_is_raced_to_the_end_in_laps_of_20_to_45_seconds() {
    let here = folder("");
    let tracks = run(here.path(), "map list --json").json();
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap();
    assert_eq!(
        tracks.as_array().unwrap().len(),
        folders.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
    );
    for track in tracks.as_array().unwrap() {
        assert!(track["theme"].is_string());
        let race =
            run(here.path(), &format!("race {} --laps 3 --no-items --json", track["id"].as_str().unwrap()))
                .json();
        assert_eq!((&race["track"], race["karts"].as_array().unwrap().len()), (&track["name"], 8));
        for (kart, place) in race["karts"].as_array().unwrap().iter().zip(1..) {
            let laps: Vec<f64> =
                kart["laps"].as_array().unwrap().iter().map(|lap| lap.as_f64().unwrap()).collect();
            assert!(kart["finished"] == true && kart["place"] == place && kart["rescues"] == 0, "{race}");
            assert!(laps.len() == 3 && laps.iter().all(|lap| (20.0..45.0).contains(lap)), "{race}");
            assert!((laps.iter().sum::<f64>() - kart["time"].as_f64().unwrap()).abs() < 1e-6);
        }
    }
}

#[test]
fn a_race_repeats_exactly_for_one_seed() {
    let here = folder("");
    let hash = |seed: u32| {
        run(here.path(), &format!("race . --seed {seed} --no-items --json")).json()["hash"].clone()
    };
    assert_eq!(hash(5), hash(5));
    assert_ne!(hash(5), hash(6));
}

#[test]
fn a_trace_follows_each_kart_round_the_painted_road() {
    let here = folder("");
    let race = run(here.path(), "race . --bots 3 --laps 2 --skill 2 --trace trace.csv --json").json();
    let trace = fs::read_to_string(here.path().join("trace.csv")).unwrap();
    assert!(trace.starts_with("time,kart,x,y,lap\n"));
    let (road, mut latest) = (ring(), BTreeMap::new());
    for row in trace.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let [time, x, y] = [0, 2, 3].map(|column| row[column].parse::<f64>().unwrap());
        assert!(time - latest.insert(row[1], time).unwrap_or(0.0) < 0.0401);
        assert_eq!(*road.get_pixel(x as u32, y as u32), crate::support::GREY);
    }
    for kart in race["karts"].as_array().unwrap() {
        assert!((latest[kart["name"].as_str().unwrap()] - kart["time"].as_f64().unwrap()).abs() < 0.011);
    }
}

#[test]
fn a_shot_is_one_repeatable_frame_and_never_overwrites_the_track() {
    let here = folder("");
    let shot = |at: &str| {
        assert_eq!(run(here.path(), &format!("shot . --at {at} --view top -o shot.png")).status, Some(0));
        image::open(here.path().join("shot.png")).unwrap().into_rgba8()
    };
    assert_eq!(shot("2.5").dimensions(), (640, 360));
    assert!(shot("2.5") == shot("2.5") && shot("2.5") != shot("3"));
    run(here.path(), "shot . -o collision.png").assert_refused(&["collision.png", "overwritten"]);
}

#[test]
fn the_benchmark_times_a_users_sprite_beside_memcpy_and_charts_it() {
    let here = folder("");
    image::RgbaImage::from_fn(21, 33, |x, y| image::Rgba([200, 90, 0, (x * y) as u8]))
        .save(here.path().join("own.png"))
        .unwrap();
    let rows = run(
        here.path(),
        "bench --quick --sprite own.png --size 301x203 --simd portable --threads 2 --chart c.svg --json",
    )
    .json();
    let of = |contender: &str| {
        rows.as_array().unwrap().iter().filter(|row| row["contender"] == contender).collect::<Vec<_>>()
    };
    assert_eq!((of("paintkart").len(), of("limit-memcpy").len()), (3, 3));
    assert!(
        of("paintkart")
            .iter()
            .all(|row| row["simd"] == "portable" && row["threads"] == 2 && row["target"] == "301x203")
    );
    assert_eq!(fs::read_to_string(here.path().join("c.svg")).unwrap().matches("own-").count(), 3);

    assert_eq!(run(here.path(), "bench --quick --scene keyed16").out.matches("| keyed16").count(), 4);
    run(here.path(), "bench --sprite track.toml").assert_refused(&["track.toml", "not a PNG"]);
    assert_eq!(run(here.path(), "bench --simd mmx").status, Some(2));
}

#[test]
fn bad_input_gets_one_message_that_names_the_file_and_the_cause() {
    let here = folder("");
    let path = |name: &str| here.path().join(name);
    let png = fs::read(path("collision.png")).unwrap();
    fs::write(path("half.png"), &png[..png.len() / 2]).unwrap();
    fs::write(path("empty.png"), "").unwrap();
    fs::write(path("words.png"), "not a picture").unwrap();
    fs::create_dir(path("bare")).unwrap();
    image::imageops::crop_imm(&ring(), 0, 0, 300, 400).to_image().save(path("open.png")).unwrap();
    image::GrayImage::new(8193, 1).save(path("wide.png")).unwrap();
    image::GrayImage::new(50, 50).save(path("black.png")).unwrap();

    let cases = [
        ("missing.png", "no such file"),
        ("half.png", "damaged"),
        ("empty.png", "not a PNG"),
        ("words.png", "not a PNG"),
        ("bare", "collision.png"),
        ("open.png", "loop"),
        ("wide.png", "8192"),
        ("black.png", "no road"),
    ];
    for (file, cause) in cases {
        run(here.path(), &format!("race {file}")).assert_refused(&[file, cause]);
        run(here.path(), &format!("shot {file} -o out.png")).assert_refused(&[file, cause]);
    }
    run(here.path(), "race . --trace nowhere/trace.csv").assert_refused(&["nowhere/trace.csv"]);
}

#[test]
#[cfg(all(target_os = "linux", feature = "desktop"))]
fn with_no_display_the_game_says_so_and_nothing_else() {
    for arguments in ["play .", "--quit-after 1"] {
        let played = run(folder("").path(), arguments);
        played.assert_refused(&["no display"]);
        assert_eq!(played.err.lines().count(), 1);
    }
}

#[test]
fn wrong_usage_has_status_two() {
    let here = folder("");
    for arguments in [
        "race",
        "race . --laps 100",
        "race . --bots 0",
        "race . --skill 6",
        "shot . --at nan -o a.png",
        "fly",
    ] {
        assert_eq!(run(here.path(), arguments).status, Some(2), "{arguments}");
    }
}
