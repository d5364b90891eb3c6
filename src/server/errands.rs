//! What a client asks for on a stream of its own: tracks, rankings and ghosts.

use std::sync::{Arc, Weak};
use std::time::Duration;

use quinn::{RecvStream, SendStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::hall::Seat;
use super::shelf::Stock;
use super::{State, judge, log};
use crate::content::{Source, Track};
use crate::net::protocol::{Errand, MOST_POSTCARD_BYTES, MOST_REPLAY_BYTES, Ranking};
use crate::net::wire::{self, Message};
use crate::net::{Denial, Label, Name, PublicKey};
use crate::scene::hud::Clock;

const LONGEST_ERRAND: Duration = Duration::from_secs(90);

/// Bounds on what all errands together may take.
pub struct Gates {
    /// Tracks that are arriving or loading.
    uploads: Semaphore,
    /// Mebibytes, for the tracks that members have offered.
    offered: Arc<Semaphore>,
    /// One core loads and pictures tracks, and one verifies.
    tracks: Arc<Semaphore>,
    replays: Arc<Semaphore>,
}

impl Default for Gates {
    fn default() -> Self {
        let shared = |permits| Arc::new(Semaphore::new(permits));
        Self { uploads: Semaphore::new(8), offered: shared(1024), tracks: shared(1), replays: shared(1) }
    }
}

impl Gates {
    pub async fn with_a_track<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Denial> {
        in_turn(&self.tracks, work).await
    }
}

/// The turn lasts as long as the work, even if whoever asked has gone.
async fn in_turn<T: Send + 'static>(
    gate: &Arc<Semaphore>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Denial> {
    let turn = Arc::clone(gate).acquire_owned().await.map_err(|_| Denial::Closed)?;
    tokio::task::spawn_blocking(move || (work(), turn).0).await.map_err(|_| Denial::BadMessage)
}

#[derive(Clone)]
pub struct Visitor {
    pub name: Name,
    pub key: PublicKey,
    pub seat: Option<Weak<Seat>>,
}

impl Visitor {
    fn seat(&self) -> Result<Arc<Seat>, Denial> {
        self.seat.as_ref().and_then(Weak::upgrade).ok_or(Denial::BadMessage)
    }
}

pub(super) async fn run(
    (mut send, mut receive): (SendStream, RecvStream),
    visitor: Visitor,
    state: Arc<State>,
    is_too_fast: bool,
) {
    let done = match is_too_fast {
        true => Err(Denial::TooFast),
        false => timeout(LONGEST_ERRAND, answer(&mut send, &mut receive, &visitor, &state))
            .await
            .unwrap_or(Err(Denial::Busy)),
    };
    drop(receive);
    if let Err(denial) = done {
        timeout(LONGEST_ERRAND, wire::write(&mut send, &Err::<(), _>(denial))).await.ok();
    }
}

async fn answer(
    send: &mut SendStream,
    receive: &mut RecvStream,
    visitor: &Visitor,
    state: &Arc<State>,
) -> Result<(), Denial> {
    let download = match wire::read(receive).await? {
        Errand::Offer(name) => return give(send, take_an_offer(name, receive, visitor, state).await?).await,
        Errand::Submit => return give(send, take_a_time(receive, visitor, state).await?).await,
        Errand::Rank(board) => {
            state.shelf.find(board.track_hash)?;
            return give(send, state.rankings.around(board, &visitor.name).await?).await;
        }
        Errand::Fetch(hash) => {
            let stock = visitor.seat()?.room().stock(hash).ok_or(Denial::UnknownTrack)?;
            state.gates.with_a_track(move || stock.postcard()).await??
        }
        Errand::Ghost(board, name) => state.rankings.ghost(board, &name).await?.into(),
    };
    give(send, ()).await?;
    wire::write_bytes(send, &download).await
}

async fn give(send: &mut SendStream, answer: impl Message) -> Result<(), Denial> {
    wire::write(send, &Ok::<_, Denial>(answer)).await
}

async fn take_an_offer(
    name: Label,
    receive: &mut RecvStream,
    visitor: &Visitor,
    state: &State,
) -> Result<u64, Denial> {
    let _upload = visitor.seat().and_then(|_| state.gates.uploads.try_acquire().map_err(|_| Denial::Busy))?;
    let postcard = wire::read_bytes(receive, MOST_POSTCARD_BYTES).await?;
    let (bytes, source) = (postcard.len(), Source::Received(name.to_string(), postcard.into()));
    let mut track = state.gates.with_a_track(|| Track::read(source)).await?.map_err(|_| Denial::BadTrack)?;
    // They have been read, and so are sound, but only the clients will show them.
    (track.ground, track.overlay) = (None, None);
    // The outlines of its walls, on each level of a bridge, take less than the map again.
    let (hash, mebibytes) = (track.hash, (bytes + 2 * track.course.terrain().map().values().len()) >> 20);
    let room = Arc::clone(&state.gates.offered)
        .try_acquire_many_owned(mebibytes as u32 + 1)
        .map_err(|_| Denial::Busy)?;
    let seat = visitor.seat()?;
    seat.room().offer(seat.id, Stock::new(track, Some(room)).into());
    Ok(hash)
}

async fn take_a_time(
    receive: &mut RecvStream,
    visitor: &Visitor,
    state: &Arc<State>,
) -> Result<Ranking, Denial> {
    let (replay, shared) = (wire::read_bytes(receive, MOST_REPLAY_BYTES).await?, Arc::clone(state));
    let run = in_turn(&state.gates.replays, move || judge(replay, &shared.shelf)).await??;
    if state.rankings.add(&visitor.name, visitor.key, &run).await? {
        let track = &state.shelf.find(run.board.track_hash)?.candidate.name;
        log(format_args!("{} drove {track} in {}", visitor.name, Clock(run.time_ms)));
    }
    Ok(state.rankings.around(run.board, &visitor.name).await?)
}
