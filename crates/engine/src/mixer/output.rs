//! kira's tracks on one device, and what is playing on them.

use std::time::Duration;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels};

use super::limiter::Limiter;
use super::{Bus, MOST_ONE_SHOTS, over};
use crate::FRAME_TIME;

pub(super) struct Output {
    /// For each bus.
    tracks: [TrackHandle; 3],
    /// `None` at first, when the tracks are silent so that a muted bus is never heard.
    volumes: Option<[f32; 3]>,
    pub loops: Vec<Loop>,
    /// The world's one-shots.
    pub ringing: Vec<StaticSoundHandle>,
    /// Heard as it is mixed, unlike a recording.
    pub is_live: bool,
}

pub(super) struct Loop {
    pub name: (Bus, usize),
    pub handle: StaticSoundHandle,
    pub wanted: bool,
}

impl Output {
    pub fn start<B: Backend>(backend_settings: B::Settings) -> Option<(AudioManager<B>, Self)> {
        let settings = AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(Limiter::new()),
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::new(settings).ok()?;
        let mut track = || manager.add_sub_track(TrackBuilder::new().volume(Decibels::SILENCE)).ok();
        let tracks = [track()?, track()?, track()?];
        let ringing = Vec::with_capacity(MOST_ONE_SHOTS);
        Some((manager, Self { tracks, volumes: None, loops: Vec::new(), ringing, is_live: false }))
    }

    pub fn track(&mut self, bus: Bus) -> &mut TrackHandle {
        &mut self.tracks[bus as usize]
    }

    pub fn set_volumes(&mut self, volumes: [f32; 3]) {
        let glide = match self.volumes.replace(volumes) {
            Some(before) if before == volumes => return,
            Some(_) => FRAME_TIME,
            None => Duration::ZERO,
        };
        for (track, volume) in self.tracks.iter_mut().zip(volumes) {
            // `max` turns the logarithm of zero, and a NaN, into silence.
            let decibels = (40.0 * volume.clamp(0.0, 1.0).log10()).max(Decibels::SILENCE.0);
            track.set_volume(Decibels(decibels), over(glide));
        }
    }

    /// Fades out whatever this frame has not asked for.
    pub fn stop_unwanted(&mut self, is_world_kept: bool) {
        let fade = over(2 * FRAME_TIME);
        self.loops.retain_mut(|playing| {
            if !playing.wanted {
                playing.handle.stop(fade);
            }
            std::mem::take(&mut playing.wanted)
        });
        self.ringing.retain(|handle| handle.state() != PlaybackState::Stopped);
        if !is_world_kept {
            self.ringing.drain(..).for_each(|mut handle| handle.stop(fade));
        }
    }
}
