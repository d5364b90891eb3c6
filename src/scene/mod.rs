//! Turns a race into a draw list.

mod cast;
mod chase;
mod effects;
pub mod hud;
mod items;
mod karts;
mod lens;
pub mod minimap;
pub mod notices;
mod pane;
pub mod split;
mod stream;
mod top;

use std::sync::Arc;

use blit::DrawList;
use engine::Later;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::cast::Cast;
use self::effects::Effects;
pub use self::pane::Pane;
use crate::art::{Figure, Landscape, Theme};
use crate::content::Track;
use crate::replay::Ghost;
use crate::runner::Runner;

/// The framebuffer's size, for one player.
pub const VIEW: IVec2 = IVec2::new(640, 360);

/// Long enough for any camera to have settled.
const CUT_SECONDS: f32 = 10.0;

/// The z of everything on screen, back to front.
pub mod layer {
    pub const WATER: i32 = 0;
    pub const GROUND: i32 = 1;
    pub const PAINT_RIM: i32 = 2;
    pub const PAINT: i32 = 3;
    pub const MARKS: i32 = 4;
    pub const LIGHTS: i32 = 5;
    pub const SHADOWS: i32 = 6;
    pub const DUST: i32 = 7;
    pub const HAZE: i32 = 8;
    /// From above, whatever stands adds its height on the screen, so that nearer things are in front.
    pub const STANDING: i32 = 1000;
    /// A bridge's deck, from above. What is on it adds this to its own layer.
    pub const DECK: i32 = 3000;
    pub const OVERLAY: i32 = 6000;
    pub const WEATHER: i32 = 6002;
    pub const HUD: i32 = 6003;
    pub const MENU: i32 = 6004;
    pub const TOP: i32 = 6005;

    /// For what stands this far ahead in the chase view.
    pub fn standing_at(depth: f32) -> i32 {
        OVERLAY - 1000 - (4.0 * depth) as i32
    }
}

/// How a race is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Top,
    Chase,
}

impl View {
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Top { Self::Chase } else { Self::Top }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneOptions {
    pub view: View,
    pub shake: bool,
    pub high_contrast: bool,
}

impl Default for SceneOptions {
    fn default() -> Self {
        Self { view: View::Top, shake: true, high_contrast: false }
    }
}

/// The theme, and the time that moves it.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    theme: &'a Theme,
    seconds: f32,
}

impl Moment<'_> {
    /// The frame that the water has come to, and how far it has drifted.
    fn waves(self) -> (usize, Vec2) {
        let frame = (self.seconds * 5.0) as usize % self.theme.ground.water.frames.len();
        (frame, Vec2::new(self.seconds * 5.0, 2.5 * (self.seconds * 1.1).sin()))
    }
}

/// The world as one or more cameras see it.
pub struct Scene {
    pub panes: Vec<Pane>,
    /// Written over the karts that have one.
    pub name_tags: Vec<Option<String>>,
    landscape: Arc<Landscape>,
    cast: Arc<Cast>,
    ghost: Option<(Ghost, Arc<Figure>)>,
    effects: Effects,
    options: SceneOptions,
    seconds: f32,
}

impl Scene {
    /// It has a pane for each kart that is followed, laid out as [`split`] says. Its first view is painted, which
    /// takes longer than a frame.
    pub fn new(track: Arc<Track>, runner: &Runner, followed: &[usize], options: SceneOptions) -> Self {
        let (landscape, cast) =
            rayon::join(|| Arc::new(Landscape::new(track, options.high_contrast)), || Cast::new(runner));
        if options.view == View::Chase {
            cast.load_chase_sheets(&landscape.theme);
        }
        let pane = |(index, &kart)| {
            Pane::new(split::pane(index, followed.len()), kart, options.view, &landscape, runner)
        };
        let mut panes: Vec<_> = followed.iter().enumerate().map(pane).collect();
        panes.iter_mut().for_each(|pane| pane.shakes = options.shake);
        let mut scene = Self {
            panes,
            name_tags: Vec::new(),
            landscape,
            cast: Arc::new(cast),
            ghost: None,
            effects: Effects::new(),
            options,
            seconds: 0.0,
        };
        scene.prepare(&Later::default());
        scene
    }

    /// A change of view or contrast shows a few frames later, once its ground is painted.
    pub fn set_options(&mut self, options: SceneOptions, runner: &Runner) {
        let before = std::mem::replace(&mut self.options, options);
        if options.high_contrast != before.high_contrast {
            self.set_track(Arc::clone(&self.landscape.track), self.shows_rules(), runner);
        }
        self.panes.iter_mut().for_each(|pane| pane.shakes = options.shake);
        (0..self.panes.len())
            .filter(|_| options.view != before.view)
            .for_each(|pane| self.set_view(pane, options.view, runner));
    }

    /// Shows a repainted track, or the same one with the hidden map over it, once its ground is painted.
    pub fn set_track(&mut self, track: Arc<Track>, shows_rules: bool, runner: &Runner) {
        let mut landscape = Landscape::new(track, self.options.high_contrast);
        landscape.shows_rules = shows_rules;
        self.landscape = Arc::new(landscape);
        (0..self.panes.len()).for_each(|pane| self.set_view(pane, self.panes[pane].wanted_view(), runner));
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.landscape.track
    }

    pub fn shows_rules(&self) -> bool {
        self.landscape.shows_rules
    }

    pub fn set_view(&mut self, pane: usize, view: View, runner: &Runner) {
        if view == View::Chase {
            let (cast, theme) = (Arc::clone(&self.cast), Arc::clone(&self.landscape.theme));
            cast.await_chase_sheets();
            std::thread::spawn(move || cast.load_chase_sheets(&theme));
        }
        self.panes[pane].switch(view, &self.landscape, runner);
    }

    /// Adds a recorded kart, which nothing can touch.
    pub fn set_ghost(&mut self, ghost: Ghost) {
        let figure = Figure::kart(ghost.entrant.kind, ghost.entrant.team);
        self.ghost = Some((ghost, figure));
    }

    /// Clears marks and specks and puts the cameras in place, after a jump to another time or kart.
    pub fn cut(&mut self, runner: &Runner) {
        self.effects = Effects::new();
        self.panes.iter_mut().for_each(|pane| pane.follow(runner, CUT_SECONDS));
    }

    pub fn kart(&self, kart: usize) -> &Figure {
        &self.cast.karts[kart]
    }

    /// Call after the runner has advanced by `seconds`.
    pub fn update(&mut self, runner: &Runner, seconds: f32) {
        self.panes.iter_mut().for_each(|pane| pane.update(runner, seconds));
        self.effects.update(runner, &self.landscape.theme, &self.panes, seconds);
        self.seconds += seconds;
    }

    /// Paints the ground that the cameras have come to. Call before drawing.
    pub fn prepare(&mut self, later: &Later) {
        self.panes.par_iter_mut().with_max_len(1).for_each(|pane| {
            pane.prepare(pane.wanted_view() == View::Top || self.cast.has_chase_sheets(), later);
        });
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, runner: &Runner) {
        list.each_in_parallel(&self.panes, |list, pane| {
            let (lens, moment) = pane.draw(list, self.seconds);
            self.effects.draw(list, &lens);
            items::draw(list, &lens, runner, &self.cast, moment);
            karts::draw(list, &lens, runner, &self.cast, moment);
            karts::draw_sign(list, &lens, runner, pane.followed, moment);
            karts::draw_name_tags(list, &lens, runner, &self.name_tags);
            if let Some((ghost, figure)) = &self.ghost {
                karts::draw_ghost(list, &lens, figure, ghost.at(runner.shown_ms()));
            }
        });
    }
}
