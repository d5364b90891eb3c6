//! Servers to test against, and runs to send them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use paintkart::content::Track;
use paintkart::net::protocol::{Entry, Rules};
use paintkart::net::{Denial, Invite, Key, Name, Session, Turn};
use paintkart::replay::Replay;
use paintkart::runner::{Driver, Entrant, Field, Runner};
use paintkart::server::{Config, Server};
use sim::{Bot, Input};

use crate::support::{folder, paintkart};

/// The command, running. Dropping it kills it as `kill -9` does.
pub struct Process(pub Child);

impl Process {
    /// `home` is its working folder, and holds its data.
    pub fn start(home: &Path, arguments: &[&str]) -> Self {
        let mut command = paintkart();
        command.current_dir(home).env("XDG_DATA_HOME", home).args(arguments);
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Reads its messages until one has these words.
    pub fn await_message(&mut self, words: &str) {
        let lines = BufReader::with_capacity(1, self.0.stderr.as_mut().unwrap()).lines();
        assert!(lines.map(Result::unwrap).any(|line| line.contains(words)), "it never said {words}");
    }

    /// Waits for it to end. Gives what it printed, or its messages if it failed.
    pub fn outcome(mut self) -> Result<serde_json::Value, String> {
        patiently("its end", || self.0.try_wait().unwrap());
        let (mut out, mut err) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        self.0.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        if self.0.wait().unwrap().success() { Ok(serde_json::from_str(&out).unwrap()) } else { Err(err) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// `paintkart serve`.
pub struct Served {
    pub process: Process,
    pub invite: Invite,
    pub http: String,
}

impl Served {
    pub fn start(home: &Path, arguments: &[&str]) -> Self {
        let mut process =
            Process::start(home, &[&["serve", "--listen", "127.0.0.1:0", "--json"], arguments].concat());
        let Some(line) = BufReader::new(process.0.stdout.as_mut().unwrap()).lines().next() else {
            panic!("{:?}", process.outcome())
        };
        let said: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        Self {
            process,
            invite: said["invite"].as_str().unwrap().parse().unwrap(),
            http: said["http"].as_str().unwrap().into(),
        }
    }

    /// The status and the body.
    pub fn request(&self, method: &str, path: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect(self.http.trim_start_matches("http://")).unwrap();
        write!(stream, "{method} {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
    }

    pub fn json(&self, path: &str) -> serde_json::Value {
        serde_json::from_slice(&self.request("GET", path).1).unwrap()
    }
}

/// A server in this process, whose usual race is one lap of the ring.
pub struct Hosted {
    pub server: Server,
    _home: tempfile::TempDir,
}

impl Hosted {
    pub fn start(change: impl FnOnce(&mut Config)) -> Self {
        let home = folder("name = 'Ring'\nlaps = 1");
        let (tracks, rules) =
            (vec![Track::load(home.path()).unwrap()], Rules { karts: 4, ..Rules::default() });
        let mut config = Config { tracks, rules, ..Config::new(home.path().join("server")) };
        change(&mut config);
        Self { server: Server::start(config).unwrap(), _home: home }
    }

    pub fn join(&self, name: &str, entry: Entry) -> Result<Session, Denial> {
        Session::join(self.server.invite.clone(), &Key::fresh(), Name::new(name), entry, None)
    }
}

/// Asks again until there is an answer. The wait is generous, since nothing here measures speed.
pub fn patiently<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed().as_secs() < 120, "expected {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn until(session: &mut Session, what: &str, is_so: impl Fn(&Session) -> bool) {
    patiently(what, || (session.poll().unwrap().is_none() && is_so(session)).then_some(()));
}

/// The next request that is refused, or the end of the session.
pub fn next_denial(session: &mut Session) -> Result<Denial, Denial> {
    patiently("a denial", || match session.poll() {
        Ok(Some(Turn::Denied(denial))) => Some(Ok(denial)),
        Ok(_) => None,
        Err(denial) => Some(Err(denial)),
    })
}

/// A time trial in a player's seat, driven as a bot of this skill would. `meddle` sees every tick.
pub fn trial(track: &Track, skill: usize, seed: u64, meddle: impl Fn(&mut Runner, &mut Input)) -> Replay {
    let field =
        Field { items: false, ..Field::new(track.laps, 0, None, &[Entrant::new(0, Driver::Human(0))]) };
    let mut runner = Runner::new(Arc::clone(&track.course), field);
    let mut bot = Bot::new(0, runner.race.setup.tuning.skills[skill - 1], seed);
    while !runner.race.is_over() {
        let mut input = bot.drive(&runner.race, &runner.course);
        meddle(&mut runner, &mut input);
        runner.advance(Duration::from_millis(10), &[input]);
    }
    Replay::of(&runner, track)
}

pub fn honest(track: &Track, skill: usize, seed: u64) -> Vec<u8> {
    trial(track, skill, seed, |_, _| {}).to_bytes()
}
