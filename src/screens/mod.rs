//! The game's screens. Each owns its state and says which comes next.

mod app;
mod backdrop;
mod bindings;
mod chrome;
mod controls;
mod cup_editor;
mod cups;
mod device;
mod garage;
mod keeper;
mod library;
mod loading;
mod online;
mod pause;
mod plan;
mod podium;
mod race;
mod reload;
mod replays;
mod results;
mod seats;
mod settings;
mod setup;
mod splash;
mod standings;
mod stress;
mod studio;
mod table;
mod tips;
mod title;
mod tracks;
mod trial;
mod viewer;
mod warnings;

use std::any::Any;
use std::sync::mpsc::Sender;

use blit::DrawList;
use engine::ui::Ui;
use engine::{Context, Later};
use glam::IVec2;

pub use self::app::{App, Launch};
pub use self::controls::ControlsScreen;
pub use self::cup_editor::CupEditor;
pub use self::cups::Cups;
pub use self::device::Device;
use self::library::Library;
pub use self::loading::Loading;
pub use self::online::{Entrance, LobbyScreen, Network, OnlineRace, People, RankingsScreen};
pub use self::plan::{Mode, Plan, Stakes};
pub use self::podium::Podium;
pub use self::race::RaceScreen;
pub use self::replays::Replays;
pub use self::settings::SettingsScreen;
pub use self::setup::Setup;
pub use self::splash::Splash;
pub use self::standings::Standings;
pub use self::stress::Stress;
pub use self::studio::{Bench, DetailsScreen, PaintScreen, StudioPicker};
pub use self::title::Title;
pub use self::tracks::Tracks;
pub use self::viewer::Viewer;
use self::warnings::Warnings;
use crate::replay::Replay;
use crate::runner::MAX_PLAYERS;
use crate::scene::VIEW;
use crate::store::{Choices, Online, Progress, Records, Saved, Settings, Store};

/// What outlives any one screen.
pub struct Shared {
    pub ui: Ui,
    pub settings: Saved<Settings>,
    pub choices: Saved<Choices>,
    pub records: Saved<Records>,
    pub progress: Saved<Progress>,
    pub online: Saved<Online>,
    pub network: Network,
    /// How many share the screen.
    pub players: usize,
    /// What each holds, when there are several.
    pub devices: [Device; MAX_PLAYERS],
    /// It is sent each race as that ends or is left.
    pub recorder: Option<Sender<Replay>>,
    /// The track that is in the studio.
    pub bench: Option<Bench>,
    /// How many saves of a track have been taken up in mid-race.
    pub reloads: u32,
    pub library: Library,
    pub warnings: Warnings,
    /// Each screen gets the next.
    pub seed: u64,
    /// Last, so that it waits for what the others save as they are dropped.
    pub store: Store,
}

pub trait Screen: Any {
    /// Runs once before the screen is first drawn, and then every frame that it is in front.
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next;

    /// The list is at the menus' layer.
    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared);

    /// A screen with a world of its own says so. The others lie over a race of bots.
    fn has_world(&self) -> bool {
        false
    }

    /// Work that only drawing the world needs.
    fn prepare_world(&mut self, _: &Shared, _: &Later) {}

    /// The world stays in view behind any screens that this one opens, unless they have their own.
    fn draw_world<'a>(&'a self, _: &mut DrawList<'a>) {}

    /// The framebuffer's size while it is in front.
    fn canvas(&self) -> IVec2 {
        VIEW
    }

    /// While it is, the fade from the last screen holds at black.
    fn is_dark(&self) -> bool {
        false
    }

    /// While it is, its picture does not change until the player does something.
    fn is_still(&self) -> bool {
        false
    }

    /// While it is, dialogs wait.
    fn is_busy(&self) -> bool {
        false
    }
}

/// Makes a screen, once the fade has hidden the last.
type Maker = Box<dyn FnOnce(&mut Shared) -> Box<dyn Screen> + Send>;

pub enum Next {
    Stay,
    /// Closes every screen, and opens this one.
    Go(Maker),
    /// Opens a screen over this one, which waits.
    Open(Maker),
    /// Opens a screen in place of this one alone.
    Replace(Maker),
    /// Returns to the screen that opened this one.
    Back,
    Quit,
}

impl Next {
    fn go<S: Screen>(make: impl FnOnce(&mut Shared) -> S + Send + 'static) -> Self {
        Self::Go(maker(make))
    }

    fn open<S: Screen>(make: impl FnOnce(&mut Shared) -> S + Send + 'static) -> Self {
        Self::Open(maker(make))
    }

    fn replace<S: Screen>(make: impl FnOnce(&mut Shared) -> S + Send + 'static) -> Self {
        Self::Replace(maker(make))
    }
}

fn maker<S: Screen>(make: impl FnOnce(&mut Shared) -> S + Send + 'static) -> Maker {
    Box::new(|shared| Box::new(make(shared)))
}
