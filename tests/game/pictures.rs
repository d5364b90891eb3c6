//! How each theme looks in each view. `BLESS=1` writes the pictures in `tests/pictures` afresh.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use engine::Key;
use glam::{IVec2, Vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage, RgbaImage};
use paintkart::art::{Landscape, TILE_SIDE};
use paintkart::content::{Track, assets, built_in_tracks};
use paintkart::runner::Driver;
use paintkart::scene::View;
use paintkart::screens::{App, Launch};
use sim::Surface;

use crate::support::{Game, assert_same_picture, folder, plan, ring};

/// A start straight with every surface, a wall and a corner in sight of the grid.
fn sampler(theme: &str) -> tempfile::TempDir {
    let here = folder(format!("theme = '{theme}'\nscale = 1.0\nstart = {{ x = 640, y = 300, heading = 0 }}"));
    let patches = [
        (Surface::Sand, 470, 400, 34),
        (Surface::Mud, 560, 400, 30),
        (Surface::Ice, 650, 400, 32),
        (Surface::Water, 770, 470, 100),
        (Surface::Boost, 700, 320, 18),
        (Surface::Item, 740, 280, 6),
    ];
    let surface = |at: IVec2| {
        let from_middle = ((at.x - 650).abs() - 250).max(0).pow(2) + (at.y - 520).pow(2);
        let patch = patches
            .iter()
            .find(|&&(_, x, y, radius)| at.distance_squared(IVec2::new(x, y)) < radius * radius);
        match from_middle.isqrt() {
            _ if patch.is_some_and(|patch| patch.0 != Surface::Water || from_middle < 150 * 150) => {
                patch.unwrap().0
            }
            160..280 => Surface::Road,
            300.. => Surface::Wall,
            _ => Surface::Grass,
        }
    };
    let map = RgbImage::from_fn(1300, 900, |x, y| Rgb(surface(IVec2::new(x as i32, y as i32)).rgb()));
    map.save(here.path().join("collision.png")).unwrap();
    here
}

fn game_in(view: View, track: &Path, bots: usize) -> Game {
    let launch =
        Launch { plan: Some(plan(track, bots, Driver::Autopilot(0))), view: Some(view), ..Launch::default() };
    Game(App::stage(launch, engine::Mixer::silent()))
}

fn assert_as_blessed(name: &str, actual: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("BLESS").is_some() {
        image::DynamicImage::from(actual.clone())
            .into_rgb8()
            .write_with_encoder(PngEncoder::new_with_quality(
                File::create(&path).unwrap(),
                CompressionType::Best,
                FilterType::NoFilter,
            ))
            .unwrap();
    }
    let expected = image::open(path).unwrap().into_rgba8();
    // The scene uses the platform's sines, which may round a few pixels the other way.
    if expected.pixels().zip(actual.pixels()).filter(|(a, b)| a != b).count() > 100 {
        assert_same_picture(name, &expected, actual);
    }
}

#[test]
fn each_theme_looks_as_it_should_in_each_view() {
    for theme in assets::names_in("themes") {
        for (view, name) in [(View::Top, "top"), (View::Chase, "chase")] {
            assert_as_blessed(&format!("{theme}-{name}"), &game_in(view, sampler(theme).path(), 3).picture());
        }
    }
}

#[test]
fn high_contrast_takes_over_mid_race_and_parts_the_surfaces_by_brightness() {
    let here = sampler("snow");
    let mut game = Game::new(Some(plan(here.path(), 0, Driver::Human(0))));
    game.keys(&[Key::Escape]);
    let before = game.picture();
    game.change(|settings| settings.high_contrast = true);
    while game.picture().get_pixel(30, 200) == before.get_pixel(30, 200) {}

    let landscape = Landscape::new(Arc::new(Track::load(here.path()).unwrap()), true);
    let brightness = |surface: Surface| {
        let material = landscape.theme.ground.material(surface);
        let luma = |at: i32| {
            material
                .pixel(IVec2::new(at % 64, at / 64))
                .channels()
                .into_iter()
                .zip([3, 6, 1])
                .map(|(channel, share)| u32::from(channel) * share)
                .sum::<u32>()
        };
        (0..4096).map(luma).sum::<u32>() / 40_960
    };
    let levels = [Surface::Water, Surface::Road, Surface::Mud, Surface::Grass, Surface::Sand, Surface::Ice]
        .map(brightness);
    assert!(levels.windows(2).all(|pair| pair[1] > pair[0] + 20), "{levels:?}");
}

#[test]
fn no_prop_covers_ground_that_a_kart_can_drive_on() {
    for listing in built_in_tracks().iter().step_by(2) {
        let landscape = Landscape::new(Arc::new(Track::load(listing.id.as_ref()).unwrap()), false);
        let (course, mut props) = (&landscape.track.course, 0);
        let beside_the_road = course
            .main_lap()
            .iter()
            .step_by(12)
            .flat_map(|station| [-130.0, 130.0].map(|side| station.beside(side)));
        for corner in beside_the_road.map(|at| at.as_ivec2() / TILE_SIDE * TILE_SIDE) {
            for standing in landscape.floor(corner, false).1.props {
                let top = &standing.prop(&landscape.theme.scenery).figure.top;
                let picture = top.facing(standing.facing);
                let pixels = (0..picture.height() as i32)
                    .flat_map(|y| (0..picture.width() as i32).map(move |x| IVec2::new(x, y)));
                for at in pixels.filter(|at| picture.pixel(at.x, at.y).alpha() > 0) {
                    let point = (standing.at + at).as_vec2() - top.origin + Vec2::splat(0.5);
                    let is_out_of_reach = course.terrain().surface_at(point) >= Surface::Water
                        || course.station_near(point).is_none();
                    assert!(is_out_of_reach, "{} at {point}", listing.id);
                }
                props += 1;
            }
        }
        assert!(props > 10, "{}: {props}", listing.id);
    }
}

#[test]
fn distant_ground_does_not_shimmer() {
    let here = folder("theme = 'city'\nscale = 4.0");
    let size = ring().dimensions();
    let mut rng = fastrand::Rng::with_seed(0);
    RgbImage::from_fn(4 * size.0, 4 * size.1, |_, _| Rgb([255 * rng.u8(..2); 3]))
        .save(here.path().join("ground.png"))
        .unwrap();
    let mut game = game_in(View::Chase, here.path(), 0);
    game.wait(100);
    let (before, after) = (game.picture(), game.picture());
    // Black and white noise, sampled once a pixel, would change by 127 a frame on average.
    let flicker = |rows: std::ops::Range<u32>| {
        let pixels = rows.clone().flat_map(|y| (200..440).map(move |x| (x, y)));
        pixels
            .map(|(x, y)| u32::from(before.get_pixel(x, y)[0].abs_diff(after.get_pixel(x, y)[0])))
            .sum::<u32>()
            / (240 * rows.len() as u32)
    };
    assert!(flicker(320..340) > 80 && flicker(160..180) < 50, "{} {}", flicker(320..340), flicker(160..180));
}

#[test]
fn a_crash_shakes_the_picture_unless_that_is_turned_off() {
    let pictures = |shake: bool| {
        let here = sampler("meadow");
        let mut game = Game::new(Some(plan(here.path(), 0, Driver::Human(0))));
        game.change(move |settings| settings.shake = shake);
        game.set(Key::Up, true);
        let early = game.picture();
        while game.kart().wall_hits == 0 {
            game.wait(1);
        }
        [early, game.picture()]
    };
    let (shaken, still) = (pictures(true), pictures(false));
    assert!(shaken[0] == still[0] && shaken[1] != still[1]);
}
