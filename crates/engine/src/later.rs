//! Work for other threads, held back until a frame has been drawn so that it takes no core from the drawing.

/// Its jobs start when it is dropped.
#[derive(Default)]
pub struct Later(Vec<Box<dyn FnOnce() + Send>>);

impl Later {
    pub fn push(&mut self, job: impl FnOnce() + Send + 'static) {
        self.0.push(Box::new(job));
    }
}

impl Drop for Later {
    fn drop(&mut self) {
        self.0.drain(..).for_each(rayon::spawn);
    }
}

/// Makes this thread one of rayon's, so that a large frame is drawn on it and never waits for a sleeping
/// thread to wake. Call it on the thread that runs the frames, before anything else uses rayon.
pub fn join_the_workers() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // If rayon has started already, frames are only a little slower.
    rayon::ThreadPoolBuilder::new().num_threads(cores.max(2)).use_current_thread().build_global().ok();
}
