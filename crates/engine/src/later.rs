//! Work for other threads, held back until a frame has been drawn so that it takes no core from the drawing.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
use parking_lot::Mutex;

use crate::helpers::cores;

const MOST_WORKERS: usize = 3;
const MOST_CHORES: usize = 32;

/// It is shared and not boxed, so that handing it over allocates nothing.
pub type Chore = Arc<dyn Fn() + Send + Sync>;

static WORKERS: LazyLock<Vec<SyncSender<Chore>>> = LazyLock::new(|| {
    let start = |_| {
        let (sender, chores): (_, Receiver<Chore>) = sync_channel(4 * MOST_CHORES);
        std::thread::spawn(|| chores.into_iter().for_each(|chore| chore()));
        sender
    };
    (0..(cores() - 1).clamp(1, MOST_WORKERS)).map(start).collect()
});

/// Its chores start when it is dropped. Every worker calls each, so a chore should take its work from a queue.
#[derive(Default)]
pub struct Later(Mutex<ArrayVec<Chore, MOST_CHORES>>);

impl Later {
    /// It may be passed over if the workers are far behind: push it in every frame that it has work.
    pub fn push(&self, chore: &Chore) {
        self.0.lock().try_push(Arc::clone(chore)).ok();
    }

    /// Waits until the workers have done all that they have been given.
    pub fn wait() {
        for worker in &*WORKERS {
            let (done, wait) = sync_channel::<()>(1);
            worker.send(Arc::new(move || _ = done.send(()))).ok();
            wait.recv().ok();
        }
    }
}

impl Drop for Later {
    fn drop(&mut self) {
        for chore in self.0.get_mut() {
            WORKERS.iter().for_each(|worker| _ = worker.try_send(Arc::clone(chore)));
        }
    }
}
