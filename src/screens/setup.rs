//! The choices before a race or a cup: karts, players, rivals and the rest.

use std::sync::Arc;

use blit::{DrawList, Rect};
use engine::ui::{Align, Fitted, Form, Layout, Page};
use engine::{Context, Input, MAX_PADS};
use sim::{MAX_KARTS, SpeedClass, Variant};

use super::garage::Garage;
use super::{Device, Mode, Next, Screen, Shared, chrome};
use crate::art::ART;
use crate::content::{Cup, KARTS, TEXT, Track};
use crate::runner::{BEST_SKILL, CupRun, Driver, Entrant, Field, MAX_PLAYERS};
use crate::scene::hud::Clock;
use crate::store::{Choices, Half, Saved, Terms};

const ROWS: Layout = Layout { shift: -122, ..Layout::column(46, 330, 12) };
const PANEL: Rect = Rect::new(392, 46, 226, 264);
pub(super) const LAPS: [u32; 13] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 50, 99];

pub(super) enum Subject {
    Track(Mode, Arc<Track>),
    Cup(Cup),
}

pub struct Setup {
    subject: Subject,
    page: Page,
    garage: Option<Garage>,
    seconds: f32,
}

impl Setup {
    pub(super) fn new(subject: Subject) -> Self {
        Self { subject, page: Page::new(ROWS), garage: None, seconds: 0.0 }
    }

    fn mode(&self) -> Option<Mode> {
        if let Subject::Track(mode, _) = self.subject { Some(mode) } else { None }
    }

    /// The choices, less what this track forbids.
    fn variant(&self, choices: &Choices) -> Variant {
        let can_reverse = matches!(&self.subject, Subject::Track(_, track) if track.one_way().is_none());
        Variant { reverse: choices.variant.reverse && can_reverse, ..choices.variant }
    }

    fn start(&self, shared: &Shared) -> Next {
        let (choices, mode, variant) = (&shared.choices, self.mode(), self.variant(&shared.choices));
        let players = if mode == Some(Mode::TimeTrial) { 1 } else { shared.players };
        let player =
            |seat: usize| Entrant { team: seat, kind: choices.kinds[seat], driver: Driver::Human(seat) };
        let field = |laps: u32, karts: usize| Field {
            class: choices.class,
            items: choices.items && mode != Some(Mode::TimeTrial),
            elimination: mode == Some(Mode::Elimination),
            ..Field::new(
                laps,
                karts.saturating_sub(players),
                choices.skill,
                &Vec::from_iter((0..players).map(player)),
            )
        };
        match &self.subject {
            Subject::Cup(cup) => {
                Next::cup_round(CupRun::new(cup.clone(), field(1, CupRun::KARTS), variant.mirror))
            }
            Subject::Track(Mode::TimeTrial, track) => {
                Next::time_trial(Arc::clone(track), variant, field(track.laps, 1), shared)
            }
            Subject::Track(_, track) => {
                let field =
                    field(choices.laps.unwrap_or(track.laps), choices.karts.max(fewest_karts(mode, players)));
                Next::race(Arc::clone(track), variant, field)
            }
        }
    }
}

impl Screen for Setup {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        let (text, mode, variant, cursor) =
            (&TEXT.setup, self.mode(), self.variant(&shared.choices), self.page.cursor());
        let Shared { ui, choices, players, devices, .. } = shared;
        let mut form = self.page.declare(ui);
        let starts = form.button(&text.start);

        let seats = if mode == Some(Mode::TimeTrial) { 1 } else { *players };
        let kinds = Vec::from_iter(0..KARTS.len());
        for seat in 0..seats {
            let (label, kind) =
                (if seats > 1 { &text.players_karts[seat] } else { &text.kart }, choices.kinds[seat]);
            if let Some(kind) = form.choice(label, &kinds, kind, &KARTS[kind].name) {
                choices.change(move |choices| choices.kinds[seat] = kind);
            }
        }
        let shown = if (1..=seats).contains(&cursor) { cursor - 1 } else { 0 };
        self.garage
            .get_or_insert_with(|| Garage::new(choices.kinds[shown], shown))
            .show(choices.kinds[shown], shown);

        let mut new_players = None;
        if mode != Some(Mode::TimeTrial) {
            new_players = form.choice(&text.players, &[1, 2, 3, MAX_PLAYERS], *players, *players);
            form.note(&text.players_note);
            choose_devices(&mut form, &mut devices[..seats], &context.input);
        }
        choices.set(
            form.choice(&text.class, &SpeedClass::ALL, choices.class, &text.classes[choices.class as usize]),
            |all| &mut all.class,
        );
        if let Subject::Track(Mode::Quick, track) = &self.subject {
            let laps = choices.laps.unwrap_or(track.laps);
            let chosen = form.choice(&text.laps, &LAPS, laps, laps);
            choices.set(chosen.map(|laps| (laps != track.laps).then_some(laps)), |all| &mut all.laps);
        }
        if mode != Some(Mode::TimeTrial) {
            choose_rivals(&mut form, choices, mode.map(|_| fewest_karts(mode, seats)));
        }
        if let Subject::Track(_, track) = &self.subject {
            let reverse = form.toggle(&text.reverse, variant.reverse);
            if track.one_way().is_some() {
                form.note(&text.one_way_note);
            } else {
                choices.set(reverse, |all| &mut all.variant.reverse);
            }
        }
        choices.set(form.toggle(&text.mirror, variant.mirror), |all| &mut all.variant.mirror);
        let goes_back = form.back();

        if let Some(count) = new_players {
            // Rows come and go above the cursor, which stays on its own.
            self.page.select(1 + count);
            (*players, *devices) = (count, Device::share_out(count, &context.input));
        }
        match (starts, goes_back) {
            (true, _) => self.start(shared),
            (_, true) => Next::Back,
            _ => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let (style, text) = (&ART.style, &TEXT.modes);
        let (title, name) = match &self.subject {
            Subject::Cup(cup) => (&text.grand_prix, &cup.name),
            Subject::Track(mode, track) => {
                ([&text.quick, &text.time_trial, &text.elimination][*mode as usize], &track.listing.name)
            }
        };
        chrome::banner(list, title);
        self.page.draw(list, style);
        style.panel(list, PANEL);
        let row = |top| Rect::new(PANEL.left + 8, PANEL.top + top, PANEL.width() - 16, 14);
        style.small().align(Align::Centre).write_in(list, row(8), Fitted(name, &style.small, row(8).width()));
        self.garage
            .iter()
            .for_each(|garage| garage.draw(list, Rect { top: PANEL.top + 28, ..PANEL }, self.seconds));
        if let Subject::Track(Mode::TimeTrial, track) = &self.subject {
            let terms = Terms::new(track, self.variant(&shared.choices), shared.choices.class, track.laps);
            let pen = style.small().color(style.accent).align(Align::Centre);
            match shared.records.best(terms) {
                Some(record) => pen.write_in(
                    list,
                    row(240),
                    format_args!("{} {}", TEXT.trial.record, Clock(record.time_ms)),
                ),
                None => pen.write_in(list, row(240), &TEXT.trial.no_record),
            };
        }
    }
}

fn fewest_karts(mode: Option<Mode>, players: usize) -> usize {
    if mode == Some(Mode::Elimination) { players.max(2) } else { players }
}

/// A cup has no `fewest` karts, since it always has the same number.
fn choose_rivals(form: &mut Form, choices: &mut Saved<Choices>, fewest: Option<usize>) {
    let text = &TEXT.setup;
    if let Some(fewest) = fewest {
        let karts = choices.karts.max(fewest);
        choices.set(form.choice(&text.karts, &Vec::from_iter(fewest..=MAX_KARTS), karts, karts), |all| {
            &mut all.karts
        });
    }
    let skills = Vec::from_iter([None].into_iter().chain((1..=BEST_SKILL).map(Some)));
    let skill = form.choice(&text.rivals, &skills, choices.skill, &text.skills[choices.skill.unwrap_or(0)]);
    choices.set(skill, |all| &mut all.skill);
    choices.set(form.toggle(&text.items, choices.items), |all| &mut all.items);
}

/// A lone player may use anything, and has no row.
fn choose_devices(form: &mut Form, devices: &mut [Device], input: &Input) {
    for seat in (0..devices.len()).filter(|_| devices.len() > 1).collect::<Vec<_>>() {
        let all = [Device::Keyboard, Device::Half(Half::Left), Device::Half(Half::Right)]
            .into_iter()
            .chain((0..MAX_PADS).map(Device::Pad));
        let is_free = |device: &Device| {
            (0..devices.len()).all(|other| other == seat || !devices[other].clashes_with(*device))
        };
        let chosen = form.choice(
            &TEXT.setup.players_devices[seat],
            &Vec::from_iter(all.filter(is_free)),
            devices[seat],
            devices[seat],
        );
        if !devices[seat].is_connected(input) {
            form.note(&TEXT.setup.unplugged_note);
        }
        devices[seat] = chosen.unwrap_or(devices[seat]);
    }
}
