//! A client's connection. One thread moves the bytes, and the game only ever looks in a queue.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use quinn::crypto::rustls::QuicClientConfig;
use quinn::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use quinn::rustls::crypto::{self, CryptoProvider};
use quinn::rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use quinn::rustls::{self, CertificateError, DigitallySignedStruct, SignatureScheme};
use quinn::{Connection, ConnectionError, Endpoint, RecvStream, SendStream, TransportConfig};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{Receiver, Sender, UnboundedReceiver, UnboundedSender, channel, unbounded_channel};
use tokio::time::timeout;

use super::protocol::{
    Ask, Board, Entry, Errand, Hello, Inputs, MOST_POSTCARD_BYTES, MOST_REPLAY_BYTES, MemberId, News,
    Ranking, VERSIONS,
};
use super::wire::{self, Message};
use super::{Denial, Fingerprint, Invite, Key, Label, Name};

pub const ALPN: &[u8] = b"paintkart";

/// A connection that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(6);
const KEEP_ALIVE: Duration = Duration::from_millis(300);
const LONGEST_ERRAND: Duration = Duration::from_secs(120);
const MOST_QUEUED: usize = 256;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).enable_all().build().expect("a thread can be started")
});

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
    let provider = cryptography();
    let pinned = Arc::new(Pinned(invite.fingerprint, Arc::clone(&provider)));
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

    let endpoint = Endpoint::client((local, 0).into()).map_err(|_| Denial::NoAnswer)?;
    let connecting = endpoint.connect_with(config, server, "paintkart").map_err(|_| Denial::BadInvite)?;
    let connection = connecting.await.map_err(|error| match error {
        ConnectionError::TimedOut => Denial::NoAnswer,
        ConnectionError::TransportError(_) => Denial::Impostor,
        error => error.into(),
    })?;
    Ok((endpoint, connection))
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

/// Dropping it hangs up.
pub struct Link {
    pub own_id: MemberId,
    pub caller: Caller,
    endpoint: Endpoint,
    asks: UnboundedSender<Ask>,
    news: Receiver<Result<News, Denial>>,
}

impl Link {
    /// Waits until the server has let it in. With no `entry` it can only run errands.
    pub fn open(invite: &Invite, key: &Key, name: Name, entry: Option<Entry>) -> Result<Self, Denial> {
        RUNTIME.block_on(async {
            let (endpoint, connection) = dial(invite).await?;
            let (mut send, mut receive) = connection.open_bi().await?;
            wire::write(&mut send, &VERSIONS).await?;
            wire::write(
                &mut send,
                &Hello { name, key: key.public(), signature: key.sign(&connection), entry },
            )
            .await?;
            let answer =
                timeout(2 * SILENCE, wire::read(&mut receive)).await.map_err(|_| Denial::NoAnswer)??;
            let News::Welcome(own_id) = answer else { return Err(Denial::BadMessage) };

            let ((asks, unsent), (heard, news)) = (unbounded_channel(), channel(MOST_QUEUED));
            tokio::spawn(send_asks(send, unsent));
            tokio::spawn(read_datagrams(connection.clone(), heard.clone()));
            tokio::spawn(read_news(receive, heard));
            Ok(Self { own_id, caller: Caller(connection), endpoint, asks, news })
        })
    }

    /// An error is the last thing that it gives.
    pub fn news(&mut self) -> Option<Result<News, Denial>> {
        self.news.try_recv().ok()
    }

    pub fn ask(&self, ask: Ask) {
        self.asks.send(ask).ok();
    }

    pub fn send(&self, inputs: &Inputs) {
        self.caller.0.send_datagram(wire::encode(inputs).into()).ok();
    }

    pub fn round_trip(&self) -> Duration {
        self.caller.0.rtt()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        Denial::Closed.close(&self.caller.0);
        // Long enough for the goodbye to go out, in case the program is ending.
        RUNTIME.block_on(async { timeout(Duration::from_millis(15), self.endpoint.wait_idle()).await.ok() });
    }
}

async fn send_asks(mut send: SendStream, mut asks: UnboundedReceiver<Ask>) -> Option<()> {
    loop {
        wire::write(&mut send, &asks.recv().await?).await.ok()?;
    }
}

async fn read_news(mut receive: RecvStream, heard: Sender<Result<News, Denial>>) {
    loop {
        let news = wire::read(&mut receive).await;
        if news.is_err() | heard.send(news).await.is_err() {
            return;
        }
    }
}

async fn read_datagrams(connection: Connection, heard: Sender<Result<News, Denial>>) {
    while let Ok(bytes) = connection.read_datagram().await {
        // If the game has stalled and the queue is full, the server will send these again.
        heard.try_send(wire::decode(&bytes).map(News::Frames)).ok();
    }
}

/// Runs errands over a [`Link`]. Each waits for its answer, so they belong on another thread than the frame's.
#[derive(Clone)]
pub struct Caller(Connection);

impl Caller {
    /// Gives the track's hash.
    pub fn offer(&self, name: Label, postcard: &[u8]) -> Result<u64, Denial> {
        self.call(Errand::Offer(name), Some(postcard), None).map(|answer| answer.0)
    }

    pub fn fetch(&self, track_hash: u64) -> Result<Vec<u8>, Denial> {
        self.call::<()>(Errand::Fetch(track_hash), None, Some(MOST_POSTCARD_BYTES)).map(|answer| answer.1)
    }

    pub fn submit(&self, replay: &[u8]) -> Result<Ranking, Denial> {
        self.call(Errand::Submit, Some(replay), None).map(|answer| answer.0)
    }

    pub fn ranking(&self, board: Board) -> Result<Ranking, Denial> {
        self.call(Errand::Rank(board), None, None).map(|answer| answer.0)
    }

    pub fn ghost(&self, board: Board, name: Name) -> Result<Vec<u8>, Denial> {
        self.call::<()>(Errand::Ghost(board, name), None, Some(MOST_REPLAY_BYTES)).map(|answer| answer.1)
    }

    fn call<T: Message>(
        &self,
        errand: Errand,
        upload: Option<&[u8]>,
        most_download: Option<usize>,
    ) -> Result<(T, Vec<u8>), Denial> {
        let call = async {
            let (mut send, mut receive) = self.0.open_bi().await?;
            wire::write(&mut send, &errand).await?;
            if let Some(bytes) = upload {
                // A server that refuses it stops the upload, and its answer says why.
                wire::write_bytes(&mut send, bytes).await.ok();
            }
            let answer = wire::read::<Result<T, Denial>>(&mut receive).await??;
            match most_download {
                Some(most) => Ok((answer, wire::read_bytes(&mut receive, most).await?)),
                None => Ok((answer, Vec::new())),
            }
        };
        RUNTIME.block_on(async { timeout(LONGEST_ERRAND, call).await.unwrap_or(Err(Denial::NoAnswer)) })
    }
}
