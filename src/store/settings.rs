//! The player's settings.

use engine::FrameCap;
use serde::{Deserialize, Serialize};

use super::{Controls, Versioned};
use crate::scene::{SceneOptions, View};

/// In characters.
pub const LONGEST_NAME: usize = 16;
pub const LOUDEST: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Empty until the player gives one.
    pub name: String,
    pub view: View,
    pub shake: bool,
    pub high_contrast: bool,
    pub full_screen: bool,
    /// `None` until the player resizes it.
    pub window: Option<[u32; 2]>,
    pub frame_cap: FrameCap,
    pub rumble: bool,
    pub auto_throttle: bool,
    pub volumes: Volumes,
    pub controls: Controls,
}

impl Settings {
    pub fn scene_options(&self) -> SceneOptions {
        SceneOptions { view: self.view, shake: self.shake, high_contrast: self.high_contrast }
    }
}

/// Each from 0 to [`LOUDEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub music: u8,
    pub effects: u8,
    pub engines: u8,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: LOUDEST, effects: LOUDEST, engines: LOUDEST }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            view: View::Top,
            shake: true,
            high_contrast: false,
            full_screen: false,
            window: None,
            frame_cap: FrameCap::default(),
            rumble: true,
            auto_throttle: false,
            volumes: Volumes::default(),
            controls: Controls::default(),
        }
    }
}

impl Versioned for Settings {
    const VERSION: i64 = 1;
    const IS_SETTINGS: bool = true;

    fn check(&self) -> Result<(), String> {
        let Volumes { music, effects, engines } = self.volumes;
        if music.max(effects).max(engines) > LOUDEST {
            return Err(format!("volumes go from 0 to {LOUDEST}"));
        }
        if self.name.chars().count() > LONGEST_NAME || self.name.contains(char::is_control) {
            return Err(format!("the name must be one line of up to {LONGEST_NAME} characters"));
        }
        self.controls.check()
    }
}
