//! The game as its users meet it. The `window` tests need Xvfb and the `corpus` tests a corpus, so they run only with `--ignored`.

mod assets;
mod bots;
mod check;
mod commands;
mod corpus;
mod devices;
mod drawing;
mod endings;
mod fonts;
mod import;
mod layers;
mod menus;
mod modes;
#[cfg(feature = "server")]
mod online;
mod outputs;
mod own_assets;
mod pictures;
mod play;
mod postcards;
mod rebinding;
mod reload;
mod replay;
mod runner;
mod samples;
mod saves;
mod sound;
mod studio;
mod support;
mod together;
mod tour;
mod tracks;
#[cfg(all(target_os = "linux", feature = "desktop"))]
mod window;
