//! Keeps a frame's thread and its helpers on different cores. A game that sleeps for most of each frame looks idle to
//! Linux, which may then wake either on the other's core, where they only take turns.

use std::cell::{Cell, RefCell};

use rayon::ThreadPool;
use rustix::thread::{CpuSet, Pid, gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

thread_local! {
    static HELPERS: RefCell<Vec<Pid>> = const { RefCell::new(Vec::new()) };
    /// Where the helpers were last told to run.
    static THEIR_CORES: Cell<Option<CpuSet>> = const { Cell::new(None) };
}

/// This thread must be one of the pool's.
pub fn enlist(pool: &ThreadPool) {
    let mut threads = pool.broadcast(|_| gettid());
    threads.retain(|&thread| thread != gettid());
    HELPERS.set(threads);
}

/// Holds this thread to its core until it is dropped, and no longer, since new threads take after their maker.
pub struct Apart {
    allowed: CpuSet,
}

impl Apart {
    /// `None` if there is no helper, or no other core for one.
    pub fn keep() -> Option<Self> {
        HELPERS.with_borrow(|helpers| {
            let allowed =
                sched_getaffinity(None).ok().filter(|allowed| allowed.count() > 1 && !helpers.is_empty())?;
            let (core, mut own, mut others) = (sched_getcpu(), CpuSet::new(), allowed);
            own.set(core);
            others.unset(core);
            if THEIR_CORES.replace(Some(others)) != Some(others) {
                helpers.iter().for_each(|&helper| _ = sched_setaffinity(Some(helper), &others));
            }
            sched_setaffinity(None, &own).ok().map(|()| Self { allowed })
        })
    }
}

impl Drop for Apart {
    fn drop(&mut self) {
        sched_setaffinity(None, &self.allowed).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_has_a_core_to_itself_and_is_free_again_afterwards() {
        let cores = || sched_getaffinity(None).unwrap();
        let all = cores();
        assert!(Apart::keep().is_none(), "it has no helper yet");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).use_current_thread().build().unwrap();
        enlist(&pool);
        for core in (0..CpuSet::MAX_CPU).filter(|&core| all.is_set(core)) {
            // Moves there, as the scheduler might between frames.
            let mut there = CpuSet::new();
            there.set(core);
            [there, all].iter().for_each(|cores| sched_setaffinity(None, cores).unwrap());

            let apart = Apart::keep();
            let mut others = all;
            apart.iter().for_each(|_| others.unset(sched_getcpu()));
            assert_eq!((apart.is_some(), cores().count()), (all.count() > 1, 1));
            assert_eq!(pool.broadcast(|_| cores())[1..], [others; 2]);
            drop(apart);
            assert_eq!(cores(), all);
        }
    }
}
