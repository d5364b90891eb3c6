//! The race itself, with its pause menu and its results.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use blit::DrawList;
use engine::ui::hint_strip;
use engine::{Click, Context, Key, Later};
use glam::IVec2;

use super::keeper::Keeper;
use super::pause::PauseMenu;
use super::reload::Reload;
use super::results::Results;
use super::seats::{Seats, rumble};
use super::studio::DRIVE_KEY;
use super::tips::{Tips, draw_bindings, pause_label};
use super::trial::Outcome;
use super::{Next, Plan, Screen, Shared, Stakes, chrome};
use crate::art::ART;
use crate::content::TEXT;
use crate::runner::Runner;
use crate::scene::hud::Hud;
use crate::scene::notices::{Notices, caption, headline};
use crate::scene::{Scene, SceneOptions, VIEW, layer, split};
use crate::sound::{self, Cue, Listener, MenuCue, RaceSound};
use crate::store::Action;

/// Time to find the keys and the road again after the race has been out of sight.
const READY_SECONDS: f32 = 0.7;

/// Time to enjoy the finish before the results cover it.
pub(super) const FINISH_SECONDS: f32 = 2.4;

/// A painter who tries every stroke is not kept waiting.
const COUNTDOWN_SKIPPED: Duration = Duration::from_secs(2);

const HURRIED_TICKS_A_FRAME: u32 = 2000;

const RULES_KEY: Key = Key::F2;

enum Phase {
    Driving,
    Paused(PauseMenu),
    Unfocused,
    Ready { seconds_left: f32 },
    Finishing { seconds_left: f32, trial: Option<Outcome> },
    Results(Results),
}

pub struct RaceScreen {
    pub runner: Runner,
    pub scene: Scene,
    plan: Plan,
    phase: Phase,
    seats: Seats,
    hud: Hud,
    /// For each pane.
    guides: Vec<(Notices, Tips)>,
    sound: RaceSound,
    /// `None` once the replay is saved.
    keeper: Option<Keeper>,
    reload: Reload,
    /// The track has changed under it, so it sets no record and leaves no replay.
    is_repainted: bool,
    is_watched: bool,
}

/// The part of a race that takes longer than a frame to make.
pub(super) struct Venue(Runner, Scene);

impl Venue {
    pub fn of(plan: &Plan, options: SceneOptions) -> Self {
        let mut runner = Runner::new(Arc::clone(&plan.track.course), plan.field.clone());
        if matches!(plan.stakes, Stakes::TestDrive) {
            runner.advance(COUNTDOWN_SKIPPED, &[]);
        }
        let followed = if runner.players().is_empty() { &[0] } else { runner.players() };
        let mut scene = Scene::new(Arc::clone(&plan.track), &runner, followed, options);
        if let Stakes::TimeTrial { ghost: Some(ghost), .. } = &plan.stakes {
            scene.set_ghost(ghost.clone());
        }
        Self(runner, scene)
    }
}

impl RaceScreen {
    pub(super) fn new(Venue(runner, scene): Venue, plan: Plan, shared: &Shared) -> Self {
        Self {
            phase: Phase::Driving,
            seats: Seats::new(&shared.devices[..scene.panes.len()], shared.ui.hand().into()),
            hud: Hud::new(&runner),
            guides: scene.panes.iter().map(|_| Default::default()).collect(),
            sound: RaceSound::of(&runner.field),
            keeper: Some(Keeper::new(shared)),
            reload: Reload::new(&plan.track, shared.settings.high_contrast),
            is_repainted: false,
            is_watched: true,
            runner,
            scene,
            plan,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn shows_results(&self) -> bool {
        matches!(self.phase, Phase::Results(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused(_))
    }

    fn is_human(&self) -> bool {
        self.plan.field.has_humans()
    }

    fn is_split(&self) -> bool {
        self.scene.panes.len() > 1
    }

    fn shows_a_menu(&self) -> bool {
        // A painter in another window sees the track, whether or not the menu is open.
        (self.is_paused() && self.is_watched) || self.shows_results()
    }

    /// The menu hides a split screen, and only one of its players knows when it will close.
    fn resumed(&self) -> Phase {
        if self.is_split() && self.runner.race.has_started() {
            Phase::Ready { seconds_left: READY_SECONDS }
        } else {
            Phase::Driving
        }
    }

    /// Makes the changes of phase that no menu decides.
    fn change_phase(&mut self, shared: &mut Shared, context: &mut Context) {
        let is_watched = self.is_watched;
        let (input, controls, seconds) =
            (&context.input, &shared.settings.controls, context.elapsed.as_secs_f32());
        let has_lost_pad = self.seats.follow(controls, input) && self.is_human();
        let is_bound =
            (0..self.guides.len()).any(|seat| self.seats.was_pressed(seat, Action::Pause, controls, input));
        let pauses = is_bound
            || has_lost_pad
            || input.keys.was_pressed(&[Key::Escape])
            || input.mouse.was_clicked(Click::Right);
        let race = &self.runner.race;
        let is_done =
            self.scene.panes.iter().all(|pane| !race.karts[pane.followed].is_racing()) || race.is_over();
        self.phase = match std::mem::replace(&mut self.phase, Phase::Driving) {
            // The finish comes first, so that no pause can come between a time and its saving.
            Phase::Driving if is_done => Phase::Finishing {
                seconds_left: FINISH_SECONDS,
                trial: (!self.is_repainted)
                    .then(|| Outcome::settle(&self.runner, &self.plan, shared))
                    .flatten(),
            },
            Phase::Driving | Phase::Ready { .. } | Phase::Unfocused if pauses => {
                sound::menu(context.mixer, MenuCue::Back);
                shared.ui.swallow();
                Phase::Paused(PauseMenu::new())
            }
            // The menu's own controls come first, wherever pausing is bound.
            Phase::Paused(_) if is_bound && !shared.ui.has_command() => self.resumed(),
            Phase::Driving | Phase::Ready { .. } | Phase::Unfocused if !is_watched => Phase::Unfocused,
            Phase::Unfocused if race.has_started() => Phase::Ready { seconds_left: READY_SECONDS },
            Phase::Ready { seconds_left } if seconds_left > 0.0 => {
                Phase::Ready { seconds_left: seconds_left - seconds }
            }
            Phase::Unfocused | Phase::Ready { .. } => Phase::Driving,
            Phase::Finishing { seconds_left, trial } if seconds_left > 0.0 => {
                Phase::Finishing { seconds_left: seconds_left - seconds, trial }
            }
            Phase::Finishing { trial, .. } if self.hurry_the_cup() => {
                Phase::Finishing { seconds_left: 0.0, trial }
            }
            Phase::Finishing { trial, .. } => {
                if trial.as_ref().is_some_and(Outcome::is_a_record) {
                    sound::play(context.mixer, Cue::Record);
                }
                self.score_the_cup(shared);
                shared.ui.swallow();
                Phase::Results(Results::new(&self.plan, trial))
            }
            phase => phase,
        };
    }

    /// Points need every place, so the bots race the rest of the way unseen. Returns whether they have more to do.
    fn hurry_the_cup(&mut self) -> bool {
        matches!(self.plan.stakes, Stakes::Cup(_)) && (0..HURRIED_TICKS_A_FRAME).all(|_| self.runner.tick())
    }

    fn score_the_cup(&mut self, shared: &mut Shared) {
        let Stakes::Cup(run) = &mut self.plan.stakes else { return };
        self.scene.cut(&self.runner);
        run.score(&self.runner);
        let run = run.clone();
        shared.progress.change(move |progress| progress.keep(&run));
    }

    fn advance(&mut self, shared: &mut Shared, context: &mut Context) {
        let (settings, seconds) = (&mut shared.settings, context.elapsed.as_secs_f32());
        for seat in 0..self.guides.len() {
            if self.shows_results()
                || !self.seats.was_pressed(seat, Action::View, &settings.controls, &context.input)
            {
                continue;
            }
            // A lone player's view is a setting. Those who share the screen each have their own.
            let view =
                if self.is_split() { self.scene.panes[seat].wanted_view() } else { settings.view }.other();
            if self.is_split() {
                self.scene.set_view(seat, view, &self.runner);
            } else {
                settings.change(move |settings| settings.view = view);
            }
        }
        self.runner.advance_with(context.elapsed, |race| {
            self.seats.drive(settings, &context.input, race.has_started())
        });
        self.scene.update(&self.runner, seconds);
        hear(&mut self.sound, &self.runner, &self.scene, context);
        let rumbles = settings.rumble && self.is_human() && matches!(self.phase, Phase::Driving);
        for (seat, (pane, (notices, tips))) in self.scene.panes.iter().zip(&mut self.guides).enumerate() {
            notices.update(&self.runner, pane.followed);
            tips.update(&self.runner, pane.followed, seconds);
            if rumbles && self.runner.race.karts[pane.followed].is_racing() {
                rumble(self.seats.device(seat), pane.followed, &self.runner.events, context.host);
            }
        }
        if self.runner.race.is_over() {
            self.keep_the_replay();
        }
    }

    fn follow_the_painter(&mut self, shared: &mut Shared, context: &Context) {
        if context.input.keys.was_pressed(&[RULES_KEY]) {
            self.scene.set_track(Arc::clone(self.scene.track()), !self.scene.shows_rules(), &self.runner);
        }
        if let Some(track) = self.reload.update() {
            self.runner.move_to(Arc::clone(&track.course));
            self.scene.set_track(track, self.scene.shows_rules(), &self.runner);
            (self.hud, self.keeper, self.is_repainted) = (Hud::new(&self.runner), None, true);
            shared.reloads += 1;
        }
    }

    fn keep_the_replay(&mut self) {
        if let Some(keeper) = self.keeper.take() {
            keeper.keep(&self.runner, &self.plan.track);
        }
    }

    fn draw_panes<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        for (seat, (pane, (notices, tips))) in self.scene.panes.iter().zip(&self.guides).enumerate() {
            let (rect, kart) = (pane.rect, pane.followed);
            self.hud.draw_top(list, rect, &self.runner, kart);
            self.hud.draw_bottom(list, rect, &self.runner, kart);
            if let Stakes::TimeTrial { medals, ghost } = &self.plan.stakes {
                self.hud.draw_targets(list, rect, &self.runner, *medals, ghost.as_ref());
            }
            if self.scene.shows_rules() {
                self.hud.draw_wheels(list, rect, &self.runner, kart);
            }
            match &self.phase {
                Phase::Unfocused | Phase::Paused(_) => {
                    headline(list, rect, &TEXT.paused, ART.style.text);
                    caption(list, rect, &TEXT.unfocused);
                }
                Phase::Ready { .. } => headline(list, rect, &TEXT.ready, ART.style.accent),
                _ => notices.draw(list, rect, &self.runner, kart),
            }
            if self.is_human()
                && matches!(self.phase, Phase::Driving)
                && self.runner.race.karts[kart].is_racing()
            {
                tips.draw(
                    list,
                    rect,
                    self.runner.race.time_ms(),
                    self.seats.device(seat),
                    &shared.settings.controls,
                );
            }
        }
        self.hud.draw_dividers(list, &self.runner, self.scene.panes.len());
        self.reload.draw(list, self.canvas().x);
        if matches!(self.plan.stakes, Stakes::TestDrive) {
            hint_strip(list, &ART.style, VIEW.x / 2 + 110, 6, &[(&[DRIVE_KEY.name()], &TEXT.studio.title)]);
        }
    }
}

/// Plays a frame of a race's sound, as its panes hear it.
pub(super) fn hear(sound: &mut RaceSound, runner: &Runner, scene: &Scene, context: &mut Context) {
    let listeners = scene.panes.iter().map(|pane| Listener { kart: pane.followed, right: pane.right() });
    sound.update(&runner.race, &runner.events, listeners, context.elapsed.as_secs_f32(), context.mixer);
    sound.music(&scene.track().listing.theme, context.mixer);
}

/// A race that is left, or whose window is closed, is kept as far as it went.
impl Drop for RaceScreen {
    fn drop(&mut self) {
        self.keep_the_replay();
    }
}

impl Screen for RaceScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.is_watched = context.input.is_focused() || !self.is_human();
        let is_for_the_menu = self.shows_a_menu() && shared.ui.has_command();
        let goes_back_to_paint = context.input.keys.was_pressed(&[DRIVE_KEY]) && !is_for_the_menu;
        if matches!(self.plan.stakes, Stakes::TestDrive) && goes_back_to_paint {
            return self.plan.leave();
        }
        self.follow_the_painter(shared, context);
        self.change_phase(shared, context);
        let mut next = Next::Stay;
        match &mut self.phase {
            Phase::Paused(menu) => match menu.update(shared, &self.plan) {
                ControlFlow::Continue(chosen) => next = chosen,
                ControlFlow::Break(()) => {
                    self.phase = self.resumed();
                    // The press that resumed does not drive as well.
                    context.input.end_frame();
                }
            },
            Phase::Results(results) => {
                next = results.update(shared, &self.plan, Some(&self.runner).filter(|_| !self.is_repainted))
            }
            _ => {}
        }
        if self.is_watched
            && matches!(self.phase, Phase::Driving | Phase::Finishing { .. } | Phase::Results(_))
        {
            self.advance(shared, context);
        }
        next
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        match &self.phase {
            Phase::Paused(menu) if self.is_watched => {
                let unplugged = |seat: usize| {
                    if self.is_split() { &*TEXT.players_pads_lost[seat] } else { &TEXT.pad_lost }
                };
                menu.draw(list, self.seats.unplugged().map(unplugged));
                if !self.is_split() {
                    draw_bindings(
                        list,
                        VIEW.x / 2,
                        274,
                        self.seats.device(0),
                        &shared.settings.controls,
                        pause_label(),
                    );
                }
            }
            Phase::Results(results) => {
                results.draw(list, &self.runner, &self.scene, &self.plan, &shared.settings.name)
            }
            _ => self.draw_panes(list, shared),
        }
    }

    fn has_world(&self) -> bool {
        true
    }

    fn prepare_world(&mut self, shared: &Shared, later: &Later) {
        self.scene.set_options(shared.settings.scene_options(), &self.runner);
        if !(self.is_split() && self.shows_a_menu()) {
            self.scene.prepare(later);
        }
    }

    /// Menus have the small canvas, which a split screen does not fit.
    fn draw_world<'a>(&'a self, list: &mut DrawList<'a>) {
        if self.is_split() && self.shows_a_menu() {
            list.set_z(layer::GROUND);
            chrome::cloth(list, 0.0, 255);
        } else {
            self.scene.draw(list, &self.runner);
        }
    }

    fn canvas(&self) -> IVec2 {
        if self.shows_a_menu() { VIEW } else { split::canvas(self.scene.panes.len()) }
    }

    fn is_still(&self) -> bool {
        let is_changing = self.reload.has_news || self.scene.panes.iter().any(|pane| pane.is_changing());
        matches!(self.phase, Phase::Paused(_) | Phase::Unfocused) && !is_changing
    }

    fn is_busy(&self) -> bool {
        !(self.is_paused() || self.shows_results() && self.is_human())
    }
}
