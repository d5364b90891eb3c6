//! The server's self-signed certificate, which invites name.

use std::path::Path;
use std::sync::Arc;

use quinn::crypto::rustls::QuicServerConfig;
use quinn::rustls;
use quinn::rustls::pki_types::PrivatePkcs8KeyDer;

use crate::content::Refusal;
use crate::net::{self, ALPN, Fingerprint, secret_file};

/// The stream of asks, and one errand.
const STREAMS: u8 = 2;

/// What one client can make the server hold before it has read it.
const WINDOW_BYTES: u32 = 512 << 10;

pub fn kept_in(folder: &Path) -> Result<(quinn::ServerConfig, Fingerprint), Refusal> {
    let file = folder.join("certificate.key");
    let make = || {
        let made = rcgen::generate_simple_self_signed(["paintkart".into()]).expect("the name is plain");
        postcard::to_stdvec(&(&made.cert.der()[..], made.signing_key.serialize_der()))
            .expect("they are bytes")
    };
    configure(&secret_file(&file, make)?)
        .ok_or_else(|| Refusal::new(&file, "it is damaged: remove it, and send out new invites"))
}

fn configure(bytes: &[u8]) -> Option<(quinn::ServerConfig, Fingerprint)> {
    let (certificate, key): (Vec<u8>, Vec<u8>) = postcard::from_bytes(bytes).ok()?;
    let fingerprint = Fingerprint::of(&certificate);
    let mut tls = rustls::ServerConfig::builder_with_provider(net::cryptography())
        .with_protocol_versions(&[&rustls::version::TLS13])
        .ok()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.into()], PrivatePkcs8KeyDer::from(key).into())
        .ok()?;
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config = quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).ok()?));
    let mut transport = net::transport();
    transport.max_concurrent_bidi_streams(STREAMS.into()).receive_window(WINDOW_BYTES.into());
    config.transport_config(transport.into());
    Some((config, fingerprint))
}
