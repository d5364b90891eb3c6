//! A client's connection. One thread moves the bytes, and the game only ever looks in a queue.

use std::sync::LazyLock;
use std::time::Duration;

use quinn::{Connection, Endpoint, RecvStream, SendStream};
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{Receiver, Sender, UnboundedReceiver, UnboundedSender, channel, unbounded_channel};
use tokio::sync::watch;
use tokio::time::timeout;

use super::dial::{SILENCE, dial};
use super::protocol::{Ask, Entry, Hello, Inputs, MemberId, News, VERSIONS};
use super::{Caller, Denial, Invite, Key, Name, wire};

const MOST_QUEUED: usize = 256;

pub(super) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(1).enable_all().build().expect("a thread can be started")
});

/// Dropping it hangs up.
pub struct Link {
    pub own_id: MemberId,
    pub caller: Caller,
    endpoint: Endpoint,
    asks: UnboundedSender<Ask>,
    inputs: watch::Sender<Inputs>,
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
            let (inputs, newest) = watch::channel(Inputs::default());
            tokio::spawn(send_asks(send, unsent));
            tokio::spawn(send_inputs(connection.clone(), newest));
            tokio::spawn(read_datagrams(connection.clone(), heard.clone()));
            tokio::spawn(read_news(receive, heard));
            Ok(Self { own_id, caller: Caller(connection), endpoint, asks, inputs, news })
        })
    }

    /// An error is the last thing that it gives.
    pub fn news(&mut self) -> Option<Result<News, Denial>> {
        self.news.try_recv().ok()
    }

    pub fn ask(&self, ask: Ask) {
        self.asks.send(ask).ok();
    }

    /// They replace any that have not gone out yet, which they repeat.
    pub fn send(&self, inputs: Inputs) {
        self.inputs.send_replace(inputs);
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

async fn send_inputs(connection: Connection, mut newest: watch::Receiver<Inputs>) {
    while newest.changed().await.is_ok() {
        let bytes = wire::encode(&*newest.borrow_and_update());
        connection.send_datagram(bytes.into()).ok();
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
