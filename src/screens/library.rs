//! The built-in tracks, each loaded once.

use std::sync::{Arc, LazyLock, OnceLock};

use crate::content::{Listing, Track, built_in_tracks};

static TRACKS: LazyLock<Vec<(Listing, OnceLock<Arc<Track>>)>> =
    LazyLock::new(|| built_in_tracks().into_iter().map(|listing| (listing, OnceLock::new())).collect());

pub fn track(index: usize) -> Arc<Track> {
    let (listing, track) = &TRACKS[index];
    Arc::clone(track.get_or_init(|| Arc::new(Track::built_in(&listing.id))))
}

pub fn all() -> Vec<Arc<Track>> {
    (0..TRACKS.len()).map(track).collect()
}

/// Loads the rest on another thread, so that the track list opens at once.
pub fn warm_up() {
    std::thread::spawn(all);
}
