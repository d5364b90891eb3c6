//! A private X server with the game's window on it, to work and to look at.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};
use paintkart::art::{ART, Ramp};

use crate::support::{assert_same_picture, paintkart};

/// Generous, since nothing here measures speed.
const PATIENCE: Duration = Duration::from_secs(30);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

const FIND_THE_WINDOW: &str = "search --sync --onlyvisible --name Paintkart";

/// With no `presenter`, it has no arguments but these.
fn launch(folder: &Path, display: &str, arguments: &str, presenter: &str) -> Process {
    // An empty ALSA configuration stands for a machine with no sound device.
    std::fs::write(folder.join("alsa.conf"), "").unwrap();
    let mut game = paintkart();
    game.args(arguments.split_whitespace());
    if !presenter.is_empty() {
        game.args(["--presenter", presenter, "--stats", "stats.json"]);
    }
    game.current_dir(folder).env("DISPLAY", display).env("XDG_RUNTIME_DIR", folder);
    game.env("XDG_CONFIG_HOME", folder).env("XDG_DATA_HOME", folder);
    Process(game.env("ALSA_CONFIG_PATH", "alsa.conf").stderr(Stdio::piped()).spawn().unwrap())
}

/// A private X server with the game's window on it.
pub struct Desktop {
    game: Process,
    _others: Vec<Process>,
    display: String,
    window: String,
    pub folder: tempfile::TempDir,
}

impl Desktop {
    pub fn open(arguments: &str, presenter: &str, before: &[&str]) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), arguments, presenter, before)
    }

    pub fn open_in(folder: tempfile::TempDir, arguments: &str, presenter: &str, before: &[&str]) -> Self {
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

        let game = launch(folder.path(), &display, arguments, presenter);
        let mut desktop = Self { game, _others: others, display, window: String::new(), folder };
        desktop.window = desktop.xdo(FIND_THE_WINDOW);
        desktop
    }

    /// Kills the game, as a crash would, and opens it again on its title.
    pub fn restart(&mut self) {
        self.game.0.kill().and_then(|()| self.game.0.wait()).unwrap();
        sleep(Duration::from_millis(500));
        self.game = launch(self.folder.path(), &self.display, "", "software");
        self.window = self.xdo(FIND_THE_WINDOW);
    }

    pub fn interrupt(&self) {
        crate::support::signal("INT", &self.game.0);
    }

    /// Presses each key, with time for a fade after it.
    pub fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| _ = self.xdo(&format!("key {key} sleep 0.8")));
    }

    pub fn tool(&self, line: &str) -> Vec<u8> {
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

    pub fn xdo(&self, commands: &str) -> String {
        String::from_utf8(self.tool(&format!("xdotool {commands}"))).unwrap().trim().to_owned()
    }

    pub fn picture(&self) -> RgbaImage {
        image::load_from_memory(&self.tool("import -silent -window WINDOW bmp3:-")).unwrap().into_rgba8()
    }

    /// The first picture that passes the test, or the last one seen.
    pub fn picture_when(&self, is_ready: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        let began = Instant::now();
        loop {
            let picture = self.picture();
            if is_ready(&picture) || began.elapsed() > PATIENCE {
                return picture;
            }
            sleep(Duration::from_millis(50));
        }
    }

    pub fn expect(&self, what: &str, is_so: impl Fn(&RgbaImage) -> bool) {
        let picture = self.picture_when(&is_so);
        if !is_so(&picture) {
            let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("window-unexpected.png");
            picture.save(&file).unwrap();
            panic!("expected {what}, and saw {}", file.display());
        }
    }

    /// The window must come to show exactly `frame`, enlarged by a whole number and centred.
    pub fn expect_exactly(&self, name: &str, frame: &RgbaImage, width: u32, height: u32) {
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

    pub fn expect_saved(&self, line: &str) {
        let saved = || {
            std::fs::read_to_string(self.folder.path().join("paintkart/settings.toml")).unwrap_or_default()
        };
        self.expect(line, |_| saved().lines().any(|saved| saved == line));
    }

    /// Waits for the game to end well, and returns its messages and its statistics.
    pub fn ended(mut self) -> (String, serde_json::Value) {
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
pub fn is_moving(picture: &RgbaImage) -> Option<bool> {
    let bar = picture.get_pixel(2 * 569, 2 * 328).0;
    [("ink", false), ("lime", true)]
        .into_iter()
        .find(|(ramp, _)| Ramp::named(ramp).shade(3).channels() == bar)
        .map(|found| found.1)
}

/// Points on the title's first button and on two others, beside their words.
pub const FIRST_BUTTON: UVec2 = UVec2::new(57, 238);
pub const SETTINGS_BUTTON: UVec2 = UVec2::new(240, 302);
pub const STUDIO_BUTTON: UVec2 = UVec2::new(423, 270);

/// Whether the widget at a pixel of the window has the cursor.
pub fn is_lit(picture: &RgbaImage, at: UVec2) -> bool {
    picture.get_pixel_checked(at.x, at.y).is_some_and(|pixel| ART.style.lit[2].channels() == pixel.0)
}
