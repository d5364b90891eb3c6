//! Sound output through kira: one-shots that overlap, and loops that play for as long as they are asked for.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning, Tween};

use crate::FRAME_TIME;
use crate::limiter::Limiter;

/// One-shots beyond this many at once are dropped, which leaves room for the loops.
const MOST_ONE_SHOTS: usize = 90;

#[derive(Clone)]
pub struct Sound(StaticSoundData);

impl Sound {
    pub fn mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        let frames = samples.into_iter().map(Frame::from_mono).collect();
        Self(StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None })
    }
}

/// How to play a sound.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    /// 1 is as recorded.
    pub gain: f32,
    /// 2 is an octave up.
    pub rate: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

impl Default for Voice {
    fn default() -> Self {
        Self { gain: 1.0, rate: 1.0, pan: 0.0 }
    }
}

impl Voice {
    /// In kira's units, and with no NaN: one would silence the output for good.
    fn checked(self) -> (Decibels, f64, Panning) {
        let within = |value: f32, low: f32, high: f32, instead: f32| {
            if value.is_nan() { instead } else { value.clamp(low, high) }
        };
        let volume = Decibels(20.0 * within(self.gain, 0.001, 4.0, 0.001).log10());
        (volume, within(self.rate, 0.05, 16.0, 1.0).into(), Panning(within(self.pan, -1.0, 1.0, 0.0)))
    }

    fn apply(self, sound: &Sound) -> StaticSoundData {
        let (volume, rate, pan) = self.checked();
        sound.0.volume(volume).playback_rate(rate).panning(pan)
    }
}

struct Loop {
    id: u32,
    handle: StaticSoundHandle,
    wanted: bool,
}

#[derive(Default)]
pub struct Mixer {
    /// `None` when silent.
    track: Option<TrackHandle>,
    loops: Vec<Loop>,
    #[cfg(feature = "desktop")]
    device: Option<AudioManager>,
}

impl Mixer {
    /// Plays nothing.
    pub fn silent() -> Self {
        Self::default()
    }

    /// Plays on the default sound device; `None` if there is none.
    #[cfg(feature = "desktop")]
    pub fn open() -> Option<Self> {
        // With no device, ALSA would print a dozen lines of its own on the terminal.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let (device, track) = start(Default::default())?;
        Some(Self { track: Some(track), loops: Vec::new(), device: Some(device) })
    }

    /// Plays into a [`Recorder`].
    pub fn recorded() -> (Self, Recorder) {
        let (manager, track) = start(()).expect("recording needs no device");
        (Self { track: Some(track), ..Self::default() }, Recorder(manager))
    }

    /// Plays a sound once, over whatever else is playing.
    pub fn play(&mut self, sound: &Sound, voice: Voice) {
        if let Some(track) = self.track.as_mut().filter(|track| track.num_sounds() < MOST_ONE_SHOTS) {
            // Failing means the mixer is full, and then one more sound would not be heard anyway.
            track.play(voice.apply(sound)).ok();
        }
    }

    /// Keeps the loop called `id` playing through this frame, gliding to `voice`. It fades out in the first
    /// frame that does not ask for it.
    pub fn sustain(&mut self, id: u32, sound: &Sound, voice: Voice) {
        let glide = Tween { duration: FRAME_TIME, ..Tween::default() };
        if let Some(playing) = self.loops.iter_mut().find(|playing| playing.id == id) {
            let (volume, rate, pan) = voice.checked();
            playing.handle.set_volume(volume, glide);
            playing.handle.set_playback_rate(rate, glide);
            playing.handle.set_panning(pan, glide);
            playing.wanted = true;
        } else if let Some(track) = &mut self.track {
            // Loops of one sound start at different places, so that they do not ring in unison.
            let offset = sound.0.duration().as_secs_f64() * (f64::from(id) * 0.618).fract();
            let looped = voice.apply(sound).loop_region(..).start_position(offset).fade_in_tween(glide);
            self.loops.extend(track.play(looped).map(|handle| Loop { id, handle, wanted: true }));
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.loops.retain_mut(|playing| {
            if !playing.wanted {
                playing.handle.stop(Tween { duration: 2 * FRAME_TIME, ..Tween::default() });
            }
            std::mem::take(&mut playing.wanted)
        });
        #[cfg(feature = "desktop")]
        self.replace_lost_device();
    }

    /// When its device vanishes, kira spins a core and never recovers.
    #[cfg(feature = "desktop")]
    fn replace_lost_device(&mut self) {
        let Some(backend) = self.device.as_mut().map(AudioManager::backend_mut) else { return };
        while backend.pop_error().is_some() {}
        if backend.num_stream_errors_discarded() > Some(0) {
            *self = Self::silent();
            *self = Self::open().unwrap_or_default();
        }
    }
}

fn start<B: Backend>(backend_settings: B::Settings) -> Option<(AudioManager<B>, TrackHandle)> {
    let settings = AudioManagerSettings {
        capacities: Default::default(),
        main_track_builder: MainTrackBuilder::new().with_effect(Limiter::new()),
        internal_buffer_size: 128,
        backend_settings,
    };
    let mut manager = AudioManager::new(settings).ok()?;
    let track = manager.add_sub_track(TrackBuilder::new()).ok()?;
    Some((manager, track))
}

/// Gives exactly the samples that a sound device would get.
pub struct Recorder(AudioManager<Offline>);

impl Recorder {
    pub const SAMPLE_RATE: u32 = 48_000;

    /// Mixes the next stretch of sound, as left and right samples.
    pub fn take(&mut self, duration: Duration) -> Vec<[f32; 2]> {
        let mut samples =
            vec![[0.0; 2]; (duration.as_secs_f64() * f64::from(Self::SAMPLE_RATE)).round() as usize];
        if let Some(renderer) = &mut self.0.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(samples.as_flattened_mut(), 2);
        }
        samples
    }
}

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Recorder::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
