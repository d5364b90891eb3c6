//! Music that is made or decoded as it plays. It keeps its place through a pause and a change of device.

use std::convert::Infallible;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex};

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, interpolate_frame};

use super::Bus;
use super::output::Output;

/// Music comes at full scale, and must leave room for everything else.
const GAIN: f32 = 0.6;

const CROSSFADE_SECONDS: f32 = 0.6;
const PAUSE_SECONDS: f32 = 0.06;

/// Sound with no end. It is called on the device's thread.
pub trait Stream: Send {
    fn sample_rate(&self) -> u32;
    /// Left and right.
    fn next_frame(&mut self) -> [f32; 2];
    /// 1 is as written. A recording cannot hurry without changing its pitch, and so does not.
    fn set_pace(&mut self, _pace: f32) {}
}

/// The game's end of a tune. Dropping it fades the tune out.
pub(super) struct Music {
    pub name: String,
    shared: Arc<Shared>,
    is_asked: bool,
    first_rise_seconds: f32,
}

#[derive(Default)]
struct Shared {
    is_playing: AtomicBool,
    is_dropped: AtomicBool,
    pace_bits: AtomicU32,
    /// `None` until it is loaded. No frame takes this lock.
    deck: Mutex<Option<Deck>>,
}

struct Deck {
    stream: Box<dyn Stream>,
    /// The output lies `fraction` of the way between the middle two.
    frames: [Frame; 4],
    fraction: f64,
    /// From 0, silent and still, to 1.
    fade: f32,
    rise_seconds: f32,
}

impl Music {
    pub fn new(name: &str, crossfades: bool) -> Self {
        let first_rise_seconds = if crossfades { CROSSFADE_SECONDS } else { 0.002 };
        Self { name: name.to_owned(), shared: Arc::default(), is_asked: false, first_rise_seconds }
    }

    /// The slow part of starting, for any thread to do.
    pub fn loader(&self, open: fn(&str) -> Box<dyn Stream>) -> impl FnOnce() + use<> {
        let (name, shared, rise_seconds) =
            (self.name.clone(), Arc::clone(&self.shared), self.first_rise_seconds);
        move || {
            let loaded = Deck {
                stream: open(&name),
                frames: [Frame::ZERO; 4],
                fraction: 0.0,
                fade: 0.0,
                rise_seconds,
            };
            if let Ok(mut deck) = shared.deck.lock() {
                *deck = Some(loaded);
            }
        }
    }

    pub fn connect(&self, output: &mut Output) {
        // Failing takes over a hundred changes of tune within one crossfade.
        output.track(Bus::Music).play(Playback { shared: Arc::clone(&self.shared), is_silent: false }).ok();
    }

    pub fn is_playing(&self) -> bool {
        self.shared.is_playing.load(Relaxed)
    }

    pub fn ask(&mut self, pace: f32) {
        self.shared.pace_bits.store(pace.to_bits(), Relaxed);
        self.is_asked = true;
    }

    pub fn end_frame(&mut self) {
        self.shared.is_playing.store(std::mem::take(&mut self.is_asked), Relaxed);
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Relaxed);
    }
}

/// The device's end of a tune.
struct Playback {
    shared: Arc<Shared>,
    is_silent: bool,
}

impl kira::sound::Sound for Playback {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        self.is_silent = true;
        let Ok(mut deck) = self.shared.deck.try_lock() else { return };
        let Some(deck) = deck.as_mut() else { return };
        let fade_seconds = match (self.shared.is_dropped.load(Relaxed), self.shared.is_playing.load(Relaxed))
        {
            (true, _) => -CROSSFADE_SECONDS,
            (false, false) => -PAUSE_SECONDS,
            (false, true) => deck.rise_seconds,
        };
        deck.stream.set_pace(f32::from_bits(self.shared.pace_bits.load(Relaxed)));
        deck.play(out, dt, dt as f32 / fade_seconds);
        self.is_silent = deck.fade == 0.0;
    }

    fn finished(&self) -> bool {
        self.is_silent && self.shared.is_dropped.load(Relaxed)
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Deck {
    fn play(&mut self, out: &mut [Frame], dt: f64, fade_step: f32) {
        let step = f64::from(self.stream.sample_rate()) * dt;
        for frame in out {
            self.fade = (self.fade + fade_step).clamp(0.0, 1.0);
            if self.fade == 0.0 {
                return;
            }
            self.fraction += step;
            while self.fraction >= 1.0 {
                let ([_, a, b, c], [left, right]) = (self.frames, self.stream.next_frame());
                self.frames = [a, b, c, Frame::new(left, right)];
                self.fraction -= 1.0;
            }
            let [a, b, c, d] = self.frames;
            // This curve keeps the power of two crossfading tunes nearly level.
            *frame =
                interpolate_frame(a, b, c, d, self.fraction as f32) * (GAIN * self.fade * (2.0 - self.fade));
        }
        if self.fade == 1.0 {
            self.rise_seconds = PAUSE_SECONDS;
        }
    }
}
