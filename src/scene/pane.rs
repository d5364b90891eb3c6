//! One player's share of the screen: which kart it follows, and from where.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::Later;
use glam::{IVec2, Vec2};
use sim::{Event, Happening};

use super::chase::ChaseView;
use super::effects::Weather;
use super::lens::{Eye, Lens};
use super::stream::Late;
use super::top::TopView;
use super::{Moment, View};
use crate::art::Landscape;
use crate::runner::Runner;

/// The most that the picture moves when it is shaken, in pixels.
const MOST_SHAKE: f32 = 3.0;

enum Viewpoint {
    Top(TopView),
    Chase(Box<ChaseView>),
}

/// A view of one landscape.
struct Outlook {
    viewpoint: Viewpoint,
    landscape: Arc<Landscape>,
}

pub struct Pane {
    pub rect: Rect,
    pub followed: usize,
    pub shakes: bool,
    shown: Outlook,
    /// It takes over once its ground is painted, so that a switch never holds a frame.
    coming: Option<Outlook>,
    weather: Weather,
    /// From 0 to 1.
    jolt: f32,
    shake: IVec2,
}

impl Pane {
    pub fn new(rect: Rect, followed: usize, view: View, landscape: &Arc<Landscape>, runner: &Runner) -> Self {
        let shown = Outlook::new(rect, followed, view, landscape, runner);
        let weather = Weather::new(landscape);
        let mut pane = Self {
            rect,
            followed,
            shakes: true,
            shown,
            coming: None,
            weather,
            jolt: 0.0,
            shake: IVec2::ZERO,
        };
        pane.follow(runner, 0.0);
        pane
    }

    /// The view that it shows now.
    pub fn view(&self) -> View {
        self.shown.view()
    }

    /// Whether a new view, or new ground, is still being painted.
    pub fn is_changing(&self) -> bool {
        self.coming.is_some()
    }

    /// The view that it shows, or soon will.
    pub fn wanted_view(&self) -> View {
        self.coming.as_ref().unwrap_or(&self.shown).view()
    }

    pub fn switch(&mut self, view: View, landscape: &Arc<Landscape>, runner: &Runner) {
        let is_it = |outlook: &Outlook| outlook.view() == view && Arc::ptr_eq(&outlook.landscape, landscape);
        if is_it(&self.shown) {
            self.coming = None;
        } else if !self.coming.as_ref().is_some_and(is_it) {
            let coming = self.coming.insert(Outlook::new(self.rect, self.followed, view, landscape, runner));
            // The same view of new ground must not jump, so that a painter sees only what has changed.
            match (&mut coming.viewpoint, &self.shown.viewpoint) {
                (Viewpoint::Top(new), Viewpoint::Top(old)) => {
                    new.take_over_from(old, runner.pose(self.followed))
                }
                (Viewpoint::Chase(new), Viewpoint::Chase(old)) => new.camera = old.camera,
                _ => {}
            }
        }
    }

    /// The world point in the middle of what it shows.
    pub fn focus(&self) -> Vec2 {
        match self.shown.eye(self.rect, IVec2::ZERO) {
            Eye::Above(camera) => (camera
                + IVec2::new(self.rect.left + self.rect.right, self.rect.top + self.rect.bottom) / 2)
                .as_vec2(),
            Eye::Behind(view) => view.eye + view.forward * 260.0,
        }
    }

    /// The world pixel at its top left, in the top view.
    pub fn corner(&self) -> IVec2 {
        self.focus().as_ivec2() - IVec2::new(self.rect.width(), self.rect.height()) / 2
    }

    /// The way in the world that is to the right on the screen.
    pub fn right(&self) -> Vec2 {
        match self.shown.eye(self.rect, IVec2::ZERO) {
            Eye::Above(_) => Vec2::X,
            Eye::Behind(view) => view.forward.perp(),
        }
    }

    pub fn update(&mut self, runner: &Runner, seconds: f32) {
        let jolt = |event: &Event| match *event {
            Event::Kart(kart, _) if kart != self.followed => 0.0,
            Event::Kart(_, Happening::WallHit { speed, .. } | Happening::Bump { speed, .. }) => speed / 220.0,
            Event::Kart(_, Happening::Landed | Happening::Blocked { .. }) => 0.6,
            Event::Kart(_, Happening::Hit { .. }) => 1.0,
            _ => 0.0,
        };
        self.jolt = runner.events.iter().map(jolt).fold(self.jolt - 3.5 * seconds, f32::max).clamp(0.0, 1.0);
        let direction = Vec2::from_angle((runner.race.tick / 4) as f32 * 2.6);
        self.shake = (direction * MOST_SHAKE * self.jolt * f32::from(self.shakes)).round().as_ivec2();
        self.follow(runner, seconds);
    }

    pub(super) fn follow(&mut self, runner: &Runner, seconds: f32) {
        let (pose, kart) = (runner.pose(self.followed), &runner.race.karts[self.followed]);
        for outlook in [&mut self.shown].into_iter().chain(&mut self.coming) {
            match &mut outlook.viewpoint {
                Viewpoint::Top(top) => {
                    top.follow(pose, kart, &runner.course, runner.race.setup.top_speed(), seconds)
                }
                Viewpoint::Chase(chase) => chase.camera.follow(pose, kart, &runner.course, seconds),
            }
        }
        self.weather.update(self.focus(), seconds);
    }

    /// `has_art` is whether the sheets for the coming view are loaded.
    pub fn prepare(&mut self, has_art: bool, later: &Later) {
        if let Some(coming) =
            self.coming.take_if(|coming| coming.prepare(self.rect, self.shake, Late::Wait, later) && has_art)
        {
            let air = |outlook: &Outlook| {
                (Arc::as_ptr(&outlook.landscape.theme), outlook.landscape.track.ground.is_some())
            };
            if air(&coming) != air(&self.shown) {
                self.weather = Weather::new(&coming.landscape);
            }
            self.shown = coming;
        }
        self.shown.prepare(self.rect, self.shake, Late::Paint, later);
    }

    /// Draws the ground and the scenery, and returns the lens for all that moves.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, seconds: f32) -> (Lens<'a>, Moment<'a>) {
        let Landscape { track, theme, .. } = &*self.shown.landscape;
        let (eye, moment) = (self.shown.eye(self.rect, self.shake), Moment { theme, seconds });
        let lens = Lens { pane: self.rect, eye, course: &track.course, haze: theme.air.haze.0 };
        list.set_clip(self.rect);
        match (&self.shown.viewpoint, eye) {
            (Viewpoint::Top(top), Eye::Above(camera)) => top.draw(list, self.rect, camera, moment),
            (Viewpoint::Chase(chase), Eye::Behind(view)) => {
                chase.draw(list, &lens, &view, moment);
                chase.draw_rush(list, &view, seconds);
            }
            _ => unreachable!("the eye comes from the viewpoint"),
        }
        self.weather.draw(list, &lens);
        (lens, moment)
    }
}

impl Outlook {
    fn new(rect: Rect, followed: usize, view: View, landscape: &Arc<Landscape>, runner: &Runner) -> Self {
        let (pose, size) = (runner.pose(followed), IVec2::new(rect.width(), rect.height()));
        let viewpoint = match view {
            View::Top => Viewpoint::Top(TopView::new(size, runner.course.terrain().size(), pose)),
            View::Chase => Viewpoint::Chase(Box::new(ChaseView::new(pose, &landscape.theme))),
        };
        Self { viewpoint, landscape: Arc::clone(landscape) }
    }

    fn view(&self) -> View {
        match self.viewpoint {
            Viewpoint::Top(_) => View::Top,
            Viewpoint::Chase(_) => View::Chase,
        }
    }

    fn eye(&self, rect: Rect, shake: IVec2) -> Eye {
        match &self.viewpoint {
            Viewpoint::Top(top) => Eye::Above(top.corner + shake - IVec2::new(rect.left, rect.top)),
            Viewpoint::Chase(chase) => Eye::Behind(chase.camera.perspective(rect, shake.as_vec2())),
        }
    }

    fn prepare(&mut self, rect: Rect, shake: IVec2, late: Late, later: &Later) -> bool {
        match &mut self.viewpoint {
            Viewpoint::Top(top) => top.prepare(&self.landscape, shake, late, later),
            Viewpoint::Chase(chase) => {
                chase.prepare(&self.landscape, &chase.camera.perspective(rect, shake.as_vec2()), late, later)
            }
        }
    }
}
