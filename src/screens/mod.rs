//! The game's screens. Each owns its state and says which comes next.

mod backdrop;
mod library;
mod pause;
mod race;
mod results;
mod stress;
mod tips;
mod title;
mod tracks;

use std::sync::Arc;

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align};
use engine::{Context, Flow, Game, Key, Meter, Mixer, Stage};

use self::backdrop::Backdrop;
pub use self::race::RaceScreen;
use self::stress::Stress;
use self::title::Title;
use self::tracks::Tracks;
use crate::art::ART;
use crate::content::Track;
use crate::runner::Field;
use crate::scene::{VIEW, layer};

const FADE_SECONDS: f32 = 0.2;

/// A race to be run.
#[derive(Clone)]
pub struct Plan {
    pub track: Arc<Track>,
    pub laps: u32,
    pub field: Field,
}

pub enum Screen {
    Title(Box<Title>),
    Tracks(Box<Tracks>),
    Race(Box<RaceScreen>),
    Stress(Box<Stress>),
}

enum Next {
    Stay,
    Title,
    Tracks,
    Race(Plan),
    Stress,
    Quit,
}

pub struct App {
    pub screen: Screen,
    /// Each race gets the next seed.
    seed: u64,
    seconds_on_screen: f32,
    meter: Option<Meter>,
}

impl App {
    /// Opens on a race if one is planned, and otherwise on the title.
    pub fn stage(plan: Option<Plan>, seed: u64, mixer: Mixer) -> Stage<Self> {
        let screen = match plan {
            Some(plan) => Screen::Race(Box::new(RaceScreen::new(plan))),
            None => Screen::Title(Box::new(Title::new(Backdrop::new(library::track(0), seed)))),
        };
        let app = Self { screen, seed, seconds_on_screen: FADE_SECONDS, meter: None };
        Stage::new(app, VIEW.x as usize, VIEW.y as usize, mixer)
    }

    fn go(&mut self, next: Next) {
        self.seed = self.seed.wrapping_add(1);
        self.seconds_on_screen = 0.0;
        let track = match &self.screen {
            Screen::Title(title) => title.track(),
            Screen::Tracks(tracks) => tracks.track(),
            Screen::Race(race) => Arc::clone(&race.plan().track),
            Screen::Stress(_) => library::track(0),
        };
        self.screen = match next {
            Next::Stay | Next::Quit => return,
            Next::Title => Screen::Title(Box::new(Title::new(Backdrop::new(track, self.seed)))),
            Next::Tracks => Screen::Tracks(Box::new(Tracks::new(track, self.seed))),
            Next::Stress => Screen::Stress(Box::new(Stress::new())),
            Next::Race(plan) => Screen::Race(Box::new(RaceScreen::new(Plan {
                field: Field { seed: self.seed, ..plan.field },
                ..plan
            }))),
        };
    }
}

impl Game for App {
    fn update(&mut self, context: &mut Context) -> Flow {
        let shows_meter = self.meter.is_some() != context.input.keys.was_pressed(&[Key::F3]);
        self.meter = shows_meter.then_some(context.meter);
        self.seconds_on_screen += context.elapsed.as_secs_f32();
        let next = match &mut self.screen {
            Screen::Title(title) => title.update(context),
            Screen::Tracks(tracks) => tracks.update(context),
            Screen::Race(race) => race.update(context),
            Screen::Stress(stress) => stress.update(context),
        };
        match next {
            Next::Stay => {}
            Next::Quit => return Flow::Quit,
            next => self.go(next),
        }
        Flow::Continue
    }

    fn prepare(&mut self) {
        match &mut self.screen {
            Screen::Title(title) => title.backdrop.scene.prepare(),
            Screen::Tracks(tracks) => tracks.backdrop.scene.prepare(),
            Screen::Race(race) => race.scene.prepare(),
            Screen::Stress(_) => {}
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.screen {
            Screen::Title(title) => title.draw(list),
            Screen::Tracks(tracks) => tracks.draw(list),
            Screen::Race(race) => race.draw(list),
            Screen::Stress(stress) => stress.draw(list),
        }
        list.set_z(layer::TOP);
        list.clear(Color::BLACK.faded((200.0 * (1.0 - self.seconds_on_screen / FADE_SECONDS)) as u8));
        if let Some(meter) = self.meter {
            ui::plate(list, Rect::new(VIEW.x / 2 - 80, 4, 160, 15), ART.style.panel);
            let (rate, interval, work) = (meter.frames_per_second(), meter.interval_ms, meter.work_ms);
            let line = format_args!("{rate:.1} fps · {interval:.1} ms · work {work:.2} ms");
            ART.style.small().align(Align::Centre).write(list, VIEW.x / 2, 7, line);
        }
    }
}

/// Darkens the race behind a menu, and moves to the menu's layer.
fn dim(list: &mut DrawList, strength: u8) {
    list.set_z(layer::MENU);
    list.clear(crate::art::SHADOW.faded(strength));
}
