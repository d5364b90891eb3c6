//! The server under load: `cargo bench --bench server -- [rooms] [replays] [pages]`. `ROOMS` sets how many rooms,
//! and `PAINTKART_DB` names an empty database to use in place of a new SQLite file.

use std::error::Error;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use engine::Percentiles;
use paintkart::content::Track;
use paintkart::net::protocol::{
    Ask, Board, Choice, Entry, Frames, Hello, Inputs, News, Packed, Rules, VERSIONS,
};
use paintkart::net::{Denial, Key, Label, Link, Name, client_config, wire};
use paintkart::replay::Replay;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use paintkart::server::{BAND_MS, Config, Rankings, Server, Shelf, board_key, judge};
use sim::{Bot, MAX_KARTS};

type Outcome = Result<(), Box<dyn Error>>;

const RACING_SECONDS: u64 = 20;
const SOCKETS: usize = 8;
const REPLAYS: usize = 400;
const SENDERS: usize = 8;
const TIMES: u32 = 1_000_000;

fn config(folder: &tempfile::TempDir) -> Config {
    let (database, http) = (std::env::var("PAINTKART_DB").ok(), Some(([127, 0, 0, 1], 0).into()));
    Config { database, http, most_from_one_address: 2048, ..Config::new(folder.path().into()) }
}

/// It sends as much as a player does. Its inputs are for frames far ahead, so the server also has to drive its kart.
async fn client(connecting: quinn::Connecting, room: usize, racing: Arc<AtomicU32>) -> Result<(), Denial> {
    let (connection, key) = (connecting.await?, Key::fresh());
    let (mut send, mut receive) = connection.open_bi().await?;
    let entry = Entry {
        room: Label::new(&room.to_string()),
        choice: Choice { is_ready: true, ..Choice::default() },
        ..Entry::default()
    };
    wire::write(&mut send, &VERSIONS).await?;
    wire::write(
        &mut send,
        &Hello {
            name: Name::new("Bench"),
            key: key.public(),
            signature: key.sign(&connection),
            entry: Some(entry),
        },
    )
    .await?;
    while !matches!(wire::read(&mut receive).await?, News::Start(_)) {}
    wire::write(&mut send, &Ask::Loaded(1)).await?;
    racing.fetch_add(1, Ordering::Relaxed);
    tokio::spawn(async move { while wire::read::<News>(&mut receive).await.is_ok() {} });
    loop {
        let Frames { race, first, inputs } = wire::decode(&connection.read_datagram().await?)?;
        let has_frames = first + (inputs.len() / MAX_KARTS) as u32;
        let latest = (0..4).map(|frame| (has_frames + 1000 + frame, Packed::default())).collect();
        connection.send_datagram(wire::encode(&Inputs { race, has_frames, latest }).into()).ok();
    }
}

/// On Linux, how long the server's racing thread has run.
fn racing_time() -> Option<Duration> {
    let mut threads = std::fs::read_dir("/proc/self/task").ok()?.flatten().map(|thread| thread.path());
    let racing = threads.find(|thread| {
        std::fs::read_to_string(thread.join("comm")).is_ok_and(|name| name.trim() == "racing")
    })?;
    std::fs::read_to_string(racing.join("schedstat"))
        .ok()?
        .split(' ')
        .next()?
        .parse()
        .ok()
        .map(Duration::from_nanos)
}

fn rooms() -> Outcome {
    let (folder, rooms) =
        (tempfile::tempdir()?, std::env::var("ROOMS").map_or(Ok(50), |rooms| rooms.parse())?);
    let server = Server::start(Config {
        fewest_drivers: MAX_KARTS,
        rules: Rules { laps: Some(9), ..Rules::default() },
        ..config(&folder)
    })?;
    let racing = Arc::new(AtomicU32::new(0));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut clients = tokio::task::JoinSet::new();
        // With a socket each, the clients would cost more than the core that the server leaves them.
        let sockets = (0..SOCKETS)
            .map(|_| quinn::Endpoint::client(([127, 0, 0, 1], 0).into()))
            .collect::<Result<Vec<_>, _>>()?;
        let (config, address) =
            (client_config(server.invite.fingerprint), ([127, 0, 0, 1], server.invite.port).into());
        for number in 0..rooms * MAX_KARTS {
            let connecting =
                sockets[number / MAX_KARTS % SOCKETS].connect_with(config.clone(), address, "paintkart")?;
            clients.spawn(client(connecting, number / MAX_KARTS, Arc::clone(&racing)));
            tokio::time::sleep(Duration::from_millis(8)).await;
        }
        // Until every room is well past its countdown.
        tokio::time::sleep(Duration::from_secs(10)).await;
        let (_, before) = (server.take_pace(), racing_time());
        tokio::time::sleep(Duration::from_secs(RACING_SECONDS)).await;
        let (pace, busy) =
            (server.take_pace().0, racing_time().zip(before).map(|(after, before)| after - before));
        if let Some(ended) = clients.try_join_next() {
            return Err(format!("a client dropped out: {ended:?}").into());
        }
        let frames: u64 = pace.iter().sum();
        let within = |share: f64| {
            (1..).find(|&ms| pace[..ms].iter().sum::<u64>() as f64 >= share * frames as f64).unwrap_or(0)
        };
        println!(
            "{rooms} rooms, {} clients racing: {frames} frames of {} due",
            racing.load(Ordering::Relaxed),
            rooms as u64 * 25 * RACING_SECONDS
        );
        println!(
            "  done within {} ms of their time at the median, {} ms at p99 and {} ms at most",
            within(0.5),
            within(0.99),
            within(1.0)
        );
        busy.iter().for_each(|busy| {
            println!(
                "  the racing thread used {:.0}% of a core",
                100.0 * busy.as_secs_f64() / RACING_SECONDS as f64
            )
        });
        Ok(())
    })
}

/// Three laps, with a wheel that never rests, as a pad's does not.
fn time_trial(track: &Track, seed: u64) -> Vec<u8> {
    let field =
        Field { items: false, ..Field::new(track.laps, 0, None, &[Entrant::new(0, Driver::Human(0))]) };
    let (mut runner, mut rng) =
        (Runner::new(Arc::clone(&track.course), field), fastrand::Rng::with_seed(seed));
    let mut bot = Bot::new(0, runner.race.setup.tuning.skills[2], seed);
    while !runner.race.is_over() {
        let input = bot.think(&runner.race, &runner.course);
        runner.advance(
            engine::FRAME_TIME,
            &[sim::Input { steer: input.steer.saturating_add(rng.i8(-20..20)), ..input }],
        );
    }
    Replay::of(&runner, track).to_bytes()
}

fn replays() -> Outcome {
    let (shelf, folder) = (Shelf::new(Vec::new()), tempfile::tempdir()?);
    let replays = Vec::from_iter(
        shelf
            .stocks
            .iter()
            .cycle()
            .zip(0..REPLAYS as u64)
            .map(|(stock, seed)| time_trial(&stock.track, seed)),
    );
    let began = Instant::now();
    let raced_ms = replays
        .iter()
        .map(|replay| judge(replay.clone(), &shelf).map(|run| u64::from(run.time_ms)))
        .sum::<Result<u64, _>>()?;
    println!(
        "{:.0} replays of {} s verified a second on one thread",
        REPLAYS as f64 / began.elapsed().as_secs_f64(),
        raced_ms / 1000 / REPLAYS as u64
    );

    let server = Server::start(config(&folder))?;
    let open = |number: usize| {
        Link::open(&server.invite, &Key::fresh(), Name::new(&format!("Sender {number}")), None)
    };
    let links = (0..REPLAYS).map(open).collect::<Result<Vec<_>, _>>()?;
    let (callers, began) =
        (Vec::from_iter(links.iter().map(|link| link.caller.clone()).zip(&replays)), Instant::now());
    std::thread::scope(|scope| {
        let send = |share: &[(paintkart::net::Caller, &Vec<u8>)]| {
            share.iter().try_for_each(|(caller, replay)| caller.submit(replay).map(drop))
        };
        let senders =
            Vec::from_iter(callers.chunks(REPLAYS / SENDERS).map(|share| scope.spawn(move || send(share))));
        senders.into_iter().try_for_each(|sender| sender.join().expect("a sender does not panic"))
    })?;
    println!(
        "{:.0} sent, verified, stored and ranked a second",
        REPLAYS as f64 / began.elapsed().as_secs_f64()
    );
    Ok(())
}

fn get(address: SocketAddr, path: &str) -> Result<Duration, Box<dyn Error>> {
    let (began, mut answer) = (Instant::now(), String::new());
    let mut stream = TcpStream::connect(address)?;
    stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())?;
    stream.read_to_string(&mut answer)?;
    if answer.contains("Racer ") {
        Ok(began.elapsed())
    } else {
        Err(format!("{path} has no times: {answer}").into())
    }
}

/// All the times are on one board, which is the hardest way to have them.
fn pages() -> Outcome {
    let (folder, track) = (tempfile::tempdir()?, Track::load("meadow-run".as_ref())?);
    let url = config(&folder).database.unwrap_or(folder.path().join("times.sqlite").display().to_string());
    let board = board_key(Board {
        track_hash: track.hash,
        variant: track.variant,
        class: Default::default(),
        laps: track.laps,
    });
    // Three dice give a bell from 60 to 120 s.
    let fill = format!(
        "CREATE TABLE numbers AS WITH RECURSIVE up(n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < {TIMES}) SELECT n FROM up;
        INSERT INTO players SELECT 'racer ' || n, 'Racer ' || n, 'key' FROM numbers;
        INSERT INTO times SELECT '{board}', 'racer ' || n, 60000 + n * 7919 % 20011 + n * 104729 % 20021 + n * 1299709 % 20023, n, n % 8 FROM numbers;
        DELETE FROM tallies;
        INSERT INTO tallies SELECT board, time_ms / {BAND_MS}, COUNT(*) FROM times GROUP BY 1, 2;
        DROP TABLE numbers;
        ANALYZE"
    );
    tokio::runtime::Runtime::new()?.block_on(async {
        sqlx::raw_sql(sqlx::AssertSqlSafe(fill)).execute(&Rankings::open(&url).await?.pool).await
    })?;
    let server = Server::start(Config { database: Some(url), ..config(&folder) })?;
    let (address, mut rng) = (server.http.ok_or("no web server")?, fastrand::Rng::with_seed(1));
    println!("with {TIMES} times on one board");
    for page in [
        "/",
        "/tracks/meadow-run",
        "/tracks/meadow-run?from=N",
        "/tracks/meadow-run?name=Racer+N",
        "/api/tracks/meadow-run?from=N",
    ] {
        let mut waits = (0..200)
            .map(|_| get(address, &page.replace('N', &rng.u32(1..TIMES - 200).to_string())))
            .collect::<Result<Vec<_>, _>>()?;
        let Percentiles { p50, p99 } = Percentiles::of(&mut waits);
        println!("  {page:<34}{p50:>6.1} ms at the median,{p99:>6.1} ms at p99");
    }
    Ok(())
}

fn main() -> Outcome {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    let parts = [("rooms", rooms as fn() -> Outcome), ("replays", replays), ("pages", pages)];
    parts
        .iter()
        .filter(|part| named.is_empty() || named.iter().any(|name| name == part.0))
        .try_for_each(|part| part.1())
}
