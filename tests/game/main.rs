//! The game as its users meet it. The `window` tests need Xvfb, so they run only with `--ignored`.

mod assets;
mod commands;
mod layers;
mod play;
mod sound;
mod support;
mod tracks;
#[cfg(all(target_os = "linux", feature = "desktop"))]
mod window;
