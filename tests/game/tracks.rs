//! Track folders and pictures, as people save them.

use glam::{IVec2, Vec2};
use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};
use paintkart::content::Track;
use paintkart::runner::Driver;

use crate::support::{GREY, Game, folder, plan, ring, run};

#[test]
fn every_key_of_the_manifest_is_used() {
    let here = folder(
        "name = \"Ring\"\nauthor = \"Me\"\ntheme = \"Meadow\"\nlaps = 5\nscale = 2\nstart = { x = 300, y = 340, heading = 0 }\n[colours]\n\"#303030\" = \"road\"",
    );
    let dark =
        RgbImage::from_fn(
            600,
            400,
            |x, y| if *ring_pixel(x, y) == GREY { Rgb([0x30; 3]) } else { Rgb([255; 3]) },
        );
    dark.save(here.path().join("collision.png")).unwrap();
    let track = Track::load(here.path()).unwrap();
    assert_eq!((track.listing.name.as_str(), track.author.as_deref(), track.laps), ("Ring", Some("Me"), 5));
    let start = track.course.start();
    assert!(start.position.distance(Vec2::new(600.0, 680.0)) < 4.0 && start.facing.x > 0.99, "{start:?}");
}

fn ring_pixel(x: u32, y: u32) -> &'static Rgb<u8> {
    static RING: std::sync::LazyLock<RgbImage> = std::sync::LazyLock::new(ring);
    RING.get_pixel(x, y)
}

#[test]
fn a_manifest_from_notepad_reads_like_a_clean_one() {
    let track = Track::load(folder("\u{feff}name = \"Ring\"\r\nlaps = 2\r\n").path()).unwrap();
    assert_eq!((track.listing.name.as_str(), track.laps), ("Ring", 2));
}

#[test]
fn a_faulty_manifest_is_refused_with_its_line() {
    for (line, cause) in [
        ("laps = 0", "1 to 99"),
        ("scale = -1", "scale"),
        ("theme = \"moon\"", "meadow"),
        ("lapz = 3", "did you mean `laps`"),
        ("Name = \"Ring\"", "did you mean `name`"),
        ("via = [900, 300]", "sequence"),
        ("start = { x = nan, y = 1, heading = 0 }", "range"),
        ("name = Ring", "quot"),
    ] {
        run(folder(format!("# A track\n{line}\n")).path(), "race .").assert_refused(&[
            "track.toml",
            "line 2",
            line,
            cause,
        ]);
    }
}

#[test]
fn names_cannot_command_the_terminal() {
    let raced = run(folder("name = \"A\\u001b[2J\\nB\"").path(), "race . --laps 1");
    assert!(raced.out.starts_with("A [2J B\n"), "{}", raced.out);
    assert!(!run(folder("\u{1b}[2J").path(), "race .").err.contains('\u{1b}'));
}

#[test]
fn every_way_of_saving_a_picture_gives_the_same_map() {
    let here = folder("");
    let map = |name: &str, image: DynamicImage| {
        image.save(here.path().join(name)).unwrap();
        std::fs::rename(here.path().join(name), here.path().join("track.PNG")).unwrap();
        Track::load(&here.path().join("track.PNG")).unwrap().course.terrain().map().clone()
    };
    let clean = DynamicImage::from(ring());
    let transparent = RgbaImage::from_fn(600, 400, |x, y| {
        Rgba(if *ring_pixel(x, y) == GREY { [128, 128, 128, 255] } else { [0; 4] })
    });
    let expected = map("a.png", clean.clone());
    let others = [
        ("a.png", clean.to_luma16().into()),
        ("a.png", transparent.into()),
        ("a.bmp", clean.clone()),
        ("a.webp", clean),
    ];
    for (name, image) in others {
        assert!(map(name, image) == expected, "{name}");
    }
}

#[test]
fn own_ground_is_stretched_under_the_karts_and_the_overlay_over_them() {
    let here = folder("theme = 'meadow'\nscale = 2.5\nstart = { x = 340, y = 60, heading = 0 }");
    let (left, right, roof) = ([10, 200, 200, 255], [200, 10, 200, 255], [250, 240, 10, 255]);
    RgbaImage::from_fn(2, 1, |x, _| Rgba(if x == 0 { left } else { right }))
        .save(here.path().join("ground.png"))
        .unwrap();
    let look = |world: Vec2| {
        let mut game = Game::new(Some(plan(here.path(), 0, Driver::Human(0))));
        let picture = game.picture();
        let at = |world: Vec2| {
            let IVec2 { x, y } = world.as_ivec2() - game.screen().scene.panes[0].corner();
            picture.get_pixel(x as u32, y as u32).0
        };
        (at(world), at(game.kart().pose.position))
    };
    assert_eq!((look(Vec2::new(748.0, 250.0)).0, look(Vec2::new(752.0, 250.0)).0), (left, right));
    assert!(![left, right].contains(&look(Vec2::new(752.0, 250.0)).1));

    RgbaImage::from_fn(2, 1, |x, _| Rgba(if x == 0 { [0; 4] } else { roof }))
        .save(here.path().join("overlay.png"))
        .unwrap();
    assert_eq!(look(Vec2::new(748.0, 250.0)), (left, roof));
}
