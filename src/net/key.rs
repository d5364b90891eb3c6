//! A player's key, which is all that a server knows them by.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use ring::rand::SystemRandom;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use serde::{Deserialize, Serialize};

use crate::content::{Folders, Refusal};

const MOST_SECRET_BYTES: u64 = 4096;

pub struct Key(Ed25519KeyPair);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey(pub [u8; 32]);

impl Key {
    /// For this run only.
    pub fn fresh() -> Self {
        Self::from_bytes(&generate()).expect("a new key is sound")
    }

    /// The kept one if that can be had. Racing needs no more than a fresh one.
    pub fn of_player(folders: Option<&Folders>) -> Self {
        folders.and_then(|folders| Self::kept_in(&folders.data).ok()).unwrap_or_else(Self::fresh)
    }

    /// The one in the player's data folder, which is made on first use.
    pub fn kept_in(data: &Path) -> Result<Self, Refusal> {
        let file = data.join("player.key");
        Self::from_bytes(&secret_file(&file, generate)?)
            .ok_or_else(|| Refusal::new(&file, "the key is damaged"))
    }

    fn from_bytes(pkcs8: &[u8]) -> Option<Self> {
        Ed25519KeyPair::from_pkcs8(pkcs8).ok().map(Self)
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.public_key().as_ref().try_into().expect("an Ed25519 key has 32 bytes"))
    }

    /// Shows that this end of a connection holds the key.
    pub fn sign(&self, connection: &quinn::Connection) -> Vec<u8> {
        self.0.sign(&challenge(connection)).as_ref().into()
    }
}

impl PublicKey {
    pub fn has_signed(&self, connection: &quinn::Connection, signature: &[u8]) -> bool {
        UnparsedPublicKey::new(&ED25519, self.0).verify(&challenge(connection), signature).is_ok()
    }
}

/// It is this connection's alone, so no server can pass a signature on to another.
fn challenge(connection: &quinn::Connection) -> [u8; 32] {
    let mut bytes = [0; 32];
    connection
        .export_keying_material(&mut bytes, b"paintkart player", b"")
        .expect("32 bytes are not too many");
    bytes
}

fn generate() -> Vec<u8> {
    Ed25519KeyPair::generate_pkcs8(&SystemRandom::new())
        .expect("the system gives random numbers")
        .as_ref()
        .into()
}

/// A file that only its owner can read. If it is new, `make` fills it, once however many programs ask at once.
pub fn secret_file(path: &Path, make: impl FnOnce() -> Vec<u8>) -> Result<Vec<u8>, Refusal> {
    let read_or_make = || -> io::Result<Vec<u8>> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .or_else(|error| File::open(path).map_err(|_| error))?;
        let mut bytes = Vec::new();
        file.lock()?;
        if (&file).take(MOST_SECRET_BYTES).read_to_end(&mut bytes)? == 0 {
            bytes = make();
            // Half a secret on a full disk would be damaged for good.
            file.write_all(&bytes).and_then(|()| file.sync_all()).inspect_err(|_| _ = file.set_len(0))?;
        }
        Ok(bytes)
    };
    read_or_make().map_err(|error| Refusal::new(path, error))
}
