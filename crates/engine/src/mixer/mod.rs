//! Sound output through kira. Loops, music and the world's one-shots last for as long as each frame asks for
//! them, so a game that is paused falls silent with no code of its own.

mod beeps;
mod decode;
#[cfg(feature = "desktop")]
mod device;
mod limiter;
mod music;
mod output;
mod recorder;
mod sound;

use std::time::Duration;

use kira::Tween;

pub use self::decode::FileStream;
use self::music::Music;
pub use self::music::Stream;
use self::output::{Loop, Output};
pub use self::recorder::Recorder;
pub use self::sound::{Sound, Voice};
use crate::FRAME_TIME;

/// The world's one-shots beyond this many at once are dropped, which leaves room for loops and menus.
const MOST_ONE_SHOTS: usize = 64;

/// A group of sounds with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Music,
    Effects,
    Engines,
}

/// What outlasts a device. Whatever goes with one is in its `Output`.
pub struct Mixer {
    /// `None` when silent.
    output: Option<Output>,
    /// For each bus.
    volumes: [f32; 3],
    music: Option<Music>,
    is_world_kept: bool,
    #[cfg(feature = "desktop")]
    device: Option<device::Device>,
}

impl Mixer {
    /// Plays nothing.
    pub fn silent() -> Self {
        Self {
            output: None,
            volumes: [1.0; 3],
            music: None,
            is_world_kept: false,
            #[cfg(feature = "desktop")]
            device: None,
        }
    }

    /// Plays on the default sound device, whenever there is one.
    #[cfg(feature = "desktop")]
    pub fn open() -> Self {
        let (device, output) = device::Device::open();
        Self { output, device: Some(device), ..Self::silent() }
    }

    /// Plays into a [`Recorder`].
    pub fn recorded() -> (Self, Recorder) {
        let (manager, output) = Output::start(()).expect("recording needs no device");
        (Self { output: Some(output), ..Self::silent() }, Recorder(manager))
    }

    pub fn is_silent(&self) -> bool {
        self.output.is_none()
    }

    /// From 0 to 1, on a scale where equal steps sound about equal.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes[bus as usize] = volume;
    }

    /// Plays an effect once and to its end, over whatever else is playing.
    pub fn play(&mut self, sound: &Sound, voice: Voice) {
        if let Some(output) = &mut self.output {
            // Failing means the mixer is full, and then one more sound would not be heard anyway.
            output.track(Bus::Effects).play(voice.apply(sound)).ok();
        }
    }

    /// Plays an effect once, but only until a frame that does not call [`Mixer::keep_world`].
    pub fn play_in_world(&mut self, sound: &Sound, voice: Voice) {
        if let Some(output) = self.output.as_mut().filter(|output| output.ringing.len() < MOST_ONE_SHOTS) {
            let handle = output.track(Bus::Effects).play(voice.apply(sound));
            output.ringing.extend(handle);
        }
    }

    pub fn keep_world(&mut self) {
        self.is_world_kept = true;
    }

    /// Keeps the bus's loop called `id` playing through this frame, gliding to `voice`. It fades out in the
    /// first frame that does not ask for it. Loops that start in one frame start in step.
    pub fn sustain(&mut self, bus: Bus, id: usize, sound: &Sound, voice: Voice) {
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

    /// Keeps the tune called `name` playing through this frame, `pace` times as fast as written. A frame
    /// that asks for none pauses it, and one that asks for another crossfades to what `open` gives.
    pub fn music(&mut self, name: &str, pace: f32, open: fn(&str) -> Box<dyn Stream>) {
        let Some(output) = &mut self.output else { return };
        if self.music.as_ref().is_none_or(|music| music.name != name) {
            let music = Music::new(name, self.music.as_ref().is_some_and(Music::is_playing));
            let load = music.loader(open);
            // A frame must not wait for a file, and a recording must not depend on a thread.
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

    pub(crate) fn end_frame(&mut self) {
        let is_world_kept = std::mem::take(&mut self.is_world_kept);
        if let Some(output) = &mut self.output {
            output.set_volumes(self.volumes);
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
    }
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
