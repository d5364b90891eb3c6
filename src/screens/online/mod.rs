//! The screens for racing online and for the rankings.

mod chat;
mod courier;
mod entrance;
mod lobby;
mod people;
mod race;
mod rankings;

use self::courier::Courier;
pub use self::entrance::Entrance;
pub use self::lobby::LobbyScreen;
pub use self::people::People;
pub use self::race::OnlineRace;
pub use self::rankings::RankingsScreen;
use super::{Next, Shared, Title};
use crate::content::{Folders, TEXT};
use crate::net::protocol::Entry;
use crate::net::{Denial, Invite, Key, Name, Session, Turn};

/// The game's side of the network. It outlives the screens.
#[derive(Default)]
pub struct Network {
    /// Whether hosting and finding games reach past this machine.
    pub reaches_the_lan: bool,
    pub session: Option<Session>,
    /// The game that this player hosts. It ends with their session.
    #[cfg(feature = "server")]
    server: Option<crate::server::Server>,
    /// Not saved.
    password: String,
    courier: Courier,
    pub(super) came_by_the_entrance: bool,
}

impl Network {
    pub fn new(reaches_the_lan: bool) -> Self {
        Self { reaches_the_lan, ..Self::default() }
    }

    fn is_hosting(&self) -> bool {
        #[cfg(feature = "server")]
        return self.server.is_some();
        #[cfg(not(feature = "server"))]
        false
    }

    /// Hangs up, and leads back to where the player came from.
    pub(super) fn leave(&mut self) -> Next {
        self.session = None;
        #[cfg(feature = "server")]
        self.server.take();
        if self.came_by_the_entrance { Next::go(Entrance::new) } else { Next::go(|_| Title::new()) }
    }
}

fn own_name(shared: &Shared) -> Name {
    Some(Name::new(&shared.settings.name))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| Name::new(&TEXT.online.nameless))
}

/// Ends the session with a dialog that says why.
fn fail(shared: &mut Shared, denial: Denial) -> Next {
    shared.warnings.warn(&TEXT.online.title, &denial.to_string());
    shared.network.leave()
}

/// Call every frame, whatever screen is in front. It may lead to another.
pub(super) fn follow(shared: &mut Shared, seconds: f32) -> Option<Next> {
    Courier::update(shared, seconds);
    match shared.network.session.as_mut()?.poll().transpose()? {
        Ok(Turn::Race(start, track)) => Some(Next::go(move |shared| OnlineRace::load(start, track, shared))),
        Ok(Turn::Denied(denial)) => {
            shared.warnings.warn(&TEXT.online.title, &denial.to_string());
            None
        }
        Err(denial) => Some(fail(shared, denial)),
    }
}

/// What it takes to enter a room, gathered on the frame's thread for another to use.
struct Ticket {
    name: Name,
    entry: Entry,
    folders: Option<Folders>,
}

impl Ticket {
    fn new(name: Option<Name>, mut entry: Entry, shared: &Shared) -> Self {
        entry.choice.kind = shared.choices.kinds[0];
        Self {
            name: name.unwrap_or_else(|| own_name(shared)),
            entry,
            folders: shared.store.folders().cloned(),
        }
    }

    fn join(self, invite: Invite) -> Result<Session, Denial> {
        let Self { name, entry, folders } = self;
        Session::join(
            invite,
            &Key::of_player(folders.as_ref()),
            name,
            entry,
            folders.as_ref().map(Folders::tracks),
        )
    }
}

impl Next {
    /// With no `name`, the player's own.
    pub fn join(invite: Invite, name: Option<Name>, entry: Entry, shared: &Shared) -> Self {
        let ticket = Ticket::new(name, entry, shared);
        Self::wait(
            move || ticket.join(invite),
            |joined, shared| match joined {
                Ok(session) => Self::lobby(session),
                Err(denial) => fail(shared, denial),
            },
        )
    }

    /// The session is taken up only with the screen, so that no race can start before there is one.
    fn lobby(session: Session) -> Self {
        Self::go(|shared| {
            shared.network.session = Some(session);
            LobbyScreen::new()
        })
    }

    #[cfg(feature = "server")]
    fn host(entry: Entry, shared: &Shared) -> Self {
        use std::net::Ipv4Addr;

        use crate::server::{Config, Error, Server};

        let (ticket, reaches_the_lan) = (
            Ticket::new(None, Entry { room: Default::default(), ..entry }, shared),
            shared.network.reaches_the_lan,
        );
        let host = move || -> Result<_, String> {
            let folder = ticket.folders.as_ref().ok_or(&*TEXT.online.nowhere)?.server();
            let start = |listen: (Ipv4Addr, u16)| {
                let (password, title) = (ticket.entry.password.clone(), ticket.name.to_string());
                Server::start(Config {
                    listen: listen.into(),
                    password,
                    title,
                    ..Config::new(folder.clone())
                })
            };
            let address = if reaches_the_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
            let server = match start((address, if reaches_the_lan { crate::net::USUAL_PORT } else { 0 })) {
                Err(Error::Listen(..)) => start((address, 0)),
                started => started,
            };
            let server = server.map_err(|error| error.to_string())?;
            let near = Invite { host: Ipv4Addr::LOCALHOST.to_string(), ..server.invite.clone() };
            let mut session = ticket.join(near).map_err(|denial| denial.to_string())?;
            session.invite = server.invite.clone();
            Ok((server, session))
        };
        Self::wait(host, |hosted, shared| match hosted {
            Ok((server, session)) => {
                shared.network.server = Some(server);
                Self::lobby(session)
            }
            Err(cause) => {
                shared.warnings.warn(&TEXT.online.host, &cause);
                shared.network.leave()
            }
        })
    }
}
