//! Stands in for a screen while another thread loads what it needs.

use std::thread::JoinHandle;

use blit::DrawList;
use engine::Context;

use super::{Next, Screen, Shared, Title, chrome};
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
        let thread = std::thread::spawn(|| -> Sequel {
            let done = work();
            Box::new(|shared| then(done, shared))
        });
        Self::go(|_| Loading { thread: Some(thread), seconds: 0.0 })
    }
}

impl Screen for Loading {
    fn update(&mut self, shared: &mut Shared, context: &mut Context) -> Next {
        self.seconds += context.elapsed.as_secs_f32();
        let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) else {
            return if shared.ui.take_back() { Next::go(|_| Title::new()) } else { Next::Stay };
        };
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))(shared)
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        if self.is_dark() {
            return list.clear(blit::Color::BLACK);
        }
        chrome::cloth(list, self.seconds, 255);
        chrome::caption(list, 172, &TEXT.loading);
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
