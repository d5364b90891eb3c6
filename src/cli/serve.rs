//! `paintkart serve`: rooms and rankings, with no window.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Failure, count_parser, laps_parser, parse_line, say};
use crate::content::{Folders, TEXT, Track};
use crate::net::protocol::Rules;
use crate::net::{Invite, Label, USUAL_PORT};
use crate::server::{Config, Server};

const MOST_TRACKS: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to take players, over UDP. 0.0.0.0 opens it to other machines, and port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value_t = (Ipv4Addr::LOCALHOST, USUAL_PORT).into())]
    listen: SocketAddr,
    /// Where to serve the leaderboard [default: 127.0.0.1, at the same port number]
    #[arg(long, value_name = "ADDRESS:PORT")]
    http: Option<SocketAddr>,
    /// The name or address to put in the invite, if players reach this machine by another than its own
    #[arg(long, value_name = "HOST")]
    address: Option<String>,
    /// The rankings' database: sqlite:FILE or postgres://... [default: a file in the data folder]
    #[arg(long, value_name = "URL", env = "PAINTKART_DB", hide_env_values = true)]
    db: Option<String>,
    /// A race waits until this many are ready
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count_parser(1..=sim::MAX_KARTS))]
    min_players: usize,
    /// A track to rank, and to race when nobody votes; give it again for more [default: the built-in ones]
    #[arg(long)]
    track: Vec<PathBuf>,
    /// How many laps [default: the track's own, usually 3]
    #[arg(long, value_parser = laps_parser())]
    laps: Option<u32>,
    /// Bots make up this many karts
    #[arg(long, value_name = "N", default_value_t = Rules::default().karts, value_parser = count_parser(1..=sim::MAX_KARTS))]
    karts: usize,
    /// Asked of everyone who enters a room
    #[arg(long, env = "PAINTKART_PASSWORD", hide_env_values = true, value_parser = parse_line::<{ Label::MOST }>)]
    password: Option<Label>,
    /// Print the invite and the leaderboard's address as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let other = |message: &str| Failure::Other(message.into());
    let folders =
        Folders::of_user().ok_or_else(|| other("there is no folder to keep the certificate in: set HOME"))?;
    if arguments.track.len() > MOST_TRACKS {
        return Err(other(&format!("a server takes at most {MOST_TRACKS} tracks")));
    }
    engine::return_freed_memory();
    let server = Server::start(Config {
        listen: arguments.listen,
        http: Some(arguments.http.unwrap_or((Ipv4Addr::LOCALHOST, arguments.listen.port()).into())),
        database: arguments.db,
        tracks: arguments.track.iter().map(|track| Track::load(track)).collect::<Result<_, _>>()?,
        rules: Rules { laps: arguments.laps, karts: arguments.karts, ..Rules::default() },
        fewest_drivers: arguments.min_players,
        password: arguments.password.unwrap_or_default(),
        title: TEXT.online.server.to_string(),
        ..Config::new(folders.server())
    })
    .map_err(|error| other(&error.to_string()))?;

    let interrupted = super::catch_interrupts();
    let invite =
        Invite { host: arguments.address.unwrap_or(server.invite.host.clone()), ..server.invite.clone() };
    let invite: Invite =
        invite.to_string().parse().map_err(|_| other("--address takes a host's name or an IP address"))?;
    let http = server.http.map(|address| format!("http://{address}")).unwrap_or_default();
    if arguments.json {
        writeln!(out, "{}", serde_json::json!({ "invite": invite.to_string(), "http": http }))?;
    } else {
        writeln!(out, "Invite:       {invite}\nLeaderboard:  {http}")?;
    }
    let port = invite.port;
    say(if arguments.listen.ip().is_loopback() {
        format!(
            "only this machine can join. To open it up, give `--listen 0.0.0.0:{port}`, and let UDP port {port} through"
        )
    } else {
        format!(
            "for players outside this network, forward UDP port {port} to this machine, and give its public name with --address"
        )
    });
    while !interrupted.load(Ordering::Relaxed) {
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}
