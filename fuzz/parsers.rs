//! Every parser of ours that meets a user's or a stranger's bytes, for libFuzzer. `fuzz/run` builds and runs it,
//! and `PARSER` says which.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use image::RgbImage;
use paintkart::content::reading::{self, Purpose};
use paintkart::content::{Manifest, Track, pack, picture};
use paintkart::net::protocol::{Ask, Errand, Frames, Hello, Inputs, News, Ranking, Versions};
use paintkart::net::wire::{self, Message};
use paintkart::net::{Denial, Invite};
use paintkart::replay::Replay;
use paintkart::store::{self, Choices, Online, Progress, Records, Settings};
use sim::Surface;

type Parser = fn(&[u8]);

const PARSERS: [(&str, Parser); 6] = [
    ("map", map),
    ("files", files),
    ("manifest", manifest),
    ("replay", replay),
    ("saves", saves),
    ("network", network),
];

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").expect("PARSER is set");
    PARSERS.iter().find(|parser| parser.0 == wanted).expect("PARSER names one").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

/// Each eight bytes are a box or its outline, since random pixels would never make a loop.
fn map(bytes: &[u8]) {
    let mut picture = RgbImage::from_pixel(128, 128, [255; 3].into());
    for &[left, top, right, bottom, thickness, red, green, blue] in bytes.as_chunks().0.iter().take(24) {
        let colour = Surface::ALL.get(usize::from(red)).map_or([red, green, blue], |surface| surface.rgb());
        let [left, top, right, bottom, thickness] =
            [left, top, right, bottom, thickness].map(|number| u32::from(number % 128));
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            if (x - left).min(right - 1 - x).min(y - top).min(bottom - 1 - y) < thickness {
                picture[(x, y)] = colour.into();
            }
        }
    }
    let plain = Manifest::default();
    reading::read(&image::DynamicImage::from(picture).into(), &plain.legend(), &plain.hints(), Purpose::Race)
        .ok();
}

/// A postcard's chunks, and what we read of a JPEG's.
fn files(bytes: &[u8]) {
    for (name, _) in pack::FILES {
        assert!(
            pack::read(&mut Cursor::new(bytes), name)
                .ok()
                .flatten()
                .is_none_or(|file| file.len() < bytes.len())
        );
    }
    picture::jpeg_is_whole(Cursor::new(bytes)).ok();
}

fn manifest(bytes: &[u8]) {
    if let Ok(manifest) = Manifest::parse(bytes) {
        assert!(manifest.hints().scale.is_none_or(|scale| scale.is_normal() && scale > 0.0));
        manifest.legend();
    }
}

/// The bytes are what is inside the checksum and the deflating. Whatever opens is then played.
fn replay(bytes: &[u8]) {
    static TRACK: LazyLock<Track> =
        LazyLock::new(|| Track::load("sunbowl".as_ref()).expect("it is built in"));
    let body = miniz_oxide::deflate::compress_to_vec(bytes, 0);
    let file = [b"PKREPLAY\x01", &xxhash_rust::xxh3::xxh3_64(&body).to_le_bytes()[..], &body].concat();
    let Ok(mut replay) = Replay::from_bytes(&file) else { return };
    (replay.header.track_hash, replay.header.variant) = (TRACK.hash, TRACK.variant);
    let (mut runner, ghost) =
        (replay.watch(&TRACK).expect("it is its track"), replay.ghost(&TRACK).expect("it is its track"));
    for tick in [1, replay.recording().ticks / 2, u32::MAX] {
        runner.seek(tick);
        assert_eq!(runner.standings().count(), runner.race.karts.len());
        ghost.split_ms(&runner, 0);
    }
}

fn saves(bytes: &[u8]) {
    let bytes = Some(bytes);
    _ = (store::parse::<Settings>(bytes), store::parse::<Choices>(bytes), store::parse::<Records>(bytes));
    _ = (store::parse::<Progress>(bytes), store::parse::<Online>(bytes));
}

fn network(bytes: &[u8]) {
    fn round_trip<T: Message + PartialEq>(bytes: &[u8]) {
        assert!(
            wire::decode::<T>(bytes)
                .iter()
                .all(|message| wire::decode(&wire::encode(message)).as_ref() == Ok(message))
        );
    }
    let decoders = [
        round_trip::<Versions>,
        round_trip::<Hello>,
        round_trip::<Ask>,
        round_trip::<News>,
        round_trip::<Inputs>,
        round_trip::<Frames>,
        round_trip::<Errand>,
        round_trip::<Result<Ranking, Denial>>,
    ];
    decoders.iter().for_each(|decode| decode(bytes));
    if let Ok(invite) = String::from_utf8_lossy(bytes).parse::<Invite>() {
        assert_eq!(invite.to_string().parse(), Ok(invite));
    }
}
