//! The samples that kira mixes.

mod device;
mod files;
mod mix;

use std::f32::consts::TAU;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::Command;
use std::{env, thread};

use blit::DrawList;
use engine::{Context, FRAME_TIME, Flow, Mixer, Recorder, Stage};
use glam::Vec2;

/// Samples in a frame.
const FRAME: usize = 1920;

type Samples = Vec<[f32; 2]>;

fn record<G: engine::Game>(stage: &mut Stage<G>, recorder: &mut Recorder, frames: u32) -> Samples {
    let mut frame = || {
        stage.update(FRAME_TIME);
        recorder.take(FRAME_TIME)
    };
    (0..frames).flat_map(|_| frame()).collect()
}

/// Runs its function once a frame, with the frame's number.
struct Script<F>(u32, F);

impl<F: FnMut(u32, &mut Mixer)> engine::Game for Script<F> {
    fn update(&mut self, context: &mut Context) -> Flow {
        (self.1)(self.0, context.mixer);
        self.0 += 1;
        Flow::Continue
    }

    fn draw<'a>(&'a self, _: &mut DrawList<'a>) {}
}

fn hear(frames: u32, play: impl FnMut(u32, &mut Mixer)) -> Samples {
    let (mixer, mut recorder) = Mixer::recorded();
    record(&mut Stage::new(Script(0, play), 1, 1, mixer), &mut recorder, frames)
}

fn hear_once(frames: u32, at: u32, play: impl Fn(&mut Mixer)) -> Samples {
    hear(frames, |frame, mixer| {
        if frame == at {
            play(mixer);
        }
    })
}

fn loudness(samples: &[[f32; 2]], channel: usize) -> f32 {
    (samples.iter().map(|sample| sample[channel].powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The strongest whole frequency in a range, on the left.
fn pitch(samples: &[[f32; 2]], range: std::ops::Range<u32>) -> f32 {
    let strength = |hz: u32| {
        let turn = Vec2::from_angle(TAU * hz as f32 / Recorder::SAMPLE_RATE as f32);
        samples.iter().fold(Vec2::ZERO, |sum, sample| turn.rotate(sum) + Vec2::X * sample[0]).length()
    };
    range.map(|hz| (hz as f32, strength(hz))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// For a test that changes the whole process: runs it again in a new one, and gives that one a folder, which is
/// also its home and holds the only sound server that it can reach.
fn own_process() -> Option<PathBuf> {
    if let Some(folder) = env::var_os("SOUND_TEST_FOLDER") {
        return Some(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"])
        .envs(["SOUND_TEST_FOLDER", "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())))
        .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{}/pulse.sock", folder.path().display()))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    None
}

fn wav(channels: u16, sample_rate: u32, seconds: f32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for at in 0..(seconds * sample_rate as f32) as u32 {
        let sample = 10_000.0 * (TAU * 200.0 * at as f32 / sample_rate as f32).sin();
        (0..channels).for_each(|_| wav.write_sample(sample as i16).unwrap());
    }
    wav.finalize().unwrap();
    bytes.into_inner()
}
