//! The words on screen, from `assets/text.toml`.

use std::fmt;
use std::ops::Deref;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

pub static TEXT: LazyLock<Text> = LazyLock::new(|| super::assets::parse("text.toml"));

/// Text that is never freed. With hundreds of fields, the code to free strings after each possible error would be a
/// megabyte.
pub struct Words(&'static str);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from).map(|text| Self(text.leak()))
    }
}

impl Deref for Words {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl fmt::Display for Words {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub tagline: Words,
    pub settings: Words,
    pub stress_test: Words,
    pub choose_track: Words,
    pub own_track: Words,
    pub you: Words,
    pub lap: Words,
    pub laps: [Words; 2],
    pub time: Words,
    pub last: Words,
    pub best: Words,
    pub best_lap: Words,
    pub speed_unit: Words,
    pub ordinals: [Words; 4],
    pub go: Words,
    pub final_lap: Words,
    pub finish: Words,
    pub time_left: Words,
    pub time_up: Words,
    pub time_up_why: Words,
    pub wrong_way: Words,
    pub backed_over_line: Words,
    pub cut_too_far: Words,
    pub cut_too_far_why: Words,
    pub stuck_hint: Words,
    pub drift_hint: Words,
    pub paused: Words,
    pub unfocused: Words,
    pub pad_lost: Words,
    pub ready: Words,
    pub resume: Words,
    pub restart: Words,
    pub tracks: Words,
    pub quit: Words,
    pub results: Words,
    pub racing: Words,
    pub not_finished: Words,
    pub sprites: Words,
    pub stress_adding: Words,
    pub stress_held: Words,
    pub stress_limit: Words,
    pub again: Words,
    pub loading: Words,
    pub cancel: Words,
    pub broken_track: Words,
    pub players: [Words; 4],
    pub players_pads_lost: [Words; 4],
    pub item_hint: Words,
    pub eliminated: Words,
    pub is_out: Words,
    pub last_place: Words,
    pub out: Words,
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
    pub name: Words,
    pub controls: Words,
    pub music: Words,
    pub effects: Words,
    pub engines: Words,
    pub view: Words,
    pub views: [Words; 2],
    pub shake: Words,
    pub high_contrast: Words,
    pub high_contrast_note: Words,
    pub full_screen: Words,
    pub full_screen_note: Words,
    pub frame_cap: Words,
    pub frame_cap_note: Words,
    pub frames_a_second: Words,
    pub rumble: Words,
    pub auto_throttle: Words,
    pub auto_throttle_note: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    pub device: Words,
    pub devices: [Words; 4],
    pub menu_keys: Words,
    pub menu_buttons: Words,
    pub halves_note: Words,
    pub actions: [Words; 9],
    pub commands: [Words; 6],
    pub pause_note: Words,
    pub reset: Words,
    pub reset_halves_note: Words,
    pub press_key: Words,
    pub press_any_key: Words,
    pub press_button: Words,
    pub taken: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warnings {
    pub no_sound: Words,
    pub own_file: Words,
    pub own_file_why: Words,
    pub not_read: Words,
    pub unreadable_why: Words,
    pub newer_why: Words,
    pub kept: Words,
    pub kept_why: Words,
    pub not_loaded: Words,
    pub no_ghost: Words,
    pub replay_lost_why: Words,
    pub not_saved: Words,
    pub not_saved_why: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modes {
    pub quick: Words,
    pub grand_prix: Words,
    pub time_trial: Words,
    pub elimination: Words,
    pub elimination_note: Words,
    pub replays: Words,
    pub cups: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub start: Words,
    pub kart: Words,
    pub players_karts: [Words; 4],
    pub players: Words,
    pub players_note: Words,
    pub players_devices: [Words; 4],
    pub unplugged_note: Words,
    pub class: Words,
    pub classes: [Words; 3],
    pub laps: Words,
    pub karts: Words,
    pub rivals: Words,
    pub skills: [Words; 6],
    pub items: Words,
    pub reverse: Words,
    pub one_way_note: Words,
    pub mirror: Words,
    pub stats: [Words; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cup {
    pub race: Words,
    pub next: Words,
    pub later: Words,
    pub offers: [Words; 3],
    pub own: Words,
    pub new: Words,
    pub first_name: Words,
    pub save: Words,
    pub delete: Words,
    pub not_listed: Words,
    pub standings: Words,
    pub points: Words,
    pub gained: Words,
    pub verdicts: [Words; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub record: Words,
    pub no_record: Words,
    pub new_record: Words,
    pub medals: [Words; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub watch: Words,
    pub none: Words,
    pub unreadable: Words,
    pub no_track: Words,
    pub repainted: Words,
    pub posed: Words,
    pub no_finish: Words,
    pub ages: [Words; 3],
    pub back: Words,
    pub on: Words,
    pub pause: Words,
    pub play: Words,
    pub kart: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Studio {
    pub title: Words,
    pub note: Words,
    pub new: Words,
    pub edit: Words,
    pub copy: Words,
    pub first_name: Words,
    pub nowhere: Words,
    pub details: Words,
    pub theme: Words,
    pub postcard: Words,
    pub postcard_note: Words,
    pub postcard_made: Words,
    pub postcard_made_why: Words,
    pub paint_a_loop: Words,
    pub sound: Words,
    pub bots_lap: Words,
    pub cannot_drive: Words,
    pub kept_as_a_draft: Words,
    pub troubles: [Words; 3],
    pub buttons: [[Words; 2]; 16],
    pub surfaces: [[Words; 2]; 12],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Postcard {
    pub by: Words,
    pub ghost: Words,
    pub drop_it: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Online {
    pub title: Words,
    pub note: Words,
    pub host: Words,
    pub host_note: Words,
    pub nowhere: Words,
    pub invite: Words,
    pub join_by_invite: Words,
    pub invite_note: Words,
    pub join: Words,
    pub on_the_lan: Words,
    pub looking: Words,
    pub room: Words,
    pub room_note: Words,
    pub password: Words,
    pub password_note: Words,
    pub watch: Words,
    pub nameless: Words,
    pub server: Words,
    pub lobby: Words,
    pub ready: Words,
    pub vote: Words,
    pub no_vote: Words,
    pub no_votes: Words,
    pub bring: Words,
    pub bring_note: Words,
    pub chat: Words,
    pub copy: Words,
    pub copied: Words,
    pub forward: Words,
    pub usual: Words,
    pub people: Words,
    pub people_note: Words,
    pub mute: [Words; 2],
    pub muted: Words,
    pub kick: Words,
    pub alone: Words,
    pub watching: Words,
    pub waiting: Words,
    pub too_few: Words,
    pub starts_in: Words,
    pub next_race: Words,
    pub racing: Words,
    pub moving_a_track: Words,
    pub others_loading: Words,
    pub spectating: Words,
    pub bot_drives: Words,
    pub owner: Words,
    pub menu: Words,
    pub goes_on: Words,
    pub leave: Words,
    pub close: Words,
    pub close_why: Words,
    pub close_answers: [Words; 2],
    pub rankings: Words,
    pub ranking_server: Words,
    pub ranking_server_note: Words,
    pub pick_a_server: Words,
    pub needs_a_name: Words,
    pub track: Words,
    pub way: Words,
    pub ways: [Words; 4],
    pub no_times: Words,
    pub race_the_ghost: Words,
    pub ranked: Words,
    pub denials: [Words; 23],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Web {
    pub times: [Words; 2],
    pub proved: Words,
    pub find: Words,
    pub not_found: Words,
    pub faster: Words,
    pub slower: Words,
}
