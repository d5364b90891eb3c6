//! A bad network between one client and a server, on loopback.

use std::net::UdpSocket;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use paintkart::net::Invite;

/// What IPv4 and UDP add to each packet.
const HEADER_BYTES: usize = 28;

/// One way of it: 75 ms, give or take 30, with one packet in twenty lost.
pub fn bad_trip(rng: &mut fastrand::Rng) -> Option<Duration> {
    (rng.u8(..20) > 0).then(|| Duration::from_millis(rng.u64(45..=105)))
}

/// It stops when it is dropped.
pub struct Relay {
    pub invite: Invite,
    /// Both ways together.
    bytes: Arc<AtomicUsize>,
}

impl Relay {
    pub fn to(server: &Invite, seed: u64) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let (invite, bytes) = (
            Invite { port: socket.local_addr().unwrap().port(), ..server.clone() },
            Arc::<AtomicUsize>::default(),
        );
        let (server, counter) = (([127, 0, 0, 1], server.port).into(), Arc::downgrade(&bytes));
        std::thread::spawn(move || {
            let (mut rng, mut client, mut on_the_way, mut buffer) =
                (fastrand::Rng::with_seed(seed), server, Vec::new(), [0; 2048]);
            while let Some(bytes) = counter.upgrade() {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    bytes.fetch_add(length + HEADER_BYTES, Ordering::Relaxed);
                    client = if from == server { client } else { from };
                    let to = if from == server { client } else { server };
                    on_the_way.extend(
                        bad_trip(&mut rng)
                            .map(|delay| (Instant::now() + delay, to, buffer[..length].to_vec())),
                    );
                }
                for (_, to, packet) in on_the_way.extract_if(.., |packet| packet.0 <= Instant::now()) {
                    socket.send_to(&packet, to).ok();
                }
            }
        });
        Self { invite, bytes }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}
