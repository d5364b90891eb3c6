//! Opens a QUIC connection to the one server that an invite names.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::QuicClientConfig;
use quinn::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use quinn::rustls::crypto::{self, CryptoProvider};
use quinn::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use quinn::rustls::{self, CertificateError, DigitallySignedStruct, SignatureScheme};
use quinn::{Connection, ConnectionError, Endpoint, TransportConfig};

use super::{Denial, Fingerprint, Invite};

pub const ALPN: &[u8] = b"paintkart";

/// A connection that is silent for this long is dead.
pub(super) const SILENCE: Duration = Duration::from_secs(6);
const KEEP_ALIVE: Duration = Duration::from_millis(300);

#[allow(
    deprecated,
    reason = "rustls prefers aws-lc for its post-quantum key exchange, but that takes minutes to build"
)]
pub fn cryptography() -> Arc<CryptoProvider> {
    crypto::ring::default_provider().into()
}

/// What both ends agree on.
pub fn transport() -> TransportConfig {
    let mut transport = TransportConfig::default();
    transport.max_idle_timeout(SILENCE.try_into().ok()).max_concurrent_uni_streams(0_u8.into());
    // A datagram that has had to wait is out of date.
    transport.datagram_send_buffer_size(4 << 10).datagram_receive_buffer_size(Some(64 << 10));
    transport
}

/// Connects to the invite's server and to no other. It may look up a name, so call it off the frame's thread.
pub async fn dial(invite: &Invite) -> Result<(Endpoint, Connection), Denial> {
    let found = (&*invite.host, invite.port).to_socket_addrs().map_err(|_| Denial::NoAnswer)?;
    let server = found.min_by_key(SocketAddr::is_ipv6).ok_or(Denial::NoAnswer)?;
    let local = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => IpAddr::from(Ipv6Addr::UNSPECIFIED),
    };
    let endpoint = Endpoint::client((local, 0).into()).map_err(|_| Denial::NoAnswer)?;
    let connecting = endpoint
        .connect_with(client_config(invite.fingerprint), server, "paintkart")
        .map_err(|_| Denial::BadInvite)?;
    let connection = connecting.await.map_err(|error| match error {
        ConnectionError::TimedOut => Denial::NoAnswer,
        ConnectionError::TransportError(_) => Denial::Impostor,
        error => error.into(),
    })?;
    Ok((endpoint, connection))
}

pub fn client_config(fingerprint: Fingerprint) -> quinn::ClientConfig {
    let provider = cryptography();
    let pinned = Arc::new(Pinned(fingerprint, Arc::clone(&provider)));
    let tls = rustls::ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13]);
    let mut tls = tls
        .expect("ring has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(pinned)
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config =
        quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).expect("ring has QUIC's cipher")));
    let mut transport = transport();
    transport.keep_alive_interval(Some(KEEP_ALIVE)).max_concurrent_bidi_streams(0_u8.into());
    config.transport_config(transport.into());
    config
}

/// Trusts the one certificate that the invite names.
#[derive(Debug)]
struct Pinned(Fingerprint, Arc<CryptoProvider>);

type Signed = Result<HandshakeSignatureValid, rustls::Error>;

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let is_it = Fingerprint::of(certificate) == self.0;
        is_it
            .then(ServerCertVerified::assertion)
            .ok_or(CertificateError::ApplicationVerificationFailure.into())
    }

    fn verify_tls12_signature(&self, _: &[u8], _: &CertificateDer, _: &DigitallySignedStruct) -> Signed {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Signed {
        crypto::verify_tls13_signature(
            message,
            certificate,
            signed,
            &self.1.signature_verification_algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.1.signature_verification_algorithms.supported_schemes()
    }
}
