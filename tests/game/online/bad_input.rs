//! The limits, and messages that make no sense.

use std::fmt::Debug;

use paintkart::content::{Track, pack};
use paintkart::net::protocol::*;
use paintkart::net::wire::{self, Message};
use paintkart::net::{Chat, Denial, Feed, Key, Label, Link, Name, Prediction, dial};
use paintkart::runner::Field;
use paintkart::server::{Contest, Downlink};

use super::support::{Hosted, next_denial, until};
use crate::support::{folder, png, ring};

/// Sends these as the first messages of a connection, and gives the reason that the server hangs up with.
fn hung_up_on(hosted: &Hosted, messages: impl FnOnce(&quinn::Connection) -> Vec<Vec<u8>>) -> Denial {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let (_endpoint, connection) = dial(&hosted.server.invite).await.unwrap();
        let (mut send, _receive) = connection.open_bi().await.unwrap();
        for message in messages(&connection) {
            wire::write_bytes(&mut send, &message).await.ok();
        }
        connection.closed().await.into()
    })
}

fn hello(connection: &quinn::Connection) -> Hello {
    let key = Key::fresh();
    Hello {
        name: Name::new("Ann"),
        key: key.public(),
        signature: key.sign(connection),
        entry: Some(Entry::default()),
    }
}

#[test]
fn a_connection_that_breaks_a_rule_is_told_which_and_the_room_goes_on() {
    let hosted = Hosted::start(|_| {});
    let mut bystander = hosted.join("Bystander", Entry::default()).unwrap();
    let [protocol, rules] = VERSIONS.0;
    for versions in [[protocol + 1, rules], [protocol, rules + 1]] {
        assert_eq!(hung_up_on(&hosted, |_| vec![wire::encode(&Versions(versions))]), Denial::Version);
    }
    let borrowed = |connection: &_| {
        vec![
            wire::encode(&VERSIONS),
            wire::encode(&Hello { key: Key::fresh().public(), ..hello(connection) }),
        ]
    };
    assert_eq!(hung_up_on(&hosted, borrowed), Denial::BadMessage, "another's key");

    let say = |text: &str| postcard::to_stdvec(&(1_u8, text)).unwrap();
    assert_eq!(wire::decode(&say("hello")), Ok(Ask::Say(Chat::new("hello"))));
    for (asks, denial) in [
        (vec![say(&"a".repeat(121))], Denial::BadMessage),
        (vec![say("\u{1b}[2J")], Denial::BadMessage),
        (vec![say("\u{202e}olleh")], Denial::BadMessage),
        (vec![wire::encode(&Ask::Choose(Choice { kind: 8, ..Choice::default() }))], Denial::BadMessage),
        (vec![vec![0; 1025]], Denial::TooLarge),
        (vec![wire::encode(&Ask::Loaded(9)); 2000], Denial::TooFast),
    ] {
        assert_eq!(
            hung_up_on(&hosted, |connection| [
                vec![wire::encode(&VERSIONS), wire::encode(&hello(connection))],
                asks
            ]
            .concat()),
            denial
        );
    }
    bystander.ask(Ask::Say(Chat::new("still here")));
    until(&mut bystander, "its own line", |session| {
        session.chat().count() == 1 && session.lobby.members.len() == 1
    });
}

#[test]
fn one_address_gets_only_so_many_connections_and_a_room_only_so_many_members() {
    let hosted = Hosted::start(|config| config.most_from_one_address = 3);
    let visits = [(); 4].map(|()| Link::open(&hosted.server.invite, &Key::fresh(), Name::new("Ann"), None));
    assert_eq!(visits.each_ref().map(|visit| visit.as_ref().err()), [None, None, None, Some(&Denial::Busy)]);

    let hosted = Hosted::start(|_| {});
    let join = |watches| {
        hosted.join("Ann", Entry { choice: Choice { watches, ..Choice::default() }, ..Entry::default() })
    };
    let mut members =
        Vec::from_iter([false, true].repeat(16).into_iter().map(|watches| join(watches).unwrap()));
    assert_eq!([false, true].map(|watches| join(watches).err()), [Some(Denial::Full); 2]);
    members[1].choose(Choice::default());
    assert!(next_denial(&mut members[1]) == Ok(Denial::Full) && members[1].choice().watches);
}

#[test]
fn a_track_that_is_offered_goes_through_the_limits_of_any_file() {
    let hosted = Hosted::start(|_| {});
    let link =
        Link::open(&hosted.server.invite, &Key::fresh(), Name::new("Ann"), Some(Entry::default())).unwrap();
    let packed = |collision: &image::RgbImage| {
        pack::write(&png(&image::RgbImage::new(4, 4)), &[("collision.png", png(collision))]).unwrap()
    };
    for postcard in [
        png(&ring()),
        packed(&image::RgbImage::new(9000, 2)),
        packed(&image::RgbImage::new(99, 99)),
        Vec::new(),
    ] {
        assert_eq!(link.caller.offer(Label::new("Ring"), &postcard), Err(Denial::BadTrack));
    }
    assert_eq!(
        link.caller.offer(Label::new("Ring"), &vec![0; MOST_POSTCARD_BYTES + 1]),
        Err(Denial::TooLarge)
    );
    assert_eq!(link.caller.fetch(7), Err(Denial::UnknownTrack));
    let hash = link.caller.offer(Label::new("Ring"), &packed(&ring())).unwrap();
    assert_eq!(hash, Track::load(folder("").path()).unwrap().hash);

    let visitor = Link::open(&hosted.server.invite, &Key::fresh(), Name::new("Eve"), None).unwrap();
    assert_eq!(visitor.caller.fetch(hash), Err(Denial::BadMessage), "tracks are for those in the room");
    assert!((0..2000).any(|_| link.caller.fetch(7) == Err(Denial::TooFast)));
}

/// Damages a message in many ways, and gives those that still decode. Each must encode as something that reads the same.
fn survivors<T: Message + PartialEq + Debug>(sound: &T, rng: &mut fastrand::Rng) -> Vec<T> {
    let whole = wire::encode(sound);
    assert_eq!(wire::decode(&whole).as_ref(), Ok(sound));
    let damaged = |_| {
        let mut bytes = whole.clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            match rng.u8(..5) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, rng.u8(..)),
                2 => drop(bytes.splice(at..at, [255; 9])),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = rng.u8(..) >> rng.u8(..8)),
            }
        }
        wire::decode::<T>(&bytes).ok()
    };
    let survivors = Vec::from_iter((0..3000).filter_map(damaged));
    assert!(survivors.len() < 3000, "{sound:?}");
    survivors
        .iter()
        .for_each(|message| assert_eq!(wire::decode(&wire::encode(message)).as_ref(), Ok(message)));
    survivors
}

#[test]
fn no_damaged_message_upsets_its_decoder_or_the_race_that_it_is_given_to() {
    let rng = &mut fastrand::Rng::with_seed(8);
    let (name, choice) =
        (Name::new("Zoë"), Choice { kind: 3, watches: false, is_ready: true, vote: Some(1 << 60) });
    let track = Candidate { hash: 5, id: Label::new("ring"), name: Label::new("Ring") };
    let board = Board { track_hash: 5, variant: Default::default(), class: Default::default(), laps: 3 };
    let entry = Some(Entry { room: Label::new("den"), password: Label::new("sesame"), choice });
    survivors(&VERSIONS, rng);
    survivors(&Hello { name: name.clone(), key: Key::fresh().public(), signature: vec![9; 64], entry }, rng);
    for ask in [
        Ask::Choose(choice),
        Ask::Say(Chat::new("hi there")),
        Ask::Loaded(1),
        Ask::Rule(Rules::default()),
        Ask::Kick(2),
    ] {
        survivors(&ask, rng);
    }
    for errand in [
        Errand::Offer(Label::new("Ring")),
        Errand::Fetch(5),
        Errand::Submit,
        Errand::Rank(board),
        Errand::Ghost(board, name.clone()),
    ] {
        survivors(&errand, rng);
    }
    let rows = vec![Row { place: 1, name: name.clone(), time_ms: 61_000, kind: 2 }];
    survivors(&Ok::<_, Denial>(Ranking { total: 1, rows, own_place: Some(1) }), rng);
    survivors(&Ok::<_, Denial>(5_u64), rng);
    survivors(&Err::<(), _>(Denial::Copied), rng)
        .iter()
        .flat_map(|answer| answer.err())
        .for_each(|denial| assert!(!denial.to_string().is_empty()));
    let lobby = Lobby {
        members: vec![Member { id: 1, name: name.clone(), choice }],
        ballot: vec![track.clone()],
        ..Lobby::default()
    };
    for news in [
        News::Welcome(1),
        News::Lobby(lobby),
        News::Said(1, name.clone(), Chat::new("hi")),
        News::End(End { frames: 9, hash: 9 }),
    ] {
        for news in survivors(&news, rng) {
            assert!(
                !matches!(news, News::Said(_, name, text) if format!("{name}{text}").contains(char::is_control))
            );
        }
    }

    let course = Track::load(folder("").path()).unwrap().course;
    let start = Start {
        race: 1,
        track,
        field: Field::new(1, 2, None, &[]),
        names: vec![None, Some(name)],
        own_kart: Some(1),
    };
    let frames =
        survivors(&Frames { race: 1, first: 0, inputs: vec![sim::Input::analog(1.0, 0.3).into(); 12] }, rng);
    let inputs = survivors(
        &Inputs { race: 1, has_frames: 2, latest: (1..3).map(|frame| (frame, Packed::default())).collect() },
        rng,
    );
    for news in survivors(&News::Start(start), rng) {
        let News::Start(start) = news else { continue };
        let (mut feed, mut client, mut server) = (
            Feed::new(&start),
            Prediction::new(&start, course.clone()),
            Contest::new(&start, course.clone()),
        );
        let mut downlink = Downlink::default();
        for _ in 0..4 {
            let inputs = &inputs[rng.usize(..inputs.len())];
            feed.add(&frames[rng.usize(..frames.len())]);
            client.advance(&feed, FRAME * rng.u32(..99), FRAME, Some(Default::default()));
            server.hear(0, &inputs.latest);
            downlink.acknowledge(inputs.has_frames, &server);
            let has_ended = server.step().is_some();
            assert!(downlink.due(&server, has_ended).1.is_some_and(|frames| !frames.inputs.is_empty()));
        }
    }
}
