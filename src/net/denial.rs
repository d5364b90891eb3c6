//! Why something online did not work. A server sends only which of these it is, never words of its own.

use std::fmt;

use quinn::{ConnectionError, TransportErrorCode};
use serde::{Deserialize, Serialize};

use super::wire;
use crate::content::TEXT;

/// `Version` stays first, so that every version reads it alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denial {
    Version,
    BadMessage,
    TooLarge,
    TooFast,
    Busy,
    Full,
    Password,
    Kicked,
    Replaced,
    Closed,
    BadTrack,
    UnknownTrack,
    NotATrial,
    Untrue,
    NameTaken,
    Copied,
    NoGhost,
    Storage,
    // The rest are found by the client itself.
    BadInvite,
    NoAnswer,
    Impostor,
    Lost,
    OutOfStep,
}

impl Denial {
    /// Closes a connection, and tells the other end why.
    pub fn close(self, connection: &quinn::Connection) {
        connection.close(0_u8.into(), &wire::encode(&self));
    }

    /// Whether the same request might succeed later.
    pub fn is_passing(self) -> bool {
        use Denial::*;
        matches!(self, Version | TooFast | Busy | Closed | Storage | NoAnswer | Impostor | Lost)
    }
}

impl wire::Message for Denial {}

impl fmt::Display for Denial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&TEXT.online.denials[*self as usize])
    }
}

impl std::error::Error for Denial {}

impl From<ConnectionError> for Denial {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::ApplicationClosed(close) => wire::decode(&close.reason).unwrap_or(Self::Lost),
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Busy
            }
            _ => Self::Lost,
        }
    }
}
