//! A server's times for one track: the top ones and those near the player's. Any is a ghost to race.

use std::sync::Arc;
use std::thread::JoinHandle;

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{self, Align, Fitted, Layout, Page};
use sim::{SpeedClass, Variant};

use super::{Entrance, own_name};
use crate::art::ART;
use crate::content::{KARTS, Refusal, TEXT, Track};
use crate::net::protocol::{Board, Ranking};
use crate::net::{Denial, Invite, Key, Link, Name};
use crate::replay::Replay;
use crate::runner::{Driver, Entrant, Field};
use crate::scene::hud::{Clock, place_colour};
use crate::screens::{Next, Screen, Shared, chrome};

/// The track, the speed and the way round.
const CHOICES: usize = 3;

pub struct RankingsScreen {
    page: Page,
    server: Invite,
    name: Name,
    shown: Option<(Board, Result<Ranking, Denial>)>,
    asking: Option<(Board, JoinHandle<Result<Ranking, Denial>>)>,
}

/// Reading needs no key of the player's.
fn visit(server: &Invite, name: Name) -> Result<Link, Denial> {
    Link::open(server, &Key::fresh(), name, None)
}

impl RankingsScreen {
    pub(super) fn new(server: Invite, shared: &Shared) -> Self {
        Self {
            page: Page::new(Layout::column(46, 520, 12)),
            server,
            name: own_name(shared),
            shown: None,
            asking: None,
        }
    }

    fn ask(&mut self, board: Option<Board>) {
        if let Some((board, thread)) = self.asking.take_if(|(_, thread)| thread.is_finished()) {
            self.shown = thread.join().ok().map(|answer| (board, answer));
        }
        self.shown.take_if(|(shown, _)| Some(*shown) != board);
        if let Some(board) = board.filter(|_| self.shown.is_none() && self.asking.is_none()) {
            let (server, name) = (self.server.clone(), self.name.clone());
            self.asking =
                Some((board, std::thread::spawn(move || visit(&server, name)?.caller.ranking(board))));
        }
    }

    fn race(&self, track: Arc<Track>, board: Board, rival: Name, shared: &Shared) -> Next {
        let player = Entrant { kind: shared.choices.kinds[0], ..Entrant::new(0, Driver::Human(0)) };
        let field = Field { class: board.class, items: false, ..Field::new(board.laps, 0, None, &[player]) };
        let (server, name) = (self.server.clone(), self.name.clone());
        let fetch = move |track: &Track| {
            let refusal = |cause: &dyn ToString| Refusal::new(rival.as_ref(), cause.to_string());
            let bytes = visit(&server, name)
                .and_then(|link| link.caller.ghost(board, rival.clone()))
                .map_err(|denial| refusal(&denial))?;
            Replay::from_bytes(&bytes).and_then(|replay| replay.ghost(track)).map_err(|fault| refusal(&fault))
        };
        Next::challenge(track, board.variant, field, fetch)
    }
}

impl Screen for RankingsScreen {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let (text, Shared { ui, library, choices, .. }) = (&TEXT.online, &mut *shared);
        let mut form = self.page.declare(ui);
        let (all, chosen) = (Vec::from_iter(0..library.entries.len()), library.chosen);
        library.chosen =
            form.choice(&text.track, &all, chosen, &library.entries[chosen].listing.name).unwrap_or(chosen);
        let class = form.choice(
            &TEXT.setup.class,
            &SpeedClass::ALL,
            choices.class,
            &TEXT.setup.classes[choices.class as usize],
        );
        choices.set(class, |all| &mut all.class);
        let ways = [0, 1, 2, 3].map(|way| Variant { reverse: way % 2 == 1, mirror: way > 1 });
        let way = ways.iter().position(|&way| way == choices.variant).unwrap_or(0);
        choices.set(form.choice(&text.way, &ways, choices.variant, &text.ways[way]), |all| &mut all.variant);

        let mut picked = None;
        for row in self.shown.iter().flat_map(|(_, ranking)| ranking).flat_map(|ranking| &ranking.rows) {
            picked = form.button("").then(|| row.name.clone()).or(picked);
            form.note(&text.race_the_ghost);
        }
        if form.back() {
            return Next::go(Entrance::new);
        }
        let track = library.track().cloned();
        let board = track.as_ref().map(|track| Board {
            track_hash: track.hash,
            variant: choices.variant,
            class: choices.class,
            laps: track.laps,
        });
        self.ask(board);
        track
            .zip(board)
            .zip(picked)
            .map_or(Next::Stay, |((track, board), rival)| self.race(track, board, rival, shared))
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        let (style, text) = (&ART.style, &TEXT.online);
        chrome::banner(list, &text.rankings);
        self.page.draw(list, style);
        let ranking = match self.shown.as_ref().map(|shown| &shown.1) {
            None => return chrome::caption(list, 160, &TEXT.loading),
            Some(Err(denial)) => {
                return chrome::caption(
                    list,
                    160,
                    &Fitted(&denial.to_string(), &style.small, 620).to_string(),
                );
            }
            Some(Ok(ranking)) if ranking.rows.is_empty() => {
                return chrome::caption(list, 160, &text.no_times);
            }
            Some(Ok(ranking)) => ranking,
        };
        let total = format!("{} {}", ranking.total, TEXT.web.times[usize::from(ranking.total != 1)]);
        style.caption(list, (540, 14).into(), &total);
        for index in self.page.visible().filter(|&index| index >= CHOICES) {
            let Some(row) = ranking.rows.get(index - CHOICES) else { continue };
            let rect = ui::inset(self.page.rect(index), 12, 0);
            let part =
                |left: i32, right: i32| Rect { left: rect.left + left, right: rect.left + right, ..rect };
            let pen = style.large().color(if Some(row.place) == ranking.own_place {
                style.accent
            } else {
                style.text
            });
            let number = if row.place < 10_000 { pen } else { style.small() };
            number.color(place_colour(row.place.min(4) as usize)).align(Align::Right).write_in(
                list,
                part(0, 56),
                row.place,
            );
            pen.write_in(list, part(70, 300), Fitted(&row.name, &style.large, 230));
            style.small().color(style.faint).write_in(list, part(306, 390), &KARTS[row.kind].name);
            pen.align(Align::Right).write_in(list, part(380, rect.width()), Clock(row.time_ms));
        }
    }
}
