//! The game as its users meet it. The `window` tests need Xvfb and the `corpus` tests a corpus, so they run only with `--ignored`.

mod assets;
mod check;
mod commands;
mod corpus;
mod drawing;
mod import;
mod layers;
mod play;
mod sound;
mod support;
mod tracks;
#[cfg(all(target_os = "linux", feature = "desktop"))]
mod window;
