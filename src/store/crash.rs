//! What a panic leaves behind.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

/// Among the player's data. One run's report and replay have the same name.
pub fn crash_file(extension: &str) -> String {
    static SECOND: LazyLock<u64> =
        LazyLock::new(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()));
    format!("crashes/{}-{}.{extension}", *SECOND, std::process::id())
}

/// From now on a panic writes a report in the data folder, and says where. A race saves its own replay beside
/// that as it is dropped.
pub fn report_panics(data: PathBuf) {
    std::panic::set_hook(Box::new(move |panic| {
        let (file, cause) = (data.join(crash_file("txt")), panic.to_string());
        // The command's other arguments may hold a password.
        let command = std::env::args_os().nth(1).unwrap_or_default();
        let version = env!("CARGO_PKG_VERSION");
        let report = format!(
            "Paintkart {version} on {OS} {ARCH}, command {command:?}\n{cause}\n\n{}\n",
            Backtrace::force_capture()
        );
        let whereabouts = match append(&file, &report) {
            Ok(()) => {
                format!("There is a report in {}, beside the replay of any race that was on.", file.display())
            }
            Err(error) => format!("No report could be written to {}: {error}\n{report}", file.display()),
        };
        let cause = cause.replace(char::is_control, " ");
        writeln!(
            io::stderr(),
            "paintkart: it has crashed, which is a fault in the game: {cause}\n{whereabouts}"
        )
        .ok();
    }));
}

/// A panic on one thread often leads to another.
fn append(file: &Path, report: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::File::options().create(true).append(true).open(file)?.write_all(report.as_bytes())
}
