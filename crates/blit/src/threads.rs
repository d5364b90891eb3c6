//! Shares a frame's bands among threads.

use std::sync::Mutex;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Below this many pixels of work, waking another thread costs more than it saves.
const PIXELS_WORTH_THREADS: usize = 2_500_000;

pub(crate) enum Threads {
    None,
    Current,
    Own(ThreadPool),
}

impl Threads {
    /// None, if threads cannot be started.
    pub fn own(count: usize) -> Self {
        let builder = ThreadPoolBuilder::new().num_threads(count);
        #[cfg(target_os = "linux")]
        let builder = builder.start_handler(move |index| keep_to_own_cores(index, count));
        (count > 1).then(|| builder.build().ok()).flatten().map_or(Self::None, Self::Own)
    }

    /// Draws every band: on several threads, if that many `pixels` are worth it.
    pub fn draw<Bands: DoubleEndedIterator + Send>(
        &self,
        pixels: usize,
        bands: Bands,
        draw: impl Fn(Bands::Item) + Sync,
    ) {
        let pool = match self {
            _ if pixels < PIXELS_WORTH_THREADS => return bands.for_each(draw),
            Self::None => return bands.for_each(draw),
            Self::Current => None,
            Self::Own(pool) => Some(pool),
        };
        let bands = Mutex::new(bands);
        // Each thread keeps to one end of the canvas, so that its bands are still in its cache next frame.
        let next = || {
            let mut bands = bands.lock().ok()?;
            if rayon::current_thread_index().unwrap_or(0).is_multiple_of(2) {
                bands.next()
            } else {
                bands.next_back()
            }
        };
        let work = || std::iter::from_fn(next).for_each(&draw);
        let share = || (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).for_each(|_| work());
        pool.map_or_else(share, |pool| pool.install(share));
    }
}

/// Deals the cores out among the threads. Linux may otherwise wake threads that sleep between frames on one core,
/// where they are slower together than one is alone.
#[cfg(target_os = "linux")]
fn keep_to_own_cores(index: usize, count: usize) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    let Ok(allowed) = sched_getaffinity(None) else { return };
    let cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
    let mut own = CpuSet::new();
    cores[index * cores.len() / count..(index + 1) * cores.len() / count]
        .iter()
        .for_each(|&core| own.set(core));
    // With more threads than cores some get none, which is refused, and those may run anywhere.
    sched_setaffinity(None, &own).ok();
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::thread::{CpuSet, sched_getaffinity};

    use super::*;

    #[test]
    fn each_core_goes_to_exactly_one_thread() {
        let allowed = sched_getaffinity(None).unwrap();
        let Threads::Own(pool) = Threads::own(2) else { panic!("there is no pool") };
        let shares = pool.broadcast(|_| sched_getaffinity(None).unwrap());
        let each = if allowed.count() > 1 { 1 } else { 2 };
        for core in 0..CpuSet::MAX_CPU {
            let holders = shares.iter().filter(|share| share.is_set(core)).count();
            assert_eq!(holders, if allowed.is_set(core) { each } else { 0 }, "core {core}");
        }
    }
}
