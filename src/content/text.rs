//! The words on screen, from `assets/text.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static TEXT: LazyLock<Text> = LazyLock::new(|| super::assets::parse("text.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub press_enter: String,
    pub tagline: String,
    pub keys_drive: String,
    pub keys_title: String,
    pub keys_tracks: String,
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
    pub keys_stress: String,
}
