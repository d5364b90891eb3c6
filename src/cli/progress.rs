//! Shows on a terminal that a slow command is still at work.

use std::io::Write;
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;

const QUIET: Duration = Duration::from_millis(700);
const BEAT: Duration = Duration::from_millis(100);

/// Messages must go through its `suspend`.
pub static SPINNER: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::new_spinner);

/// The results are held back until the spinner has gone.
pub fn during(
    out: &mut impl Write,
    work: impl FnOnce(&mut Vec<u8>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let ((working, done), mut results) = (channel::<()>(), Vec::new());
    SPINNER.set_style(ProgressStyle::with_template("{msg}").expect("the template is sound"));
    let spinning = std::thread::spawn(move || {
        let mut wait = QUIET;
        while done.recv_timeout(std::mem::replace(&mut wait, BEAT)) == Err(RecvTimeoutError::Timeout) {
            SPINNER.set_message(format!(
                "working for {:.1} s; Ctrl-C stops it",
                SPINNER.elapsed().as_secs_f32()
            ));
        }
        SPINNER.finish_and_clear();
    });
    let outcome = work(&mut results);
    drop(working);
    spinning.join().ok();
    let written = out.write_all(&results);
    outcome.and(Ok(written?))
}
