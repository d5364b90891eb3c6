//! Where the platform keeps this game's files.

use std::path::PathBuf;

use etcetera::{AppStrategy, AppStrategyArgs};

#[derive(Clone)]
pub struct Folders {
    pub settings: PathBuf,
    /// Records, ghosts, replays, and the player's own tracks and assets.
    pub data: PathBuf,
}

impl Folders {
    /// `None` for a user with no home.
    pub fn of_user() -> Option<Self> {
        let names = AppStrategyArgs {
            top_level_domain: String::new(),
            author: String::new(),
            app_name: "paintkart".into(),
        };
        let platform = etcetera::app_strategy::choose_native_strategy(names).ok()?;
        Some(Self { settings: platform.config_dir(), data: platform.data_dir() })
    }

    /// A server's certificate and rankings.
    pub fn server(&self) -> PathBuf {
        self.data.join("server")
    }

    pub fn tracks(&self) -> PathBuf {
        self.data.join("tracks")
    }
}
