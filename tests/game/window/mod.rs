//! The real window under Xvfb, worked by key presses. `.ci/run` installs what these need.

mod desktop;
mod making;

use std::thread::sleep;
use std::time::Duration;

use glam::UVec2;
use image::RgbaImage;
use paintkart::art::ART;
use paintkart::runner::Driver;

use self::desktop::{Desktop, FIRST_BUTTON, SETTINGS_BUTTON, is_lit, is_moving};
use crate::support::{Game, install_a_gutter, plan};

/// The first frame of a race whose window has never had the focus.
fn waiting_on_the_grid() -> RgbaImage {
    let mut game = Game::new(Some(plan("meadow-run", 7, Driver::Human(0))));
    game.0.input.set_focused(false);
    game.picture()
}

fn drive_and_lose_focus(presenter: &str) {
    let desktop = Desktop::open("", presenter, &["xlogo"]);
    // Key 25 is the one above S, which a French keyboard calls Z.
    desktop.tool("setxkbmap fr");
    desktop.expect("the title", |picture| is_lit(picture, 2 * FIRST_BUTTON));
    desktop.xdo("windowfocus --sync WINDOW key Return sleep 1 key Return sleep 2 key Return");
    desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
    desktop.xdo("keydown 25");
    desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));

    desktop.xdo("search --sync --onlyvisible --name xlogo windowmove 1800 900 windowfocus --sync keyup 25");
    desktop.expect("a still picture", |picture| {
        sleep(Duration::from_millis(600));
        *picture == desktop.picture()
    });
    assert_eq!(is_moving(&desktop.picture()), Some(true), "the race is frozen, not slowed");
    desktop.xdo("windowfocus --sync WINDOW");
    sleep(Duration::from_millis(500));
    desktop.expect("the kart to coast to rest", |picture| is_moving(picture) == Some(false));
    // Had the key stuck, the kart would be off again after any crash or rescue.
    for _ in 0..8 {
        sleep(Duration::from_millis(500));
        assert_eq!(is_moving(&desktop.picture()), Some(false));
    }

    desktop.xdo("key Escape sleep 0.5 key Up sleep 0.5 key Return");
    let (messages, stats) = desktop.ended();
    assert_eq!(messages, "paintkart: no sound device was found, so the game will be silent\n");
    assert_eq!(stats["presenter"], presenter);
    assert!(
        stats["frames"].as_f64().unwrap() <= 25.0 * stats["seconds"].as_f64().unwrap() + 25.0,
        "the cap holds: {stats}"
    );
}

fn survive_a_resize_storm(presenter: &str) {
    let (desktop, frame) = (Desktop::open("play meadow-run", presenter, &[]), waiting_on_the_grid());
    desktop.expect_exactly(presenter, &frame, 1280, 720);
    let mut rng = fastrand::Rng::with_seed(1);
    let storm: Vec<_> = (0..1500)
        .map(|_| format!("windowsize WINDOW {} {} sleep 0.003", rng.u32(1..1900), rng.u32(1..1000)))
        .collect();
    desktop.xdo(&storm.join(" "));
    for (width, height) in [(1333, 777), (701, 1000), (1920, 1080)] {
        desktop.xdo(&format!("windowsize WINDOW {width} {height}"));
        desktop.expect_exactly(presenter, &frame, width, height);
    }
    desktop.xdo("windowsize WINDOW 320 180");
    desktop.expect("the whole picture, shrunk", |picture| {
        picture.width() == 320 && picture.get_pixel(319, 179).0 != [0, 0, 0, 255]
    });
    desktop.xdo("windowfocus --sync WINDOW sleep 0.5 key Escape sleep 0.5 key Up sleep 0.5 key Return");
    desktop.ended();
}

fn go_full_screen(presenter: &str) {
    let desktop = Desktop::open("play meadow-run --autopilot", presenter, &["openbox"]);
    desktop.xdo("windowactivate --sync WINDOW key F11");
    desktop.expect("a crisp full screen", |picture| {
        picture.dimensions() == (1920, 1080)
            && picture.get_pixel(1919, 1079).0 != [0, 0, 0, 255]
            && picture
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel == picture.get_pixel(x / 3 * 3, y / 3 * 3))
    });
    desktop.expect_saved("full_screen = true");
    desktop.xdo("key alt+Return");
    desktop.expect("a window again", |picture| picture.dimensions() == (1280, 720));
    desktop.xdo("key alt+F4");
    desktop.ended();
}

fn point_and_type(presenter: &str) {
    let mut desktop = Desktop::open("", presenter, &[]);
    desktop.xdo("windowsize WINDOW 1400 1000 windowfocus --sync WINDOW");
    let in_window = |at: UVec2| 2 * at + UVec2::new(60, 140);
    let point = |at: UVec2| {
        desktop.xdo(&format!("mousemove --window WINDOW {} {}", in_window(at).x, in_window(at).y))
    };
    desktop.expect("the title", |picture| is_lit(picture, in_window(FIRST_BUTTON)));
    point(SETTINGS_BUTTON + UVec2::X);
    point(SETTINGS_BUTTON);
    desktop.expect("the cursor under the mouse", |picture| is_lit(picture, in_window(SETTINGS_BUTTON)));
    desktop.xdo("click 1");
    desktop.expect("the settings", |picture| is_lit(picture, in_window(UVec2::new(260, 60))));
    // Half way along the music's groove.
    point(UVec2::new(403, 78));
    desktop.xdo("click 1");
    desktop.expect_saved("music = 5");
    desktop.xdo("key Up sleep 0.5 key Return sleep 0.5 key shift+w a s x BackSpace p sleep 0.5 key Return");
    desktop.expect_saved("name = \"Wasp\"");
    desktop.restart();
    desktop.expect("the size that it was given", |picture| picture.dimensions() == (1400, 1000));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cup_is_made_and_played_to_its_podium() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("paintkart");
    for theme in ["city", "desert", "snow", "volcano"] {
        install_a_gutter(&data, theme, theme);
    }
    let desktop = Desktop::open_in(folder, "", "software", &[]);
    let has_lit = |x: u32, y: u32| move |picture: &RgbaImage| is_lit(picture, 2 * UVec2::new(x, y));
    desktop.expect("the title", has_lit(FIRST_BUTTON.x, FIRST_BUTTON.y));
    desktop.xdo("windowfocus --sync WINDOW");
    // Grand Prix, make a cup, save it, and start it.
    desktop.keys("Right Return Left Return Up Return Return Return Return");
    for round in 1..=4 {
        desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
        desktop.xdo("keydown Up");
        desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));
        // A kerb or a kart may pass one pixel in the button's colour, but not both of its ends.
        desktop.expect("the results", |picture| (252..280).chain(360..380).all(|x| has_lit(x, 325)(picture)));
        desktop.xdo("keyup Up sleep 0.5");
        desktop.keys("Return");
        desktop.expect("the standings", if round < 4 { has_lit(170, 325) } else { has_lit(252, 325) });
        desktop.keys("Return");
    }
    desktop.expect("the podium", |picture| {
        picture.get_pixel(2 * 250, 2 * 260).0 == ART.style.metal[1].channels()
    });
    assert_eq!(data.join("replays").read_dir().unwrap().count(), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_paused_game_stops_drawing_and_ctrl_c_closes_it_properly() {
    let desktop = Desktop::open("play meadow-run", "software", &[]);
    desktop.expect_exactly("resting", &waiting_on_the_grid(), 1280, 720);
    sleep(Duration::from_secs(4));
    desktop.xdo("windowunmap --sync WINDOW windowmap --sync WINDOW");
    desktop.expect_exactly("resting", &waiting_on_the_grid(), 1280, 720);
    desktop.interrupt();
    let stats = desktop.ended().1;
    assert!(stats["frames"].as_f64().unwrap() < 25.0 * (stats["seconds"].as_f64().unwrap() - 2.0), "{stats}");
}

macro_rules! with_each_presenter {
    ($($check:ident),*) => {$(
        mod $check {
            #[test]
            #[ignore = "needs Xvfb"]
            fn software() {
                super::$check("software");
            }

            #[test]
            #[ignore = "needs Xvfb and a Vulkan driver"]
            fn pixels() {
                super::$check("pixels");
            }
        }
    )*};
}

with_each_presenter!(drive_and_lose_focus, survive_a_resize_storm, go_full_screen, point_and_type);
