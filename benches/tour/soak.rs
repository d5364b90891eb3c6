//! Two hours of game time through the menus, modes and tracks, as fast as it will go, watching the memory.

use std::time::Duration;

use engine::{FRAME_TIME, Key, Mixer, Recorder, Stage};
use paintkart::content::TEXT;
use paintkart::screens::{App, Launch, Podium, RaceScreen, Setup, Title};
use paintkart::store::Store;
use sim::Bot;

use super::Outcome;
use super::hands::{click, is_settled, tap};

const FRAMES: u32 = 2 * 3600 * 25;

/// Drawing is most of the work, so it draws for one second in this many.
const SECONDS_A_DRAWN_ONE: u32 = 5;

struct Soak {
    stage: Stage<App>,
    speakers: Recorder,
    frames: u32,
    races: u32,
}

impl Soak {
    fn frame(&mut self) {
        self.frames += 1;
        let is_drawn = (self.frames / 25).is_multiple_of(SECONDS_A_DRAWN_ONE);
        _ = if is_drawn { self.stage.frame(FRAME_TIME) } else { self.stage.update(FRAME_TIME) };
        self.speakers.take(if is_drawn { FRAME_TIME } else { FRAME_TIME / 10 });
    }

    fn until(&mut self, is_so: impl Fn(&App) -> bool) {
        self.frame();
        while !(is_settled(&self.stage.game) && is_so(&self.stage.game)) {
            std::thread::sleep(Duration::from_millis(8));
            self.frame();
        }
    }

    fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            tap(&mut self.stage, key);
            self.until(|_| true);
        }
    }

    fn click(&mut self, words: &str) {
        click(&mut self.stage, words);
        self.until(|_| true);
    }

    fn idle(&mut self, seconds: u32) {
        (0..25 * seconds).for_each(|_| self.frame());
    }

    /// With the keys that a bot would press, and a change of view on the way.
    fn drive(&mut self) {
        let mut bot = None;
        tap(&mut self.stage, Key::V);
        self.races += 1;
        while let Some(race) = self.stage.game.screen().filter(|race: &&RaceScreen| !race.shows_results()) {
            let runner = &race.runner;
            let bot = bot
                .get_or_insert_with(|| Bot::new(runner.players()[0], runner.race.setup.tuning.skills[2], 0));
            let sim::Input { throttle, steer, item, rescue, .. } = bot.think(&runner.race, &runner.course);
            let held = [throttle > 0, throttle < 0, steer < -40, steer > 40, item, rescue];
            for (key, is_held) in
                [Key::Up, Key::Down, Key::Left, Key::Right, Key::X, Key::R].into_iter().zip(held)
            {
                if is_held { self.stage.input.keys.hold(key) } else { self.stage.input.keys.release(key) }
            }
            self.frame();
        }
        self.stage.input = Default::default();
        self.idle(3);
    }

    fn round(&mut self, number: usize) {
        for mode in [&TEXT.modes.quick, &TEXT.modes.time_trial, &TEXT.modes.elimination, &TEXT.modes.quick] {
            self.click(mode);
            self.keys(&[Key::Right, Key::Enter]);
            self.until(|app| app.screen::<Setup>().is_some());
            self.keys(&[Key::Down, Key::Right, Key::Up, Key::Enter]);
            self.drive();
            self.click(&TEXT.replay.watch);
            self.idle(15);
            self.keys(&[Key::Escape; 3]);
        }
        self.click(&TEXT.modes.grand_prix);
        self.keys(&[&vec![Key::Right; number % 4][..], &[Key::Enter; 2]].concat());
        while self.stage.game.screen::<Podium>().is_none() {
            self.drive();
            self.keys(&[Key::Enter; 2]);
        }
        self.keys(&[Key::Escape; 2]);
        for (screen, keys) in [
            (&TEXT.modes.replays, &[Key::Enter, Key::Escape, Key::Escape][..]),
            (&TEXT.settings, &[Key::Down, Key::Left, Key::Right, Key::Escape]),
            (&TEXT.studio.title, &[Key::Down, Key::Enter, Key::H, Key::Equal, Key::Escape]),
            (&TEXT.online.title, &[Key::Enter, Key::Escape, Key::Escape]),
        ] {
            self.click(screen);
            keys.iter().for_each(|&key| (self.keys(&[key]), self.idle(4)).0);
        }
        // Each round ends on the same scene, so that its memory can be compared.
        self.stage.game.shared.settings.change(|settings| settings.view = Default::default());
        let next = std::mem::take(&mut self.stage.game.shared.library.chosen);
        self.until(|app| app.screen::<Title>().is_some() && app.shared.library.track().is_some());
        println!(
            "{:>4} min, {:>3} races: {}",
            self.frames / 25 / 60,
            self.races,
            resident().unwrap_or("memory is read on Linux only".into())
        );
        self.stage.game.shared.library.chosen = (next + 4 * number) % 12;
    }
}

fn resident() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mebibytes = |name| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(name)?.trim().strip_suffix(" kB")?.parse::<u32>().ok())
            .map(|size| size / 1024)
    };
    Some(format!("{} MiB resident, {} MiB at the peak", mebibytes("VmRSS:")?, mebibytes("VmHWM:")?))
}

pub fn run() -> Outcome {
    let (data, (mixer, speakers)) = (tempfile::tempdir()?, Mixer::recorded());
    let stage = App::stage(Launch { store: Store::in_folder(data.path()), ..Launch::default() }, mixer);
    let mut soak = Soak { stage, speakers, frames: 0, races: 0 };
    soak.keys(&[Key::Space]);
    for number in 0.. {
        soak.round(number);
        if soak.frames >= FRAMES {
            break;
        }
    }
    Ok(())
}
