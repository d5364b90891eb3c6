//! The lobby: get ready, choose a kart, vote and chat.

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Dialog, Fitted, Form, Layout, Page};
use sim::{MAX_KARTS, SpeedClass};

use super::{People, chat};
use crate::art::{ART, Ramp};
use crate::content::{KARTS, TEXT};
use crate::net::protocol::{Ask, Choice, Lobby, Rules};
use crate::net::{Chat, Session};
use crate::runner::BEST_SKILL;
use crate::screens::setup::LAPS;
use crate::screens::{Next, Screen, Shared, Title, Tracks, chrome};

const ROWS: Layout = Layout { shift: -129, ..Layout::column(46, 330, 11) };
const MEMBERS: Rect = Rect::new(378, 8, 254, 166);
const CHAT: Rect = Rect::new(378, 178, 254, 110);
const ROW_HEIGHT: i32 = 13;
const MEMBER_ROWS: usize = 9;

pub struct LobbyScreen {
    page: Page,
    /// As the owner last set them, which the server's lobby may not show yet.
    rules: Option<Rules>,
    /// Asks a host who is leaving others behind.
    closing: Option<Dialog>,
}

impl LobbyScreen {
    pub(in crate::screens) fn new() -> Self {
        Self { page: Page::new(ROWS), rules: None, closing: None }
    }
}

fn choose_rules(form: &mut Form, rules: Rules) -> Rules {
    let (text, laps) = (&TEXT.setup, Vec::from_iter([None].into_iter().chain(LAPS.map(Some))));
    let skills = Vec::from_iter([None].into_iter().chain((1..=BEST_SKILL).map(Some)));
    Rules {
        laps: form
            .choice(
                &text.laps,
                &laps,
                rules.laps,
                rules.laps.map_or(TEXT.online.usual.to_string(), |laps| laps.to_string()),
            )
            .unwrap_or(rules.laps),
        class: form
            .choice(&text.class, &SpeedClass::ALL, rules.class, &text.classes[rules.class as usize])
            .unwrap_or(rules.class),
        karts: form
            .choice(&text.karts, &Vec::from_iter(1..=MAX_KARTS), rules.karts, rules.karts)
            .unwrap_or(rules.karts),
        skill: form
            .choice(&text.rivals, &skills, rules.skill, &text.skills[rules.skill.unwrap_or(0)])
            .unwrap_or(rules.skill),
        items: form.toggle(&text.items, rules.items).unwrap_or(rules.items),
    }
}

fn name_of(lobby: &Lobby, vote: Option<u64>) -> Option<&str> {
    lobby.ballot.iter().find(|candidate| Some(candidate.hash) == vote).map(|candidate| &*candidate.name)
}

impl Screen for LobbyScreen {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        match self.closing.as_mut().and_then(|closing| closing.update(&mut shared.ui)) {
            Some(0) => return shared.network.leave(),
            Some(_) => self.closing = None,
            None => {}
        }
        let is_hosting = shared.network.is_hosting();
        let (Some(session), text) = (&mut shared.network.session, &TEXT.online) else {
            return Next::go(|_| Title::new());
        };
        let (mut form, was) = (self.page.declare(&mut shared.ui), session.choice());
        let is_ready = form.toggle(&text.ready, was.is_ready).unwrap_or(was.is_ready);
        let kind =
            form.choice(&TEXT.setup.kart, &Vec::from_iter(0..KARTS.len()), was.kind, &KARTS[was.kind].name);
        let ballot = Vec::from_iter(
            [None].into_iter().chain(session.lobby.ballot.iter().map(|candidate| Some(candidate.hash))),
        );
        let vote = form.choice(
            &text.vote,
            &ballot,
            was.vote,
            name_of(&session.lobby, was.vote).unwrap_or(&text.no_vote),
        );
        let brings = form.button(&text.bring);
        form.note(&text.bring_note);
        if let Some(line) = form
            .field(&text.chat, "", Chat::MOST)
            .map(|typed| Chat::new(&typed))
            .filter(|line| !line.is_empty())
        {
            session.ask(Ask::Say(line));
        }
        if form.button(&text.copy) {
            context.host.copied = Some(session.invite.to_string());
            shared.warnings.notice(&text.copied);
        }
        let sees_people = form.button(&text.people);
        let watches = form.toggle(&text.watch, was.watches).unwrap_or(was.watches);
        session.choose(Choice {
            kind: kind.unwrap_or(was.kind),
            vote: vote.unwrap_or(was.vote),
            is_ready,
            watches,
        });
        if let Some(kind) = kind {
            shared.choices.change(move |choices| choices.kinds[0] = kind);
        }
        if session.owns_the_room() {
            let before = self.rules.unwrap_or(session.lobby.rules);
            let rules = *self.rules.insert(choose_rules(&mut form, before));
            if rules != before {
                session.ask(Ask::Rule(rules));
            }
        }
        match form.back() {
            true if is_hosting && session.lobby.members.len() > 1 => {
                let answers = text.close_answers.each_ref().map(|answer| &**answer);
                self.closing = Some(Dialog::new(&ART.style, &text.close, &text.close_why, &answers));
                // It is laid out as it is first updated.
                self.closing.iter_mut().for_each(|closing| _ = closing.update(&mut shared.ui));
                Next::Stay
            }
            true => shared.network.leave(),
            _ if brings => Next::open(|shared| Tracks::to_vote_for(shared)),
            _ if sees_people => Next::open(|_| People::new()),
            _ => Next::Stay,
        }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &'a Shared) {
        let (style, text) = (&ART.style, &TEXT.online);
        chrome::banner(list, &text.lobby);
        if let Some(session) = &shared.network.session {
            draw_members(list, session);
            style.panel(list, CHAT);
            chat::draw(list, session, ui::inset(CHAT, 8, 5), None);
            let port = text.forward.replace("{port}", &session.invite.port.to_string());
            let invite = format!("{}  {}", text.invite, session.invite);
            for (top, line) in [(308, Some(invite)), (324, shared.network.is_hosting().then_some(port))] {
                line.iter().for_each(|line| {
                    chrome::caption(list, top, &Fitted(line, &style.small, 620).to_string())
                });
            }
        }
        self.page.draw(list, style);
        self.closing.iter().for_each(|closing| closing.draw(list, style));
    }
}

/// What the room is waiting for.
fn status(session: &Session) -> String {
    let (lobby, text) = (&session.lobby, &TEXT.online);
    let drivers = lobby.members.iter().filter(|member| !member.choice.watches).count();
    match lobby.starts_in_seconds {
        _ if session.is_moving_a_track() => text.moving_a_track.to_string(),
        _ if lobby.is_racing => text.racing.to_string(),
        Some(seconds) => text.starts_in.replace("{seconds}", &seconds.to_string()),
        None if drivers < lobby.fewest_drivers => {
            text.too_few.replace("{drivers}", &lobby.fewest_drivers.to_string())
        }
        None => text.waiting.to_string(),
    }
}

fn draw_members(list: &mut DrawList, session: &Session) {
    let (style, lobby, inside) = (&ART.style, &session.lobby, ui::inset(MEMBERS, 8, 6));
    let row = |index: usize| {
        Rect::new(inside.left, inside.top + ROW_HEIGHT * index as i32, inside.width(), ROW_HEIGHT)
    };
    let centred = style.small().align(Align::Centre);
    style.panel(list, MEMBERS);
    centred.color(style.accent).write_in(list, row(0), status(session));
    let votes =
        |vote: &Option<u64>| lobby.members.iter().filter(|member| member.choice.vote == *vote).count();
    let leading = lobby
        .members
        .iter()
        .map(|member| member.choice.vote)
        .filter(Option::is_some)
        .max_by_key(votes)
        .flatten();
    let terms = format!(
        "{} · {}",
        TEXT.setup.classes[lobby.rules.class as usize],
        name_of(lobby, leading).unwrap_or(&TEXT.online.no_votes)
    );
    centred.color(style.faint).write_in(list, row(1), Fitted(&terms, &style.small, inside.width()));

    // Drivers first. Spectators who do not fit are on the list of people.
    let (drivers, watchers): (Vec<_>, Vec<_>) =
        lobby.members.iter().partition(|member| !member.choice.watches);
    let columns = if lobby.members.len() > MEMBER_ROWS { 2 } else { 1 };
    for (index, member) in drivers.into_iter().chain(watchers).take(2 * MEMBER_ROWS).enumerate() {
        let (line, width) = (ui::moved(row(2 + index % MEMBER_ROWS), 0, 8), inside.width() / columns);
        let cell =
            Rect::new(line.left + (index / MEMBER_ROWS) as i32 * width, line.top, width - 2, ROW_HEIGHT - 1);
        let Choice { kind, watches, is_ready, .. } = member.choice;
        list.rect(cell, if session.is_own(member) { style.lit[1] } else { style.dark.faded(110) });
        if !watches {
            let lamp = if is_ready { Ramp::named("lime").shade(3) } else { style.metal[1] };
            list.ellipse(Rect::new(cell.left + 2, cell.top + 2, 8, 8), lamp);
        }
        let room = Rect { left: cell.left + 14, right: cell.right - 2, ..cell };
        let pen = style.small().color(if watches { style.faint } else { style.text });
        pen.write_in(list, room, Fitted(&member.name, &style.small, room.width().min(118)));
        if columns == 1 {
            let doing: &str = if watches { &TEXT.online.watching } else { &KARTS[kind].name };
            let is_owner = lobby.is_owned_by(member.id);
            let note = if is_owner { &format!("{} · {doing}", TEXT.online.owner) } else { doing };
            pen.color(style.faint).align(Align::Right).write_in(list, room, note);
        }
    }
}
