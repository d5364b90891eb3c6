//! Sounds as files: exported, and a player's own.

use std::fs;

use engine::{FileStream, Sound, Stream, Voice};
use paintkart::content::overrides;
use paintkart::sound::{self, Cue};

use super::{Samples, hear, hear_once, loudness, own_process, pitch, wav};

/// A quarter of a second of a sine, twice as loud on the left.
const OGG: &[u8] = include_bytes!("../fixtures/200-hz.ogg");
const MP3: &[u8] = include_bytes!("../fixtures/200-hz.mp3");

#[test]
fn exported_sounds_are_listed_small_and_free_of_clicks_at_their_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, page) = (folder.path().join("music/menu.wav"), include_str!("../../../docs/sound.md"));
    fs::create_dir(kept.parent().unwrap()).unwrap();
    fs::write(&kept, "mine").unwrap();
    sound::export(folder.path()).unwrap();
    assert_eq!(fs::read(&kept).unwrap(), b"mine");
    assert_eq!(kept.parent().unwrap().read_dir().unwrap().count(), 7);
    assert!(sound::export(&kept).unwrap_err().file.starts_with(&kept));

    let mut frames = 0;
    for file in folder.path().join("sounds").read_dir().unwrap().map(|file| file.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let samples: Vec<i32> =
            hound::WavReader::open(&file).unwrap().samples().map(Result::unwrap).collect();
        let ends = [&samples[samples.len() - 2..], &samples[..2]].concat();
        let jolt =
            |around: &[i32]| around.windows(3).map(|three| (three[0] - 2 * three[1] + three[2]).abs()).max();
        assert!(jolt(&ends) <= jolt(&samples), "{name} clicks at its seam");
        if !name.starts_with("engine-") && !name.starts_with("tyres-") {
            assert_eq!((ends[1], ends[2]), (0, 0), "{name}");
            assert!(page.contains(&format!("`{name}`")), "{name} is not in docs/sound.md");
        }
        frames += samples.len();
    }
    assert!((4 << 20..6 << 20).contains(&(frames * size_of::<[f32; 2]>())), "{frames} frames");
}

#[test]
fn files_of_any_kind_rate_and_channel_count_play_in_tune() {
    for bytes in [OGG.to_vec(), MP3.to_vec(), wav(1, 8000, 0.25), wav(2, 192_000, 0.25), wav(6, 44_100, 0.25)]
    {
        let sound = Sound::decode(bytes.clone(), 1).unwrap();
        let samples = hear_once(7, 0, |mixer| mixer.play(&sound, Voice::default()));
        assert_eq!(pitch(&samples, 100..400), 200.0);
        assert!(loudness(&samples, 1) > 0.1);

        let mut stream = FileStream::new(bytes, 1).unwrap();
        let rate = stream.sample_rate() as usize;
        let second: Samples = (0..rate).map(|_| stream.next_frame()).collect();
        assert!(second.chunks_exact(rate / 100).all(|chunk| loudness(chunk, 0) > 0.1), "the loop has a gap");
    }
}

#[test]
fn bad_files_are_refused_with_a_cause() {
    let whole = wav(1, 8000, 0.5);
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (b"some words".repeat(50), "it is not OGG"),
        (whole[..3000].to_vec(), "cut short"),
        (wav(1, 8000, 0.0), "no sound"),
        (wav(1, 8000, 2.5), "over the limit of 2 seconds"),
        (wav(1, 500, 1.0), "sample rate"),
    ] {
        for refusal in [Sound::decode(bytes.clone(), 2).err(), FileStream::new(bytes, 2).err()] {
            assert!(refusal.as_ref().is_some_and(|refusal| refusal.contains(cause)), "{cause}: {refusal:?}");
        }
    }

    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for whole in [OGG, MP3, &whole].repeat(60) {
        let mut bytes = whole.to_vec();
        for reach in [48, 400, whole.len()] {
            bytes[random.usize(..reach)] = random.u8(..);
        }
        refused += usize::from(Sound::decode(bytes, 2).is_err());
    }
    assert!(refused > 30, "{refused}");
}

#[test]
fn a_players_files_take_the_place_of_sounds_and_tunes() {
    let Some(folder) = own_process() else { return };
    for (name, bytes) in
        [("sounds/Boost.wav", OGG), ("sounds/go.mp3", b""), ("music/snow.ogg", &wav(2, 44_100, 0.5))]
    {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
    overrides::use_folder(&folder, &paintkart::sound::names()).unwrap();
    let once = |cue| hear_once(7, 0, |mixer| sound::play(mixer, cue));
    assert_eq!(pitch(&once(Cue::Boost), 100..400), 200.0);
    assert_eq!(pitch(&once(Cue::Go), 700..1000), 880.0);
    assert_eq!(pitch(&hear(30, |_, mixer| sound::music(mixer, "snow", 1.0)), 100..400), 200.0);
    let warnings: Vec<String> = overrides::warnings(0).iter().map(ToString::to_string).collect();
    assert!(matches!(&warnings[..], [only] if only.ends_with("go.mp3: it is empty")), "{warnings:?}");
}
