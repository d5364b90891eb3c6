//! The game as the engine sees it: a stack of screens, the fades between them, and what lies over them.

use std::any::Any;
use std::sync::mpsc::Sender;

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align, MenuEvent, Ui};
use engine::{Bus, Context, Flow, Game, Input, Key, Later, Meter, Mixer, Stage};

use super::race::Venue;
use super::{Device, Library, Network, Next, Plan, RaceScreen, Screen, Shared, Splash, Warnings, online};
use crate::art::ART;
use crate::content::Folders;
use crate::replay::Replay;
use crate::runner::MAX_PLAYERS;
use crate::scene::{VIEW, View, layer};
use crate::sound::{self, MENU_TUNE, MenuCue};
use crate::store::{LOUDEST, Records, Settings, Store, Volumes};

const FADE_SECONDS: f32 = 0.2;

pub struct App {
    /// Never empty. The last is in front.
    screens: Vec<Box<dyn Screen>>,
    /// Where the game goes once it has faded out.
    leaving: Option<Next>,
    /// From 0, clear, to 1, black.
    darkness: f32,
    meter: Option<Meter>,
    /// In the last frame.
    window_size: Option<[u32; 2]>,
    pub shared: Shared,
}

type Opening = Box<dyn FnOnce(&Shared) -> Next>;

/// How the game opens. By default that is on the splash, saving nothing.
#[derive(Default)]
pub struct Launch {
    pub store: Store,
    /// Opens on this race.
    pub plan: Option<Plan>,
    /// Opens wherever this leads.
    pub first: Option<Opening>,
    /// Whether hosting and finding games reach past this machine.
    pub reaches_the_lan: bool,
    /// It holds for this run only.
    pub view: Option<View>,
    pub recorder: Option<Sender<Replay>>,
    pub seed: u64,
}

impl App {
    pub fn stage(
        Launch { store, plan, first, reaches_the_lan, view, recorder, seed }: Launch,
        mixer: Mixer,
    ) -> Stage<Self> {
        let mut settings = store.open::<Settings>("settings.toml");
        settings.change_for_now(|settings| settings.view = view.unwrap_or(settings.view));
        let (full_screen, window_size) = (settings.full_screen, settings.window);
        let shared = Shared {
            ui: Ui::default(),
            choices: store.open("choices.toml"),
            records: store.open(Records::FILE),
            progress: store.open("progress.toml"),
            online: store.open("online.toml"),
            network: Network::new(reaches_the_lan),
            players: 1,
            bench: None,
            reloads: 0,
            devices: Device::share_out(MAX_PLAYERS, &Input::default()),
            library: Library::new(
                plan.as_ref().map(|plan| &plan.track),
                store.folders().map(Folders::tracks),
            ),
            warnings: Warnings::default(),
            settings,
            recorder,
            seed,
            store,
        };
        let first = first.map(|first| first(&shared));
        let screen: Box<dyn Screen> = match plan {
            Some(plan) => {
                Box::new(RaceScreen::new(Venue::of(&plan, shared.settings.scene_options()), plan, &shared))
            }
            None => Box::new(Splash::default()),
        };
        let app = Self {
            screens: vec![screen],
            darkness: f32::from(first.is_some()),
            leaving: first,
            meter: None,
            window_size,
            shared,
        };
        let mut stage = Stage::new(app, VIEW.x as usize, VIEW.y as usize, mixer);
        (stage.host.full_screen, stage.host.window_size) = (full_screen, window_size);
        stage
    }

    /// The screen in front, if it is of this type.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        (self.front() as &dyn Any).downcast_ref()
    }

    pub fn is_fading(&self) -> bool {
        self.leaving.is_some() || self.darkness > 0.0
    }

    fn front(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn fade(&mut self, context: &mut Context) {
        let step = context.elapsed.as_secs_f32() / FADE_SECONDS;
        self.darkness = (self.darkness
            + if self.leaving.is_some() || self.front().is_dark() { step } else { -step })
        .clamp(0.0, 1.0);
        // A player who knows the way is not made to wait, and loses no press.
        let is_hurried = self.shared.ui.has_command();
        let Some(next) = self.leaving.take_if(|_| self.darkness > 0.99 || is_hurried) else { return };
        self.darkness = 1.0;
        self.shared.seed = self.shared.seed.wrapping_add(1);
        match next {
            Next::Go(make) => {
                self.screens.clear();
                self.screens.push(make(&mut self.shared));
            }
            Next::Open(make) => self.screens.push(make(&mut self.shared)),
            Next::Replace(make) => {
                self.screens.pop();
                self.screens.push(make(&mut self.shared));
            }
            Next::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
            Next::Stay | Next::Quit => {}
        }
    }

    /// F11 changes the window, and the setting follows. The rest goes the other way.
    fn apply_settings(&mut self, context: &mut Context) {
        let (settings, full_screen) = (&mut self.shared.settings, context.host.full_screen);
        if settings.full_screen != full_screen {
            settings.change(move |settings| settings.full_screen = full_screen);
        }
        // It is saved once it has stopped changing.
        let window = context.host.window_size;
        if std::mem::replace(&mut self.window_size, window) == window && settings.window != window {
            settings.change(move |settings| settings.window = window);
        }
        context.host.frame_cap = settings.frame_cap;
        if self.shared.ui.controls != settings.controls.menus {
            self.shared.ui.controls = settings.controls.menus.clone();
        }
        let Volumes { music, effects, engines } = settings.volumes;
        for (bus, volume) in [(Bus::Music, music), (Bus::Effects, effects), (Bus::Engines, engines)] {
            context.mixer.set_volume(bus, f32::from(volume) / f32::from(LOUDEST));
        }
    }
}

impl Game for App {
    fn update(&mut self, context: &mut Context) -> Flow {
        let shows_meter = self.meter.is_some() != context.input.keys.was_pressed(&[Key::F3]);
        self.meter = shows_meter.then_some(context.meter);
        self.apply_settings(context);
        self.shared.ui.update(context);
        self.fade(context);

        let is_busy = self.leaving.is_some() || self.front().is_busy();
        let shared = &mut self.shared;
        shared.warnings.gather(&shared.store);
        let has_dialog = shared.warnings.update(&mut shared.ui, is_busy, context.elapsed);
        if has_dialog || self.leaving.is_some() {
            context.input.end_frame();
        }
        if self.leaving.is_some() {
            shared.ui.swallow();
        }
        if self.screens.iter().any(|screen| screen.has_world()) {
            shared.library.rest();
        } else {
            shared.library.update(context.elapsed, shared.seed, shared.settings.scene_options());
            sound::music(context.mixer, MENU_TUNE, 1.0);
        }
        let next = self.screens.last_mut().map_or(Next::Quit, |screen| screen.update(shared, context));
        let next = context
            .dropped
            .take()
            .filter(|_| shared.network.session.is_none())
            .map_or(next, |file| Next::dropped(file, shared));
        // What the server decides comes before wherever the player was going.
        self.leaving = online::follow(shared, context.elapsed.as_secs_f32()).or(self.leaving.take());
        if let Some(event) = shared.ui.event() {
            let cue = match event {
                MenuEvent::Moved => MenuCue::Move,
                MenuEvent::Chose(_) => MenuCue::Choose,
                MenuEvent::Back => MenuCue::Back,
            };
            sound::menu(context.mixer, cue);
        }
        let is_stirred =
            shared.ui.event().is_some() || shared.warnings.has_a_notice() || context.input.has_press();
        context.host.is_still =
            self.front().is_still() && !(is_stirred || self.is_fading() || self.meter.is_some());
        context.host.size = self.front().canvas();
        context.host.stretches = context.host.size != VIEW;
        match next {
            Next::Quit => return Flow::Quit,
            Next::Stay => {}
            next => self.leaving = self.leaving.take().or(Some(next)),
        }
        Flow::Continue
    }

    fn prepare(&mut self, later: &Later) {
        if let Some(screen) = self.screens.iter_mut().rfind(|screen| screen.has_world()) {
            screen.prepare_world(&self.shared, later);
        }
        self.shared.library.prepare(self.shared.settings.scene_options(), later);
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match self.screens.iter().rfind(|screen| screen.has_world()) {
            Some(screen) => screen.draw_world(list),
            None => self.shared.library.draw(list),
        }
        list.set_z(layer::MENU);
        self.front().draw(list, &self.shared);
        list.set_z(layer::TOP);
        self.shared.warnings.draw(list);
        list.clear(Color::BLACK.faded((255.0 * self.darkness) as u8));
        if let Some(meter) = self.meter {
            let room = Rect::new(VIEW.x / 2 - 100, 4, 200, 15);
            ui::plate(list, room, ART.style.panel);
            let (rate, interval, work) = (meter.frames_per_second(), meter.interval_ms, meter.work_ms);
            let line = format_args!("{rate:.1} fps · {interval:.1} ms · work {work:.2} ms");
            ART.style.small().align(Align::Centre).write_in(list, room, line);
        }
    }
}
