//! Plays a replay, with pause, seek, speed and any kart's camera.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::ui::{self, Align, Fitted, Layout, Page};
use engine::{Click, Context, Later};
use glam::IVec2;
use sim::{Race, TICK_MS, TICKS_PER_SECOND};

use super::table::driver_name;
use super::{Loading, Next, Screen, Shared};
use crate::art::ART;
use crate::content::{TEXT, Track};
use crate::runner::Runner;
use crate::scene::hud::{Clock, Hud};
use crate::scene::{Scene, layer};
use crate::sound::RaceSound;

const BUTTONS: Layout = Layout { cell: IVec2::new(92, 23), ..Layout::row(314, 6) };
const TIMELINE: Rect = Rect::new(170, 296, 390, 7);
const SPEEDS: [f32; 5] = [1.0, 2.0, 4.0, 0.25, 0.5];
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// The controls make way for the picture after this long untouched.
const LINGER_SECONDS: f32 = 3.0;

pub struct Viewer {
    pub runner: Runner,
    pub scene: Scene,
    hud: Hud,
    sound: RaceSound,
    page: Page,
    is_playing: bool,
    /// In [`SPEEDS`].
    speed: usize,
    idle_seconds: f32,
    leave: Box<dyn Fn() -> Next + Send>,
}

impl Viewer {
    /// `runner` plays the replay.
    pub(super) fn load(
        runner: Runner,
        followed: usize,
        track: Arc<Track>,
        leave: impl Fn() -> Next + Send + 'static,
        shared: &mut Shared,
    ) -> Loading {
        if runner.is_posed() {
            shared.warnings.notice(&TEXT.replay.posed);
        }
        let options = shared.settings.scene_options();
        let paint = move || (Scene::new(track, &runner, &[followed], options), runner);
        Loading::before(paint, |(scene, runner), _| Self::new(runner, scene, Box::new(leave)))
    }

    fn new(runner: Runner, scene: Scene, leave: Box<dyn Fn() -> Next + Send>) -> Self {
        let mut page = Page::new(BUTTONS);
        page.select(1);
        let (hud, sound) = (Hud::new(&runner), RaceSound::of(&runner.field));
        Self { runner, scene, hud, sound, page, is_playing: true, speed: 0, idle_seconds: 0.0, leave }
    }

    fn length_ticks(&self) -> u32 {
        self.runner.replay_ticks().unwrap_or(0).max(1)
    }

    fn seek(&mut self, tick: u32) {
        self.runner.seek(tick);
        self.scene.cut(&self.runner);
    }

    fn shows_controls(&self) -> bool {
        !self.is_playing || self.idle_seconds < LINGER_SECONDS
    }
}

impl Screen for Viewer {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let (text, input, tick) = (&TEXT.replay, &context.input, self.runner.race.tick);
        let is_touched = input.has_press() || input.mouse.has_moved();
        self.idle_seconds = if is_touched { 0.0 } else { self.idle_seconds + context.elapsed.as_secs_f32() };

        let mut form = self.page.declare(&mut shared.ui);
        let back = form.button(&text.back);
        let toggles = form.button(if self.is_playing { &text.pause } else { &text.play });
        let on = form.button(&text.on);
        self.speed =
            (self.speed + usize::from(form.button(format_args!("{}x", SPEEDS[self.speed])))) % SPEEDS.len();
        let [changes_kart, changes_view] = [&text.kart, &TEXT.options.view].map(|label| form.button(label));
        if form.back() {
            return (self.leave)();
        }

        let pointer = input.mouse.position().filter(|at| {
            input.mouse.is_down(Click::Left) && ui::inset(TIMELINE, -4, -6).contains(at.x, at.y)
        });
        let dragged = pointer.map(|at| {
            ((at.x - TIMELINE.left).max(0) as u64 * u64::from(self.length_ticks()) / TIMELINE.width() as u64)
                as u32
        });
        let starts_over = toggles && tick >= self.length_ticks();
        let skipped = back.then(|| tick.saturating_sub(SKIP_TICKS)).or(on.then(|| tick + SKIP_TICKS));
        if let Some(tick) = dragged.or(skipped).or(starts_over.then_some(0)) {
            self.seek(tick);
        }
        if changes_kart {
            let pane = &mut self.scene.panes[0];
            pane.followed = (pane.followed + 1) % self.runner.race.karts.len();
            self.scene.cut(&self.runner);
        }
        if changes_view {
            let view = shared.settings.view.other();
            shared.settings.change(move |settings| settings.view = view);
        }
        self.is_playing = (self.is_playing != toggles) && self.runner.race.tick < self.length_ticks();

        if self.is_playing && dragged.is_none() && input.is_focused() {
            let elapsed = context.elapsed.mul_f32(SPEEDS[self.speed]);
            self.runner.advance(elapsed, &[]);
            self.scene.update(&self.runner, elapsed.as_secs_f32());
            super::race::hear(&mut self.sound, &self.runner, &self.scene, context);
        }
        Next::Stay
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let (style, pane) = (&ART.style, &self.scene.panes[0]);
        self.hud.draw_top(list, pane.rect, &self.runner, pane.followed);
        if !self.shows_controls() {
            return self.hud.draw_bottom(list, pane.rect, &self.runner, pane.followed);
        }
        list.set_z(layer::MENU);
        let strip = Rect::new(20, TIMELINE.top - 6, 600, 19);
        ui::plate(list, strip, style.panel);
        let name =
            driver_name(self.runner.field.entrants[pane.followed], &self.runner.field, &shared.settings.name);
        style.small().write_in(
            list,
            ui::inset(strip, 6, 0),
            Fitted(&name, &style.small, TIMELINE.left - strip.left - 12),
        );
        let length_ms = self.length_ticks().saturating_sub(Race::COUNTDOWN_TICKS) * TICK_MS;
        style.small().color(style.faint).align(Align::Right).write_in(
            list,
            ui::inset(strip, 4, 0),
            Clock(length_ms),
        );
        let played = (u64::from(self.runner.race.tick) * TIMELINE.width() as u64
            / u64::from(self.length_ticks())) as i32;
        list.rect(TIMELINE, style.resting[1]);
        list.rect(Rect { right: TIMELINE.left + played, ..TIMELINE }, style.accent);
        self.page.draw(list, style);
    }

    fn has_world(&self) -> bool {
        true
    }

    fn prepare_world(&mut self, shared: &Shared, later: &Later) {
        self.scene.set_options(shared.settings.scene_options(), &self.runner);
        self.scene.prepare(later);
    }

    fn draw_world<'a>(&'a self, list: &mut DrawList<'a>) {
        self.scene.draw(list, &self.runner);
    }
}
