//! The game's screens. Each owns its state and says which comes next.

mod app;
mod backdrop;
mod chrome;
mod controls;
mod device;
mod driver;
mod library;
mod pause;
mod race;
mod results;
mod settings;
mod splash;
mod stress;
mod tips;
mod title;
mod tracks;
mod warnings;

use std::any::Any;
use std::sync::Arc;

use blit::DrawList;
use engine::Context;
use engine::ui::Ui;

pub use self::app::App;
pub use self::controls::ControlsScreen;
pub use self::device::Device;
use self::library::Library;
pub use self::race::RaceScreen;
pub use self::settings::SettingsScreen;
pub use self::splash::Splash;
pub use self::stress::Stress;
pub use self::title::Title;
pub use self::tracks::Tracks;
use self::warnings::Warnings;
use crate::content::Track;
use crate::runner::Field;
use crate::store::{Saved, Settings, Store};

/// A race to be run.
#[derive(Clone)]
pub struct Plan {
    pub track: Arc<Track>,
    pub field: Field,
}

/// What outlives any one screen.
pub struct Shared {
    pub ui: Ui,
    pub settings: Saved<Settings>,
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
    fn prepare_world(&mut self, _: &Shared) {}

    /// The world stays in view behind any screens that this one opens.
    fn draw_world<'a>(&'a self, _: &mut DrawList<'a>) {}

    /// While it is, dialogs wait.
    fn is_busy(&self) -> bool {
        false
    }
}

/// Makes a screen, once the fade has hidden the last.
type Maker = Box<dyn FnOnce(&mut Shared) -> Box<dyn Screen>>;

pub enum Next {
    Stay,
    /// Closes every screen, and opens this one.
    Go(Maker),
    /// Opens a screen over this one, which waits.
    Open(Maker),
    /// Returns to the screen that opened this one.
    Back,
    Quit,
}

impl Next {
    fn go<S: Screen>(make: impl FnOnce(&mut Shared) -> S + 'static) -> Self {
        Self::Go(Box::new(|shared| Box::new(make(shared))))
    }

    fn open<S: Screen>(make: impl FnOnce(&mut Shared) -> S + 'static) -> Self {
        Self::Open(Box::new(|shared| Box::new(make(shared))))
    }

    /// The same race, with a fresh seed.
    fn race(plan: Plan) -> Self {
        Self::go(move |shared| {
            RaceScreen::new(Plan { field: Field { seed: shared.seed, ..plan.field }, ..plan }, shared)
        })
    }
}
