//! The tracks that a server holds, and what it makes of each when that is first asked for.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use sim::Variant;
use tokio::sync::OwnedSemaphorePermit;

use crate::content::{Source, Track, built_in_tracks};
use crate::maker;
use crate::net::protocol::{Candidate, MOST_POSTCARD_BYTES};
use crate::net::{Denial, Label};

pub struct Stock {
    pub track: Arc<Track>,
    pub candidate: Candidate,
    /// Reversed, mirrored, and both.
    variants: [OnceLock<Option<Track>>; 3],
    postcard: OnceLock<Result<Arc<[u8]>, Denial>>,
    photograph: OnceLock<Vec<u8>>,
    /// An offered track's share of the memory for those.
    _room: Option<OwnedSemaphorePermit>,
}

impl Stock {
    pub fn new(track: Track, room: Option<OwnedSemaphorePermit>) -> Self {
        let candidate = Candidate {
            hash: track.hash,
            id: Label::new(&track.listing.id),
            name: Label::new(&track.listing.name),
        };
        let postcard = match &track.source {
            Source::Received(_, postcard) => OnceLock::from(Ok(Arc::clone(postcard))),
            _ => OnceLock::new(),
        };
        Self {
            track: track.into(),
            candidate,
            postcard,
            variants: Default::default(),
            photograph: OnceLock::new(),
            _room: room,
        }
    }

    /// `None` if it cannot be raced that way round.
    pub fn varied(&self, variant: Variant) -> Option<&Track> {
        match variant.index().checked_sub(1) {
            None => Some(&self.track),
            Some(index) => self.variants[index].get_or_init(|| self.track.varied(variant).ok()).as_ref(),
        }
    }

    pub fn postcard(&self) -> Result<Arc<[u8]>, Denial> {
        let pack = || maker::pack(&self.track, None).map_err(|_| Denial::BadTrack);
        let fitting = |postcard: Vec<u8>| {
            (postcard.len() <= MOST_POSTCARD_BYTES).then(|| postcard.into()).ok_or(Denial::TooLarge)
        };
        self.postcard.get_or_init(|| pack().and_then(fitting)).clone()
    }

    /// A PNG.
    pub fn photograph(&self) -> &[u8] {
        self.photograph.get_or_init(|| maker::folder::framebuffer_png(&maker::photograph(&self.track)))
    }
}

/// The server's own tracks, which are the ones that it ranks.
pub struct Shelf {
    pub stocks: Vec<Arc<Stock>>,
    /// How many of the first are raced in turn when nobody votes.
    pub usual: usize,
}

impl Shelf {
    /// Those given, and then the built-in ones.
    pub fn new(given: Vec<Track>) -> Self {
        let load = |listing: crate::content::Listing| {
            Track::read(Source::built_in(&listing.id)).expect("built-in tracks are tested")
        };
        let built_in: Vec<_> = built_in_tracks().into_par_iter().map(load).collect();
        let (mut stocks, mut usual) = (Vec::<Arc<Stock>>::new(), 0);
        for tracks in [given, built_in] {
            for track in tracks {
                if stocks.iter().all(|stock| stock.track.hash != track.hash) {
                    stocks.push(Stock::new(track, None).into());
                }
            }
            usual = if usual == 0 { stocks.len() } else { usual };
        }
        Self { stocks, usual }
    }

    pub fn find(&self, hash: u64) -> Result<&Arc<Stock>, Denial> {
        self.stocks.iter().find(|stock| stock.track.hash == hash).ok_or(Denial::UnknownTrack)
    }
}
