//! A whole small game from its rules alone: a title, pausing, lives, a score and a saved high score.
//! `docs/engine.md` shows how.

mod cabinet;
mod effects;
mod font;
mod high_score;
mod overlay;
mod play;
mod sky;

use glam::Vec2;

pub use self::cabinet::{Cabinet, Phase};
pub use self::high_score::HighScore;
pub use self::play::Play;
pub use self::sky::night_sky;
use crate::{Actor, AtEdge, Bounds, Rng};

/// The picture's size. Five times this fills a 1080p display.
pub const SCREEN: Vec2 = Vec2::new(384.0, 216.0);

/// A game's own rules.
pub trait Arcade {
    /// It names the window and the high score's file.
    const TITLE: &str;
    /// Lines for the title screen.
    const HELP: &str;
    const LIVES: u32 = 3;
    /// What sparks and explosions do at the screen's edge.
    const SPARKS_AT_EDGE: AtEdge = AtEdge::Vanish;

    /// The start of a game, which also shows behind the title.
    fn new(random: &mut Rng) -> Self;
    /// One step of at most 10 ms, so that nothing fast passes through anything thin.
    fn update(&mut self, play: &mut Play);
    /// Everything to draw.
    fn actors(&self) -> impl IntoIterator<Item = &Actor>;
}

/// The whole screen, as an actor's bounds.
pub const fn screen(at_edge: AtEdge) -> Option<Bounds> {
    Some(Bounds { low: Vec2::ZERO, high: SCREEN, at_edge })
}

/// Plays the game in a window until the player closes it.
#[cfg(feature = "desktop")]
pub fn run<A: Arcade>() -> std::process::ExitCode {
    use std::hash::{BuildHasher, RandomState};
    use std::process::ExitCode;

    use crate::window::{Display, Options};

    let launched = std::time::Instant::now();
    let options = Options {
        title: A::TITLE.into(),
        presenter: None,
        launched,
        quit_after: None,
        interrupted: Default::default(),
        measure: false,
    };
    let played = Display::open().and_then(|display| {
        let cabinet = Cabinet::<A>::new(RandomState::new().hash_one(()), HighScore::of_user(A::TITLE));
        display.run(&mut cabinet.stage(crate::Mixer::open()), options)
    });
    match played {
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", A::TITLE);
            ExitCode::FAILURE
        }
    }
}
