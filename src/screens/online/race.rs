//! A race on a server. It never pauses: while the player is away, a bot drives.

use std::sync::Arc;
use std::time::Duration;

use blit::{DrawList, Rect};
use engine::ui::{Fitted, Layout, Page, line};
use engine::{Context, Key, Later};

use super::{LobbyScreen, chat, fail};
use crate::art::ART;
use crate::content::{TEXT, Track};
use crate::net::protocol::{Ask, Start};
use crate::net::{Chat, Name, Prediction};
use crate::scene::Scene;
use crate::scene::hud::Hud;
use crate::scene::notices::Notices;
use crate::screens::keeper::Keeper;
use crate::screens::race::{FINISH_SECONDS, hear};
use crate::screens::seats::{Seats, rumble};
use crate::screens::tips::Tips;
use crate::screens::{Loading, Next, Screen, Shared, Title, chrome, results};
use crate::sound::RaceSound;
use crate::store::Action;

/// A player who touches nothing for this long has gone, and must not keep the others waiting.
const IDLE_SECONDS: f32 = 10.0;

const CHAT: Rect = Rect::new(10, 150, 230, 96);
const CHAT_STAYS: Duration = Duration::from_secs(8);

enum Phase {
    Racing,
    Menu(Page),
    Results(Page),
}

pub struct OnlineRace {
    pub race: Prediction,
    pub scene: Scene,
    names: Vec<Option<Name>>,
    phase: Phase,
    seats: Seats,
    hud: Hud,
    notices: Notices,
    tips: Tips,
    sound: RaceSound,
    idle_seconds: f32,
    /// Since the player's race was over.
    done_seconds: f32,
    has_ended: bool,
    keeper: Option<Keeper>,
}

impl OnlineRace {
    pub(super) fn load(start: Start, track: Arc<Track>, shared: &mut Shared) -> Loading {
        if track.source.is_on_disk() && shared.library.position(&track.source.address()).is_none() {
            shared.library.admit(track.source.clone());
        }
        let race = Prediction::new(&start, Arc::clone(&track.course));
        let followed = start.own_kart.or(start.names.iter().position(Option::is_some)).unwrap_or(0);
        let options = shared.settings.scene_options();
        let paint = move || (Scene::new(track, &race.shown, &[followed], options), race);
        Loading::before(paint, |(scene, race), shared| Self::new(start, race, scene, shared))
    }

    fn new(start: Start, race: Prediction, mut scene: Scene, shared: &Shared) -> Self {
        let tag =
            |name: &Option<Name>| name.as_ref().map(|name| Fitted(name, &ART.style.small, 70).to_string());
        scene.name_tags = start.names.iter().map(tag).collect();
        Self {
            phase: Phase::Racing,
            seats: Seats::new(&[], shared.ui.hand().into()),
            hud: Hud::new(&race.shown),
            notices: Notices::default(),
            tips: Tips::online(),
            sound: RaceSound::of(&start.field),
            idle_seconds: 0.0,
            done_seconds: 0.0,
            has_ended: false,
            keeper: Some(Keeper::new(shared)),
            names: start.names,
            race,
            scene,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn followed(&self) -> usize {
        self.scene.panes[0].followed
    }

    /// `None` while the player is not at the controls.
    fn input(&mut self, shared: &mut Shared, context: &Context) -> Option<sim::Input> {
        let (input, settings) = (&context.input, &mut shared.settings);
        self.seats.follow(&settings.controls, input);
        if !matches!(self.phase, Phase::Racing) || !input.is_focused() {
            return None;
        }
        let was_pressed = |action| self.seats.was_pressed(0, action, &settings.controls, input);
        let karts = self.names.len();
        let step =
            usize::from(was_pressed(Action::Right)) + (karts - 1) * usize::from(was_pressed(Action::Left));
        if was_pressed(Action::Pause)
            || input.keys.was_pressed(&[Key::Escape])
            || input.mouse.was_clicked(engine::Click::Right)
        {
            shared.ui.swallow();
            self.phase = Phase::Menu(Page::new(Layout::column(120, 330, 3)));
        } else if was_pressed(Action::View) {
            let view = settings.view.other();
            settings.change(move |settings| settings.view = view);
        } else if self.race.shown.player().is_none() && step > 0 {
            self.scene.panes[0].followed = (self.followed() + step) % karts;
            self.scene.cut(&self.race.shown);
        }
        let [by_hand, input] = [false, self.race.shown.race.has_started()]
            .map(|has_started| self.seats.drive(settings, input, has_started)[0]);
        let is_idle = by_hand == sim::Input::default() && self.race.shown.race.has_started();
        self.idle_seconds = if is_idle { self.idle_seconds + context.elapsed.as_secs_f32() } else { 0.0 };
        (self.idle_seconds < IDLE_SECONDS).then_some(input)
    }

    fn show(&mut self, shared: &Shared, context: &mut Context) {
        let (shown, kart, seconds) = (&self.race.shown, self.followed(), context.elapsed.as_secs_f32());
        if self.race.has_jumped() {
            self.scene.cut(shown);
        }
        self.scene.update(shown, seconds);
        self.notices.update(shown, kart);
        self.tips.update(shown, kart, seconds);
        if !self.has_ended {
            hear(&mut self.sound, shown, &self.scene, context);
        }
        if shared.settings.rumble && shown.player().is_some() && matches!(self.phase, Phase::Racing) {
            rumble(self.seats.device(0), kart, &shown.events, context.host);
        }
    }

    fn keep_the_replay(&mut self) {
        self.keeper
            .take()
            .into_iter()
            .for_each(|keeper| keeper.keep(&self.race.confirmed, self.scene.track()));
    }
}

impl Drop for OnlineRace {
    fn drop(&mut self) {
        self.keep_the_replay();
    }
}

impl Screen for OnlineRace {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        let input = self.input(shared, context);
        let Some(session) = &shared.network.session else { return Next::go(|_| Title::new()) };
        match session.drive(&mut self.race, context.elapsed, input) {
            Ok(has_ended) => self.has_ended |= has_ended,
            Err(denial) => return fail(shared, denial),
        }
        self.show(shared, context);
        if self.has_ended {
            self.keep_the_replay();
        }
        let confirmed = &self.race.confirmed;
        let is_done =
            self.has_ended || confirmed.player().is_some_and(|kart| confirmed.race.karts[kart].finished);
        self.done_seconds += f32::from(is_done) * context.elapsed.as_secs_f32();

        let (text, mut leaves) = (&TEXT.online, false);
        match &mut self.phase {
            Phase::Racing if self.done_seconds > FINISH_SECONDS => {
                self.phase = Phase::Results(Page::new(Layout::row(309, 1)))
            }
            Phase::Racing => {}
            Phase::Menu(page) => {
                let mut form = page.declare(&mut shared.ui);
                let resumes = form.button(&TEXT.resume);
                let line = form.field(&text.chat, "", Chat::MOST).map(|typed| Chat::new(&typed));
                leaves = form.button(&text.leave);
                if resumes | form.back() | line.is_some() {
                    self.phase = Phase::Racing;
                }
                line.into_iter().filter(|line| !line.is_empty()).for_each(|line| session.ask(Ask::Say(line)));
            }
            Phase::Results(page) => {
                let mut form = page.declare(&mut shared.ui);
                if form.button(&text.lobby) | form.back() {
                    return Next::go(|_| LobbyScreen::new());
                }
            }
        }
        if leaves { shared.network.leave() } else { Next::Stay }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let (shown, pane, kart, text) =
            (&self.race.shown, self.scene.panes[0].rect, self.followed(), &TEXT.online);
        match &self.phase {
            Phase::Results(page) => {
                chrome::banner(list, &TEXT.results);
                results::draw_table(
                    list,
                    &self.race.confirmed,
                    &self.scene,
                    &shared.settings.name,
                    &self.names,
                );
                if let Some(seconds) =
                    shared.network.session.as_ref().and_then(|session| session.lobby.starts_in_seconds)
                {
                    chrome::caption(list, 14, &text.next_race.replace("{seconds}", &seconds.to_string()));
                }
                return page.draw(list, &ART.style);
            }
            Phase::Menu(page) => {
                chrome::banner(list, &text.title);
                chrome::caption(list, 92, &text.goes_on);
                return page.draw(list, &ART.style);
            }
            Phase::Racing => {}
        }
        self.hud.draw_top(list, pane, shown, kart);
        self.hud.draw_bottom(list, pane, shown, kart);
        shared.network.session.iter().for_each(|session| chat::draw(list, session, CHAT, Some(CHAT_STAYS)));
        if shown.race.tick == 0 {
            return chrome::caption(list, 60, &text.others_loading);
        }
        self.notices.draw(list, pane, shown, kart);
        if shown.player().is_none() {
            let name =
                self.names[kart].as_ref().map_or_else(|| line(shown.field.entrants[kart].name()), line);
            chrome::caption(list, 334, &line(format_args!("{name}  ·  {}", text.spectating)));
        } else if self.idle_seconds >= IDLE_SECONDS && self.done_seconds == 0.0 {
            chrome::caption(list, 334, &text.bot_drives);
        } else if self.done_seconds == 0.0 {
            self.tips.draw(list, pane, shown.race.time_ms(), self.seats.device(0), &shared.settings.controls);
        }
    }

    fn has_world(&self) -> bool {
        true
    }

    fn prepare_world(&mut self, shared: &Shared, later: &Later) {
        self.scene.set_options(shared.settings.scene_options(), &self.race.shown);
        self.scene.prepare(later);
    }

    fn draw_world<'a>(&'a self, list: &mut DrawList<'a>) {
        self.scene.draw(list, &self.race.shown);
    }

    fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Racing)
    }
}
