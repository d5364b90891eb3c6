//! `map import` and `map new`, and racing pictures that are not in the palette.

use std::fs;
use std::path::Path;

use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage, imageops};
use paintkart::content::Track;
use sim::Surface;

use crate::drawing::*;
use crate::support::run;

/// Imports the picture, and checks that the lap follows the drawn loop and that the picture itself races too.
fn import(name: &str, picture: &RgbaImage, arguments: &str) -> Track {
    let here = tempfile::tempdir().unwrap();
    picture.save(here.path().join("in.png")).unwrap();
    let imported = run(here.path(), format!("map import in.png -o out {arguments}").trim());
    assert_eq!(imported.status, Some(0), "{name}: {}", imported.err);
    let track = Track::load(&here.path().join("out")).unwrap();
    let direct =
        Track::load(&here.path().join("in.png")).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
    for course in [&track.course, &direct.course] {
        let to_drawing = SIZE.as_vec2() / course.terrain().size();
        let astray = course
            .main_lap()
            .iter()
            .map(|station| SPOTS[(station.position * to_drawing).as_ivec2()].distance)
            .fold(0.0, f32::max);
        assert!(
            astray < 10.0 && course.length() * to_drawing.x > 1200.0,
            "{name}: the lap strays {astray} px"
        );
    }
    let collision = image::open(here.path().join("out/collision.png")).unwrap().into_rgb8();
    assert!(
        collision.pixels().all(|pixel| Surface::ALL.iter().any(|surface| surface.rgb() == pixel.0)),
        "{name}"
    );
    assert_eq!(
        (collision.width() % picture.width(), collision.height() % picture.height()),
        (0, 0),
        "{name}"
    );
    track
}

/// Across the road at several places, in pixels of the map.
fn road_width(track: &Track) -> f32 {
    let map = track.course.terrain().map();
    map.values().iter().filter(|surface| surface.is_paved()).count() as f32
        / (track.course.length() / track.course.terrain().scale())
}

fn has_walls(track: &Track) -> bool {
    track.course.terrain().map().values().contains(&Surface::Wall)
}

#[test]
fn a_pencil_stroke_is_widened_about_its_centre_line() {
    let frame = |spot: Spot| f32::from(spot.at.min(SIZE - 1 - spot.at).min_element() < 3);
    let pictures = [
        ("pencil", paint(WHITE, &[(BLACK, &stroke(2.0))])),
        ("one crisp pixel", paint(WHITE, &[(BLACK, &|spot| f32::from(spot.distance < 0.6))])),
        ("grey pencil", paint(WHITE, &[(opaque([120; 3]), &stroke(2.4))])),
        ("blue pen on cream", paint(opaque([250, 245, 225]), &[(opaque([30, 40, 160]), &stroke(3.0))])),
        ("chalk", paint(opaque([20, 60, 40]), &[(WHITE, &stroke(3.0))])),
        ("not quite closed", paint(WHITE, &[(BLACK, &band(2.5, 0.5, 0.992))])),
        ("framed", paint(WHITE, &[(BLACK, &stroke(2.5)), (BLACK, &frame)])),
        (
            "on shaded paper",
            paint(
                WHITE,
                &[(opaque([170; 3]), &|spot| spot.at.x as f32 / 700.0), (opaque([90; 3]), &stroke(2.5))],
            ),
        ),
        ("on transparency", paint([0; 4], &[(BLACK, &stroke(2.5))])),
        (
            "as a JPEG",
            image::load_from_memory(&as_jpeg(&paint(WHITE, &[(BLACK, &stroke(2.5))]), 60)).unwrap().into(),
        ),
    ];
    for (name, picture) in pictures {
        let track = import(name, &picture, "");
        assert!(road_width(&track) > 15.0 && (name == "framed" || !has_walls(&track)), "{name}");
    }
}

#[test]
fn two_outlines_are_the_roads_edges_and_stay_as_barriers() {
    let start_line = band(40.0, 0.3, 0.003);
    let pictures = [
        ("thin", paint(WHITE, &[(BLACK, &outlines(40.0, 1.5))])),
        ("crisp", paint(WHITE, &[(BLACK, &|spot| f32::from((spot.distance - 20.0).abs() < 0.6))])),
        ("thick", paint(WHITE, &[(BLACK, &outlines(44.0, 7.0))])),
        ("blue", paint(WHITE, &[(opaque([0, 0, 220]), &outlines(40.0, 3.0))])),
        ("with a line across", paint(WHITE, &[(BLACK, &outlines(40.0, 2.5)), (BLACK, &start_line)])),
    ];
    for (name, picture) in pictures {
        let track = import(name, &picture, "");
        assert!(
            (34.0..41.0).contains(&road_width(&track)) && has_walls(&track),
            "{name}: {}",
            road_width(&track)
        );
    }
}

#[test]
fn a_drawn_road_in_any_colours_keeps_its_shape() {
    let (road, tarmac, lawn) = (stroke(44.0), opaque([45, 45, 55]), opaque([90, 160, 70]));
    let chequer = band(44.0, 0.55, 0.012);
    let squares = |spot: Spot| chequer(spot) * ((spot.at / 5).element_sum() % 2) as f32;
    let mut junk = fastrand::Rng::with_seed(0);
    let mut alpha_only = paint([0; 4], &[(opaque([10, 200, 10]), &|spot| f32::from(spot.distance < 22.0))]);
    alpha_only
        .pixels_mut()
        .filter(|pixel| pixel[3] == 0)
        .for_each(|pixel| *pixel = Rgba([junk.u8(..), junk.u8(..), junk.u8(..), 0]));
    let pictures = [
        ("black on white", paint(WHITE, &[(BLACK, &road)])),
        ("red on white", paint(WHITE, &[(opaque([237, 28, 36]), &road)])),
        ("white on black", paint(BLACK, &[(WHITE, &road)])),
        ("white on grey", paint(opaque([128; 3]), &[(WHITE, &road)])),
        (
            "tinted in bands",
            paint(
                opaque([0, 80, 0]),
                &[(opaque([0, 255, 0]), &road), (opaque([200, 255, 0]), &band(44.0, 0.2, 0.2))],
            ),
        ),
        (
            "chequered",
            paint(
                opaque([200, 170, 90]),
                &[(opaque([60, 30, 80]), &road), (WHITE, &chequer), (BLACK, &squares)],
            ),
        ),
        ("chequered on black", paint(BLACK, &[(WHITE, &road), (BLACK, &squares)])),
        ("kerbed", paint(lawn, &[(opaque([200, 40, 40]), &stroke(54.0)), (tarmac, &road)])),
        ("a line down the middle", paint(lawn, &[(tarmac, &road), (WHITE, &stroke(3.0))])),
        ("only alpha matters", alpha_only),
    ];
    for (name, picture) in pictures {
        let width = road_width(&import(name, &picture, ""));
        assert!((41.0..47.0).contains(&width), "{name}: {width}");
    }
}

#[test]
fn a_tiny_picture_is_enlarged_by_a_whole_number() {
    let tiny = imageops::resize(
        &paint(WHITE, &[(BLACK, &|spot| f32::from(spot.distance < 12.0))]),
        70,
        50,
        imageops::Nearest,
    );
    assert!(import("tiny", &tiny, "").course.terrain().map().size().x > 70);
}

#[test]
fn a_start_settles_which_loop_and_which_way() {
    let (at, onwards) = (centre_line(0.25), (centre_line(0.251) - centre_line(0.25)).normalize());
    let rival = |spot: Spot| 12.0 - (spot.at.as_vec2().distance(Vec2::new(350.0, 250.0)) - 70.0).abs();
    let picture = paint(WHITE, &[(BLACK, &stroke(24.0)), (BLACK, &rival)]);
    for facing in [onwards, -onwards] {
        let course = import(
            "outer",
            &picture,
            &format!("--start {},{},{}", at.x, at.y, facing.to_angle().to_degrees()),
        )
        .course;
        assert!(
            (course.start().position / course.terrain().scale()).distance(at) < 3.0
                && course.start().facing.dot(facing) > 0.95
        );
    }
    let here = tempfile::tempdir().unwrap();
    picture.save(here.path().join("in.png")).unwrap();
    run(here.path(), "map import in.png --start 350,180,0 -o inner");
    let inner = Track::load(&here.path().join("inner")).unwrap();
    assert!(inner.course.length() / inner.course.terrain().scale() < 500.0);
    assert!(inner.laps > import("outer", &picture, "").laps, "a shorter lap is raced more times");
}

#[test]
fn a_picture_with_no_loop_is_refused_and_nothing_is_written() {
    let here = tempfile::tempdir().unwrap();
    paint(WHITE, &[(BLACK, &band(3.0, 0.25, 0.4))]).save(here.path().join("arc.png")).unwrap();
    run(here.path(), "map import arc.png -o out").assert_refused(&["arc.png", "loop"]);
    assert!(!here.path().join("out").exists());
}

#[test]
fn a_new_track_is_sound_and_nothing_is_overwritten_unasked() {
    let here = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(here.path().join("mine").join(name)).unwrap();
    assert_eq!(run(here.path(), "map new mine").status, Some(0));
    assert_eq!(run(here.path(), "map check mine --json").json()["problems"], serde_json::json!([]));
    let palette = String::from_utf8(read("swatches.gpl")).unwrap();
    assert!(palette.starts_with("GIMP Palette\n") && palette.contains("128 128 128\tRoad\n"));
    let track = Track::load(&here.path().join("mine")).unwrap();
    assert_eq!(track.course.terrain().map()[IVec2::new(400, 100)], Surface::Start);

    fs::write(here.path().join("mine/track.toml"), "laps = 9").unwrap();
    fs::remove_file(here.path().join("mine/swatches.gpl")).unwrap();
    fs::write(here.path().join("copy.png"), read("collision.png")).unwrap();
    for command in ["map new mine", "map import copy.png -o mine"] {
        run(here.path(), command).assert_refused(&["already exists", "--force"]);
    }
    assert!(read("track.toml") == b"laps = 9" && !Path::exists(&here.path().join("mine/swatches.gpl")));
    assert_eq!(run(here.path(), "map new mine --force").status, Some(0));
    assert_ne!(read("track.toml"), b"laps = 9");
}

#[test]
fn scribbles_and_noise_give_a_track_or_a_refusal_and_never_a_panic() {
    let here = tempfile::tempdir().unwrap();
    let mut raced = 0;
    for seed in 0..std::env::var("SCRIBBLES").map_or(150, |count| count.parse().unwrap()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let colour = |rng: &mut fastrand::Rng| {
            let colours = [
                WHITE,
                BLACK,
                opaque([128; 3]),
                opaque(rng.choice(Surface::ALL).unwrap().rgb()),
                [rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..)],
            ];
            Rgba(rng.choice(colours).unwrap())
        };
        let mut picture = RgbaImage::from_pixel(rng.u32(1..260), rng.u32(1..260), colour(&mut rng));
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        for _ in 0..rng.u32(1..5) {
            let (ink, reach, mut at, mut heading) =
                (colour(&mut rng), rng.i32(0..7), size * rng.f32(), rng.f32() * 7.0);
            let curl = (rng.f32() - 0.5) * 0.1;
            for _ in 0..rng.u32(0..900) {
                heading += curl + (rng.f32() - 0.5) * 0.2;
                at = (at + Vec2::from_angle(heading)).clamp(Vec2::ZERO, size - 1.0);
                let brush = RgbaImage::from_pixel(2 * reach as u32 + 1, 2 * reach as u32 + 1, ink);
                imageops::replace(
                    &mut picture,
                    &brush,
                    at.x as i64 - i64::from(reach),
                    at.y as i64 - i64::from(reach),
                );
            }
        }
        let specks = rng.choice([0, 0, 2, 60]).unwrap();
        picture
            .pixels_mut()
            .for_each(|pixel| *pixel = if rng.u8(..) < specks { colour(&mut rng) } else { *pixel });
        picture.save(here.path().join("in.png")).unwrap();
        for command in ["map check in.png --report report.png", "map import in.png -o out --force"] {
            let ran = run(here.path(), command);
            assert!(matches!(ran.status, Some(0 | 1)), "seed {seed}: {}", ran.err);
            raced += u32::from(ran.status == Some(0));
        }
    }
    assert!(raced > 20, "too few scribbles were loops for this to test much");
}
