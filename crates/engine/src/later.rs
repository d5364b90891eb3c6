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
