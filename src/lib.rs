//! Paintkart: the game and its commands. `docs/architecture.md` is the map of these modules.

pub mod art;
pub mod cli;
pub mod content;
pub mod maker;
pub mod net;
pub mod replay;
pub mod runner;
pub mod scene;
pub mod screens;
#[cfg(feature = "server")]
pub mod server;
pub mod sound;
pub mod store;
pub mod studio;
