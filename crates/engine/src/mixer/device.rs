//! The sound device, which may be absent, go away and come back.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Weak};
use std::time::Duration;

use kira::AudioManager;
use kira::backend::cpal::cpal::ErrorKind;

use super::output::Output;

const RETRY_TIME: Duration = Duration::from_secs(1);

pub(super) enum Device {
    Open(Box<AudioManager>),
    /// A thread looks for one for as long as `_wish` is held.
    Sought {
        found: Receiver<(AudioManager, Output)>,
        _wish: Arc<()>,
    },
}

pub(super) enum Change {
    Lost,
    Found(Box<Output>),
}

impl Device {
    pub fn open() -> (Self, Option<Output>) {
        match connect() {
            Some((manager, output)) => (Self::Open(Box::new(manager)), Some(output)),
            None => (Self::seek(), None),
        }
    }

    /// Never waits.
    pub fn poll(&mut self) -> Option<Change> {
        match self {
            Self::Open(manager) => is_lost(manager).then(|| {
                *self = Self::seek();
                Change::Lost
            }),
            Self::Sought { found, .. } => found.try_recv().ok().map(|(manager, output)| {
                *self = Self::Open(Box::new(manager));
                Change::Found(Box::new(output))
            }),
        }
    }

    fn seek() -> Self {
        let ((sender, found), wish) = (mpsc::channel(), Arc::new(()));
        let wished: Weak<()> = Arc::downgrade(&wish);
        std::thread::spawn(move || {
            while wished.strong_count() > 0 {
                std::thread::sleep(RETRY_TIME);
                if let Some(connection) = connect() {
                    return drop(sender.send(connection));
                }
            }
        });
        Self::Sought { found, _wish: wish }
    }
}

fn connect() -> Option<(AudioManager, Output)> {
    // With no device, ALSA would print a dozen lines of its own on the terminal.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();
    let (manager, mut output) = Output::start(Default::default())?;
    output.is_live = true;
    Some((manager, output))
}

/// When its device vanishes, kira either gives up or spins a core on a flood of errors. It never recovers.
fn is_lost(manager: &mut AudioManager) -> bool {
    let backend = manager.backend_mut();
    let is_fatal = |kind| matches!(kind, ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated);
    std::iter::from_fn(|| backend.pop_error()).any(|error| is_fatal(error.kind()))
        || backend.num_stream_errors_discarded() > Some(0)
}
