//! Lets connections in, within the limits, and carries their messages to their rooms.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use quinn::{Connection, Endpoint, Incoming, RecvStream, SendStream};
use tokio::runtime::Handle;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::{sleep, timeout};

use super::errands::Visitor;
use super::hall::Seat;
use super::room::Peer;
use super::{State, errands};
use crate::net::protocol::{Ask, Hello, News, VERSIONS, Versions};
use crate::net::{Denial, wire};

const MOST_CONNECTIONS: usize = 2048;
const LONGEST_GREETING: Duration = Duration::from_secs(8);
/// For a connection that is in no room.
const LONGEST_VISIT: Duration = Duration::from_secs(300);

/// A client this many messages behind is hung up on.
const MOST_UNSENT: usize = 128;

/// Long enough for three of a live client's keep-alives.
const SIGN_OF_LIFE: Duration = Duration::from_secs(1);

/// So many a second, and so many at once.
fn quota(a_second: u32, burst: u32) -> Quota {
    let [a_second, burst] = [a_second, burst].map(|count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN));
    Quota::per_second(a_second).allow_burst(burst)
}

fn limiter(a_second: u32, burst: u32) -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(a_second, burst))
}

/// One household has a whole /64 of IPv6.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub async fn open(endpoint: Endpoint, state: Arc<State>, desk: Handle, most_from_one_address: usize) {
    let knocks = RateLimiter::keyed(quota(2, most_from_one_address as u32));
    // Each connection holds a share of its address's `Arc`.
    let mut inside: HashMap<IpAddr, Arc<()>> = HashMap::new();
    while let Some(incoming) = endpoint.accept().await {
        // Nothing is counted against an address until the caller has shown that it is theirs.
        if !incoming.remote_address_validated() {
            incoming.retry().ok();
            continue;
        }
        knocks.retain_recent();
        inside.retain(|_, shares| Arc::strong_count(shares) > 1);
        let address = household(incoming.remote_address().ip());
        let share = Arc::clone(inside.entry(address).or_default());
        let is_crowded = Arc::strong_count(&share) - 1 > most_from_one_address
            || endpoint.open_connections() >= MOST_CONNECTIONS;
        if is_crowded || knocks.check_key(&address).is_err() {
            incoming.refuse();
            continue;
        }
        let (state, desk) = (Arc::clone(&state), desk.clone());
        tokio::spawn(async move { (attend(incoming, state, desk).await, share) });
    }
}

async fn attend(incoming: Incoming, state: Arc<State>, desk: Handle) {
    let Ok(Ok(connection)) = timeout(LONGEST_GREETING, incoming.into_future()).await else { return };
    let (Ok(denial) | Err(denial)) = converse(&connection, state, desk).await;
    denial.close(&connection);
}

async fn greet(connection: &Connection) -> Result<(Hello, SendStream, RecvStream), Denial> {
    let (send, mut receive) = connection.accept_bi().await?;
    if wire::read::<Versions>(&mut receive).await? != VERSIONS {
        return Err(Denial::Version);
    }
    let hello: Hello = wire::read(&mut receive).await?;
    hello
        .key
        .has_signed(connection, &hello.signature)
        .then_some((hello, send, receive))
        .ok_or(Denial::BadMessage)
}

/// Ends with the reason to hang up.
async fn converse(connection: &Connection, state: Arc<State>, desk: Handle) -> Result<Denial, Denial> {
    let (Hello { name, key, entry, .. }, mut send, receive) =
        timeout(LONGEST_GREETING, greet(connection)).await.map_err(|_| Denial::BadMessage)??;
    let Some(entry) = entry else {
        wire::write(&mut send, &News::Welcome(0)).await?;
        let visitor = Visitor { name, key, seat: None };
        return timeout(LONGEST_VISIT, run_errands(connection, visitor, &state, desk))
            .await
            .unwrap_or(Ok(Denial::Closed));
    };
    // A game that crashed and came back must not find its own place taken by its dead connection.
    if let Some(old) = state.hall.connection_of(&entry.room, key, &name) {
        let heard = old.stats().udp_rx.datagrams;
        sleep(SIGN_OF_LIFE).await;
        if old.stats().udp_rx.datagrams == heard {
            Denial::Replaced.close(&old);
        }
    }
    let (outbox, unsent) = channel(MOST_UNSENT);
    let seat = Arc::new(Seat::take(
        &state,
        entry,
        Peer { name: name.clone(), key, connection: connection.clone(), outbox },
    )?);
    let visitor = Visitor { name, key, seat: Some(Arc::downgrade(&seat)) };
    tokio::select! {
        ended = tell(send, unsent) => ended,
        ended = hear_asks(receive, &seat) => ended,
        ended = hear_inputs(connection, &seat) => ended,
        ended = run_errands(connection, visitor, &state, desk) => ended,
    }
}

async fn tell(mut send: SendStream, mut unsent: Receiver<Arc<[u8]>>) -> Result<Denial, Denial> {
    while let Some(bytes) = unsent.recv().await {
        wire::write_bytes(&mut send, &bytes).await?;
    }
    Ok(Denial::Closed)
}

async fn hear_asks(mut receive: RecvStream, seat: &Seat) -> Result<Denial, Denial> {
    let (asks, lines) = (limiter(20, 60), limiter(1, 5));
    loop {
        let ask: Ask = wire::read(&mut receive).await?;
        asks.check().map_err(|_| Denial::TooFast)?;
        if matches!(ask, Ask::Say(_)) && lines.check().is_err() {
            seat.room().deny(seat.id, Denial::TooFast);
        } else {
            seat.room().ask(seat.id, ask);
        }
    }
}

async fn hear_inputs(connection: &Connection, seat: &Seat) -> Result<Denial, Denial> {
    let datagrams = limiter(200, 1000);
    loop {
        let inputs = wire::decode(&connection.read_datagram().await?)?;
        datagrams.check().map_err(|_| Denial::TooFast)?;
        seat.room().hear(seat.id, &inputs);
    }
}

async fn run_errands(
    connection: &Connection,
    visitor: Visitor,
    state: &Arc<State>,
    desk: Handle,
) -> Result<Denial, Denial> {
    let rate = limiter(4, 40);
    loop {
        let streams = connection.accept_bi().await?;
        let is_too_fast = rate.check().is_err();
        desk.spawn(errands::run(streams, visitor.clone(), Arc::clone(state), is_too_fast)).await.ok();
    }
}
