//! Shared by the tests: painted pictures, the command, and the game without a window.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use engine::ui::{self, Written};
use engine::{Button, Click, FRAME_TIME, Flow, Key, Mixer, PadEvent, PadId, Stage};
use image::{Rgb, RgbImage, RgbaImage};
use paintkart::content::Track;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use paintkart::screens::{App, Launch, Loading, Plan, RaceScreen, Screen};
use paintkart::store::{Settings, Store};

pub const GREY: Rgb<u8> = Rgb([128; 3]);
pub const WHITE: Rgb<u8> = Rgb([255; 3]);

/// A grey ring on white, 600x400 with a road 50 px wide.
pub fn ring() -> RgbImage {
    RgbImage::from_fn(600, 400, |x, y| {
        let from_middle = (((x as f32 - 300.0).abs() - 110.0).max(0.0)).hypot(y as f32 - 200.0);
        if (from_middle - 140.0).abs() < 25.0 { GREY } else { WHITE }
    })
}

pub fn png(picture: &RgbImage) -> Vec<u8> {
    paintkart::maker::folder::png(picture)
}

/// The ways that editors save a file.
pub const WAYS_TO_SAVE: [fn(&Path, &[u8]); 3] = [
    |file, bytes| std::fs::write(file, bytes).unwrap(),
    |file, bytes| {
        let mut file = std::fs::File::create(file).unwrap();
        for piece in bytes.chunks(bytes.len().div_ceil(8)) {
            std::io::Write::write_all(&mut file, piece).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
    },
    |file, bytes| {
        std::fs::write(file.with_extension("tmp"), bytes).unwrap();
        std::fs::rename(file.with_extension("tmp"), file).unwrap();
    },
];

/// Installs a track of one short lap between walls, which a kart gets round with no steering.
pub fn install_a_gutter(data: &Path, id: &str, theme: &str) {
    let folder = data.join("tracks").join(id);
    std::fs::create_dir_all(&folder).unwrap();
    let mut map = ring();
    map.pixels_mut().filter(|pixel| **pixel == WHITE).for_each(|pixel| *pixel = Rgb([0; 3]));
    map.save(folder.join("collision.png")).unwrap();
    std::fs::write(folder.join("track.toml"), format!("laps = 1\nscale = 1.6\ntheme = '{theme}'")).unwrap();
}

/// A track folder holding [`ring`] and this `track.toml`.
pub fn folder(manifest: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    ring().save(folder.path().join("collision.png")).unwrap();
    std::fs::write(folder.path().join("track.toml"), manifest).unwrap();
    folder
}

pub fn paintkart() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_paintkart"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    // Never the settings or tracks of whoever runs the tests.
    command
        .env("XDG_CONFIG_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Runs the command in `folder`; the arguments are split at spaces.
pub fn run(folder: &Path, arguments: &str) -> Run {
    let output = paintkart().current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, Some(0), "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks for exit status 1 and one message with all these words in it.
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (Some(1), ""), "{}", self.err);
        assert_eq!(self.err.matches("paintkart:").count(), 1, "{}", self.err);
        assert!(words.iter().all(|word| self.err.contains(word)), "{words:?} are not all in: {}", self.err);
    }
}

pub fn plan(track: impl AsRef<Path>, bots: usize, player: Driver) -> Plan {
    let track = Arc::new(Track::load(track.as_ref()).unwrap());
    let field = Field::new(track.laps, bots, None, &[Entrant::new(0, player)]);
    Plan::new(track, field)
}

/// The game, a frame at a time, as the window runs it.
pub struct Game(pub Stage<App>);

impl Game {
    pub fn new(plan: Option<Plan>) -> Self {
        Self(App::stage(Launch { plan, ..Launch::default() }, Mixer::silent()))
    }

    pub fn saving_in(folder: &Path, plan: Option<Plan>) -> Self {
        Self(App::stage(
            Launch { store: Store::in_folder(folder), plan, ..Launch::default() },
            Mixer::silent(),
        ))
    }

    /// Waits until the fades are over and the tracks on show are loaded.
    pub fn settle(&mut self) {
        self.wait(1);
        while self.0.game.is_fading() || self.is_on::<Loading>() || self.0.game.shared.library.is_loading() {
            self.wait(1);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    /// Draws frames until other threads have made something so.
    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = std::time::Instant::now();
        while !is_so(self) {
            assert!(began.elapsed().as_secs() < 60, "expected {what}");
            self.0.frame(FRAME_TIME);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    pub fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.0.update(FRAME_TIME);
        }
    }

    pub fn set(&mut self, key: Key, down: bool) {
        if down { self.0.input.keys.press(key) } else { self.0.input.keys.release(key) }
    }

    pub fn tap(&mut self, key: Key) -> Flow {
        self.set(key, true);
        self.set(key, false);
        self.0.update(FRAME_TIME)
    }

    /// Taps each key, and lets the screen settle after each.
    pub fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.tap(key);
            self.settle();
        }
    }

    pub fn pad(&mut self, number: usize, event: PadEvent) {
        self.0.input.pads.apply(PadId { number, model: 1 }, event);
    }

    /// Taps a button of pad 0.
    pub fn push(&mut self, button: Button) -> Flow {
        self.pad(0, PadEvent::Button(button, 1.0));
        self.pad(0, PadEvent::Button(button, 0.0));
        self.0.update(FRAME_TIME)
    }

    pub fn click(&mut self, button: Click) -> Flow {
        self.0.input.mouse.set(button, true);
        self.0.input.mouse.set(button, false);
        self.0.update(FRAME_TIME)
    }

    /// Runs one more frame and returns its text.
    pub fn read(&mut self) -> Vec<Written> {
        ui::transcribe(|| _ = self.0.frame(FRAME_TIME))
    }

    pub fn says(&mut self, words: &str) -> bool {
        self.read().iter().any(|line| line.text.contains(words))
    }

    pub fn is_on<S: Screen>(&self) -> bool {
        self.0.game.screen::<S>().is_some()
    }

    pub fn settings(&self) -> &Settings {
        &self.0.game.shared.settings
    }

    pub fn change(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        self.0.game.shared.settings.change(change);
    }

    pub fn screen(&self) -> &RaceScreen {
        self.0.game.screen().expect("a race is on")
    }

    pub fn runner(&self) -> &Runner {
        &self.screen().runner
    }

    pub fn kart(&self) -> &sim::Kart {
        &self.runner().race.karts[self.runner().player().unwrap()]
    }

    /// Runs one more frame and returns its picture.
    pub fn picture(&mut self) -> RgbaImage {
        self.0.frame(FRAME_TIME);
        let frame = self.0.framebuffer();
        RgbaImage::from_raw(frame.width() as u32, frame.height() as u32, frame.bytes().to_vec()).unwrap()
    }
}

/// On a mismatch, leaves the expected picture, the actual one and their difference to look at.
pub fn assert_same_picture(name: &str, expected: &RgbaImage, actual: &RgbaImage) {
    if expected == actual {
        return;
    }
    let difference = RgbaImage::from_fn(expected.width(), expected.height(), |x, y| {
        let is_same = actual.get_pixel_checked(x, y) == Some(expected.get_pixel(x, y));
        image::Rgba(if is_same { [0, 0, 0, 255] } else { [255, 0, 255, 255] })
    });
    let path = |kind: &str| PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{kind}.png"));
    for (kind, picture) in [("expected", expected), ("actual", actual), ("difference", &difference)] {
        picture.save(path(kind)).unwrap();
    }
    panic!("the picture is wrong: see {}", path("*").display());
}

/// Holds the throttle and taps left or right at the middle of the road, with each tap 120 ms late.
pub fn drive_like_a_beginner(game: &mut Game) {
    let mut taps = VecDeque::from([0.0; 3]);
    game.set(Key::Up, true);
    while !game.screen().shows_results() {
        let (kart, course) = (game.kart(), &game.runner().course);
        let ahead = (0..9).fold(kart.progress.spot().station, |station, _| course.station(station).next);
        let off = kart.pose.facing.angle_to(course.station(ahead).position - kart.pose.position)
            - 0.08 * taps.iter().sum::<f32>();
        taps.push_back(if off.abs() > 0.15 { off.signum() } else { 0.0 });
        let tap = taps.pop_front().unwrap();
        game.set(Key::Left, tap < 0.0);
        game.set(Key::Right, tap > 0.0);
        game.wait(1);
    }
    [Key::Up, Key::Left, Key::Right].into_iter().for_each(|key| game.set(key, false));
}

/// Sends a signal such as `INT` to a process that the test has started.
#[cfg(unix)]
pub fn signal(name: &str, process: &std::process::Child) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", process.id())])
            .status()
            .unwrap()
            .success()
    );
}
