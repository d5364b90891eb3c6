//! Everything that a client and a server say to each other.
//!
//! The first stream opens with [`Versions`] and a [`Hello`], and then carries [`Ask`]s one way and [`News`] the
//! other. Each later stream is one [`Errand`]. A race goes by datagrams: [`Inputs`] up and [`Frames`] down.

use std::time::Duration;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use sim::{Input, MAX_KARTS, MAX_LAPS, RULES_VERSION, SpeedClass, TICK_MS, Variant};

use super::wire::Message;
use super::{Chat, Denial, Label, Name, PublicKey};
use crate::content::KARTS;
use crate::runner::{BEST_SKILL, Field, Recording};

/// An input holds for a frame of this many ticks.
pub const FRAME_TICKS: u32 = 4;
pub const FRAME: Duration = Duration::from_millis((FRAME_TICKS * TICK_MS) as u64);
pub const MOST_FRAMES: u32 = Recording::MOST_TICKS / FRAME_TICKS;

/// In a room, beside its [`MAX_KARTS`] drivers.
pub const MOST_WATCHERS: usize = 16;
/// The server's own tracks, and one from each member.
pub const MOST_CANDIDATES: usize = 160;

pub const MOST_POSTCARD_BYTES: usize = 16 << 20;
pub const MOST_REPLAY_BYTES: usize = 256 << 10;

/// Of the protocol and of the rules. This one message never changes its shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Versions(pub [u32; 2]);

pub const VERSIONS: Versions = Versions([1, RULES_VERSION]);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub name: Name,
    pub key: PublicKey,
    pub signature: Vec<u8>,
    /// `None` comes only for errands.
    pub entry: Option<Entry>,
}

/// A room that is not there yet is made, with this password.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Empty for the server's main room.
    pub room: Label,
    pub password: Label,
    pub choice: Choice,
}

/// All that one member decides in the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// In [`KARTS`].
    pub kind: usize,
    pub watches: bool,
    pub is_ready: bool,
    /// A [`Candidate`]'s hash.
    pub vote: Option<u64>,
}

/// What the room's owner decides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// `None` takes the track's own.
    pub laps: Option<u32>,
    pub class: SpeedClass,
    /// Bots make up this number.
    pub karts: usize,
    /// `None` gives the bots a mixture.
    pub skill: Option<usize>,
    pub items: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { laps: None, class: SpeedClass::default(), karts: 8, skill: None, items: true }
    }
}

pub type MemberId = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    Choose(Choice),
    Say(Chat),
    /// It has the track of this race.
    Loaded(u32),
    Rule(Rules),
    Kick(MemberId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Welcome(MemberId),
    Lobby(Lobby),
    Said(MemberId, Name, Chat),
    /// Of something that the client asked. The connection stays.
    Denied(Denial),
    Start(Start),
    /// Those that datagrams would not catch up with.
    Frames(Frames),
    End(End),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// In the order that they came. The first owns the room.
    pub members: Vec<Member>,
    pub ballot: Vec<Candidate>,
    pub rules: Rules,
    pub fewest_drivers: usize,
    pub starts_in_seconds: Option<u8>,
    pub is_racing: bool,
}

impl Lobby {
    pub fn is_owned_by(&self, id: MemberId) -> bool {
        self.members.first().is_some_and(|member| member.id == id)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub choice: Choice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub hash: u64,
    pub id: Label,
    pub name: Label,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// Counts the room's races, so that a late datagram is never taken for the next one's.
    pub race: u32,
    pub track: Candidate,
    pub field: Field,
    /// For each kart; `None` for a bot.
    pub names: Vec<Option<Name>>,
    pub own_kart: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub frames: u32,
    /// [`Race::hash`](sim::Race::hash) after the last.
    pub hash: u64,
}

/// An [`Input`] in three bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Packed(i8, i8, u8);

impl From<Input> for Packed {
    fn from(Input { throttle, steer, drift, item, rescue }: Input) -> Self {
        Self(throttle, steer, u8::from(drift) | u8::from(item) << 1 | u8::from(rescue) << 2)
    }
}

impl From<Packed> for Input {
    fn from(Packed(throttle, steer, buttons): Packed) -> Self {
        Self { throttle, steer, drift: buttons & 1 != 0, item: buttons & 2 != 0, rescue: buttons & 4 != 0 }
    }
}

pub const INPUTS_RESENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub race: u32,
    /// How many frames the client has.
    pub has_frames: u32,
    /// Its last few, each with its frame, so that a lost datagram loses nothing.
    pub latest: ArrayVec<(u32, Packed), INPUTS_RESENT>,
}

/// The inputs that the server raced with: every kart's for one frame, and then for the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frames {
    pub race: u32,
    pub first: u32,
    pub inputs: Vec<Packed>,
}

/// Each is answered with a `Result` of what its comment names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// A postcard follows, for the room to vote on. It has this name unless it carries one. Gives its hash.
    Offer(Label),
    /// Gives nothing, and then the postcard of the track with this hash.
    Fetch(u64),
    /// A replay follows. Gives the [`Ranking`] that it is on.
    Submit,
    /// Gives a [`Ranking`].
    Rank(Board),
    /// Gives nothing, and then that player's replay.
    Ghost(Board, Name),
}

/// Times can be compared only if all of this is the same.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub track_hash: u64,
    pub variant: Variant,
    pub class: SpeedClass,
    pub laps: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    pub total: u64,
    /// The top times, and then those near the caller's.
    pub rows: Vec<Row>,
    pub own_place: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub place: u64,
    pub name: Name,
    pub time_ms: u32,
    /// In [`KARTS`].
    pub kind: usize,
}

impl Message for () {}
impl Message for u64 {}
impl Message for Versions {}
impl Message for Errand {}
impl Message for Frames {
    const MOST_BYTES: usize = 1200;
}

impl Message for Inputs {
    const MOST_BYTES: usize = 128;
}

impl Message for Hello {
    fn is_valid(&self) -> bool {
        !self.name.is_empty() && self.entry.iter().all(|entry| entry.choice.is_valid())
    }
}

impl Message for Ask {
    fn is_valid(&self) -> bool {
        match self {
            Self::Choose(choice) => choice.is_valid(),
            Self::Rule(rules) => rules.is_valid(),
            Self::Say(line) => !line.is_empty(),
            Self::Loaded(_) | Self::Kick(_) => true,
        }
    }
}

impl Message for News {
    const MOST_BYTES: usize = 64 << 10;

    fn is_valid(&self) -> bool {
        match self {
            Self::Lobby(Lobby { members, ballot, rules, fewest_drivers, .. }) => {
                members.len() <= MAX_KARTS + MOST_WATCHERS
                    && members.iter().all(|member| member.choice.is_valid())
                    && (1..=MOST_CANDIDATES).contains(&ballot.len())
                    && rules.is_valid()
                    && *fewest_drivers <= MAX_KARTS
            }
            Self::Start(Start { field, names, own_kart, .. }) => {
                field.is_valid()
                    && field.players() == 0
                    && names.len() == field.entrants.len()
                    && own_kart.is_none_or(|kart| kart < names.len())
            }
            Self::End(end) => end.frames <= MOST_FRAMES,
            Self::Welcome(_) | Self::Said(..) | Self::Denied(_) | Self::Frames(_) => true,
        }
    }
}

impl Message for Ranking {
    const MOST_BYTES: usize = 2048;

    fn is_valid(&self) -> bool {
        self.rows.iter().all(|row| row.kind < KARTS.len())
    }
}

impl Choice {
    fn is_valid(&self) -> bool {
        self.kind < KARTS.len()
    }
}

impl Rules {
    fn is_valid(&self) -> bool {
        self.laps.is_none_or(|laps| (1..=MAX_LAPS).contains(&laps))
            && (1..=MAX_KARTS).contains(&self.karts)
            && self.skill.is_none_or(|skill| (1..=BEST_SKILL).contains(&skill))
    }
}
