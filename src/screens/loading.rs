//! Stands in for a screen while another thread loads what it needs.

use std::thread::JoinHandle;

use blit::{DrawList, Rect};
use engine::Context;
use engine::ui::{Command, Hand, hint_strip};

use super::{Next, Screen, Shared, Title, chrome};
use crate::art::ART;
use crate::content::{Refusal, TEXT};

/// A shorter wait stays black, as part of the fade.
const QUIET_SECONDS: f32 = 0.4;

type Sequel = Box<dyn FnOnce(&mut Shared) -> Next + Send>;

pub struct Loading {
    thread: Option<JoinHandle<Sequel>>,
    seconds: f32,
}

impl Next {
    /// Goes to the screen that `make` builds from what `load` gives. A refusal leads to the title, with a dialog.
    pub(super) fn load<T: Send + 'static, S: Screen>(
        load: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
        make: impl FnOnce(T, &mut Shared) -> S + Send + 'static,
    ) -> Self {
        Self::wait(load, |loaded, shared| match loaded {
            Ok(loaded) => Self::go(|shared| make(loaded, shared)),
            Err(refusal) => {
                shared.warnings.refused(&TEXT.warnings.not_loaded, &refusal);
                Self::go(|_| Title::new())
            }
        })
    }

    /// Goes wherever `then` says, once `work` is done.
    pub(super) fn wait<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Shared) -> Self + Send + 'static,
    ) -> Self {
        // It starts at once, and is usually done before the fade is.
        let loading = Loading::new(work, then);
        Self::go(|_| loading)
    }
}

impl Loading {
    fn new<T: Send + 'static>(
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T, &mut Shared) -> Next + Send + 'static,
    ) -> Self {
        let thread = std::thread::spawn(|| -> Sequel {
            let done = work();
            Box::new(|shared| then(done, shared))
        });
        Self { thread: Some(thread), seconds: 0.0 }
    }

    /// Stands in for the screen that `make` builds from what `work` gives.
    pub(super) fn before<T: Send + 'static, S: Screen>(
        work: impl FnOnce() -> T + Send + 'static,
        make: impl FnOnce(T, &mut Shared) -> S + Send + 'static,
    ) -> Self {
        Self::new(work, |done, _| Next::replace(|shared| make(done, shared)))
    }
}

impl Screen for Loading {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) else {
            return if shared.ui.take_back() { shared.network.leave() } else { Next::Stay };
        };
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))(shared)
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, shared: &Shared) {
        if self.is_dark() {
            return list.clear(blit::Color::BLACK);
        }
        chrome::cloth(list, self.seconds, 255);
        chrome::caption(list, 160, &format!("{}  {:.0} s", TEXT.loading, self.seconds));
        // How long it will take is not known, so a light runs to and fro.
        let (style, groove) = (&ART.style, Rect::new(240, 182, 160, 6));
        let along = (1.0 - (3.0 * self.seconds).cos()) / 2.0 * (groove.width() - 40) as f32;
        list.rect(groove, style.dark);
        list.rect(Rect::new(groove.left + along as i32, groove.top + 1, 40, 4), style.accent);
        let names = [Hand::Keyboard, Hand::Pad(0)].map(|hand| shared.ui.controls.name(Command::Back, hand));
        hint_strip(list, style, 320, 200, &[(&names, &TEXT.cancel)]);
    }

    fn has_world(&self) -> bool {
        true
    }

    fn is_busy(&self) -> bool {
        true
    }

    fn is_dark(&self) -> bool {
        self.seconds < QUIET_SECONDS
    }
}
