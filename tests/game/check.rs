//! `map check`: each fault is found, at its place.

use glam::Vec2;
use image::{ImageEncoder, Rgba, RgbaImage, imageops};
use serde_json::Value;
use sim::Surface;

use crate::drawing::*;
use crate::support::run;

fn fill(picture: &mut RgbaImage, [x, y, width, height]: [u32; 4], colour: [u8; 4]) {
    imageops::replace(picture, &RgbaImage::from_pixel(width, height, Rgba(colour)), x.into(), y.into());
}

fn of(surface: Surface) -> [u8; 4] {
    opaque(surface.rgb())
}

/// A 900x600 frame of road, 60 px wide, with its start at (450, 80), heading east.
fn sound_map() -> RgbaImage {
    let mut picture = RgbaImage::from_pixel(900, 600, Rgba(WHITE));
    for (rect, colour) in [
        ([50, 50, 800, 500], of(Surface::Road)),
        ([110, 110, 680, 380], WHITE),
        ([449, 50, 3, 60], of(Surface::Start)),
        ([425, 77, 6, 6], of(Surface::Start)),
    ] {
        fill(&mut picture, rect, colour);
    }
    picture
}

fn check_folder(picture: &RgbaImage, more: impl Fn(&std::path::Path)) -> Value {
    let here = tempfile::tempdir().unwrap();
    picture.save(here.path().join("collision.png")).unwrap();
    more(here.path());
    let checked = run(here.path(), "map check . --json --report report.png");
    let verdict: Value = serde_json::from_str(&checked.out).unwrap();
    assert_eq!(checked.status, Some(i32::from(verdict["ok"] == false)));
    assert!(image::open(here.path().join("report.png")).is_ok());
    verdict
}

fn check_with(changes: &[([u32; 4], [u8; 4])]) -> Value {
    let mut picture = sound_map();
    changes.iter().for_each(|&(rect, colour)| fill(&mut picture, rect, colour));
    check_folder(&picture, |_| {})
}

fn point(value: &Value) -> Vec2 {
    Vec2::new(value[0].as_f64().unwrap() as f32, value[1].as_f64().unwrap() as f32)
}

/// The first problem is of this level and kind, and near this place. Returns its message.
fn assert_first(verdict: &Value, level: &str, kind: &str, (x, y): (f32, f32)) -> String {
    let problem = &verdict["problems"][0];
    assert!(problem["level"] == level && problem["kind"] == kind, "not {kind}: {}", verdict["problems"]);
    assert!(point(&problem["at"]).distance(Vec2::new(x, y)) < 45.0, "{problem}");
    problem["message"].as_str().unwrap().into()
}

#[test]
fn a_sound_map_has_no_warnings_a_start_and_a_closed_line_on_the_road() {
    let verdict = check_with(&[]);
    assert_eq!(
        (&verdict["problems"], &verdict["size"]),
        (&serde_json::json!([]), &serde_json::json!([900, 600]))
    );
    let start = &verdict["start"];
    assert!(
        point(&serde_json::json!([start["x"], start["y"]])).distance(Vec2::new(450.5, 80.0)) < 1.0
            && start["heading"] == 0.0,
        "{start}"
    );
    let (line, road) = (verdict["racing_line"].as_array().unwrap(), sound_map());
    assert_eq!(line.first(), line.last());
    assert!(line.iter().map(point).all(|at| road.get_pixel(at.x as u32, at.y as u32).0 != WHITE));
}

#[test]
fn the_built_in_tracks_have_no_warnings() {
    for track in paintkart::content::built_in_tracks() {
        assert_eq!(
            run(&std::env::temp_dir(), &format!("map check {} --json", track.id)).json()["problems"],
            serde_json::json!([])
        );
    }
}

#[test]
fn a_cut_loop_is_an_error_at_the_gap() {
    for (kind, width, colour) in
        [("broken", 20, WHITE), ("blocked", 1, BLACK), ("flooded", 70, of(Surface::Water))]
    {
        assert_first(
            &check_with(&[([300, 470, width, 100], colour)]),
            "error",
            kind,
            (300.0 + width as f32 / 2.0, 520.0),
        );
    }
    assert_first(&check_with(&[([0, 0, 900, 600], of(Surface::Grass))]), "error", "no-road", (450.0, 300.0));
}

#[test]
fn a_narrow_neck_is_a_warning_and_one_that_no_kart_fits_is_an_error() {
    let neck = |gap: u32, colour| {
        check_with(&[([300, 480, 40, 40 - gap / 2], colour), ([300, 520 + gap / 2, 40, 40], colour)])
    };
    assert_first(&neck(12, WHITE), "warning", "narrow", (320.0, 520.0));
    assert_first(&neck(6, BLACK), "error", "narrow", (320.0, 520.0));
}

#[test]
fn a_gap_that_wedges_is_found_but_a_corner_or_a_wide_gate_is_not() {
    let gate = |gap: u32| check_with(&[([200, 556, 200, 14], BLACK), ([400 + gap, 556, 200, 14], BLACK)]);
    assert_first(&gate(6), "warning", "wedge", (403.0, 563.0));
    assert_eq!(gate(24)["problems"], serde_json::json!([]));
    assert_eq!(
        check_with(&[([110, 110, 680, 380], BLACK), ([20, 20, 860, 30], BLACK), ([20, 20, 30, 560], BLACK)])
            ["problems"],
        serde_json::json!([])
    );
}

#[test]
fn a_cut_that_saves_time_is_reported_with_its_seconds_until_it_is_walled() {
    // A hairpin into the infield of a long lap, with a strip of grass between its legs.
    let hairpin = |divider| {
        let mut picture = RgbaImage::from_pixel(2600, 1300, Rgba(WHITE));
        let road = of(Surface::Road);
        for (rect, colour) in [
            ([50, 50, 2500, 1200], road),
            ([110, 110, 2380, 1080], WHITE),
            ([1200, 900, 130, 300], road),
            ([1260, 960, 10, 340], divider),
        ] {
            fill(&mut picture, rect, colour);
        }
        check_folder(&picture, |_| {})
    };
    let verdict = hairpin(WHITE);
    let problem = &verdict["problems"][0];
    assert!(problem["kind"] == "shortcut" && (point(&problem["at"]).x - 1265.0).abs() < 30.0, "{verdict}");
    let seconds: f32 =
        problem["message"].as_str().unwrap().split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!((1.5..5.0).contains(&seconds), "{seconds}");
    assert_eq!(hairpin(BLACK)["problems"], serde_json::json!([]));
}

#[test]
fn a_bad_start_is_reported() {
    let red = of(Surface::Start);
    assert_first(&check_with(&[([449, 70, 3, 40], of(Surface::Road))]), "warning", "start", (450.0, 80.0));
    assert_first(&check_with(&[([300, 490, 2, 40], red)]), "warning", "start", (300.0, 510.0));
    assert_first(&check_with(&[([340, 50, 50, 60], of(Surface::Mud))]), "warning", "start", (385.0, 80.0));
    let mut crooked = sound_map();
    fill(&mut crooked, [420, 50, 40, 60], of(Surface::Road));
    (0..60).for_each(|step| fill(&mut crooked, [420 + step, 50 + step, 3, 1], red));
    assert!(
        assert_first(&check_folder(&crooked, |_| {}), "warning", "start", (450.0, 80.0)).contains("crooked")
    );
    let typed = |start: &'static str| {
        check_folder(&sound_map(), |folder| std::fs::write(folder.join("track.toml"), start).unwrap())
    };
    assert_first(&typed("start = { x = 450, y = 300, heading = 0 }"), "error", "start", (450.0, 300.0));
    assert_first(&typed("start = { x = 450, y = 520, heading = 85 }"), "warning", "start", (450.0, 520.0));
}

#[test]
fn a_colour_that_means_nothing_and_a_picture_that_does_not_fit_are_warnings() {
    let message = assert_first(
        &check_with(&[([300, 200, 120, 100], opaque([255, 174, 201]))]),
        "warning",
        "colour",
        (360.0, 250.0),
    );
    assert!(message.contains("#ffaec9"));
    let ground = |width, height| {
        check_folder(&sound_map(), |folder| {
            RgbaImage::new(width, height).save(folder.join("ground.png")).unwrap()
        })
    };
    assert!(
        assert_first(&ground(600, 600), "warning", "picture", (450.0, 300.0))
            .contains("ground.png is 600x600")
    );
    assert_eq!(ground(300, 200)["problems"], serde_json::json!([]));
}

#[test]
fn a_doubtful_route_is_an_error_that_via_settles() {
    let mut picture = RgbaImage::from_pixel(1800, 600, Rgba(WHITE));
    let mut unmarked = sound_map();
    fill(&mut unmarked, [400, 50, 100, 60], of(Surface::Road));
    [0, 900].into_iter().for_each(|x| imageops::replace(&mut picture, &unmarked, x, 0));
    let problem = &check_folder(&picture, |_| {})["problems"][0];
    assert!(problem["kind"] == "route" && problem["message"].as_str().unwrap().contains("via"), "{problem}");
    let settled = check_folder(&picture, |folder| {
        std::fs::write(folder.join("track.toml"), "via = [[1350, 80]]").unwrap()
    });
    assert!(settled["ok"] == true && settled["start"]["x"].as_f64().unwrap() > 900.0);
}

#[test]
fn soft_edges_jpeg_and_default_swatches_give_the_same_track() {
    let picture = |swatches: bool, crisp: bool| {
        let colour = |surface: Surface, swatch: u32| {
            if swatches { (swatch << 8 | 255).to_be_bytes() } else { of(surface) }
        };
        let pond = |spot: Spot| 50.0 - spot.at.as_vec2().distance(Vec2::new(350.0, 250.0));
        let coats: [Coat; 6] = [
            (colour(Surface::Sand, 0xefe4b0), &band(66.0, 0.1, 0.15)),
            (colour(Surface::Road, 0x7f7f7f), &stroke(40.0)),
            (colour(Surface::Mud, 0xb97a57), &band(40.0, 0.7, 0.03)),
            (colour(Surface::Water, 0x3f48cc), &pond),
            (BLACK, &outlines(80.0, 2.0)),
            (colour(Surface::Start, 0xed1c24), &band(40.0, 0.3, 0.003)),
        ];
        let edges = coats
            .map(|(_, cover)| move |spot| if crisp { f32::from(cover(spot) > 0.5) } else { cover(spot) });
        paint(
            colour(Surface::Grass, 0x22b14c),
            &std::array::from_fn::<Coat, 6, _>(|coat| (coats[coat].0, &edges[coat])),
        )
    };
    let here = tempfile::tempdir().unwrap();
    let read = |bytes: Vec<u8>| {
        std::fs::write(here.path().join("map.PNG"), bytes).unwrap();
        let verdict = run(here.path(), "map check map.PNG --json --surfaces read.png").json();
        (verdict, image::open(here.path().join("read.png")).unwrap().into_rgb8())
    };
    let png = |picture: RgbaImage| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    // Stored on its side, with the EXIF tag that says to turn it a quarter clockwise.
    let mut sideways = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut sideways, 92);
    encoder
        .set_exif_metadata(b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec())
        .unwrap();
    image::DynamicImage::from(picture(false, false))
        .rotate270()
        .into_rgb8()
        .write_with_encoder(encoder)
        .unwrap();

    let (clean, expected) = read(png(picture(false, true)));
    assert!(expected == image::DynamicImage::from(picture(false, true)).into_rgb8());
    for (name, bytes) in [
        ("swatches", png(picture(true, true))),
        ("soft", png(picture(true, false))),
        ("JPEG", as_jpeg(&picture(false, false), 80)),
        ("EXIF", sideways),
    ] {
        let (verdict, actual) = read(bytes);
        let is_near = |x: u32, y: u32, pixel| {
            (0..25).any(|step| {
                expected.get_pixel_checked((x + step % 5).wrapping_sub(2), (y + step / 5).wrapping_sub(2))
                    == Some(pixel)
            })
        };
        let strangers = actual.enumerate_pixels().filter(|&(x, y, pixel)| !is_near(x, y, pixel)).count();
        assert!(
            strangers <= if name == "JPEG" { 12 } else { 0 },
            "{name}: {strangers} pixels are of a third surface"
        );
        let start =
            |verdict: &Value| ["x", "y", "heading"].map(|key| verdict["start"][key].as_f64().unwrap());
        assert!(
            start(&verdict).iter().zip(start(&clean)).all(|(a, b)| (a - b).abs() < 3.0),
            "{name}: {}",
            verdict["start"]
        );
        assert_eq!(verdict["problems"], clean["problems"], "{name}");
    }
}

#[test]
fn jpeg_ringing_beside_the_start_line_never_cuts_the_road() {
    let here = tempfile::tempdir().unwrap();
    for shift in 0..8 {
        let mut picture = sound_map();
        fill(&mut picture, [420, 50, 60, 60], of(Surface::Road));
        fill(&mut picture, [440 + shift, 50, 4, 60], of(Surface::Start));
        std::fs::write(here.path().join("map.jpg"), as_jpeg(&picture, 75)).unwrap();
        assert_eq!(
            run(here.path(), "map check map.jpg --json").json()["problems"],
            serde_json::json!([]),
            "shift {shift}"
        );
    }
}

#[test]
fn cut_and_lying_files_are_refused_by_name_even_with_json() {
    let here = tempfile::tempdir().unwrap();
    let picture = image::DynamicImage::from(sound_map()).into_rgb8();
    for extension in ["jpg", "bmp", "gif", "webp", "png"] {
        let (name, path) = (format!("map.{extension}"), here.path().join(format!("map.{extension}")));
        picture.save(&path).unwrap();
        assert_eq!(
            run(here.path(), &format!("map check {name} --json")).json()["problems"],
            serde_json::json!([]),
            "{name}"
        );
        let whole = std::fs::read(&path).unwrap();
        std::fs::write(&path, &whole[..whole.len() * 2 / 3]).unwrap();
        run(here.path(), &format!("map check {name}")).assert_refused(&[&name, "damaged"]);
    }
    // A header that claims 30,000 pixels a side.
    let mut lying = Vec::new();
    picture.write_to(&mut std::io::Cursor::new(&mut lying), image::ImageFormat::Bmp).unwrap();
    lying[18..26].copy_from_slice(&[30_000_u32.to_le_bytes(); 2].concat());
    std::fs::write(here.path().join("lying.bmp"), lying).unwrap();
    let checked = run(here.path(), "map check lying.bmp --json");
    let verdict: Value = serde_json::from_str(&checked.out).unwrap();
    assert!(
        checked.status == Some(1)
            && verdict["ok"] == false
            && checked.err.contains("lying.bmp")
            && checked.err.contains("8192")
    );
}
