//! The samples that kira mixes.

use blit::DrawList;
use engine::{Context, FRAME_TIME, Flow, Key, Mixer, Recorder, Stage, Voice};
use glam::Vec2;
use paintkart::runner::{Player, Runner};
use paintkart::screens::App;
use paintkart::sound::{ENGINE_HZ, RaceSound, SOUNDS};

use crate::support::plan;

type Samples = Vec<[f32; 2]>;

fn record<G: engine::Game>(stage: &mut Stage<G>, recorder: &mut Recorder, frames: u32) -> Samples {
    let mut frame = || {
        stage.update(FRAME_TIME);
        recorder.take(FRAME_TIME)
    };
    (0..frames).flat_map(|_| frame()).collect()
}

/// Runs `play` once a frame, with the frame's number, and returns what is heard.
fn hear(frames: u32, play: impl FnMut(u32, &mut Mixer)) -> Samples {
    struct Script<F>(u32, F);
    impl<F: FnMut(u32, &mut Mixer)> engine::Game for Script<F> {
        fn update(&mut self, context: &mut Context) -> Flow {
            (self.1)(self.0, context.mixer);
            self.0 += 1;
            Flow::Continue
        }
        fn draw<'a>(&'a self, _: &mut DrawList<'a>) {}
    }
    let (mixer, mut recorder) = Mixer::recorded();
    record(&mut Stage::new(Script(0, play), 1, 1, mixer), &mut recorder, frames)
}

fn loudness(samples: &[[f32; 2]], channel: usize) -> f32 {
    (samples.iter().map(|sample| sample[channel].powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// By autocorrelation: the shortest period that fits nearly as well as the best.
fn pitch(samples: &[[f32; 2]]) -> f32 {
    let fit = |lag: usize| (0..8000).map(|at| samples[at][0] * samples[at + lag][0]).sum::<f32>();
    let fits: Vec<f32> = (0..1200).map(fit).collect();
    let best = fits[150..].iter().copied().fold(0.0, f32::max);
    let lag = (150..1199).find(|&lag| fits[lag] > 0.8 * best && fits[lag] >= fits[lag + 1]).unwrap();
    Recorder::SAMPLE_RATE as f32 / lag as f32
}

#[test]
fn the_engines_pitch_follows_the_revs_and_a_pause_is_silent() {
    let (mixer, mut recorder) = Mixer::recorded();
    let mut stage = App::stage(Some(plan("meadow-run", 0, Player::Human)), 0, mixer);
    let mut last_of = |stage: &mut Stage<App>, frames: u32| {
        record(stage, &mut recorder, frames).split_off((frames as usize - 6) * 1920)
    };
    let idle = pitch(&last_of(&mut stage, 110));
    assert!((idle / ENGINE_HZ - 0.85).abs() < 0.02, "{idle} Hz");

    stage.input.keys.press(Key::Up);
    let (pulling, flat_out) = (pitch(&last_of(&mut stage, 16)), pitch(&last_of(&mut stage, 40)));
    assert!(pulling > 1.5 * idle && flat_out > 1.15 * pulling, "{idle}, {pulling}, {flat_out} Hz");
    assert!((flat_out / ENGINE_HZ - 2.75).abs() < 0.05, "{flat_out} Hz");

    stage.input.keys.press(Key::Escape);
    assert_eq!(peak(&last_of(&mut stage, 12)), 0.0);
}

#[test]
fn loops_have_no_gap_and_no_click_at_the_seam() {
    // At 1.5 times, a 32 kHz loop plays one of its samples for each of the mixer's.
    for (name, sound, length) in [
        ("engine", &SOUNDS.engine, 16_000),
        ("skid", &SOUNDS.skid, 32_000),
        ("rumble", &SOUNDS.rumble, 32_000),
    ] {
        let samples = hear(75, |_, mixer| mixer.sustain(0, sound, Voice { gain: 0.5, rate: 1.5, pan: 0.0 }));
        let (once, again) = (&samples[length..2 * length], &samples[2 * length..3 * length]);
        assert!(
            once.iter().zip(again).all(|(a, b)| (a[0] - b[0]).abs() < 1e-3),
            "{name} does not repeat exactly"
        );

        let jolt = |around: &[[f32; 2]]| {
            around
                .windows(3)
                .map(|three| (three[0][0] - 2.0 * three[1][0] + three[2][0]).abs())
                .fold(0.0, f32::max)
        };
        let (seam, body) = (&samples[2 * length - 8..2 * length + 8], &once[8..length - 8]);
        assert!(jolt(seam) <= jolt(body), "{name} clicks");
        assert!(
            samples[length..].chunks(500).all(|chunk| loudness(chunk, 0) > 0.2 * loudness(once, 0)),
            "{name} has a gap"
        );
    }
}

#[test]
fn rivals_are_panned_and_fade_with_distance() {
    let plan = plan("meadow-run", 1, Player::Human);
    let rival_at = |offset: Vec2| {
        let mut race =
            Runner::new(plan.track.course.clone(), 3, *paintkart::content::assets::TUNING, plan.field).race;
        race.karts[0].pose.position = race.karts[1].pose.position + offset;
        let mut sound = RaceSound::new(1);
        hear(12, |_, mixer| sound.update(&race, &[], 0.04, mixer))
    };
    let alone = rival_at(Vec2::X * 5000.0);
    let rival = |offset: Vec2| {
        let only: Samples = rival_at(offset)
            .iter()
            .zip(&alone)
            .map(|(both, own)| [both[0] - own[0], both[1] - own[1]])
            .collect();
        [0, 1].map(|channel| loudness(&only, channel))
    };
    let (left, right, near, far) =
        (rival(Vec2::NEG_X * 200.0), rival(Vec2::X * 200.0), rival(Vec2::Y * 40.0), rival(Vec2::Y * 300.0));
    assert!(left[0] > 1.5 * left[1] && right[1] > 1.5 * right[0], "{left:?} {right:?}");
    assert!(near[0] > 3.0 * far[0] && far[0] > 0.0, "{near:?} {far:?}");
}

#[test]
fn one_shots_overlap_without_cutting_each_other_off() {
    let quiet = Voice { gain: 0.2, ..Voice::default() };
    let cues = [(0, &SOUNDS.bump), (1, &SOUNDS.bump), (1, &SOUNDS.click), (2, &SOUNDS.click)];
    let play = |cues: &[(u32, &engine::Sound)]| {
        hear(10, |frame, mixer| {
            cues.iter().filter(|cue| cue.0 == frame).for_each(|cue| mixer.play(cue.1, quiet))
        })
    };
    let apart: Vec<Samples> = cues.iter().map(|&cue| play(&[cue])).collect();
    assert!(apart.iter().all(|alone| peak(alone) > 0.1));
    for (at, together) in play(&cues).iter().enumerate() {
        assert!((together[0] - apart.iter().map(|alone| alone[at][0]).sum::<f32>()).abs() < 1e-4);
    }
}

#[test]
fn sixteen_karts_and_a_pile_up_never_clip() {
    let (mixer, mut recorder) = Mixer::recorded();
    let mut stage = App::stage(Some(plan("clover-cross", 15, Player::Autopilot)), 0, mixer);
    let race = record(&mut stage, &mut recorder, 400);
    let pile_up = hear(40, |_, mixer| (0..50).for_each(|_| mixer.play(&SOUNDS.bump, Voice::default())));
    for samples in [race, pile_up] {
        assert!((0.2..0.95).contains(&peak(&samples)), "{}", peak(&samples));
    }
}

#[test]
fn a_nan_does_not_silence_the_mixer() {
    let samples = hear(20, |frame, mixer| {
        let value = if frame == 5 { f32::NAN } else { 0.5 };
        mixer.sustain(0, &SOUNDS.engine, Voice { gain: value, rate: value, pan: value });
    });
    assert!(loudness(&samples[30_000..], 1) > 0.05);
}
