//! Rooms: who gets in, the lobby, the chat and the vote.

use std::sync::Arc;

use paintkart::content::{Track, installed_tracks};
use paintkart::net::protocol::{Ask, Choice, Entry, Rules};
use paintkart::net::{Chat, Denial, Fingerprint, Invite, Key, Label, Name, Session, Turn};

use super::support::{Hosted, next_denial, patiently, until};
use crate::support::folder;

fn entry(room: &str, password: &str) -> Entry {
    Entry { room: Label::new(room), password: Label::new(password), ..Entry::default() }
}

fn names(session: &Session) -> Vec<&str> {
    session.lobby.members.iter().map(|member| &*member.name).collect()
}

fn get_ready(session: &mut Session) {
    session.choose(Choice { is_ready: true, ..session.choice() });
}

#[test]
fn a_room_keeps_its_password_and_its_chat_to_itself() {
    let hosted = Hosted::start(|_| {});
    let mut ann = hosted.join("Ann", entry("Den", "sesame")).unwrap();
    assert_eq!(
        ["", "Sesame"].map(|password| hosted.join("Eve", entry("den", password)).err()),
        [Some(Denial::Password); 2]
    );
    let [mut twin, mut outsider] =
        [entry("DEN", "sesame"), entry("", "mine")].map(|entry| hosted.join("ANN", entry).unwrap());
    twin.ask(Ask::Say(Chat::new("<b>hello</b>\u{1b}[2J")));
    outsider.ask(Ask::Say(Chat::new("anyone?")));
    until(&mut ann, "both, and a line", |ann| names(ann) == ["Ann", "ANN 2"] && ann.chat().count() == 1);
    until(&mut outsider, "its own line", |outsider| {
        names(outsider) == ["ANN"] && outsider.chat().count() == 1
    });
    assert_eq!(&*ann.chat().next().unwrap().text, "<b>hello</b> [2J");
    assert!(hosted.join("Ben", Entry::default()).is_ok(), "the main room takes no lock");
    ann.muted.push(ann.lobby.members[1].id);
    assert_eq!(ann.chat().count(), 0);

    (0..12).for_each(|_| twin.ask(Ask::Say(Chat::new("spam"))));
    assert_eq!(next_denial(&mut twin), Ok(Denial::TooFast));
    let locked = Hosted::start(|config| config.password = Label::new("all"));
    assert_eq!(
        [("new", ""), ("new", "all")].map(|(room, password)| locked.join("Eve", entry(room, password)).err()),
        [Some(Denial::Password), None]
    );
}

#[test]
fn only_the_owner_rules_and_kicks_and_whoever_is_kicked_stays_out() {
    let (hosted, key) = (Hosted::start(|_| {}), Key::fresh());
    let pest =
        |name| Session::join(hosted.server.invite.clone(), &key, Name::new(name), Entry::default(), None);
    let (mut owner, mut second) = (hosted.join("Owner", Entry::default()).unwrap(), pest("Pest").unwrap());
    until(&mut second, "both", |second| names(second).len() == 2);
    second.ask(Ask::Kick(second.lobby.members[0].id));
    second.ask(Ask::Rule(Rules { laps: Some(99), ..Rules::default() }));
    second.choose(Choice { kind: 5, ..Choice::default() });
    until(&mut owner, "the kart", |owner| {
        owner.lobby.members.get(1).is_some_and(|member| member.choice.kind == 5)
    });
    assert!(owner.owns_the_room() && owner.lobby.rules.laps.is_none());

    owner.ask(Ask::Kick(owner.lobby.members[1].id));
    assert_eq!((next_denial(&mut second), pest("Other").err()), (Err(Denial::Kicked), Some(Denial::Kicked)));
    let mut heir = hosted.join("Heir", Entry::default()).unwrap();
    drop(owner);
    until(&mut heir, "the room", Session::owns_the_room);
    drop(hosted);
    assert_eq!(next_denial(&mut heir), Err(Denial::Closed));
}

#[test]
fn the_vote_goes_to_a_track_that_was_just_painted_and_it_is_sent_and_kept() {
    let (hosted, painted, tracks) =
        (Hosted::start(|_| {}), folder("name = '../Fresh'\nscale = 2.5"), tempfile::tempdir().unwrap());
    let mut painter = hosted.join("Painter", Entry::default()).unwrap();
    let friend = Session::join(
        hosted.server.invite.clone(),
        &Key::fresh(),
        Name::new("Friend"),
        Entry::default(),
        Some(tracks.path().into()),
    );
    let (mut friend, mut idler) = (
        friend.unwrap(),
        hosted
            .join(
                "Idler",
                Entry { choice: Choice { watches: true, ..Choice::default() }, ..Entry::default() },
            )
            .unwrap(),
    );
    let track = Arc::new(Track::load(painted.path()).unwrap());
    until(&mut painter, "the ballot", |painter| !painter.lobby.ballot.is_empty());
    painter.vote_for(Arc::clone(&track));
    until(&mut painter, "its vote", |painter| painter.choice().vote == Some(track.hash));
    until(&mut friend, "the offer", |friend| {
        friend.lobby.ballot.last().is_some_and(|last| &*last.name == "../Fresh")
    });
    friend.choose(Choice { vote: Some(track.hash), kind: 6, ..Choice::default() });
    idler.choose(Choice { vote: Some(friend.lobby.ballot[3].hash), ..idler.choice() });
    [&mut painter, &mut friend].into_iter().for_each(get_ready);

    let [(start, raced), (watched, _)] = [&mut friend, &mut idler].map(|session| {
        patiently("the race", || {
            if let Some(Turn::Race(start, track)) = session.poll().unwrap() {
                Some((start, track))
            } else {
                None
            }
        })
    });
    assert_eq!(
        (raced.hash, start.field.entrants[start.own_kart.unwrap()].kind, watched.own_kart),
        (track.hash, 6, None)
    );
    assert_eq!((start.names.len(), start.names.iter().flatten().count()), (4, 2));
    let kept = installed_tracks(tracks.path());
    assert!(matches!(&kept[..], [(source, listing)] if *source == raced.source && listing.id == "fresh"));
}

#[test]
fn a_countdown_starts_when_half_are_ready_and_shortens_when_all_are() {
    let hosted = Hosted::start(|_| {});
    let mut sessions = ["A", "B", "C"].map(|name| hosted.join(name, Entry::default()).unwrap());
    let seconds = [1, 2, 3].map(|ready| {
        get_ready(&mut sessions[ready - 1]);
        let count =
            |session: &Session| session.lobby.members.iter().filter(|member| member.choice.is_ready).count();
        until(&mut sessions[0], "their readiness", |session| count(session) == ready);
        sessions[0].lobby.starts_in_seconds
    });
    assert!(matches!(seconds, [None, Some(29..=30), Some(1..=2)]), "{seconds:?}");
}

#[test]
fn a_server_with_another_certificate_is_not_spoken_to() {
    let hosted = Hosted::start(|_| {});
    let invite = Invite { fingerprint: Fingerprint::of(b"another"), ..hosted.server.invite.clone() };
    assert_eq!(
        Session::join(invite, &Key::fresh(), Name::new("Ann"), Entry::default(), None).err(),
        Some(Denial::Impostor)
    );
}

#[test]
fn an_invite_is_read_as_people_pass_it_on() {
    let invite = Invite {
        host: "play.my-home.example".into(),
        port: 7420,
        fingerprint: "f016k6z45j58whqvqd2g2wk52w".parse().unwrap(),
    };
    let (text, letters) = (invite.to_string(), invite.fingerprint.to_string());
    assert!(letters.len() == 26 && letters.contains('0') && letters.contains('1'), "{letters}");
    let misread = format!("{}:7420-{}", invite.host, letters.replace('0', "O").replace('1', "l"));
    let broken = format!("{}\r\n{}", &text[..30], &text[30..]);
    for typed in [
        text.to_uppercase(),
        format!(" \"{text}\".\n"),
        format!("\u{feff}`{text}`"),
        text.replace("0-", "0 \u{2013} "),
        misread,
        broken,
    ] {
        assert_eq!(typed.parse(), Ok(invite.clone()), "{typed}");
    }
    let by_number = Invite { host: "fe80::1".into(), ..invite };
    assert_eq!(by_number.to_string().parse(), Ok(by_number));
    for typed in [&text[..text.len() - 1], &text.replace(":7420", ""), &text.replace("7420", "0"), ""] {
        assert_eq!(typed.parse::<Invite>(), Err(Denial::BadInvite), "{typed}");
    }
}
