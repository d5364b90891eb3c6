//! Asks a server for tracks, rankings and ghosts.

use std::time::Duration;

use quinn::Connection;
use tokio::time::timeout;

use super::link::RUNTIME;
use super::protocol::{Board, Errand, MOST_POSTCARD_BYTES, MOST_REPLAY_BYTES, Ranking};
use super::wire::{self, Message};
use super::{Denial, Label, Name};

const LONGEST_ERRAND: Duration = Duration::from_secs(120);

/// Runs errands over a [`Link`](super::Link). Each waits for its answer, so they belong on another thread than the frame's.
#[derive(Clone)]
pub struct Caller(pub(super) Connection);

impl Caller {
    /// Gives the track's hash.
    pub fn offer(&self, name: Label, postcard: &[u8]) -> Result<u64, Denial> {
        self.call(Errand::Offer(name), Some(postcard), None).map(|answer| answer.0)
    }

    pub fn fetch(&self, track_hash: u64) -> Result<Vec<u8>, Denial> {
        self.call::<()>(Errand::Fetch(track_hash), None, Some(MOST_POSTCARD_BYTES)).map(|answer| answer.1)
    }

    pub fn submit(&self, replay: &[u8]) -> Result<Ranking, Denial> {
        self.call(Errand::Submit, Some(replay), None).map(|answer| answer.0)
    }

    pub fn ranking(&self, board: Board) -> Result<Ranking, Denial> {
        self.call(Errand::Rank(board), None, None).map(|answer| answer.0)
    }

    pub fn ghost(&self, board: Board, name: Name) -> Result<Vec<u8>, Denial> {
        self.call::<()>(Errand::Ghost(board, name), None, Some(MOST_REPLAY_BYTES)).map(|answer| answer.1)
    }

    fn call<T: Message>(
        &self,
        errand: Errand,
        upload: Option<&[u8]>,
        most_download: Option<usize>,
    ) -> Result<(T, Vec<u8>), Denial> {
        let call = async {
            let (mut send, mut receive) = self.0.open_bi().await?;
            wire::write(&mut send, &errand).await?;
            if let Some(bytes) = upload {
                // A server that refuses it stops the upload, and its answer says why.
                wire::write_bytes(&mut send, bytes).await.ok();
            }
            let answer = wire::read::<Result<T, Denial>>(&mut receive).await??;
            match most_download {
                Some(most) => Ok((answer, wire::read_bytes(&mut receive, most).await?)),
                None => Ok((answer, Vec::new())),
            }
        };
        RUNTIME.block_on(async { timeout(LONGEST_ERRAND, call).await.unwrap_or(Err(Denial::NoAnswer)) })
    }
}
