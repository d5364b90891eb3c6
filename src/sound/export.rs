//! Writes the built-in sounds and tunes under the names that override them.

use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use rayon::prelude::*;
use synth::{EFFECT_RATE, MUSIC_RATE, Player};

use super::bank::Bank;
use super::music::score;
use crate::content::{Refusal, assets, disk};

/// Of every sound and tune, as in `sounds/boost`.
pub fn names() -> Vec<String> {
    let mut names = Vec::from_iter(assets::names_in("music").iter().map(|name| format!("music/{name}")));
    Bank::new(|name, _, _| names.push(name.into()));
    names
}

/// Writes `sounds/NAME.wav` and `music/NAME.wav`. A file that is already there is left as it is.
pub fn export(folder: &Path) -> Result<(), Refusal> {
    let mut sounds = Vec::new();
    Bank::new(|name, _, samples| sounds.push((name.to_owned(), samples)));
    for (name, samples) in sounds {
        write(folder, &name, 1, EFFECT_RATE, samples.into_iter())?;
    }
    assets::names_in("music").into_par_iter().try_for_each(|name| {
        write(folder, &format!("music/{name}"), 2, MUSIC_RATE, Player::whole_loop(score(name)).flatten())
    })
}

fn write(
    folder: &Path,
    name: &str,
    channels: u16,
    sample_rate: u32,
    mut samples: impl Iterator<Item = f32>,
) -> Result<(), Refusal> {
    let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    disk::write_if_new(&folder.join(format!("{name}.wav")), || {
        let mut bytes = Cursor::new(Vec::new());
        let written = WavWriter::new(&mut bytes, spec).and_then(|mut wav| {
            samples.try_for_each(|sample| wav.write_sample((sample * f32::from(i16::MAX)) as i16))?;
            wav.finalize()
        });
        written.expect("a built-in sound can be a WAV in memory");
        bytes.into_inner()
    })
}
