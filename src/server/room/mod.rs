//! One room: who is in it, and what they have chosen and said.

mod round;

use std::sync::Arc;

use quinn::Connection;
use sim::MAX_KARTS;
use tokio::sync::mpsc::Sender;

use self::round::Round;
use super::shelf::Stock;
use super::{Downlink, log};
use crate::net::protocol::{
    Ask, Choice, FRAME, Inputs, Lobby, MOST_WATCHERS, Member, MemberId, News, Rules, Start,
};
use crate::net::{Denial, Label, Name, PublicKey, wire};

const FRAMES_A_SECOND: u32 = 1000 / FRAME.as_millis() as u32;

/// A lobby that has changed is sent no more often than this.
const LOBBY_FRAMES: u32 = 4;
const MOST_BANNED: usize = 256;

/// The way to one client.
pub struct Peer {
    pub name: Name,
    pub key: PublicKey,
    pub connection: Connection,
    pub outbox: Sender<Arc<[u8]>>,
}

impl Peer {
    fn tell(&self, news: &Arc<[u8]>) {
        if self.outbox.try_send(Arc::clone(news)).is_err() {
            Denial::Lost.close(&self.connection);
        }
    }
}

struct Guest {
    peer: Peer,
    /// Its name is the peer's, with a number if another had that first.
    member: Member,
    offer: Option<Arc<Stock>>,
    kart: Option<usize>,
    has_loaded: bool,
    downlink: Downlink,
}

pub struct Room {
    name: Label,
    password: Label,
    rules: Rules,
    fewest_drivers: usize,
    /// The server's own. The first `usual` are raced in turn when nobody votes.
    stocks: Vec<Arc<Stock>>,
    usual: usize,
    /// In the order that they came. The first owns the room.
    guests: Vec<Guest>,
    banned: Vec<PublicKey>,
    round: Option<Round>,
    starts_in: Option<u32>,
    /// As it was last sent.
    lobby: Lobby,
    admitted: u32,
    races: u32,
    frames: u32,
}

fn encoded(news: &News) -> Arc<[u8]> {
    wire::encode(news).into()
}

impl Room {
    pub fn new(
        name: Label,
        password: Label,
        rules: Rules,
        fewest_drivers: usize,
        stocks: Vec<Arc<Stock>>,
        usual: usize,
    ) -> Self {
        Self {
            name,
            password,
            rules,
            fewest_drivers,
            stocks,
            usual,
            guests: Vec::new(),
            banned: Vec::new(),
            round: None,
            starts_in: None,
            lobby: Lobby::default(),
            admitted: 0,
            races: 0,
            frames: 0,
        }
    }

    pub fn is_deserted(&self) -> bool {
        self.guests.is_empty() && self.round.is_none()
    }

    pub fn connection_of(&self, key: PublicKey, name: &Name) -> Option<Connection> {
        self.guests
            .iter()
            .map(|guest| &guest.peer)
            .find(|peer| (peer.key, &peer.name) == (key, name))
            .map(|peer| peer.connection.clone())
    }

    pub fn admit(&mut self, peer: Peer, password: &Label, choice: Choice) -> Result<MemberId, Denial> {
        self.guests.retain(|guest| guest.peer.connection.close_reason().is_none());
        let is_theirs = |round: &Round, kart: usize| {
            round.owners[kart].as_ref().is_some_and(|(key, name)| (*key, name) == (peer.key, &peer.name))
                && self.guests.iter().all(|guest| guest.kart != Some(kart))
        };
        let kart = self
            .round
            .as_ref()
            .and_then(|round| (0..round.owners.len()).find(|&kart| is_theirs(round, kart)));
        match () {
            () if !self.password.is_empty() && *password != self.password => return Err(Denial::Password),
            () if self.banned.contains(&peer.key) => return Err(Denial::Kicked),
            () if self.guests.len() == MAX_KARTS + MOST_WATCHERS => return Err(Denial::Full),
            () if kart.is_none() && !self.has_room(choice.watches) => return Err(Denial::Full),
            // A newcomer does not wait for a race that nobody is left in.
            () if kart.is_none() && self.guests.is_empty() => self.round = None,
            () => {}
        }
        self.admitted += 1;
        let choice = Choice { watches: choice.watches && kart.is_none(), ..choice };
        let member = Member { id: self.admitted, name: self.unused(&peer.name), choice };
        log(format_args!("{} joined {}", member.name, self.title()));
        peer.tell(&encoded(&News::Welcome(member.id)));
        self.round.iter().for_each(|round| {
            peer.tell(&encoded(&News::Start(Start { own_kart: kart, ..round.start.clone() })))
        });
        self.guests.push(Guest {
            peer,
            member,
            kart,
            offer: None,
            has_loaded: false,
            downlink: Downlink::default(),
        });
        Ok(self.admitted)
    }

    /// The place of a driver who has dropped out is kept until the race ends.
    fn has_room(&self, watches: bool) -> bool {
        let alike = self.guests.iter().filter(|guest| guest.member.choice.watches == watches).count();
        let owned = self.round.iter().flat_map(|round| round.owners.iter().flatten()).count();
        let absent = owned - self.guests.iter().filter(|guest| guest.kart.is_some()).count();
        if watches { alike < MOST_WATCHERS } else { alike + absent < MAX_KARTS }
    }

    fn unused(&self, name: &Name) -> Name {
        let stem = String::from_iter(name.chars().take(Name::MOST - 3));
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| Name::new(&format!("{stem} {number}"))));
        let is_unused =
            |name: &Name| self.guests.iter().all(|guest| guest.member.name.folded() != name.folded());
        names.find(is_unused).expect("there are more numbers than guests")
    }

    fn title(&self) -> String {
        if self.name.is_empty() { "the main room".into() } else { format!("the room {}", self.name) }
    }

    pub fn leave(&mut self, id: MemberId) {
        if let Some(index) = self.index_of(id) {
            log(format_args!("{} left {}", self.guests.remove(index).member.name, self.title()));
        }
    }

    fn index_of(&self, id: MemberId) -> Option<usize> {
        self.guests.iter().position(|guest| guest.member.id == id)
    }

    pub fn deny(&self, id: MemberId, denial: Denial) {
        self.index_of(id)
            .into_iter()
            .for_each(|index| self.guests[index].peer.tell(&encoded(&News::Denied(denial))));
    }

    pub fn ask(&mut self, id: MemberId, ask: Ask) {
        let Some(index) = self.index_of(id) else { return };
        let (guest, is_owner) = (&self.guests[index], index == 0);
        match ask {
            Ask::Choose(choice) if choice.watches == guest.member.choice.watches => {
                self.guests[index].member.choice = choice
            }
            Ask::Choose(choice) if self.has_room(choice.watches) => self.guests[index].member.choice = choice,
            Ask::Choose(_) => self.deny(id, Denial::Full),
            Ask::Say(text) => self.tell_all(&News::Said(id, guest.member.name.clone(), text)),
            Ask::Loaded(race) => self.guests[index].has_loaded |= race == self.races,
            Ask::Rule(rules) if is_owner => self.rules = rules,
            Ask::Kick(other) if is_owner && other != id => self.kick(other),
            // The room may have changed hands while it was on its way.
            Ask::Rule(_) | Ask::Kick(_) => {}
        }
    }

    fn kick(&mut self, id: MemberId) {
        let Some(index) = self.index_of(id) else { return };
        let Guest { peer, member, .. } = self.guests.remove(index);
        log(format_args!("{} was kicked from {}", member.name, self.title()));
        self.banned.insert(0, peer.key);
        self.banned.truncate(MOST_BANNED);
        Denial::Kicked.close(&peer.connection);
    }

    pub fn hear(&mut self, id: MemberId, inputs: &Inputs) {
        let round = self.round.as_mut().filter(|round| round.start.race == inputs.race);
        if let Some((guest, round)) = self.guests.iter_mut().find(|guest| guest.member.id == id).zip(round) {
            guest.downlink.acknowledge(inputs.has_frames, &round.contest);
            guest.kart.into_iter().for_each(|kart| round.contest.hear(kart, &inputs.latest));
        }
    }

    /// It takes the place of that member's last.
    pub fn offer(&mut self, id: MemberId, stock: Arc<Stock>) {
        self.guests
            .iter_mut()
            .filter(|guest| guest.member.id == id)
            .for_each(|guest| guest.offer = Some(Arc::clone(&stock)));
    }

    fn ballot(&self) -> impl Iterator<Item = &Arc<Stock>> {
        self.stocks.iter().chain(self.guests.iter().flat_map(|guest| &guest.offer))
    }

    pub fn stock(&self, hash: u64) -> Option<Arc<Stock>> {
        self.round
            .iter()
            .map(|round| &round.stock)
            .chain(self.ballot())
            .find(|stock| stock.track.hash == hash)
            .cloned()
    }

    fn tell_all(&self, news: &News) {
        let news = encoded(news);
        self.guests.iter().for_each(|guest| guest.peer.tell(&news));
    }

    /// Call every [`FRAME`]. Returns whether it raced one.
    pub fn frame(&mut self) -> bool {
        self.frames = self.frames.wrapping_add(1);
        if self.round.is_none() {
            self.count_down();
        }
        let has_raced = self.race();
        if self.frames.is_multiple_of(LOBBY_FRAMES) {
            self.send_the_lobby();
        }
        has_raced
    }

    fn send_the_lobby(&mut self) {
        let mut lobby = Lobby {
            members: self.guests.iter().map(|guest| guest.member.clone()).collect(),
            ballot: Vec::new(),
            rules: self.rules,
            fewest_drivers: self.fewest_drivers,
            starts_in_seconds: self.starts_in.map(|frames| frames.div_ceil(FRAMES_A_SECOND) as u8),
            is_racing: self.round.is_some(),
        };
        for stock in self.ballot() {
            if lobby.ballot.iter().all(|other| other.hash != stock.track.hash) {
                lobby.ballot.push(stock.candidate.clone());
            }
        }
        if lobby != self.lobby {
            self.tell_all(&News::Lobby(lobby.clone()));
            self.lobby = lobby;
        }
    }
}
