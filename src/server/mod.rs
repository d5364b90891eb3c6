//! The server: rooms that race, rankings that it proves, and a web page.
//!
//! It has two threads. One moves packets and runs every race. The other, the *desk*, does errands, storage and the
//! web, and hands what is slow to further threads. So nothing that is asked of the desk can hold up a race.

mod contest;
mod door;
mod errands;
mod hall;
mod identity;
mod judge;
mod page;
mod rankings;
mod room;
mod shelf;
mod web;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};

pub use self::contest::{Contest, Downlink};
use self::hall::Hall;
pub use self::hall::Pace;
pub use self::judge::{Run, judge};
pub use self::rankings::{BAND_MS, Rankings, board_key};
pub use self::shelf::Shelf;
use crate::content::{Refusal, Track};
use crate::net::discovery::Announcement;
use crate::net::protocol::Rules;
use crate::net::{Denial, Invite, Label, wire};

pub struct Config {
    /// For QUIC, over UDP.
    pub listen: SocketAddr,
    pub http: Option<SocketAddr>,
    /// Its certificate is kept here, so that invites outlast a restart; and so are the rankings, with no `database`.
    pub folder: PathBuf,
    /// An SQLite or PostgreSQL URL.
    pub database: Option<String>,
    /// Beside the built-in ones. They are raced in turn when nobody votes.
    pub tracks: Vec<Track>,
    /// Each room's, until its owner changes them.
    pub rules: Rules,
    pub fewest_drivers: usize,
    /// Of the whole server. If it is empty, each room may have its own.
    pub password: Label,
    /// What the local network is told that it is called, unless it listens on loopback.
    pub title: String,
    pub most_from_one_address: usize,
}

impl Config {
    /// On loopback, at any free port, with no web page.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            http: None,
            database: None,
            tracks: Vec::new(),
            rules: Rules::default(),
            fewest_drivers: 1,
            password: Label::default(),
            title: String::new(),
            most_from_one_address: 64,
            folder,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] Refusal),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    #[error("cannot open the rankings' database: {0}")]
    Database(#[from] sqlx::Error),
}

/// What both threads share.
struct State {
    hall: Hall,
    shelf: Shelf,
    rankings: Rankings,
    gates: errands::Gates,
}

/// It runs until it is dropped.
pub struct Server {
    pub invite: Invite,
    pub http: Option<SocketAddr>,
    state: Arc<State>,
    endpoint: quinn::Endpoint,
    /// The racing thread's and the desk's.
    runtimes: Option<[Runtime; 2]>,
    _announcement: Option<Announcement>,
}

impl Server {
    pub fn start(mut config: Config) -> Result<Self, Error> {
        let runtime =
            |name| Builder::new_multi_thread().worker_threads(1).thread_name(name).enable_all().build();
        let [racing, desk] = ["racing", "desk"].map(|name| runtime(name).expect("a thread can be started"));
        let (tls, fingerprint) = identity::kept_in(&config.folder)?;
        let cannot_listen = |error| Error::Listen(config.listen, error);
        let socket = UdpSocket::bind(config.listen).map_err(cannot_listen)?;
        // The usual buffer holds only some milliseconds of a full server's packets.
        socket2::SockRef::from(&socket).set_recv_buffer_size(4 << 20).ok();
        let open = async {
            quinn::Endpoint::new(Default::default(), Some(tls), socket, Arc::new(quinn::TokioRuntime))
        };
        let endpoint = racing.block_on(open).map_err(cannot_listen)?;
        let port = endpoint.local_addr().map_err(cannot_listen)?.port();
        let bind = |address| TcpListener::bind(address).map_err(|error| Error::Listen(address, error));
        let listener = config.http.map(bind).transpose()?;

        let usual_database = || format!("sqlite:{}", config.folder.join("rankings.sqlite").display());
        let rankings =
            desk.block_on(Rankings::open(&config.database.clone().unwrap_or_else(usual_database)))?;
        let shelf = Shelf::new(std::mem::take(&mut config.tracks));
        let state =
            Arc::new(State { hall: Hall::new(&config, &shelf), gates: Default::default(), shelf, rankings });
        racing.spawn(door::open(
            endpoint.clone(),
            Arc::clone(&state),
            desk.handle().clone(),
            config.most_from_one_address,
        ));
        let http = listener.as_ref().and_then(|listener| listener.local_addr().ok());
        listener.into_iter().for_each(|listener| drop(desk.spawn(web::serve(listener, Arc::clone(&state)))));

        let address = config.listen.ip();
        let invite = Invite { host: reachable(address).to_string(), port, fingerprint };
        let announcement =
            (!address.is_loopback()).then(|| Announcement::new(&config.title, &invite, address)).flatten();
        Ok(Self {
            invite,
            http,
            state,
            endpoint,
            runtimes: Some([racing, desk]),
            _announcement: announcement,
        })
    }

    /// How punctual its races have been since the last call.
    pub fn take_pace(&self) -> Pace {
        self.state.hall.take_pace()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.endpoint.close(0_u8.into(), &wire::encode(&Denial::Closed));
        // Long enough for the goodbyes to go out.
        std::thread::sleep(Duration::from_millis(15));
        self.runtimes.take().into_iter().flatten().for_each(Runtime::shutdown_background);
    }
}

/// For an address that stands for all of the machine's, the one that a home network most likely knows it by.
fn reachable(listening: IpAddr) -> IpAddr {
    if !listening.is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(|interface| interface.ip());
    // Containers' bridges mostly take addresses that begin with 172.
    let unlikeliness = |address: &IpAddr| match address {
        IpAddr::V4(address) => [192, 10].iter().position(|&first| first == address.octets()[0]).unwrap_or(2),
        IpAddr::V6(_) => 3,
    };
    addresses
        .filter(|address| address.is_ipv4() || listening.is_ipv6())
        .min_by_key(unlikeliness)
        .unwrap_or(Ipv4Addr::LOCALHOST.into())
}

/// A line for whoever runs the server. Players' words reach it only as [`Line`](crate::net::Line)s.
fn log(line: std::fmt::Arguments) {
    use std::io::Write;
    use std::sync::mpsc::{SyncSender, sync_channel};
    // A pipe that nobody reads must not stop a race, so lines are dropped when too many wait.
    static LINES: std::sync::LazyLock<SyncSender<String>> = std::sync::LazyLock::new(|| {
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(|| {
            lines.into_iter().for_each(|line| _ = writeln!(std::io::stderr(), "paintkart: {line}"))
        });
        sender
    });
    LINES.try_send(line.to_string()).ok();
}
