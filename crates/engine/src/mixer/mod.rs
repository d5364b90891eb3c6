//! Sound output through kira. Loops, music and the world's one-shots last for as long as each frame asks for
//! them, so a game that is paused falls silent with no code of its own.

mod beeps;
mod decode;
mod desk;
#[cfg(feature = "desktop")]
mod device;
mod limiter;
mod music;
mod output;
mod recorder;
mod sound;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use kira::Tween;

pub use self::decode::FileStream;
use self::desk::{Desk, Order};
pub use self::music::Stream;
use self::output::Output;
pub use self::recorder::Recorder;
pub use self::sound::{Sound, Voice};

/// The world's one-shots beyond this many at once are dropped, which leaves room for loops and menus.
const MOST_ONE_SHOTS: usize = 64;

/// A group of sounds with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Music,
    Effects,
    Engines,
}

/// Orders beyond this many that are waiting are dropped.
const MOST_ORDERS: usize = 1024;

/// Takes a game's orders for sound. It never waits or allocates.
pub struct Mixer {
    /// `None` if nothing will ever be heard.
    orders: Option<SyncSender<Order>>,
    is_heard: Arc<AtomicBool>,
    /// For each bus.
    volumes: [f32; 3],
    is_world_kept: bool,
}

impl Mixer {
    /// Plays nothing.
    pub fn silent() -> Self {
        Self { orders: None, is_heard: Arc::default(), volumes: [1.0; 3], is_world_kept: false }
    }

    fn ordering(desk: &Desk) -> (Self, Receiver<Order>) {
        let (sender, orders) = sync_channel(MOST_ORDERS);
        (Self { orders: Some(sender), is_heard: Arc::clone(&desk.is_heard), ..Self::silent() }, orders)
    }

    /// Plays on the default sound device, whenever there is one.
    #[cfg(feature = "desktop")]
    pub fn open() -> Self {
        let (device, output) = device::Device::open();
        let mut desk = Desk::new(output);
        desk.device = Some(device);
        let (mixer, orders) = Self::ordering(&desk);
        std::thread::spawn(move || orders.into_iter().for_each(|order| desk.obey(order)));
        mixer
    }

    /// Plays into a [`Recorder`].
    pub fn recorded() -> (Self, Recorder) {
        let (manager, output) = Output::start(()).expect("recording needs no device");
        let desk = Desk::new(Some(output));
        let (mixer, orders) = Self::ordering(&desk);
        (mixer, Recorder { manager, desk, orders })
    }

    pub fn is_silent(&self) -> bool {
        !self.is_heard.load(Ordering::Relaxed)
    }

    fn order(&self, order: Order) {
        self.orders.as_ref().and_then(|orders| orders.try_send(order).ok());
    }

    /// From 0 to 1, on a scale where equal steps sound about equal.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes[bus as usize] = volume;
    }

    /// Plays an effect once and to its end, over whatever else is playing.
    pub fn play(&mut self, sound: &Sound, voice: Voice) {
        self.order(Order::Play(sound.clone(), voice));
    }

    /// Plays an effect once, but only until a frame that does not call [`Mixer::keep_world`].
    pub fn play_in_world(&mut self, sound: &Sound, voice: Voice) {
        self.order(Order::PlayInWorld(sound.clone(), voice));
    }

    pub fn keep_world(&mut self) {
        self.is_world_kept = true;
    }

    /// Keeps the bus's loop called `id` playing through this frame, gliding to `voice`. It fades out in the
    /// first frame that does not ask for it. Loops that start in one frame start in step.
    pub fn sustain(&mut self, bus: Bus, id: usize, sound: &Sound, voice: Voice) {
        self.order(Order::Sustain(bus, id, sound.clone(), voice));
    }

    /// Keeps the tune called `name`, of up to 64 bytes, playing through this frame, `pace` times as fast as written. A frame
    /// that asks for none pauses it, and one that asks for another crossfades to what `open` gives.
    pub fn music(&mut self, name: &str, pace: f32, open: fn(&str) -> Box<dyn Stream>) {
        name.try_into().into_iter().for_each(|name| self.order(Order::Music(name, pace, open)));
    }

    pub(crate) fn end_frame(&mut self) {
        let is_world_kept = std::mem::take(&mut self.is_world_kept);
        self.order(Order::EndFrame { volumes: self.volumes, is_world_kept });
    }
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
