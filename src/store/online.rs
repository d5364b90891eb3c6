//! What the player last typed to go online, and which records the rankings have had.

use serde::{Deserialize, Serialize};

use super::Versioned;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Online {
    pub invite: String,
    pub room: String,
    /// The invite of the server that records are sent to. While it is empty, none are.
    pub ranking_server: String,
    /// The ghost files of the records that it has answered for.
    pub sent: Vec<String>,
}

impl Versioned for Online {
    const VERSION: i64 = 1;
}
