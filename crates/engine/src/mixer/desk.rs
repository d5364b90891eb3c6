//! Carries out a game's orders on kira. That allocates, so it happens off the frame's thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
#[cfg(feature = "desktop")]
use std::sync::atomic::Ordering;

use arrayvec::ArrayString;

#[cfg(feature = "desktop")]
use super::device;
use super::music::Music;
use super::output::{Loop, Output};
use super::{Bus, MOST_ONE_SHOTS, Sound, Stream, Voice, over};
use crate::FRAME_TIME;

pub(super) type Opener = fn(&str) -> Box<dyn Stream>;

/// Each is the [`Mixer`](super::Mixer)'s method of that name.
pub(super) enum Order {
    Play(Sound, Voice),
    PlayInWorld(Sound, Voice),
    Sustain(Bus, usize, Sound, Voice),
    Music(ArrayString<64>, f32, Opener),
    EndFrame { volumes: [f32; 3], is_world_kept: bool },
}

/// What outlasts a device. Whatever goes with one is in its `Output`.
pub(super) struct Desk {
    /// `None` when silent.
    output: Option<Output>,
    /// Whether it has an output, for the game's thread to see.
    pub is_heard: Arc<AtomicBool>,
    music: Option<Music>,
    #[cfg(feature = "desktop")]
    pub device: Option<device::Device>,
}

impl Desk {
    pub fn new(output: Option<Output>) -> Self {
        Self {
            is_heard: Arc::new(output.is_some().into()),
            output,
            music: None,
            #[cfg(feature = "desktop")]
            device: None,
        }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Play(sound, voice) => self.play(&sound, voice),
            Order::PlayInWorld(sound, voice) => self.play_in_world(&sound, voice),
            Order::Sustain(bus, id, sound, voice) => self.sustain(bus, id, &sound, voice),
            Order::Music(name, pace, open) => self.music(&name, pace, open),
            Order::EndFrame { volumes, is_world_kept } => self.end_frame(volumes, is_world_kept),
        }
    }

    fn play(&mut self, sound: &Sound, voice: Voice) {
        if let Some(output) = &mut self.output {
            // Failing means the mixer is full, and then one more sound would not be heard anyway.
            output.track(Bus::Effects).play(voice.apply(sound)).ok();
        }
    }

    fn play_in_world(&mut self, sound: &Sound, voice: Voice) {
        if let Some(output) = self.output.as_mut().filter(|output| output.ringing.len() < MOST_ONE_SHOTS) {
            let handle = output.track(Bus::Effects).play(voice.apply(sound));
            output.ringing.extend(handle);
        }
    }

    fn sustain(&mut self, bus: Bus, id: usize, sound: &Sound, voice: Voice) {
        let Some(output) = &mut self.output else { return };
        let glide = over(FRAME_TIME);
        if let Some(playing) = output.loops.iter_mut().find(|playing| playing.name == (bus, id)) {
            let (volume, rate, pan) = voice.checked();
            playing.handle.set_volume(volume, glide);
            playing.handle.set_playback_rate(rate, glide);
            playing.handle.set_panning(pan, glide);
            playing.wanted = true;
        } else {
            let handle = output.track(bus).play(voice.apply(sound).loop_region(..).fade_in_tween(glide));
            output.loops.extend(handle.map(|handle| Loop { name: (bus, id), handle, wanted: true }));
        }
    }

    fn music(&mut self, name: &str, pace: f32, open: Opener) {
        let Some(output) = &mut self.output else { return };
        if self.music.as_ref().is_none_or(|music| music.name != name) {
            let music = Music::new(name, self.music.as_ref().is_some_and(Music::is_playing));
            let load = music.loader(open);
            // Other sounds must not wait for a file, and a recording must not depend on a thread.
            if output.is_live {
                std::thread::spawn(load);
            } else {
                load();
            }
            music.connect(output);
            self.music = Some(music);
        }
        if let Some(music) = &mut self.music {
            music.ask(pace);
        }
    }

    fn end_frame(&mut self, volumes: [f32; 3], is_world_kept: bool) {
        if let Some(output) = &mut self.output {
            output.set_volumes(volumes);
            output.stop_unwanted(is_world_kept);
        }
        if let Some(music) = &mut self.music {
            music.end_frame();
        }
        #[cfg(feature = "desktop")]
        self.follow_device();
    }

    #[cfg(feature = "desktop")]
    fn follow_device(&mut self) {
        match self.device.as_mut().and_then(device::Device::poll) {
            Some(device::Change::Lost) => self.output = None,
            Some(device::Change::Found(output)) => {
                let output = self.output.insert(*output);
                self.music.iter().for_each(|music| music.connect(output));
            }
            None => {}
        }
        self.is_heard.store(self.output.is_some(), Ordering::Relaxed);
    }
}
