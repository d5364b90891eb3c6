//! A room's races: when one starts, on which track and with whom, and sending it out.

use std::sync::Arc;

use sim::MAX_KARTS;

use super::{FRAMES_A_SECOND, Guest, Room, encoded};
use crate::net::protocol::{News, Rules, Start};
use crate::net::{Name, PublicKey, wire};
use crate::runner::{BEST_SKILL, Driver, Entrant, Field};
use crate::server::shelf::Stock;
use crate::server::{Contest, Downlink, log};

/// A race starts this long after everyone is ready, or after half are. The rest then watch.
const SHORT_WAIT: u32 = 2 * FRAMES_A_SECOND;
const LONG_WAIT: u32 = 30 * FRAMES_A_SECOND;

/// Whoever has not loaded the track by then has a bot until they have.
const LONGEST_LOADING: u32 = 10 * FRAMES_A_SECOND;

/// A race that all its drivers have left waits this long for one to come back.
const LONGEST_ABSENCE: u32 = 30 * FRAMES_A_SECOND;

pub(super) struct Round {
    pub contest: Contest,
    pub start: Start,
    pub stock: Arc<Stock>,
    /// Whose each kart is, so that they can come back to it.
    pub owners: Vec<Option<(PublicKey, Name)>>,
    frames_loading: u32,
    frames_unattended: u32,
}

impl Room {
    pub(super) fn count_down(&mut self) {
        let drivers = self.guests.iter().map(|guest| guest.member.choice).filter(|choice| !choice.watches);
        let (all, ready) = (drivers.clone().count(), drivers.filter(|choice| choice.is_ready).count());
        let wait = if ready == all { SHORT_WAIT } else { LONG_WAIT };
        let is_enough = ready >= self.fewest_drivers.max(all.div_ceil(2));
        self.starts_in = is_enough.then(|| self.starts_in.map_or(wait, |left| left - 1).min(wait));
        if self.starts_in.take_if(|left| *left == 0).is_some() {
            self.start(fastrand::u64(..));
        }
    }

    /// The track with most votes. Chance settles a tie.
    fn elect(&self, seed: u64) -> Arc<Stock> {
        let votes = |stock: &&Arc<Stock>| {
            self.guests.iter().filter(|guest| guest.member.choice.vote == Some(stock.track.hash)).count()
        };
        let winner = self
            .ballot()
            .filter(|stock| votes(stock) > 0)
            .max_by_key(|stock| (votes(stock), stock.track.hash ^ seed));
        Arc::clone(winner.unwrap_or(&self.stocks[self.races as usize % self.usual]))
    }

    fn start(&mut self, seed: u64) {
        let (stock, Rules { laps, class, karts, skill, items }) = (self.elect(seed), self.rules);
        let is_in = |guest: &&mut Guest| guest.member.choice.is_ready && !guest.member.choice.watches;
        let mut drivers: Vec<_> = self.guests.iter_mut().filter(is_in).take(MAX_KARTS).zip(0..).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut drivers);
        // A middling bot stands in for a player, so that dropping out is no way to win.
        let entrant = |(guest, team): &(&mut Guest, usize)| Entrant {
            team: *team,
            kind: guest.member.choice.kind,
            driver: Driver::Bot(BEST_SKILL.div_ceil(2)),
        };
        let (players, bots) =
            (Vec::from_iter(drivers.iter().map(entrant)), karts.saturating_sub(drivers.len()));
        let field = Field {
            class,
            items,
            seed,
            ..Field::new(laps.unwrap_or(stock.track.laps), bots, skill, &players)
        };
        let (mut names, mut owners) = (vec![None; bots], vec![None; bots]);
        for (guest, _) in drivers {
            (guest.kart, guest.member.choice.is_ready) = (Some(names.len()), false);
            names.push(Some(guest.member.name.clone()));
            owners.push(Some((guest.peer.key, guest.peer.name.clone())));
        }
        self.races += 1;
        let start = Start { race: self.races, track: stock.candidate.clone(), field, names, own_kart: None };
        for guest in &mut self.guests {
            (guest.has_loaded, guest.downlink) = (false, Downlink::default());
            guest.peer.tell(&encoded(&News::Start(Start { own_kart: guest.kart, ..start.clone() })));
        }
        log(format_args!("{} races {} with {} driving", self.title(), start.track.name, players.len()));
        let contest = Contest::new(&start, Arc::clone(&stock.track.course));
        self.round = Some(Round { contest, start, stock, owners, frames_loading: 0, frames_unattended: 0 });
    }

    /// Returns whether it raced a frame.
    pub(super) fn race(&mut self) -> bool {
        let Some(round) = &mut self.round else { return false };
        let mut drivers = self.guests.iter().filter(|guest| guest.kart.is_some());
        round.frames_unattended = if self.guests.is_empty() { round.frames_unattended + 1 } else { 0 };
        if round.contest.frames() == 0
            && round.frames_loading < LONGEST_LOADING
            && drivers.any(|guest| !guest.has_loaded)
        {
            round.frames_loading += 1;
            return false;
        }
        let end = round.contest.step();
        for Guest { peer, downlink, .. } in &mut self.guests {
            let (backlog, datagram) = downlink.due(&round.contest, end.is_some());
            backlog.into_iter().for_each(|frames| peer.tell(&encoded(&News::Frames(frames))));
            datagram.iter().for_each(|frames| _ = peer.connection.send_datagram(wire::encode(frames).into()));
        }
        if end.is_some() || round.frames_unattended > LONGEST_ABSENCE {
            end.into_iter().for_each(|end| self.tell_all(&News::End(end)));
            self.guests.iter_mut().for_each(|guest| guest.kart = None);
            self.round = None;
        }
        true
    }
}
