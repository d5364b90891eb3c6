//! The online screens, played in real time.

use std::path::Path;
use std::time::Instant;

use engine::{FRAME_TIME, Key};
use paintkart::content::{TEXT, Track};
use paintkart::net::protocol::{Ask, Choice, Entry};
use paintkart::net::{self, Chat, Denial, Invite, Link, Name, Session};
use paintkart::screens::{Entrance, LobbyScreen, OnlineRace, People, RankingsScreen, Stakes};

use super::support::{Hosted, Process, honest, next_denial, until};
use crate::menus::fumble_and_go_home;
use crate::support::{Game, drive_like_a_beginner, install_a_gutter};
use crate::tour::{Hands, Tour, look, point_at};

fn at_the_entrance(data: &Path, hands: Hands) -> Tour {
    let mut tour = Tour::begin(Game::saving_in(data, None), hands);
    tour.pick(&TEXT.online.title, 4);
    tour
}

/// Puts text in a field, as pasting does.
fn fill_in(game: &mut Game, label: &str, text: &str) {
    point_at(game, label);
    game.click(engine::Click::Left);
    game.0.input.type_text(&format!("\u{18}{text}"));
    game.keys(&[Key::Enter]);
}

fn session(game: &Game) -> &Session {
    game.0.game.shared.network.session.as_ref().expect("it is in a room")
}

fn race(game: &Game) -> &OnlineRace {
    game.0.game.screen().expect("a race is on")
}

/// At the game's own pace, since the server keeps real time.
fn play_until(game: &mut Game, is_so: impl Fn(&Game) -> bool) {
    let began = Instant::now();
    for frame in 1..3000 {
        if is_so(game) {
            return;
        }
        std::thread::sleep((FRAME_TIME * frame).saturating_sub(began.elapsed()));
        game.wait(1);
    }
    panic!("it never came to that");
}

fn expect_dialog(game: &mut Game, denial: Denial) {
    let words = String::from_iter(denial.to_string().chars().take(30));
    game.until(&words, |game| game.is_on::<Entrance>() && game.says(&words));
    look(game, "online-denied");
    game.keys(&[Key::Enter]);
}

#[test]
fn a_pad_hosts_a_game_and_races_a_friend_on_its_own_track() {
    let (data, away) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    install_a_gutter(data.path(), "gutter", "snow");
    let mut tour = at_the_entrance(data.path(), Hands::Pad);
    tour.0.change(|settings| (settings.name, settings.auto_throttle) = ("Hostess".into(), true));
    tour.look("online", |game| game.is_on::<Entrance>());
    tour.choose(&TEXT.online.host, 0);
    let invite = session(&tour.0).invite.clone();
    tour.0.until("the lobby", |game| game.says("Hostess"));
    assert!(tour.0.says(&invite.to_string()) && tour.0.says(&format!("forward UDP port {}", invite.port)));

    tour.choose(&TEXT.online.bring, 3);
    tour.0.push(engine::Button::Left);
    tour.choose("gutter", 0);
    tour.0.until("the vote", |game| game.is_on::<LobbyScreen>() && game.says("· gutter"));
    tour.choose(&TEXT.online.copy, 2);
    assert_eq!(tour.0.0.host.copied, Some(invite.to_string()));
    let friend = Process::start(
        away.path(),
        &["join", &invite.to_string(), "--name", "Friend", "--headless", "--json"],
    );
    tour.0.until("the friend", |game| game.says("Friend"));
    tour.0.wait(100);
    tour.look("lobby", |game| game.is_on::<LobbyScreen>());
    tour.choose(&TEXT.online.ready, -5);

    let Tour(mut game, _) = tour;
    play_until(&mut game, |game| game.is_on::<OnlineRace>() && race(game).race.shown.race.tick > 330);
    session(&game).ask(Ask::Say(Chat::new("Good luck!")));
    play_until(&mut game, |game| session(game).chat().count() == 1);
    look(&mut game, "online-race");
    // In another window, the race goes on.
    game.0.input.set_focused(false);
    play_until(&mut game, |game| race(game).has_ended());
    game.0.input.set_focused(true);
    game.until("the results", |game| game.says(&TEXT.results));
    look(&mut game, "online-results");
    let result = friend.outcome().unwrap();
    assert_eq!(
        (&result["hash"], &result["track"]),
        (&format!("{:016x}", race(&game).race.confirmed.race.hash()).into(), &"gutter".into())
    );
    assert!(game.says("Friend") && game.says("Hostess"));

    game.keys(&[Key::Enter]);
    assert!(game.is_on::<LobbyScreen>() && !session(&game).choice().is_ready);
    game.keys(&[Key::Escape]);
    assert!(game.is_on::<Entrance>());
    drop(game);
    let replay = data.path().join("replays").read_dir().unwrap().next().unwrap().unwrap().path();
    let track = Track::load(&data.path().join("tracks/gutter")).unwrap();
    assert!(paintkart::replay::Replay::load(&replay).unwrap().verify(&track).unwrap().race.is_over());
}

#[test]
fn a_pasted_invite_replaces_the_last_and_a_host_is_asked_before_sending_a_guest_away() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut host, mut guest] = homes.each_ref().map(|home| at_the_entrance(home.path(), Hands::Keys).0);
    host.keys(&[Key::Enter]);
    guest.keys(&[Key::Down]);
    let paste = |game: &mut Game, text: &str| {
        game.0.input.type_text(text);
        game.wait(1);
        game.keys(&[Key::Enter]);
    };
    paste(&mut guest, "127.0.0.1:7420");
    expect_dialog(&mut guest, Denial::BadInvite);
    paste(&mut guest, &session(&host).invite.to_string());
    assert!(guest.is_on::<LobbyScreen>());
    host.until("the guest", |host| session(host).lobby.members.len() == 2);

    host.keys(&[Key::Escape]);
    assert!(host.says(&TEXT.online.close));
    look(&mut host, "lobby-closing");
    host.keys(&[Key::Escape]);
    assert!(host.is_on::<LobbyScreen>() && !host.says(&TEXT.online.close));
    host.keys(&[Key::Escape, Key::Enter]);
    expect_dialog(&mut guest, Denial::Closed);
}

#[test]
fn a_full_lobby_fits_and_its_chat_is_muted_and_its_members_kicked() {
    let (hosted, data) = (Hosted::start(|_| {}), tempfile::tempdir().unwrap());
    let mut game = at_the_entrance(data.path(), Hands::Mouse).0;
    fill_in(&mut game, &TEXT.online.join_by_invite, &format!(" {} ", hosted.server.invite));
    let join = |number: usize| {
        let choice =
            Choice { watches: number >= 15, is_ready: number.is_multiple_of(3), ..Choice::default() };
        hosted
            .join(
                &if number == 0 { "Pest".into() } else { "W".repeat(16) },
                Entry { choice, ..Entry::default() },
            )
            .unwrap()
    };
    let mut others = Vec::from_iter((0..20).map(join));
    others[1].ask(Ask::Say(Chat::new(&"W".repeat(120))));
    others[0].ask(Ask::Say(Chat::new("buy my stuff")));
    fill_in(&mut game, &TEXT.online.chat, "Hello all");
    game.until("the chat", |game| {
        session(game).lobby.members.len() == 21 && session(game).chat().count() == 3
    });
    until(&mut others[2], "the line", |other| other.chat().any(|said| &*said.text == "Hello all"));
    look(&mut game, "lobby-full");

    let mut tour = Tour(game, Hands::Mouse);
    for label in [&*TEXT.online.people, "Pest ", &TEXT.online.mute[0]] {
        tour.choose(label, 0);
    }
    tour.look("people", |game| game.is_on::<People>() && session(game).chat().count() == 2);
    tour.choose("Pest (muted)", 0);
    tour.choose(&TEXT.online.kick, 0);
    assert_eq!(next_denial(&mut others[0]), Err(Denial::Kicked));
    fumble_and_go_home(tour.0, 50);
}

#[test]
fn whatever_keeps_a_player_out_gets_a_plain_dialog() {
    let (hosted, data) = (Hosted::start(|_| {}), tempfile::tempdir().unwrap());
    let (mut game, invite) = (at_the_entrance(data.path(), Hands::Mouse).0, hosted.server.invite.to_string());
    let members = Vec::from_iter((0..16).map(|_| hosted.join("Ann", Entry::default()).unwrap()));
    for (typed, denial) in [(&invite[1..20], Denial::BadInvite), (&invite, Denial::Full)] {
        fill_in(&mut game, &TEXT.online.join_by_invite, typed);
        expect_dialog(&mut game, denial);
    }
    drop(members);
    fill_in(&mut game, &TEXT.online.join_by_invite, &invite);
    assert!(game.is_on::<LobbyScreen>());
    drop(hosted);
    expect_dialog(&mut game, Denial::Closed);
    fill_in(&mut game, &TEXT.online.join_by_invite, &invite);
    expect_dialog(&mut game, Denial::NoAnswer);
}

#[test]
fn a_record_waits_for_a_server_is_sent_once_and_any_time_there_is_a_ghost() {
    let data = tempfile::tempdir().unwrap();
    install_a_gutter(data.path(), "gutter", "city");
    let track = || Track::load(&data.path().join("tracks/gutter")).unwrap();
    let start = |port: u16| {
        Hosted::start(|config| {
            (config.tracks, config.folder, config.listen) =
                (vec![track()], data.path().join("remote"), ([127, 0, 0, 1], port).into())
        })
    };
    let total = |invite: &Invite, game: &Game| {
        let board = net::protocol::Board {
            track_hash: track().hash,
            variant: Default::default(),
            class: game.0.game.shared.choices.class,
            laps: 1,
        };
        Link::open(invite, &net::Key::fresh(), Name::new("Visitor"), None)
            .unwrap()
            .caller
            .ranking(board)
            .unwrap()
            .total
    };
    let hosted = start(0);
    let invite = hosted.server.invite.clone();
    for number in 0..12 {
        let link =
            Link::open(&invite, &net::Key::fresh(), Name::new(&format!("Rival {number}")), None).unwrap();
        let run = super::support::trial(&track(), 5, 0, |runner, input| {
            input.throttle *= i8::from(runner.race.tick > 300 + number)
        });
        link.caller.submit(&run.to_bytes()).unwrap();
    }

    let mut game = Tour::begin(Game::saving_in(data.path(), None), Hands::Keys).0;
    game.change(|settings| settings.name = "Me".into());
    game.keys(&[Key::Right, Key::Right, Key::Enter, Key::Left, Key::Enter, Key::Enter]);
    game.wait(150);
    drive_like_a_beginner(&mut game);
    game.keys(&[Key::Escape, Key::Escape, Key::Down, Key::Right, Key::Enter]);
    assert!(
        total(&invite, &game) == 12 && !data.path().join("player.key").exists(),
        "nothing is sent until a server is picked"
    );
    drop(hosted);
    fill_in(&mut game, &TEXT.online.ranking_server, &invite.to_string());
    game.wait(50);
    drop(game);

    let _hosted = start(invite.port);
    let mut tour = at_the_entrance(data.path(), Hands::Mouse);
    tour.0.until("the record's receipt", |game| game.0.game.shared.online.sent.len() == 1);
    tour.0.wait(2000);
    assert_eq!((total(&invite, &tour.0), tour.0.0.game.shared.online.sent.len()), (13, 1));
    tour.choose(&TEXT.online.rankings, 0);
    let mut game = tour.0;
    game.until("the first track's times", |game| game.says(&TEXT.online.no_times));
    game.0.game.shared.library.chosen = 16;
    game.until("the times", |game| game.is_on::<RankingsScreen>() && game.says("13 times"));
    assert!(game.read().iter().any(|line| line.text == "Me") && game.says("Rival"));
    look(&mut game, "rankings");

    let best = game.read().into_iter().find(|line| line.text.starts_with("0:")).unwrap().text;
    point_at(&mut game, &best);
    game.click(engine::Click::Left);
    for again in [&[][..], &[Key::Escape, Key::Down, Key::Enter]] {
        game.keys(again);
        game.settle();
        let Stakes::TimeTrial { ghost: Some(ghost), .. } = &game.screen().plan().stakes else {
            panic!("no ghost")
        };
        assert_eq!(paintkart::scene::hud::Clock(ghost.score().lap_ends_ms[0]).to_string(), best);
    }
    assert_eq!(
        Link::open(&invite, &net::Key::fresh(), Name::new("me"), None).unwrap().caller.submit(&honest(
            &track(),
            2,
            0
        )),
        Err(Denial::NameTaken)
    );
}
