//! The words on screen, from `assets/text.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static TEXT: LazyLock<Text> = LazyLock::new(|| super::assets::parse("text.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub tagline: String,
    pub race: String,
    pub settings: String,
    pub stress_test: String,
    pub choose_track: String,
    pub own_track: String,
    pub you: String,
    pub lap: String,
    pub laps: String,
    pub time: String,
    pub last: String,
    pub best: String,
    pub best_lap: String,
    pub speed_unit: String,
    pub ordinals: [String; 4],
    pub go: String,
    pub final_lap: String,
    pub finish: String,
    pub wrong_way: String,
    pub backed_over_line: String,
    pub cut_too_far: String,
    pub cut_too_far_why: String,
    pub stuck_hint: String,
    pub drift_hint: String,
    pub paused: String,
    pub unfocused: String,
    pub pad_lost: String,
    pub ready: String,
    pub resume: String,
    pub restart: String,
    pub race_again: String,
    pub tracks: String,
    pub quit: String,
    pub results: String,
    pub racing: String,
    pub not_finished: String,
    pub sprites: String,
    pub stress_adding: String,
    pub stress_held: String,
    pub stress_limit: String,
    pub again: String,
    pub options: Options,
    pub controls: Controls,
    pub warnings: Warnings,
    /// The engine knows their shape.
    pub widgets: toml::Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub name: String,
    pub controls: String,
    pub music: String,
    pub effects: String,
    pub engines: String,
    pub view: String,
    pub views: [String; 2],
    pub shake: String,
    pub high_contrast: String,
    pub high_contrast_note: String,
    pub full_screen: String,
    pub full_screen_note: String,
    pub frame_cap: String,
    pub frame_cap_note: String,
    pub frames_a_second: String,
    pub rumble: String,
    pub auto_throttle: String,
    pub auto_throttle_note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    pub device: String,
    pub devices: [String; 4],
    pub halves_note: String,
    pub actions: [String; 9],
    pub pause_note: String,
    pub reset: String,
    pub reset_halves_note: String,
    pub press_key: String,
    pub press_button: String,
    pub taken: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warnings {
    pub no_sound: String,
    pub own_file: String,
    pub own_file_why: String,
    pub not_read: String,
    pub unreadable_why: String,
    pub newer_why: String,
    pub kept: String,
    pub kept_why: String,
    pub not_saved: String,
    pub not_saved_why: String,
}
