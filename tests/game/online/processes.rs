//! `serve` and `join` as real processes.

use std::path::Path;
use std::time::{Duration, Instant};

use paintkart::net::Invite;
use serde_json::Value;

use super::relay::Relay;
use super::support::{Process, Served};
use crate::support::{folder, run};

fn join(home: &Path, invite: &Invite, name: &str, more: &[&str]) -> Process {
    Process::start(
        home,
        &[&["join", &invite.to_string(), "--name", name, "--headless", "--json"], more].concat(),
    )
}

fn kart<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["karts"]
        .as_array()
        .unwrap()
        .iter()
        .find(|kart| kart["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {result}"))
}

#[test]
fn sixteen_clients_agree_on_a_race_though_one_is_killed_and_rejoins_and_two_have_a_bad_network() {
    let (home, away) = (folder("name = 'Only Here'"), tempfile::tempdir().unwrap());
    let served = Served::start(home.path(), &["--track", ".", "--laps", "3", "--min-players", "16"]);
    let relays = [1, 2].map(|seed| Relay::to(&served.invite, seed));
    let client = |number: usize| {
        let invite = relays.get(number).map_or(&served.invite, |relay| &relay.invite);
        join(away.path(), invite, &format!("Driver {number}"), &[])
    };
    let mut clients = Vec::from_iter((0..16).map(client));
    clients.iter_mut().for_each(|client| client.await_message("racing Only Here"));
    let (began, bytes_before) = (Instant::now(), relays[0].bytes());

    std::thread::sleep(Duration::from_secs(6));
    drop(clients.pop());
    let refusal = join(away.path(), &served.invite, "Seventeenth", &[]).outcome().unwrap_err();
    assert!(refusal.contains("The room is full"), "{refusal}");
    clients.extend([client(15), join(away.path(), &served.invite, "Spectator", &["--watch"])]);

    let results = Vec::from_iter(clients.into_iter().map(|client| client.outcome().unwrap()));
    let bytes_a_second = (relays[0].bytes() - bytes_before) as f64 / began.elapsed().as_secs_f64();
    println!("{bytes_a_second:.0} bytes a second, both ways together");
    assert!((2000.0..20_000.0).contains(&bytes_a_second), "{bytes_a_second}");
    assert!(results.iter().all(|result| *result == results[0]), "{results:#?}");
    for number in 0..16 {
        let kart = kart(&results[0], &format!("Driver {number}"));
        assert_eq!(
            (&kart["finished"], kart["laps"].as_array().unwrap().len()),
            (&Value::Bool(true), 3),
            "{kart}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_client_that_stalls_holds_nobody_up_and_bots_fill_the_grid() {
    let home = folder("laps = 1");
    let served = Served::start(home.path(), &["--track", ".", "--min-players", "2"]);
    let [mut stalled, going] = ["Stalled", "Going"].map(|name| join(home.path(), &served.invite, name, &[]));
    stalled.await_message("racing");
    crate::support::signal("STOP", &stalled.0);
    let result = going.outcome().unwrap();
    assert!(
        result["karts"].as_array().unwrap().len() == 8 && kart(&result, "Stalled")["finished"] == true,
        "{result}"
    );
}

#[test]
fn serve_keeps_to_loopback_and_its_invite_and_a_client_is_told_when_it_dies() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Served::start(home.path(), &["--min-players", "2"]);
    first.process.await_message("--listen 0.0.0.0:");
    assert!(first.invite.host == "127.0.0.1" && first.http.starts_with("http://127.0.0.1:"));
    let mut waiting = join(home.path(), &first.invite, "Ann", &[]);
    waiting.await_message("joined");

    let taken = format!("serve --listen 127.0.0.1:{}", first.invite.port);
    run(home.path(), &taken).assert_refused(&["cannot listen on"]);
    let second = Served::start(home.path(), &[]);
    assert_eq!(first.invite.fingerprint, second.invite.fingerprint);
    let invite = first.invite.clone();
    drop(first);
    let late = join(home.path(), &invite, "Ben", &[]);
    assert!(
        waiting.outcome().unwrap_err().contains("was lost")
            && late.outcome().unwrap_err().contains("does not answer")
    );
    run(home.path(), "join 127.0.0.1:7420 --headless").assert_refused(&["not a whole invite"]);
    assert_eq!(run(home.path(), &format!("join {invite} --headless --name a\u{1b}[2Jb")).status, Some(2));
}

#[test]
#[cfg(unix)]
fn ctrl_c_closes_a_server_and_its_clients_are_told() {
    let home = tempfile::tempdir().unwrap();
    let mut served = Served::start(home.path(), &["--min-players", "3"]);
    let [mut leaving, mut staying] = ["Ann", "Ben"].map(|name| join(home.path(), &served.invite, name, &[]));
    [&mut leaving, &mut staying].into_iter().for_each(|client| client.await_message("joined"));
    crate::support::signal("INT", &leaving.0);
    served.process.await_message("Ann left");
    crate::support::signal("INT", &served.process.0);
    assert!(
        served.process.0.wait().unwrap().success() && staying.outcome().unwrap_err().contains("has closed")
    );
}
