//! Racing online: the protocol, and the client's side of it. `docs/online.md` describes both.

mod caller;
mod denial;
mod dial;
pub mod discovery;
mod invite;
mod key;
mod line;
mod link;
mod prediction;
pub mod protocol;
mod session;
pub mod wire;

pub use self::caller::Caller;
pub use self::denial::Denial;
pub use self::dial::{ALPN, client_config, cryptography, dial, transport};
pub use self::invite::{Fingerprint, Invite, USUAL_PORT};
pub use self::key::{Key, PublicKey, secret_file};
pub use self::line::{Chat, Label, Line, Name};
pub use self::link::Link;
pub use self::prediction::{Feed, Prediction};
pub use self::session::{Said, Session, Turn};
