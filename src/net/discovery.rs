//! Games on the local network, by mDNS. Nothing is sent or heard except while one of these is alive.

use std::net::IpAddr;

use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Invite, Label};

const SERVICE: &str = "_paintkart._udp.local.";
const MOST_LISTED: usize = 16;

struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

/// Tells the network of a game.
pub struct Announcement {
    daemon: Daemon,
    service: String,
}

impl Announcement {
    /// The server listens on `address`, which may stand for all of the machine's.
    pub fn new(title: &str, invite: &Invite, address: IpAddr) -> Option<Self> {
        let (daemon, fingerprint) = (Daemon(ServiceDaemon::new().ok()?), invite.fingerprint.to_string());
        let instance = format!("{}-{}", &fingerprint[..12], invite.port);
        let (host, properties) =
            (format!("{instance}.local."), [("title", title), ("fingerprint", &fingerprint)]);
        let addresses = Vec::from_iter((!address.is_unspecified()).then_some(address));
        let mut info =
            ServiceInfo::new(SERVICE, &instance, &host, &addresses[..], invite.port, &properties[..]).ok()?;
        if addresses.is_empty() {
            info = info.enable_addr_auto();
        }
        let service = info.get_fullname().into();
        daemon.0.register(info).ok()?;
        Some(Self { daemon, service })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        self.daemon.0.unregister(&self.service).ok();
    }
}

pub struct Game {
    pub title: Label,
    pub invite: Invite,
    service: String,
}

/// Looks for games.
pub struct Browser {
    pub games: Vec<Game>,
    events: Receiver<ServiceEvent>,
    _daemon: Daemon,
}

impl Browser {
    pub fn new() -> Option<Self> {
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        Some(Self { games: Vec::new(), events: daemon.0.browse(SERVICE).ok()?, _daemon: daemon })
    }

    pub fn update(&mut self) {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(found) => {
                    let game = || {
                        let address = found
                            .get_addresses_v4()
                            .into_iter()
                            .min_by_key(|address| (address.is_loopback(), *address))?;
                        let fingerprint = found.get_property_val_str("fingerprint")?.parse().ok()?;
                        Some(Game {
                            title: Label::new(found.get_property_val_str("title")?),
                            invite: Invite { host: address.to_string(), port: found.get_port(), fingerprint },
                            service: found.get_fullname().into(),
                        })
                    };
                    // One that is already listed keeps its place under the cursor.
                    match (game(), self.games.iter().position(|game| game.service == found.get_fullname())) {
                        (Some(game), Some(known)) => self.games[known] = game,
                        (Some(game), None) if self.games.len() < MOST_LISTED => self.games.push(game),
                        _ => {}
                    }
                }
                ServiceEvent::ServiceRemoved(_, service) => self.games.retain(|game| game.service != service),
                _ => {}
            }
        }
    }
}
