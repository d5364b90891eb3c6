//! Finding games on a local network, which is two network namespaces that the test makes and joins by a wire.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use engine::{Key, Mixer};
use paintkart::content::TEXT;
use paintkart::screens::{App, Launch, LobbyScreen};
use paintkart::store::Store;

use super::support::{Process, patiently};
use crate::support::Game;
use crate::tour::{Hands, Tour, look};

const TEST: &str = "online::discovery::a_hosted_game_is_listed_only_while_it_is_hosted_and_looked_for";

/// Says which end the test is when it runs itself again inside a namespace.
const ROLE: &str = "PAINTKART_TEST_ROLE";

struct Namespace(String);

impl Drop for Namespace {
    fn drop(&mut self) {
        ip(&format!("netns delete {}", self.0));
    }
}

fn ip(arguments: &str) {
    assert!(Command::new("ip").args(arguments.split(' ')).status().unwrap().success(), "ip {arguments}");
}

fn is_using_mdns() -> bool {
    std::fs::read_to_string("/proc/net/udp").unwrap().contains(&format!(":{:04X} ", 5353))
}

fn at_the_entrance(data: &std::path::Path) -> Tour {
    let launch = Launch { store: Store::in_folder(data), reaches_the_lan: true, ..Launch::default() };
    let mut tour = Tour::begin(Game(App::stage(launch, Mixer::silent())), Hands::Mouse);
    assert!(!is_using_mdns());
    tour.choose(&TEXT.online.title, 0);
    tour
}

fn host(mut tour: Tour) {
    tour.0.change(|settings| settings.name = "Hostess".into());
    tour.choose(&TEXT.online.host, 0);
    assert!(tour.0.says("192.168.77.1:7420-"));
    tour.0.until("the guest", |game| game.says(&TEXT.online.nameless));
    tour.0.until("the guest to leave", |game| !game.says(&TEXT.online.nameless));
    std::thread::sleep(std::time::Duration::from_secs(3));
    tour.0.keys(&[Key::Escape; 2]);
    patiently("silence", || (!is_using_mdns()).then_some(()));
}

fn guest(mut tour: Tour) {
    tour.0.until("the game", |game| game.says("Join: Hostess"));
    look(&mut tour.0, "online-lan");
    tour.choose("Join: Hostess", 0);
    tour.0.until("the lobby", |game| game.is_on::<LobbyScreen>() && game.says("Hostess") && !is_using_mdns());
    std::thread::sleep(std::time::Duration::from_secs(1));
    tour.0.keys(&[Key::Escape]);
    tour.0.until("the game again", |game| game.says("Join: Hostess"));
    tour.0.until("the game to go", |game| !game.says("Join: Hostess"));
}

#[test]
#[ignore = "needs root, to make network namespaces"]
fn a_hosted_game_is_listed_only_while_it_is_hosted_and_looked_for() {
    if let Ok(role) = std::env::var(ROLE) {
        let data = tempfile::tempdir().unwrap();
        return if role == "host" { host } else { guest }(at_the_entrance(data.path()));
    }
    let ends = ["host", "guest"].map(|role| {
        let name = format!("paintkart-{role}-{}", std::process::id());
        ip(&format!("netns add {name}"));
        (role, Namespace(name))
    });
    ip(&format!("link add wire netns {} type veth peer name wire netns {}", ends[0].1.0, ends[1].1.0));
    let mut processes = Vec::new();
    for (number, (_, Namespace(name))) in (1..).zip(&ends) {
        for command in
            [&format!("address add 192.168.77.{number}/24 dev wire"), "link set wire up", "link set lo up"]
        {
            ip(&format!("-netns {name} {command}"));
        }
    }
    for (role, Namespace(name)) in &ends {
        let mut inside = Command::new("ip");
        inside.args(["netns", "exec", name]).arg(std::env::current_exe().unwrap()).args([
            TEST,
            "--exact",
            "--ignored",
            "--nocapture",
        ]);
        processes.push(Process(inside.env(ROLE, role).stdout(Stdio::piped()).spawn().unwrap()));
    }
    for process in &mut processes {
        let said =
            Vec::from_iter(BufReader::new(process.0.stdout.take().unwrap()).lines().map(Result::unwrap));
        assert!(said.iter().any(|line| line.contains("1 passed")), "{said:#?}");
    }
}
