//! Painting in the game.

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};

use engine::{Click, Key, Mixer};
use glam::{IVec2, Vec2};
use image::Rgb;
use paintkart::content::{Source, TEXT, Track};
use paintkart::maker::{Heat, Trouble};
use paintkart::screens::{App, DetailsScreen, Launch, Next, PaintScreen, RaceScreen, Title};
use paintkart::studio::{Canvas, DRAFT, Studio};
use sim::{Map, Surface};

use crate::menus::fumble_and_go_home;
use crate::support::{GREY, Game, WAYS_TO_SAVE, folder, png, ring, run};
use crate::tour::{Hands, Tour, look, point_at};

/// The middle of the canvas, on the screen.
const MIDDLE: Vec2 = Vec2::new(356.0, 176.0);

fn studio(game: &Game) -> &Studio {
    &game.0.game.shared.bench.as_ref().expect("the studio is open").studio
}

fn open(folder: &Path) -> Game {
    let folder = folder.to_owned();
    let launch = Launch { first: Some(Box::new(|_| Next::studio(|| Ok(folder)))), ..Launch::default() };
    let mut game = Game(App::stage(launch, Mixer::silent()));
    game.settle();
    checked(&mut game);
    game
}

/// Waits for the verdict on the map as it is, and gives whether that can be raced.
fn checked(game: &mut Game) -> bool {
    game.wait(1);
    game.until("a verdict", |game| studio(game).is_checked());
    studio(game).verdict.as_ref().unwrap().raceable().is_some()
}

fn drag(game: &mut Game, points: impl IntoIterator<Item = Vec2>) {
    for (index, point) in points.into_iter().enumerate() {
        game.0.input.mouse.move_to(point.as_ivec2());
        if index == 0 {
            game.0.input.mouse.set(Click::Left, true);
        }
        game.wait(1);
    }
    game.0.input.mouse.set(Click::Left, false);
    game.wait(1);
}

fn press(game: &mut Game, label: &str) {
    // The buttons come before the swatches, and one of each is called Road.
    point_at(game, label);
    game.click(Click::Left);
}

/// A shaky hand, which stops short of where it began.
fn paint_a_loop(game: &mut Game) {
    let mut rng = fastrand::Rng::with_seed(1);
    let point = |step: u8| {
        let turn = f32::from(step) / 60.0 * TAU;
        MIDDLE
            + Vec2::from_angle(turn) * Vec2::new(215.0, 95.0 + 25.0 * (3.0 * turn).sin())
            + Vec2::new(rng.f32(), rng.f32()) * 6.0
    };
    drag(game, (0..59).map(point));
}

fn under(game: &Game, on_screen: Vec2) -> Surface {
    studio(game).canvas.map()[studio(game).window.to_map(on_screen - Vec2::new(72.0, 19.0)).as_ivec2()]
}

fn new_folder() -> (tempfile::TempDir, PathBuf) {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new");
    (parent, folder)
}

#[test]
fn a_newcomer_goes_from_the_title_to_racing_a_loop_in_two_clicks_a_stroke_and_a_key() {
    let data = tempfile::tempdir().unwrap();
    let mut tour = Tour::begin(Game::saving_in(data.path(), None), Hands::Mouse);
    tour.choose(&TEXT.studio.title, 0);
    tour.choose(&TEXT.studio.new, 0);
    let Tour(mut game, _) = tour;
    game.0.input.mouse.move_to(MIDDLE.as_ivec2());
    assert!(!checked(&mut game) && game.says(&TEXT.studio.paint_a_loop));
    look(&mut game, "studio-blank");
    paint_a_loop(&mut game);
    game.tap(Key::Tab);
    game.until("the race", |game| game.is_on::<RaceScreen>());
    look(&mut game, "studio-drive");
    game.keys(&[Key::Tab]);
    assert!(game.is_on::<PaintScreen>());

    game.keys(&[Key::T, Key::Enter]);
    game.0.input.type_text("\u{8}\u{8}\u{8}\u{8}\u{8}Café \"1\"");
    game.keys(&[Key::Enter, Key::Down, Key::Left, Key::Down, Key::Right]);
    look(&mut game, "studio-details");
    assert!(game.is_on::<DetailsScreen>() && checked(&mut game));
    game.keys(&[Key::Down, Key::Enter]);
    game.until("a postcard", |game| game.says(&TEXT.studio.postcard_made));
    game.keys(&[Key::Enter, Key::Escape, Key::H]);
    game.until("the bots' laps", |game| studio(game).heat.is_some() && studio(game).is_painted());
    look(&mut game, "studio-heat");
    game.keys(&[Key::Escape]);
    assert!(game.is_on::<Title>() && game.0.game.shared.library.track().unwrap().listing.id == "my-track");

    for path in ["tracks/my-track", "postcards/my-café-1.png"] {
        let track = Track::load(&data.path().join(path)).unwrap();
        assert_eq!(
            (&*track.listing.name, &*track.listing.theme, track.laps),
            ("My Café \"1\"", "harbour", 4)
        );
        assert_eq!(track.source.manifest().unwrap().hints().scale, Some(2.0));
    }
}

#[test]
fn each_tool_does_its_work_and_every_step_is_undone_and_redone() {
    let (_parent, folder) = new_folder();
    let mut game = open(&folder);
    let mut maps = vec![Map::clone(studio(&game).canvas.map())];
    let mut step = |game: &mut Game, labels: &[&str], points: &[Vec2]| {
        labels.iter().for_each(|label| press(game, label));
        if points.is_empty() {
            paint_a_loop(game)
        } else {
            drag(game, points.iter().map(|&point| MIDDLE + point))
        }
        maps.push(Map::clone(studio(game).canvas.map()));
    };
    step(&mut game, &[], &[]);
    step(&mut game, &["Water", "Fill"], &[Vec2::ZERO]);
    step(&mut game, &["Sand", "Brush", "+"], &[Vec2::ZERO, Vec2::X * 30.0]);
    step(
        &mut game,
        &["Wall", "Line", "-", "-"],
        &[Vec2::new(-270.0, -150.0), Vec2::ZERO, Vec2::new(270.0, -150.0)],
    );
    let points =
        [Vec2::new(-60.0, 0.0), Vec2::new(15.0, 8.0), Vec2::new(0.0, -150.0), Vec2::new(-275.0, 140.0)];
    assert_eq!(
        points.map(|point| under(&game, MIDDLE + point)),
        [Surface::Water, Surface::Sand, Surface::Wall, Surface::Grass]
    );

    press(&mut game, "Pick");
    drag(&mut game, [MIDDLE]);
    step(&mut game, &[], &[Vec2::new(-275.0, 140.0)]);
    assert_eq!(under(&game, MIDDLE + Vec2::new(-275.0, 140.0)), Surface::Sand);
    for way in [-1.0, 1.0] {
        checked(&mut game);
        game.tap(Key::S);
        step(&mut game, &[], &[Vec2::new(216.0, 3.0), Vec2::new(216.0, 30.0 * way)]);
        assert!(checked(&mut game));
        let start = Track::load(&folder).unwrap().course.start();
        assert!(start.facing.y * way > 0.8 && start.position.x > 1800.0, "{start:?}");
    }
    game.until("the finished picture", |game| studio(game).is_painted());
    look(&mut game, "studio-tools");

    for (key, maps) in [(Key::Z, Vec::from_iter(maps.iter().rev())), (Key::Y, Vec::from_iter(&maps))] {
        for (index, &map) in maps.iter().enumerate() {
            assert!(**studio(&game).canvas.map() == *map, "{key:?} {index} times");
            game.tap(key);
        }
    }
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_fit_shows_all_again() {
    let here = folder("");
    let mut game = open(here.path());
    let (fitted, pointer) = (studio(&game).window, Vec2::new(128.5, 81.5));
    game.0.input.mouse.move_to(IVec2::new(200, 100));
    game.0.input.mouse.scroll(-5.0);
    game.wait(1);
    let window = studio(&game).window;
    assert!(
        window.zoom > 3.0 * fitted.zoom && window.to_map(pointer).distance(fitted.to_map(pointer)) < 0.01
    );
    game.until("the finished picture", |game| studio(game).is_painted());
    look(&mut game, "studio-zoomed");
    game.0.input.mouse.set(Click::Right, true);
    game.wait(1);
    game.0.input.mouse.move_to(IVec2::new(160, 100));
    game.wait(1);
    assert!(studio(&game).window.to_map(pointer - Vec2::X * 40.0).distance(fitted.to_map(pointer)) < 0.01);
    game.tap(Key::Home);
    assert_eq!(studio(&game).window, fitted);
}

#[test]
fn a_broken_draft_spares_the_raceable_map_and_is_there_after_a_crash() {
    let here = folder("# mine\nauthor = 'Me'");
    let (mut game, map) = (open(here.path()), std::fs::read(here.path().join("collision.png")).unwrap());
    press(&mut game, "Wall");
    drag(&mut game, [MIDDLE, MIDDLE - Vec2::Y * 150.0]);
    assert!(!checked(&mut game));
    look(&mut game, "studio-broken");
    game.tap(Key::Tab);
    game.wait(10);
    assert!(game.says(&TEXT.studio.cannot_drive));
    let draft = Map::clone(studio(&game).canvas.map());
    // Nothing that it would do on closing is done.
    std::mem::forget(game.0.game.shared.bench.take());
    assert_eq!(std::fs::read(here.path().join("collision.png")).unwrap(), map);

    let mut game = open(here.path());
    assert!(**studio(&game).canvas.map() == draft);
    press(&mut game, "Road");
    drag(&mut game, [MIDDLE + Vec2::new(-25.0, -110.0), MIDDLE + Vec2::new(25.0, -110.0)]);
    assert!(checked(&mut game) && !here.path().join(DRAFT).exists());
    assert_eq!(
        std::fs::read(here.path().join("original.png")).unwrap(),
        map,
        "white is not the palette's grass"
    );
    let manifest = std::fs::read_to_string(here.path().join("track.toml")).unwrap();
    assert!(manifest.starts_with("# mine\nauthor = 'Me'") && manifest.contains("scale = "), "{manifest}");
}

#[test]
fn a_draft_keeps_the_scale_of_the_map_that_it_was_made_from() {
    for manifest in ["", "[colours]\n'#808080' = 'road'"] {
        let here = folder(manifest);
        let mut game = open(here.path());
        let scale = studio(&game).details.scale;
        press(&mut game, "Wall");
        drag(&mut game, [MIDDLE, MIDDLE - Vec2::Y * 150.0]);
        drop(game);
        assert!(here.path().join(DRAFT).exists());
        assert_eq!(studio(&open(here.path())).details.scale, scale, "{manifest}");
    }
}

#[test]
fn a_painters_own_picture_colours_and_comments_are_kept_once() {
    let ring = ring();
    let clear_ring =
        image::RgbaImage::from_fn(600, 400, |x, y| [0, 0, 0, 255 * u8::from(ring[(x, y)] == GREY)].into());
    for (manifest, picture) in [("[colours]\n'#808080' = 'road'", None), ("", Some(clear_ring))] {
        let here = folder(format!("laps = 2 # a sprint\n{manifest}"));
        let file = |name: &str| here.path().join(name);
        picture.iter().for_each(|picture| picture.save(file("collision.png")).unwrap());
        std::fs::write(file("draft.png"), "the painter's own").unwrap();
        let (mut game, original) = (open(here.path()), std::fs::read(file("collision.png")).unwrap());
        let set_laps = |game: &mut Game, laps| {
            game.0.game.shared.bench.as_mut().unwrap().studio.details.laps = laps;
            assert!(checked(game));
            let saved = std::fs::read_to_string(file("track.toml")).unwrap();
            assert!(saved.starts_with(&format!("laps = {laps} # a sprint")), "{saved}");
            saved.contains("[colours]")
        };
        assert_eq!(set_laps(&mut game, 4), !manifest.is_empty(), "the map still needs its colours");

        press(&mut game, "Mud");
        for step in [-20.0, 20.0] {
            drag(&mut game, [MIDDLE + Vec2::X * step]);
            assert!(checked(&mut game));
        }
        assert!(!set_laps(&mut game, 5));
        assert_eq!(std::fs::read(file("original.png")).unwrap(), original);
        assert!(!file("original-2.png").exists());
        assert_eq!(std::fs::read(file("draft.png")).unwrap(), b"the painter's own");
    }
}

#[test]
fn an_outside_editors_saves_are_taken_up_and_can_be_undone() {
    let here = folder("");
    let mut game = open(here.path());
    for (save, surface) in WAYS_TO_SAVE.into_iter().zip([Surface::Water, Surface::Mud, Surface::Sand]) {
        let mut picture = ring();
        (250..350).for_each(|x| (180..220).for_each(|y| picture[(x, y)] = Rgb(surface.rgb())));
        save(&here.path().join("collision.png"), &png(&picture));
        game.until("the editor's paint", |game| under(game, MIDDLE) == surface);
    }
    std::fs::write(here.path().join("track.toml"), "theme = 'moon'").unwrap();
    game.until("a message", |game| game.says("unknown theme"));
    drag(&mut game, [MIDDLE + Vec2::X * 100.0]);
    assert!(checked(&mut game) && game.says("unknown theme"));
    game.tap(Key::Z);
    checked(&mut game);
    assert_eq!(
        std::fs::read_to_string(here.path().join("track.toml")).unwrap(),
        "theme = 'moon'",
        "it is the editor's to mend"
    );
    std::fs::write(here.path().join("track.toml"), "theme = 'city'").unwrap();
    game.until("the editor's theme", |game| studio(game).details.theme == "city");
    game.tap(Key::Z);
    assert!(checked(&mut game) && under(&game, MIDDLE) == Surface::Mud);
    assert_eq!(
        image::open(here.path().join("collision.png")).unwrap().into_rgb8()[(300, 200)].0,
        Surface::Mud.rgb()
    );
}

#[test]
fn a_built_in_track_is_copied_for_painting_and_races_the_same() {
    let data = tempfile::tempdir().unwrap();
    let mut tour = Tour::begin(Game::saving_in(data.path(), None), Hands::Mouse);
    tour.choose(&TEXT.studio.title, 0);
    tour.choose("Copy Meadow Run", 0);
    tour.0.0.input.mouse.move_to(MIDDLE.as_ivec2());
    tour.0.tap(Key::H);
    tour.0.until("the bots' laps", |game| studio(game).heat.is_some() && studio(game).is_painted());
    look(&mut tour.0, "studio-copy");
    let copy = Track::read(Source::Folder(data.path().join("tracks/meadow-run"))).unwrap();
    assert_eq!(copy.hash, Track::read(Source::built_in("meadow-run")).unwrap().hash);
}

#[test]
fn random_input_in_the_studio_never_panics_overflows_or_traps() {
    for seed in 40..43 {
        let here = folder("");
        let mut game = open(here.path());
        game.keys(&[[Key::R], [Key::T], [Key::S]][seed as usize % 3]);
        fumble_and_go_home(game, seed);
        Track::load(here.path()).expect("what could be raced still can");
    }
}

#[test]
fn lines_and_fills_paint_exactly_the_pixels_that_they_should() {
    let (mut rng, size) = (fastrand::Rng::with_seed(7), IVec2::new(48, 40));
    let mut canvas = Canvas::new(Map::filled(size, Surface::Grass).into());
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| Vec2::new(rng.f32(), rng.f32()) * 70.0 - 10.0);
        let (width, surface) = (1.5 + 9.0 * rng.f32(), Surface::ALL[rng.usize(..4)]);
        let before = Map::clone(canvas.map());
        canvas.line(from, to, width, surface);
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
            let distances =
                (0..=400).map(|step| from.lerp(to, step as f32 / 400.0).distance(at.as_vec2() + 0.5));
            match distances.fold(f32::MAX, f32::min) - width / 2.0 {
                ..-0.1 => assert_eq!(canvas.map()[at], surface),
                0.1.. => assert_eq!(canvas.map()[at], before[at]),
                _ => {}
            }
        }

        let (mut flooded, seed) =
            (Map::clone(canvas.map()), IVec2::new(rng.i32(0..size.x), rng.i32(0..size.y)));
        let (old, new, mut wet) = (flooded[seed], Surface::ALL[4 + rng.usize(..8)], vec![seed]);
        while let Some(at) = wet.pop() {
            if old != new && flooded.get(at) == Some(old) {
                flooded[at] = new;
                wet.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| at + step));
            }
        }
        canvas.fill(seed, new);
        assert!(**canvas.map() == flooded);
    }
}

#[test]
fn the_heat_map_finds_a_trap_and_the_report_gives_a_lap_for_each_skill() {
    let here = folder("");
    let heat = |trouble: Trouble| {
        let heat = Heat::of(&Track::load(here.path()).unwrap().course);
        assert!(heat.laps_ms[4].unwrap() < heat.laps_ms[0].unwrap());
        heat.spots().filter(|spot| spot.0 == trouble && spot.2 > 0.4).map(|spot| spot.1).collect::<Vec<_>>()
    };
    assert_eq!(heat(Trouble::OffRoad), []);
    let mut picture = ring();
    picture
        .enumerate_pixels_mut()
        .filter(|(x, y, pixel)| (330..350).contains(x) && *y > 200 && **pixel == GREY)
        .for_each(|(.., pixel)| *pixel = Rgb(Surface::Mud.rgb()));
    picture.save(here.path().join("collision.png")).unwrap();
    let spots = heat(Trouble::OffRoad);
    assert!(
        !spots.is_empty() && spots.iter().all(|at| at.distance(Vec2::new(340.0, 340.0)) < 45.0),
        "{spots:?}"
    );

    let said = run(here.path(), "map check . --report report.png").out;
    assert_eq!(
        said.lines().filter(|line| line.starts_with("Skill ") && line.contains("0:")).count(),
        5,
        "{said}"
    );
}
