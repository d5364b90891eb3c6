//! Every change of screen, load and seek: how long it takes, and its longest frame.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{Click, Key, Stage};
use paintkart::content::disk::write_in_folder;
use paintkart::content::{TEXT, Track};
use paintkart::replay::Replay;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use paintkart::screens::{App, Launch, OnlineRace, RaceScreen, Setup};
use paintkart::store::Store;

use super::Outcome;
use super::common::{Game, map, studio};
use super::hands::{click, click_at, is_settled, tap};

struct Size {
    side: i32,
    tracks: usize,
    replays: usize,
    laps: u32,
}

const SIZES: [Size; 2] = [
    Size { side: 1300, tracks: 4, replays: 30, laps: 3 },
    Size { side: 4200, tracks: 200, replays: 3000, laps: 30 },
];

/// The last track is the one that is raced and painted.
fn fill(data: &Path, size: &Size) -> Outcome {
    let (small, own) = (map(400, 0), data.join("tracks/own"));
    (1..size.tracks).try_for_each(|number| {
        write_in_folder(&data.join(format!("tracks/{number}/collision.png")), &small)
    })?;
    write_in_folder(&own.join("collision.png"), &map(size.side, 0))?;
    write_in_folder(&own.join("track.toml"), format!("laps = {}\ntheme = 'city'", size.laps).as_bytes())?;
    let track = Track::load(&own)?;
    let field = Field::new(size.laps, 15, None, &[Entrant::new(0, Driver::Autopilot(0))]);
    let mut runner = Runner::new(Arc::clone(&track.course), field);
    while runner.tick() {}
    let first = data.join("replays/0.replay");
    write_in_folder(&first, &Replay::of(&runner, &track).to_bytes())?;
    Ok((1..size.replays).try_for_each(|number| {
        std::fs::hard_link(&first, first.with_file_name(format!("{number}.replay")))
    })?)
}

struct Tour {
    game: Game,
    steps: Vec<(&'static str, Duration, Duration)>,
}

impl Tour {
    /// Steps of one name count as one, by their worst.
    fn step(
        &mut self,
        name: &'static str,
        act: impl FnOnce(&mut Stage<App>),
        is_done: impl Fn(&App) -> bool,
    ) {
        act(&mut self.game.stage);
        let began = Instant::now();
        self.game.longest_frame = Duration::ZERO;
        self.game.until(|app| is_settled(app) && is_done(app));
        let (wait, frame) = (began.elapsed(), self.game.longest_frame);
        match self.steps.iter_mut().find(|step| step.0 == name) {
            Some(step) => *step = (name, step.1.max(wait), step.2.max(frame)),
            None => self.steps.push((name, wait, frame)),
        }
    }

    fn click(&mut self, name: &'static str, words: &str) {
        self.step(name, |stage| click(stage, words), |_| true);
    }

    fn keys(&mut self, name: &'static str, keys: &[Key]) {
        keys.iter().for_each(|&key| self.step(name, |stage| tap(stage, key), |_| true));
    }
}

const MENU: &str = "any other screen";

fn race(tour: &mut Tour) {
    let has_its_view =
        |app: &App| app.screen().is_some_and(|race: &RaceScreen| !race.scene.panes[0].is_changing());
    for (mode, name) in [(&TEXT.modes.quick, "start a race"), (&TEXT.modes.time_trial, "start a time trial")]
    {
        tour.step("list the tracks", |stage| click(stage, mode), |app| !app.shared.library.is_loading());
        if tour.game.stage.game.shared.library.chosen == 0 {
            tour.step(
                "choose a track",
                |stage| tap(stage, Key::Left),
                |app| app.shared.library.track().is_some(),
            );
        }
        tour.step(MENU, |stage| tap(stage, Key::Enter), |app| app.screen::<Setup>().is_some());
        tour.keys(MENU, &[Key::Down, Key::Right, Key::Up]);
        tour.keys(name, &[Key::Enter]);
        for key in [Key::V, Key::F2, Key::F2, Key::V, Key::V] {
            tour.step("change the view", |stage| tap(stage, key), has_its_view);
        }
        tour.keys(MENU, &[Key::Escape]);
        tour.click(MENU, &TEXT.settings);
        tour.click(MENU, &TEXT.options.controls);
        tour.keys(MENU, &[Key::Escape; 2]);
        tour.click(name, &TEXT.restart);
        tour.keys(MENU, &[Key::Escape]);
        tour.click(MENU, &TEXT.tracks);
        tour.keys(MENU, &[Key::Escape]);
    }
    tour.click(MENU, &TEXT.modes.grand_prix);
    tour.keys(MENU, &[Key::Enter]);
    tour.keys("start a race", &[Key::Enter]);
    tour.keys(
        MENU,
        &[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Left, Key::Enter, Key::Escape, Key::Escape],
    );
}

fn watch(tour: &mut Tour) {
    tour.click("list the replays", &TEXT.modes.replays);
    tour.keys("list the replays", &[Key::Down; 9]);
    tour.keys("open a replay", &[Key::Enter]);
    for x in [550, 200, 400] {
        tour.step("seek", |stage| click_at(stage, (x, 299).into()), |_| true);
        tour.click("seek", &TEXT.replay.kart);
    }
    tour.keys("list the replays", &[Key::Escape]);
    tour.keys(MENU, &[Key::Escape]);
}

fn paint(tour: &mut Tour, size: &Size) {
    let is_painted = |app: &App| studio(app).is_painted();
    tour.click(MENU, &TEXT.studio.title);
    (0..size.tracks)
        .for_each(|_| (tap(&mut tour.game.stage, Key::Down), tour.game.stage.update(engine::FRAME_TIME)).0);
    tour.keys("open the studio", &[Key::Enter]);
    for tool in [Key::B, Key::F] {
        tour.keys(MENU, &[tool]);
        tour.step(
            "stroke, fill or undo",
            |stage| click_at(stage, (356 + 12 * i32::from(tool == Key::F), 176).into()),
            is_painted,
        );
    }
    tour.step("stroke, fill or undo", |stage| tap(stage, Key::Z), is_painted);
    tour.keys(MENU, &[Key::T, Key::Down]);
    tour.step("change the theme", |stage| tap(stage, Key::Right), is_painted);
    let postcards = tour.game.stage.game.shared.store.files().path("postcards").unwrap_or_default();
    tour.step(
        "make a postcard",
        |stage| click(stage, &TEXT.studio.postcard),
        |_| postcards.read_dir().is_ok_and(|files| files.count() > 0),
    );
    (0..3).for_each(|_| tour.game.until(|_| true));
    tour.keys(MENU, &[Key::Enter, Key::Escape]);
    tour.step("start a race", |stage| tap(stage, Key::Tab), |app| app.screen::<RaceScreen>().is_some());
    tour.keys(MENU, &[Key::Tab, Key::Escape]);
}

fn host(tour: &mut Tour) {
    let has_voted = |app: &App| {
        app.shared.network.session.as_ref().is_some_and(|session| session.choice().vote.is_some())
    };
    tour.click(MENU, &TEXT.online.title);
    tour.click("host a game", &TEXT.online.host);
    tour.step(MENU, |stage| click(stage, &TEXT.online.bring), |app| app.shared.library.track().is_some());
    tour.step("bring a track", |stage| tap(stage, Key::Enter), has_voted);
    tour.step(
        "ready to race online",
        |stage| click(stage, &TEXT.online.ready),
        |app| app.screen::<OnlineRace>().is_some(),
    );
    tour.step(MENU, |stage| stage.input.mouse.set(Click::Right, true), |_| true);
    tour.click(MENU, &TEXT.online.leave);
}

pub fn run() -> Outcome {
    let mut tours = Vec::new();
    for size in &SIZES {
        let data = tempfile::tempdir()?;
        fill(data.path(), size)?;
        let mut tour = Tour {
            game: Game::new(Launch { store: Store::in_folder(data.path()), ..Launch::default() }),
            steps: Vec::new(),
        };
        tour.keys(MENU, &[Key::Space]);
        race(&mut tour);
        watch(&mut tour);
        paint(&mut tour, size);
        host(&mut tour);
        tours.push(tour.steps);
    }
    println!("{:<24}{:>10}{:>15}{:>10}{:>15}", "ms", "usual", "longest frame", "large", "longest frame");
    for (usual, large) in tours[0].iter().zip(&tours[1]) {
        let [a, b, c, d] = [usual.1, usual.2, large.1, large.2].map(|time| time.as_millis());
        println!("{:<24}{a:>10}{b:>15}{c:>10}{d:>15}", usual.0);
    }
    Ok(())
}
