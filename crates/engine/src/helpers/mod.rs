//! The threads that share a large frame's work with the frame's own.

#[cfg(target_os = "linux")]
pub mod apart;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Gives this thread a rayon pool of its own, and makes it one of the pool's. A large frame then never waits for a
/// sleeping thread to wake, and is never handed part of another thread's long job while it waits for a helper. Call
/// it on the thread that runs the frames, before anything else uses rayon.
pub fn join_the_workers() {
    // If either fails, frames are only a little slower.
    let own = rayon::ThreadPoolBuilder::new().num_threads(cores().max(2)).use_current_thread().build();
    rayon::ThreadPoolBuilder::new().num_threads((cores() - 1).max(1)).build_global().ok();
    #[cfg(target_os = "linux")]
    own.iter().for_each(apart::enlist);
    std::mem::forget(own);
}
