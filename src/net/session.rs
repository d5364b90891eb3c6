//! A player in a room: the lobby as it stands, the chat, and the race that is on.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::protocol::{
    Ask, Candidate, Choice, Entry, Lobby, MOST_POSTCARD_BYTES, Member, MemberId, News, Start,
};
use super::{Caller, Chat, Denial, Feed, Invite, Key, Label, Link, Name, Prediction};
use crate::content::{Source, Track, built_in_tracks, installed_tracks};
use crate::maker;

const LINES_KEPT: usize = 32;

pub struct Said {
    pub from: MemberId,
    pub name: Name,
    pub text: Chat,
    pub at: Instant,
}

/// Something for the game to act on.
pub enum Turn {
    /// A race is on, and its track is loaded.
    Race(Start, Arc<Track>),
    /// A request was refused, and the session goes on.
    Denied(Denial),
}

pub struct Session {
    pub invite: Invite,
    pub lobby: Lobby,
    /// The room's owner does not hear of it, and nor do they.
    pub muted: Vec<MemberId>,
    /// As the player last made it, which the lobby may not show yet.
    choice: Choice,
    chat: VecDeque<Said>,
    link: Link,
    feed: Option<Feed>,
    /// Tracks are looked for here, and kept here when they have been sent.
    tracks: Option<PathBuf>,
    loading: Option<(Start, JoinHandle<Result<Track, Denial>>)>,
    offering: Option<JoinHandle<Result<u64, Denial>>>,
}

impl Session {
    /// Waits until the server has let it in.
    pub fn join(
        invite: Invite,
        key: &Key,
        name: Name,
        entry: Entry,
        tracks: Option<PathBuf>,
    ) -> Result<Self, Denial> {
        Ok(Self {
            choice: entry.choice,
            link: Link::open(&invite, key, name, Some(entry))?,
            lobby: Lobby::default(),
            muted: Vec::new(),
            chat: VecDeque::with_capacity(LINES_KEPT + 1),
            feed: None,
            loading: None,
            offering: None,
            invite,
            tracks,
        })
    }

    pub fn is_own(&self, member: &Member) -> bool {
        member.id == self.link.own_id
    }

    pub fn owns_the_room(&self) -> bool {
        self.lobby.is_owned_by(self.link.own_id)
    }

    /// Whether a track is on its way to the server, or from it.
    pub fn is_moving_a_track(&self) -> bool {
        self.loading.is_some() || self.offering.is_some()
    }

    /// Oldest first, without those who are muted.
    pub fn chat(&self) -> impl DoubleEndedIterator<Item = &Said> {
        self.chat.iter().filter(|said| !self.muted.contains(&said.from))
    }

    pub fn choice(&self) -> Choice {
        self.choice
    }

    pub fn choose(&mut self, choice: Choice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.link.ask(Ask::Choose(choice));
        }
    }

    pub fn ask(&self, ask: Ask) {
        self.link.ask(ask);
    }

    /// Votes for any track, and sends it first if the room has none like it.
    pub fn vote_for(&mut self, track: Arc<Track>) {
        if self.lobby.ballot.iter().any(|candidate| candidate.hash == track.hash) {
            return self.choose(Choice { vote: Some(track.hash), ..self.choice });
        }
        let caller = self.link.caller.clone();
        self.offering = Some(std::thread::spawn(move || {
            let postcard =
                maker::pack(&track, None).ok().filter(|postcard| postcard.len() <= MOST_POSTCARD_BYTES);
            caller.offer(Label::new(&track.listing.name), &postcard.ok_or(Denial::TooLarge)?)
        }));
    }

    /// Call every frame. After an error the session is over.
    pub fn poll(&mut self) -> Result<Option<Turn>, Denial> {
        while let Some(news) = self.link.news() {
            if let Some(denial) = self.hear(news?) {
                return Ok(Some(Turn::Denied(denial)));
            }
        }
        match self.offering.take_if(|thread| thread.is_finished()).map(joined) {
            Some(Ok(hash)) => self.choose(Choice { vote: Some(hash), ..self.choice }),
            Some(Err(denial)) => return Ok(Some(Turn::Denied(denial))),
            None => {}
        }
        let Some((start, thread)) = self.loading.take_if(|(_, thread)| thread.is_finished()) else {
            return Ok(None);
        };
        let track = joined(thread)?;
        self.link.ask(Ask::Loaded(start.race));
        Ok(Some(Turn::Race(start, Arc::new(track))))
    }

    fn hear(&mut self, news: News) -> Option<Denial> {
        match news {
            News::Welcome(_) => {}
            News::Lobby(lobby) => self.lobby = lobby,
            News::Said(from, name, text) => {
                self.chat.push_back(Said { from, name, text, at: Instant::now() });
                self.chat.drain(..self.chat.len().saturating_sub(LINES_KEPT));
            }
            News::Denied(denial) => {
                // It was a change between driving and watching.
                self.choice.watches ^= denial == Denial::Full;
                return Some(denial);
            }
            News::Start(start) => {
                // Whoever arrives in the middle of a race may already be ready for the next.
                self.choose(Choice {
                    is_ready: self.choice.is_ready && start.own_kart.is_none(),
                    ..self.choice
                });
                let (wanted, tracks, caller) =
                    (start.track.clone(), self.tracks.clone(), self.link.caller.clone());
                self.feed = Some(Feed::new(&start));
                self.loading =
                    Some((start, std::thread::spawn(move || obtain(&wanted, tracks.as_deref(), &caller))));
            }
            News::Frames(frames) => self.feed.iter_mut().for_each(|feed| feed.add(&frames)),
            News::End(end) => self.feed.iter_mut().for_each(|feed| feed.end = Some(end)),
        }
        None
    }

    /// Runs a frame of the race, and returns whether it has ended. With no `input`, the server's bot drives.
    pub fn drive(
        &self,
        prediction: &mut Prediction,
        elapsed: Duration,
        input: Option<sim::Input>,
    ) -> Result<bool, Denial> {
        let Some(feed) = &self.feed else { return Ok(false) };
        let inputs = prediction.advance(feed, self.link.round_trip(), elapsed, input);
        if feed.end.is_none() {
            self.link.send(inputs);
        }
        prediction.has_ended(feed)
    }
}

fn joined<T>(thread: JoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The server's words choose among tracks that are listed, and never make a path.
fn obtain(wanted: &Candidate, tracks: Option<&Path>, caller: &Caller) -> Result<Track, Denial> {
    let built_in = built_in_tracks().into_iter().map(|listing| (Source::built_in(&listing.id), listing));
    let namesakes = built_in
        .chain(tracks.into_iter().flat_map(installed_tracks))
        .filter(|(_, listing)| listing.name == *wanted.name || listing.id == *wanted.id);
    if let Some(track) =
        namesakes.filter_map(|(source, _)| Track::read(source).ok()).find(|track| track.hash == wanted.hash)
    {
        return Ok(track);
    }
    let postcard = Arc::<[u8]>::from(caller.fetch(wanted.hash)?);
    let track = Track::read(Source::Received(wanted.name.to_string(), Arc::clone(&postcard)));
    let mut track = track.ok().filter(|track| track.hash == wanted.hash).ok_or(Denial::BadTrack)?;
    // It can be raced even if it cannot be kept.
    if let Some(source) =
        tracks.and_then(|tracks| maker::install_postcard(&postcard, &wanted.name, tracks).ok())
    {
        track.move_to(source);
    }
    Ok(track)
}
