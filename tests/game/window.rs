//! The real window under Xvfb, worked by key presses. `.ci/run` installs what these need.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};
use paintkart::art::{ART, Ramp};
use paintkart::runner::Driver;

use crate::support::{Game, assert_same_picture, install_a_gutter, paintkart, plan};

/// Generous, since nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(30);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A private X server with the game's window on it.
struct Desktop {
    game: Process,
    _others: Vec<Process>,
    display: String,
    window: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn open(arguments: &str, presenter: &str, before: &[&str]) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), arguments, presenter, before)
    }

    fn open_in(folder: tempfile::TempDir, arguments: &str, presenter: &str, before: &[&str]) -> Self {
        let server = "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' ');
        let mut server =
            Command::new("Xvfb").args(server).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let display =
            format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut others = vec![Process(server)];
        for program in before {
            let quiet = Command::new(program)
                .env("DISPLAY", &display)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn();
            others.push(Process(quiet.unwrap()));
            sleep(Duration::from_secs(1));
        }

        // An empty ALSA configuration stands for a machine with no sound device.
        std::fs::write(folder.path().join("alsa.conf"), "").unwrap();
        let mut game = paintkart();
        game.args(arguments.split_whitespace()).args(["--presenter", presenter, "--stats", "stats.json"]);
        game.current_dir(folder.path()).env("DISPLAY", &display).env("XDG_RUNTIME_DIR", folder.path());
        game.env("XDG_CONFIG_HOME", folder.path()).env("XDG_DATA_HOME", folder.path());
        let game = Process(game.env("ALSA_CONFIG_PATH", "alsa.conf").stderr(Stdio::piped()).spawn().unwrap());
        let mut desktop = Self { game, _others: others, display, window: String::new(), folder };
        desktop.window = desktop.xdo("search --sync --onlyvisible --name Paintkart");
        desktop
    }

    fn tool(&self, line: &str) -> Vec<u8> {
        let line = line.replace("WINDOW", &self.window);
        let output = Command::new("timeout")
            .arg("60")
            .args(line.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    fn xdo(&self, commands: &str) -> String {
        String::from_utf8(self.tool(&format!("xdotool {commands}"))).unwrap().trim().to_owned()
    }

    fn picture(&self) -> RgbaImage {
        image::load_from_memory(&self.tool("import -silent -window WINDOW bmp3:-")).unwrap().into_rgba8()
    }

    /// The first picture that passes the test, or the last one seen.
    fn picture_when(&self, is_ready: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        let began = Instant::now();
        loop {
            let picture = self.picture();
            if is_ready(&picture) || began.elapsed() > PATIENCE {
                return picture;
            }
            sleep(Duration::from_millis(50));
        }
    }

    fn expect(&self, what: &str, is_so: impl Fn(&RgbaImage) -> bool) {
        assert!(is_so(&self.picture_when(&is_so)), "expected {what}");
    }

    /// The window must come to show exactly `frame`, enlarged by a whole number and centred.
    fn expect_exactly(&self, name: &str, frame: &RgbaImage, width: u32, height: u32) {
        let zoom = (width / frame.width()).min(height / frame.height());
        // Where the border cannot be shared evenly, pixels gives the odd row or column to the other side.
        let (shown_width, shown_height) =
            (frame.width() * zoom - width % 2, frame.height() * zoom - height % 2);
        let expected =
            RgbaImage::from_fn(shown_width, shown_height, |x, y| *frame.get_pixel(x / zoom, y / zoom));
        let inside_the_border = |picture: &RgbaImage| {
            let corner = picture.enumerate_pixels().find(|(_, _, pixel)| **pixel != Rgba([0, 0, 0, 255]));
            let (left, top) = corner.map_or((0, 0), |(x, y, _)| (x, y));
            let is_centred = (2 * left + shown_width).abs_diff(width) <= 2
                && (2 * top + shown_height).abs_diff(height) <= 2;
            let (left, top) = if is_centred { (left, top) } else { (0, 0) };
            imageops::crop_imm(picture, left, top, shown_width, shown_height).to_image()
        };
        let picture = self.picture_when(|picture| {
            picture.dimensions() == (width, height) && inside_the_border(picture) == expected
        });
        assert_same_picture(name, &expected, &inside_the_border(&picture));
    }

    fn expect_saved(&self, line: &str) {
        let saved = || {
            std::fs::read_to_string(self.folder.path().join("paintkart/settings.toml")).unwrap_or_default()
        };
        self.expect(line, |_| saved().lines().any(|saved| saved == line));
    }

    /// Waits for the game to end well, and returns its messages and its statistics.
    fn ended(mut self) -> (String, serde_json::Value) {
        let began = Instant::now();
        while self.game.0.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the game did not end");
            sleep(Duration::from_millis(50));
        }
        let mut messages = String::new();
        self.game.0.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
        assert!(self.game.0.wait().unwrap().success(), "{messages}");
        (
            messages,
            serde_json::from_slice(&std::fs::read(self.folder.path().join("stats.json")).unwrap()).unwrap(),
        )
    }
}

/// Whether the speedometer's third bar is lit, in a 1280x720 window; `None` if there is no speedometer.
fn is_moving(picture: &RgbaImage) -> Option<bool> {
    let bar = picture.get_pixel(2 * 569, 2 * 328).0;
    [("ink", false), ("lime", true)]
        .into_iter()
        .find(|(ramp, _)| Ramp::named(ramp).shade(3).channels() == bar)
        .map(|found| found.1)
}

/// Points on the title's first button and on the one for the settings, beside their words.
const FIRST_BUTTON: UVec2 = UVec2::new(148, 208);
const SETTINGS_BUTTON: UVec2 = UVec2::new(332, 272);

/// Whether the widget at a pixel of the window has the cursor.
fn is_lit(picture: &RgbaImage, at: UVec2) -> bool {
    picture.get_pixel_checked(at.x, at.y).is_some_and(|pixel| ART.style.lit[2].channels() == pixel.0)
}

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
    let desktop = Desktop::open("", presenter, &[]);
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
    let keys = |keys: &str| keys.split(' ').for_each(|key| _ = desktop.xdo(&format!("key {key} sleep 0.8")));
    let has_lit = |x: u32, y: u32| move |picture: &RgbaImage| is_lit(picture, 2 * UVec2::new(x, y));
    desktop.expect("the title", has_lit(FIRST_BUTTON.x, FIRST_BUTTON.y));
    desktop.xdo("windowfocus --sync WINDOW");
    // Grand Prix, make a cup, save it, and start it.
    keys("Right Return Left Return Up Return Return Return Return");
    for round in 1..=4 {
        desktop.expect("a kart at rest", |picture| is_moving(picture) == Some(false));
        desktop.xdo("keydown Up");
        desktop.expect("a moving kart", |picture| is_moving(picture) == Some(true));
        desktop.expect("the results", has_lit(252, 325));
        desktop.xdo("keyup Up sleep 0.5");
        keys("Return");
        desktop.expect("the standings", if round < 4 { has_lit(170, 325) } else { has_lit(252, 325) });
        keys("Return");
    }
    desktop.expect("the podium", |picture| {
        picture.get_pixel(2 * 250, 2 * 260).0 == ART.style.metal[1].channels()
    });
    assert_eq!(data.join("replays").read_dir().unwrap().count(), 4);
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
