//! The race itself, with its pause menu and its results.

use std::sync::Arc;

use blit::DrawList;
use engine::ui::{self, MenuEvent};
use engine::{Context, Key, Keys};
use sim::Input;

use super::pause::{Choice, PauseMenu};
use super::results::Results;
use super::tips::Tips;
use super::{Next, Plan};
use crate::art::ART;
use crate::content::TEXT;
use crate::content::assets::TUNING;
use crate::runner::{Player, Runner};
use crate::scene::hud::Hud;
use crate::scene::notices::{Notices, caption, headline};
use crate::scene::{Scene, layer};
use crate::sound::{self, RaceSound};

const DRIFT: &[Key] = &[Key::Space, Key::LeftShift, Key::RightShift];
const RESCUE: &[Key] = &[Key::R];
const PAUSE: &[Key] = &[Key::Escape, Key::P];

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
    phase: Phase,
    hud: Hud,
    notices: Notices,
    tips: Tips,
    sound: RaceSound,
}

impl RaceScreen {
    pub(super) fn new(plan: Plan) -> Self {
        let runner = Runner::new(Arc::clone(&plan.track.course), plan.laps, *TUNING, plan.field);
        let player = runner.player().unwrap_or(0);
        Self {
            scene: Scene::new(Arc::clone(&plan.track), &runner, player, Default::default()),
            phase: Phase::Driving,
            hud: Hud::new(&runner),
            notices: Notices::default(),
            tips: Tips::default(),
            sound: RaceSound::new(player),
            runner,
            plan,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn shows_results(&self) -> bool {
        matches!(self.phase, Phase::Results(_))
    }

    pub(super) fn update(&mut self, context: &mut Context) -> Next {
        let (keys, seconds) = (context.input.keys, context.elapsed.as_secs_f32());
        let is_watched = context.input.is_focused() || self.plan.field.player != Player::Human;
        let choice = match &mut self.phase {
            Phase::Paused(menu) => menu.update(context),
            Phase::Results(results) => results.update(context),
            _ => None,
        };
        let is_done =
            self.runner.race.karts[self.scene.panes[0].followed].finished || self.runner.race.is_over();
        self.phase = match (std::mem::replace(&mut self.phase, Phase::Driving), choice) {
            (phase, Some(choice @ (Choice::Again | Choice::Tracks | Choice::Quit))) => {
                self.phase = phase;
                return match choice {
                    Choice::Again => Next::Race(self.plan.clone()),
                    Choice::Tracks => Next::Tracks,
                    _ => Next::Quit,
                };
            }
            (_, Some(Choice::Resume)) => Phase::Driving,
            (Phase::Driving | Phase::Ready { .. } | Phase::Unfocused, _) if keys.was_pressed(PAUSE) => {
                sound::menu(context.mixer, MenuEvent::Back);
                Phase::Paused(PauseMenu::new())
            }
            (Phase::Driving | Phase::Ready { .. } | Phase::Unfocused, _) if !is_watched => Phase::Unfocused,
            (Phase::Unfocused, _) if self.runner.race.has_started() => {
                Phase::Ready { seconds_left: READY_SECONDS }
            }
            (Phase::Ready { seconds_left }, _) if seconds_left > 0.0 => {
                Phase::Ready { seconds_left: seconds_left - seconds }
            }
            (Phase::Unfocused | Phase::Ready { .. }, _) => Phase::Driving,
            (Phase::Driving, _) if is_done => Phase::Finishing { seconds_left: FINISH_SECONDS },
            (Phase::Finishing { seconds_left }, _) if seconds_left > 0.0 => {
                Phase::Finishing { seconds_left: seconds_left - seconds }
            }
            (Phase::Finishing { .. }, _) => Phase::Results(Results::new()),
            (phase, _) => phase,
        };

        if is_watched && matches!(self.phase, Phase::Driving | Phase::Finishing { .. } | Phase::Results(_)) {
            self.runner.advance(context.elapsed, driving_input(&keys));
            self.scene.update(&self.runner, seconds);
            self.notices.update(&self.runner, self.scene.panes[0].followed);
            self.tips.update(&self.runner, self.scene.panes[0].followed, seconds);
            self.sound.update(&self.runner.race, &self.runner.events, seconds, context.mixer);
        }
        Next::Stay
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.scene.draw(list, &self.runner);
        if !self.shows_results() {
            self.hud.draw(list, &self.runner, self.scene.panes[0].followed);
        }
        list.set_z(layer::MENU);
        match &self.phase {
            Phase::Driving | Phase::Finishing { .. } => {
                self.notices.draw(list, &self.runner, self.scene.panes[0].followed);
                self.tips.draw(list, &self.runner);
            }
            Phase::Paused(menu) => menu.draw(list),
            Phase::Unfocused => {
                headline(list, &TEXT.paused, ART.style.text);
                caption(list, 84, &TEXT.unfocused);
            }
            Phase::Ready { .. } => headline(list, &TEXT.ready, ART.style.accent),
            Phase::Results(results) => results.draw(list, &self.runner, &self.scene, &self.plan.track),
        }
    }
}

fn driving_input(keys: &Keys) -> Input {
    // With both pedals down the brake wins, so that nobody has to let go of the throttle to slow down.
    let throttle = if keys.is_down(ui::DOWN) { -1.0 } else { keys.is_down(ui::UP).into() };
    Input {
        drift: keys.is_down(DRIFT),
        rescue: keys.is_down(RESCUE),
        ..Input::analog(throttle, keys.axis(ui::LEFT, ui::RIGHT))
    }
}
