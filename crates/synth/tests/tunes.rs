//! The game's own tunes, held to their chords and keys, and the voices that play them.

use std::f32::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use paintkart_synth::{Chord, Instruments, MUSIC_RATE, Player, Score, Tune};

fn assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

fn score(text: &str, instruments: &str) -> Result<Score, String> {
    toml::from_str::<Tune>(text).unwrap().score(&toml::from_str::<Instruments>(instruments).unwrap())
}

fn tunes() -> Vec<(String, Score)> {
    let instruments = fs::read_to_string(assets().join("sounds/instruments.toml")).unwrap();
    let read = |path: PathBuf| {
        let name = path.file_name().unwrap().display().to_string();
        let score = score(&fs::read_to_string(path).unwrap(), &instruments);
        (name.clone(), score.unwrap_or_else(|cause| panic!("{name}: {cause}")))
    };
    let tunes: Vec<_> =
        assets().join("music").read_dir().unwrap().map(|file| read(file.unwrap().path())).collect();
    assert!(tunes.len() >= 7);
    tunes
}

/// Two bars of one line on a bare sawtooth, a second each.
fn sketch(line: &str) -> Result<Score, String> {
    let tune = format!(
        "key = 'C major'\ntempo = 240\nbeats = 4\necho_beats = 1\norder = ['a']\n\
         parts.lead = {{ instrument = 'saw', level = 1 }}\nsections.a = {{ chords = 'C | Am7', lead = '{line}' }}"
    );
    score(&tune, "saw = [{ wave = 'saw' }]")
}

#[test]
fn notes_are_in_key_and_strong_beats_are_in_the_chord() {
    let mut faults = Vec::new();
    for (name, score) in tunes() {
        let is_pitched = |name: &str| !["kick", "snare", "hat", "crash", "drum"].contains(&name);
        for track in score.tracks.iter().filter(|track| is_pitched(&track.name)) {
            for note in &track.notes {
                let beat = (note.start + 1e-4).fract() * score.beats;
                let is_strong = beat < 0.01 || (score.beats == 4.0 && (beat - 2.0).abs() < 0.01);
                let is_passing = !is_strong && note.length * score.beats < 1.4;
                // A riff moves against one chord by design.
                let is_free = is_passing || (track.name == "keys" && note.length * score.beats < 0.6);
                let fits = Chord::at(&score.chords, note.start).unwrap().contains(note.pitch)
                    || (is_free && score.scale.contains(&(note.pitch % 12)));
                if !fits || !(28..=96).contains(&note.pitch) {
                    faults.push(format!("{name}, {}: {note:?}", track.name));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn tunes_are_stereo_and_level_with_no_gap_clipping_or_seam() {
    for (name, score) in tunes() {
        assert!((40.0..=70.0).contains(&score.seconds()), "{name} lasts {} s", score.seconds());
        let frames: Vec<[f32; 2]> = Player::whole_loop(score.clone()).collect();
        let level = |frames: &[[f32; 2]], side: f32| {
            let power = frames.iter().map(|[left, right]| (left + side * right).powi(2)).sum::<f32>();
            (power / frames.len() as f32).sqrt() / 2.0
        };
        let whole = level(&frames, 1.0);
        assert!((0.09..0.2).contains(&whole), "{name} has a level of {whole}");
        assert!(level(&frames, -1.0) > 0.1 * whole, "{name} is not stereo");
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() < 1.0), "{name} clips");
        assert!(frames.chunks_exact(3200).all(|chunk| level(chunk, 1.0) > 0.04 * whole), "{name} has a gap");

        // Playing on past the end gives the loop's start again, tails and all.
        let mut player = Player::new(score);
        let third_pass = std::iter::repeat_with(|| player.next_frame()).skip(2 * frames.len()).take(32_000);
        assert!(third_pass.zip(&frames).all(|(a, b)| (a[0] - b[0]).abs() < 1e-4), "{name} has a seam");
    }
}

#[test]
fn a_high_sawtooth_is_in_tune_and_does_not_alias() {
    let frames: Vec<[f32; 2]> = Player::whole_loop(sketch("A7 | -").unwrap()).skip(3200).take(3200).collect();
    let strength = |hz: f32| {
        let along = |turn: f32| {
            let wave = |at: usize| (TAU * ((hz * at as f32 / MUSIC_RATE as f32).fract() + turn)).sin();
            frames.iter().enumerate().map(|(at, frame)| frame[0] * wave(at)).sum::<f32>()
        };
        along(0.0).hypot(along(0.25)) / 1600.0
    };
    assert!(strength(3520.0) > 0.6 && strength(4.0 * 3520.0) > 0.1);
    for harmonic in 5..9 {
        assert!(
            strength(MUSIC_RATE as f32 - harmonic as f32 * 3520.0) < 0.001,
            "harmonic {harmonic} folds back"
        );
    }
}

#[test]
fn lines_are_read_as_written_and_mistakes_are_named() {
    let notes = sketch("C#5 - . 3,8 | * -").unwrap().tracks.remove(0).notes;
    let read: Vec<_> = notes.iter().map(|note| (note.start, note.length, note.pitch)).collect();
    assert_eq!(read[..3], [(0.0, 0.5, 73), (0.75, 0.125, 64), (0.875, 0.125, 72)]);
    assert_eq!(read[3..], [69, 60, 64, 67].map(|pitch| (1.0, 1.0, pitch)));

    assert_eq!(sketch("C5 | H2").err().unwrap(), "section `a`: `lead`, bar 2: cannot read `H2`");
    assert!(sketch("C5 | C5 | C5").err().unwrap().contains("does not fit"));
}
