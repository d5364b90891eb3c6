//! An invite: where a server is, and how to know that it is that server.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use data_encoding::{Encoding, Specification};

use super::Denial;

pub const USUAL_PORT: u16 = 7420;

/// Crockford's base 32, which reads a capital, an O or an l as whoever typed it meant.
static LETTERS: LazyLock<Encoding> = LazyLock::new(|| {
    let mut letters = Specification::new();
    letters.symbols = "0123456789abcdefghjkmnpqrstvwxyz".into();
    letters.translate.from = "ABCDEFGHJKMNPQRSTVWXYZOoIiLl".into();
    letters.translate.to = "abcdefghjkmnpqrstvwxyz001111".into();
    letters.encoding().expect("there are 32 symbols")
});

/// The first 128 bits of a certificate's SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn of(certificate: &[u8]) -> Self {
        let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
        Self(*digest.as_ref().first_chunk().expect("SHA-256 is longer"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&LETTERS.encode(&self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = Denial;

    fn from_str(text: &str) -> Result<Self, Denial> {
        LETTERS
            .decode(text.as_bytes())
            .ok()
            .and_then(|bytes| bytes.try_into().ok())
            .map(Self)
            .ok_or(Denial::BadInvite)
    }
}

/// Written as `HOST:PORT-FINGERPRINT`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A name or an IP address.
    pub host: String,
    pub port: u16,
    pub fingerprint: Fingerprint,
}

impl fmt::Display for Invite {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port, fingerprint } = self;
        if host.contains(':') {
            write!(out, "[{host}]:{port}-{fingerprint}")
        } else {
            write!(out, "{host}:{port}-{fingerprint}")
        }
    }
}

impl FromStr for Invite {
    type Err = Denial;

    /// Takes it as chat programs pass it on: quoted, broken over lines, or with a full stop after it.
    fn from_str(text: &str) -> Result<Self, Denial> {
        let joined = text
            .replace(char::is_whitespace, "")
            .replace(['\u{2010}', '\u{2011}', '\u{2013}', '\u{2014}'], "-");
        let bare = joined.trim_matches(|letter: char| !letter.is_ascii_alphanumeric() && letter != '[');
        let (address, fingerprint) = bare.rsplit_once('-').ok_or(Denial::BadInvite)?;
        let (host, port) = address.rsplit_once(':').ok_or(Denial::BadInvite)?;
        let host = host.trim_matches(['[', ']']);
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".-_:".contains(letter);
        if !(1..=253).contains(&host.len()) || !host.chars().all(is_plain) {
            return Err(Denial::BadInvite);
        }
        let port = port.parse().ok().filter(|&port| port > 0).ok_or(Denial::BadInvite)?;
        Ok(Self { host: host.to_ascii_lowercase(), port, fingerprint: fingerprint.parse()? })
    }
}
