//! Every sound in the game, made from oscillators and noise.

use std::f32::consts::TAU;

use engine::Sound;
use fastrand::Rng;

const RATE: u32 = 32_000;

/// How often the engine fires when its loop plays at its own speed.
pub const ENGINE_HZ: f32 = 64.0;

/// Scaled so that its loudest sample is 1.
fn sound(samples: Vec<f32>) -> Sound {
    let peak = samples.iter().fold(1e-6, |peak: f32, sample| peak.max(sample.abs()));
    Sound::mono(RATE, samples.into_iter().map(|sample| sample / peak))
}

fn times(seconds: f32) -> impl Iterator<Item = f32> {
    (0..(seconds * RATE as f32) as u32).map(|sample| sample as f32 / RATE as f32)
}

/// A one-shot that starts and ends in silence, so that it cannot click.
fn shot(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Sound {
    sound(
        times(seconds)
            .map(|time| wave(time) * (time / 0.002).min(1.0) * ((seconds - time) / 0.02).min(1.0))
            .collect(),
    )
}

/// Noise through a resonant filter; call it once a sample with the centre frequency.
fn hiss(seed: u64, damping: f32) -> impl FnMut(f32) -> f32 {
    let (mut rng, mut low, mut band) = (Rng::with_seed(seed), 0.0, 0.0);
    move |hertz| {
        let step = TAU * hertz / RATE as f32;
        band += step * (2.0 * rng.f32() - 1.0 - low - damping * band);
        low += step * band;
        band
    }
}

/// A loop of one second, whose end is faded into its start.
fn seamless(mut wave: impl FnMut(f32) -> f32) -> Sound {
    let mut samples: Vec<f32> = times(1.25).map(&mut wave).collect();
    let tail = samples.split_off(RATE as usize);
    for (index, (sample, extra)) in samples.iter_mut().zip(&tail).enumerate() {
        let (rising, falling) = (index as f32 / tail.len() as f32 * TAU / 4.0).sin_cos();
        *sample = *sample * rising + extra * falling;
    }
    sound(samples)
}

/// A single cylinder: each firing rings the exhaust, a little differently. The ringing wraps round the
/// loop's end, so there is no seam.
pub fn engine() -> Sound {
    const FIRINGS: usize = 32;
    let period = (RATE as f32 / ENGINE_HZ) as usize;
    let mut samples = vec![0.0; FIRINGS * period];
    let mut rng = Rng::with_seed(1);
    let mut rasp = hiss(2, 1.2);
    let ring: Vec<f32> = times(0.05)
        .map(|time| {
            let mode = |hertz: f32, decay: f32| (TAU * hertz * time).sin() * (-decay * time).exp();
            mode(70.0, 70.0) + 0.8 * mode(185.0, 130.0) + 0.45 * mode(430.0, 260.0) + 0.2 * mode(940.0, 420.0)
        })
        .collect();
    for firing in 0..FIRINGS {
        let strength = 0.8 + 0.2 * rng.f32() + if firing % 2 == 0 { 0.12 } else { 0.0 };
        let start = firing * period + rng.usize(0..8);
        for (offset, (ring, time)) in ring.iter().zip(times(0.05)).enumerate() {
            samples[(start + offset) % (FIRINGS * period)] +=
                strength * (ring + 0.7 * rasp(900.0) * (-300.0 * time).exp());
        }
    }
    sound(centred(centred(samples).into_iter().map(|sample| (1.3 * sample).tanh()).collect()))
}

fn centred(samples: Vec<f32>) -> Vec<f32> {
    let mean = samples.iter().sum::<f32>() / samples.len() as f32;
    samples.into_iter().map(|sample| sample - mean).collect()
}

pub fn skid() -> Sound {
    let (mut squeal, mut overtone) = (hiss(3, 0.03), hiss(4, 0.08));
    seamless(|time| {
        let hertz = 1050.0 + 45.0 * (TAU * 9.0 * time).sin();
        squeal(hertz) + 0.5 * overtone(1.9 * hertz)
    })
}

pub fn rumble() -> Sound {
    let (mut low, mut grit) = (hiss(5, 0.9), hiss(6, 1.4));
    seamless(|time| (3.0 * low(130.0) + 0.35 * grit(1500.0)) * (1.0 + 0.5 * (TAU * 17.0 * time).sin()))
}

pub fn bump() -> Sound {
    let mut crunch = hiss(7, 0.8);
    shot(0.22, |time| {
        (TAU * (150.0 - 190.0 * time) * time).sin() * (-20.0 * time).exp()
            + 1.6 * crunch(1100.0) * (-45.0 * time).exp()
    })
}

pub fn boost() -> Sound {
    let mut rush = hiss(8, 0.45);
    shot(0.7, |time| rush(400.0 + 3000.0 * time) * (time / 0.05).min(1.0) * (-4.5 * time).exp())
}

pub fn splash() -> Sound {
    let mut spray = hiss(9, 0.9);
    shot(0.6, |time| {
        2.0 * spray(2600.0 - 3300.0 * time) * (-6.0 * time).exp()
            + (TAU * (180.0 + 900.0 * time) * time).sin() * (-16.0 * time).exp()
    })
}

/// Notes one after another, in semitones above A at 440 Hz. The last is held for `last_seconds`.
pub fn notes(semitones: &[i32], seconds_each: f32, last_seconds: f32) -> Sound {
    let last = semitones.len() - 1;
    shot(last as f32 * seconds_each + last_seconds, |time| {
        let index = ((time / seconds_each) as usize).min(last);
        let (into, length) =
            (time - index as f32 * seconds_each, if index == last { last_seconds } else { seconds_each });
        let phase = TAU * 440.0 * (semitones[index] as f32 / 12.0).exp2() * into;
        let envelope = (into / 0.003).min(1.0) * (1.0 - into / length).max(0.0).sqrt();
        (phase.sin() + (3.0 * phase).sin() / 4.0 + (5.0 * phase).sin() / 9.0) * envelope
    })
}
