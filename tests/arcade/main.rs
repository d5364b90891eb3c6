//! The example games, played by scripts with no window.

mod cabinet;
mod guide;
mod invaders;
mod machine;
mod pong;
mod rocks;
