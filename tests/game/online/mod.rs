//! Racing online and the rankings, on loopback. Those that need PostgreSQL, Chromium or network namespaces run only
//! with `--ignored`.

mod bad_input;
#[cfg(target_os = "linux")]
mod discovery;
mod netcode;
mod processes;
mod rankings;
mod relay;
mod rooms;
mod screens;
mod support;
