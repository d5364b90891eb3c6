//! The words on screen, from `assets/text.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static TEXT: LazyLock<Text> = LazyLock::new(|| super::assets::parse("text.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub tagline: String,
    pub settings: String,
    pub stress_test: String,
    pub choose_track: String,
    pub own_track: String,
    pub you: String,
    pub lap: String,
    pub laps: [String; 2],
    pub time: String,
    pub last: String,
    pub best: String,
    pub best_lap: String,
    pub speed_unit: String,
    pub ordinals: [String; 4],
    pub go: String,
    pub final_lap: String,
    pub finish: String,
    pub time_left: String,
    pub time_up: String,
    pub time_up_why: String,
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
    pub loading: String,
    pub cancel: String,
    pub broken_track: String,
    pub players: [String; 4],
    pub players_pads_lost: [String; 4],
    pub item_hint: String,
    pub eliminated: String,
    pub is_out: String,
    pub last_place: String,
    pub out: String,
    pub modes: Modes,
    pub setup: Setup,
    pub cup: Cup,
    pub trial: Trial,
    pub replay: Replay,
    pub studio: Studio,
    pub online: Online,
    pub web: Web,
    pub postcard: Postcard,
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
    pub menu_keys: String,
    pub menu_buttons: String,
    pub halves_note: String,
    pub actions: [String; 9],
    pub commands: [String; 6],
    pub pause_note: String,
    pub reset: String,
    pub reset_halves_note: String,
    pub press_key: String,
    pub press_any_key: String,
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
    pub not_loaded: String,
    pub no_ghost: String,
    pub replay_lost_why: String,
    pub not_saved: String,
    pub not_saved_why: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modes {
    pub quick: String,
    pub grand_prix: String,
    pub time_trial: String,
    pub elimination: String,
    pub elimination_note: String,
    pub replays: String,
    pub cups: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub start: String,
    pub kart: String,
    pub players_karts: [String; 4],
    pub players: String,
    pub players_note: String,
    pub players_devices: [String; 4],
    pub unplugged_note: String,
    pub class: String,
    pub classes: [String; 3],
    pub laps: String,
    pub karts: String,
    pub rivals: String,
    pub skills: [String; 6],
    pub items: String,
    pub reverse: String,
    pub one_way_note: String,
    pub mirror: String,
    pub stats: [String; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    pub race: String,
    pub next: String,
    pub later: String,
    pub offers: [String; 3],
    pub own: String,
    pub new: String,
    pub first_name: String,
    pub save: String,
    pub delete: String,
    pub not_listed: String,
    pub standings: String,
    pub points: String,
    pub gained: String,
    pub verdicts: [String; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub record: String,
    pub no_record: String,
    pub new_record: String,
    pub medals: [String; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub watch: String,
    pub none: String,
    pub unreadable: String,
    pub no_track: String,
    pub repainted: String,
    pub posed: String,
    pub no_finish: String,
    pub ages: [String; 3],
    pub back: String,
    pub on: String,
    pub pause: String,
    pub play: String,
    pub kart: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Studio {
    pub title: String,
    pub note: String,
    pub new: String,
    pub edit: String,
    pub copy: String,
    pub first_name: String,
    pub nowhere: String,
    pub details: String,
    pub theme: String,
    pub postcard: String,
    pub postcard_note: String,
    pub postcard_made: String,
    pub postcard_made_why: String,
    pub paint_a_loop: String,
    pub sound: String,
    pub bots_lap: String,
    pub cannot_drive: String,
    pub kept_as_a_draft: String,
    pub troubles: [String; 3],
    pub buttons: [[String; 2]; 16],
    pub surfaces: [[String; 2]; 12],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Postcard {
    pub by: String,
    pub ghost: String,
    pub drop_it: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Online {
    pub title: String,
    pub note: String,
    pub host: String,
    pub host_note: String,
    pub nowhere: String,
    pub invite: String,
    pub join_by_invite: String,
    pub invite_note: String,
    pub join: String,
    pub on_the_lan: String,
    pub looking: String,
    pub room: String,
    pub room_note: String,
    pub password: String,
    pub password_note: String,
    pub watch: String,
    pub nameless: String,
    pub server: String,
    pub lobby: String,
    pub ready: String,
    pub vote: String,
    pub no_vote: String,
    pub no_votes: String,
    pub bring: String,
    pub bring_note: String,
    pub chat: String,
    pub copy: String,
    pub copied: String,
    pub forward: String,
    pub usual: String,
    pub people: String,
    pub people_note: String,
    pub mute: [String; 2],
    pub muted: String,
    pub kick: String,
    pub alone: String,
    pub watching: String,
    pub waiting: String,
    pub too_few: String,
    pub starts_in: String,
    pub next_race: String,
    pub racing: String,
    pub moving_a_track: String,
    pub others_loading: String,
    pub spectating: String,
    pub bot_drives: String,
    pub owner: String,
    pub menu: String,
    pub goes_on: String,
    pub leave: String,
    pub close: String,
    pub close_why: String,
    pub close_answers: [String; 2],
    pub rankings: String,
    pub ranking_server: String,
    pub ranking_server_note: String,
    pub pick_a_server: String,
    pub needs_a_name: String,
    pub track: String,
    pub way: String,
    pub ways: [String; 4],
    pub no_times: String,
    pub race_the_ghost: String,
    pub ranked: String,
    pub denials: [String; 23],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Web {
    pub times: [String; 2],
    pub proved: String,
    pub find: String,
    pub not_found: String,
    pub faster: String,
    pub slower: String,
}
