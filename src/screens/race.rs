//! The race itself, with its pause menu and its results.

use std::ops::ControlFlow;
use std::sync::Arc;

use blit::DrawList;
use engine::{Click, Context, Key};

use super::driver::{Driver, rumble};
use super::pause::PauseMenu;
use super::results::Results;
use super::tips::{Tips, draw_bindings};
use super::{Device, Next, Plan, Screen, Shared, chrome};
use crate::art::ART;
use crate::content::assets::TUNING;
use crate::content::{KARTS, TEXT};
use crate::runner::{Player, Runner};
use crate::scene::hud::Hud;
use crate::scene::notices::{Notices, headline};
use crate::scene::{Scene, View, layer};
use crate::sound::{self, Listener, MenuCue, RaceSound};
use crate::store::Action;

/// Time to find the keys again after coming back to the window.
const READY_SECONDS: f32 = 0.7;

/// Time to enjoy the finish before the results cover it.
const FINISH_SECONDS: f32 = 1.8;

enum Phase {
    Driving,
    Paused(PauseMenu),
    Unfocused,
    Ready { seconds_left: f32 },
    Finishing { seconds_left: f32 },
    Results(Results),
}

pub struct RaceScreen {
    pub runner: Runner,
    pub scene: Scene,
    plan: Plan,
    /// The kart that the player sees and hears from.
    followed: usize,
    phase: Phase,
    driver: Driver,
    hud: Hud,
    notices: Notices,
    tips: Tips,
    sound: RaceSound,
}

impl RaceScreen {
    pub(super) fn new(plan: Plan, shared: &Shared) -> Self {
        let runner = Runner::new(Arc::clone(&plan.track.course), plan.laps, *TUNING, plan.field);
        let player = runner.player().unwrap_or(0);
        Self {
            scene: Scene::new(Arc::clone(&plan.track), &runner, player, shared.settings.scene_options()),
            phase: Phase::Driving,
            driver: Driver::default(),
            hud: Hud::new(&runner),
            notices: Notices::default(),
            tips: Tips::default(),
            sound: RaceSound::new(
                (0..runner.race.karts.len()).map(|kart| KARTS[runner.team(kart) % KARTS.len()].class),
            ),
            runner,
            plan,
            followed: player,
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
        self.plan.field.player == Player::Human
    }

    /// Makes the changes of phase that no menu decides.
    fn change_phase(&mut self, shared: &mut Shared, context: &mut Context, is_watched: bool) {
        let (input, controls, seconds) =
            (&context.input, &shared.settings.controls, context.elapsed.as_secs_f32());
        let has_lost_pad = self.driver.follow(shared.ui.hand(), controls, input) && self.is_human();
        let is_bound = self.driver.was_pressed(Action::Pause, controls, input);
        let pauses = is_bound
            || has_lost_pad
            || input.keys.was_pressed(&[Key::Escape])
            || input.mouse.was_clicked(Click::Right);
        let is_done = self.runner.race.karts[self.followed].finished || self.runner.race.is_over();
        self.phase = match std::mem::replace(&mut self.phase, Phase::Driving) {
            Phase::Driving | Phase::Ready { .. } | Phase::Unfocused if pauses => {
                sound::menu(context.mixer, MenuCue::Back);
                shared.ui.swallow();
                Phase::Paused(PauseMenu::new(has_lost_pad))
            }
            // The menu's own controls come first, wherever pausing is bound.
            Phase::Paused(_) if is_bound && !shared.ui.has_command() => Phase::Driving,
            Phase::Driving | Phase::Ready { .. } | Phase::Unfocused if !is_watched => Phase::Unfocused,
            Phase::Unfocused if self.runner.race.has_started() => {
                Phase::Ready { seconds_left: READY_SECONDS }
            }
            Phase::Ready { seconds_left } if seconds_left > 0.0 => {
                Phase::Ready { seconds_left: seconds_left - seconds }
            }
            Phase::Unfocused | Phase::Ready { .. } => Phase::Driving,
            Phase::Driving if is_done => Phase::Finishing { seconds_left: FINISH_SECONDS },
            Phase::Finishing { seconds_left } if seconds_left > 0.0 => {
                Phase::Finishing { seconds_left: seconds_left - seconds }
            }
            Phase::Finishing { .. } => {
                shared.ui.swallow();
                Phase::Results(Results::new())
            }
            phase => phase,
        };
    }

    fn advance(&mut self, shared: &mut Shared, context: &mut Context) {
        let (settings, followed, seconds) =
            (&mut shared.settings, self.followed, context.elapsed.as_secs_f32());
        if !self.shows_results() && self.driver.was_pressed(Action::View, &settings.controls, &context.input)
        {
            let view = if settings.view == View::Top { View::Chase } else { View::Top };
            settings.change(move |settings| settings.view = view);
        }
        let input =
            Device::drive(Device::all_whole(), settings, &context.input, self.runner.race.has_started());
        self.runner.advance(context.elapsed, input);
        self.scene.update(&self.runner, seconds);
        self.notices.update(&self.runner, followed);
        self.tips.update(&self.runner, followed, seconds);
        let listeners =
            self.scene.panes.iter().map(|pane| Listener { kart: pane.followed, right: pane.right() });
        self.sound.update(&self.runner.race, &self.runner.events, listeners, seconds, context.mixer);
        self.sound.music(&self.plan.track.listing.theme, context.mixer);
        if settings.rumble && self.is_human() && matches!(self.phase, Phase::Driving) {
            rumble(self.driver.device(), followed, &self.runner.events, context.host);
        }
    }
}

impl Screen for RaceScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let is_watched = context.input.is_focused() || !self.is_human();
        self.change_phase(shared, context, is_watched);
        let mut next = Next::Stay;
        match &mut self.phase {
            Phase::Paused(menu) => match menu.update(&mut shared.ui, &self.plan) {
                ControlFlow::Continue(chosen) => next = chosen,
                ControlFlow::Break(()) => {
                    self.phase = Phase::Driving;
                    // The press that resumed does not drive as well.
                    context.input.end_frame();
                }
            },
            Phase::Results(results) => next = results.update(&mut shared.ui, &self.plan),
            _ => {}
        }
        if is_watched && matches!(self.phase, Phase::Driving | Phase::Finishing { .. } | Phase::Results(_)) {
            self.advance(shared, context);
        }
        next
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        if !self.shows_results() && !self.is_paused() {
            self.hud.draw(list, &self.runner, self.followed);
        }
        list.set_z(layer::MENU);
        match &self.phase {
            Phase::Driving | Phase::Finishing { .. } => {
                self.notices.draw(list, &self.runner, self.followed);
                if self.is_human() {
                    self.tips.draw(
                        list,
                        self.runner.race.time_ms(),
                        self.driver.device(),
                        &shared.settings.controls,
                    );
                }
            }
            Phase::Paused(menu) => {
                menu.draw(list);
                draw_bindings(list, 274, self.driver.device(), &shared.settings.controls);
            }
            Phase::Unfocused => {
                headline(list, &TEXT.paused, ART.style.text);
                chrome::caption(list, 84, &TEXT.unfocused);
            }
            Phase::Ready { .. } => headline(list, &TEXT.ready, ART.style.accent),
            Phase::Results(results) => {
                results.draw(list, &self.runner, &self.scene, &self.plan.track, &shared.settings.name)
            }
        }
    }

    fn has_world(&self) -> bool {
        true
    }

    fn prepare_world(&mut self, shared: &Shared) {
        self.scene.set_options(shared.settings.scene_options(), &self.runner);
        self.scene.prepare();
    }

    fn draw_world<'a>(&'a self, list: &mut DrawList<'a>) {
        self.scene.draw(list, &self.runner);
    }

    fn is_busy(&self) -> bool {
        !(self.is_paused() || self.shows_results() && self.is_human())
    }
}
