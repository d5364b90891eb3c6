//! A pattern file, and the score that it comes to.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::notation::{self, bars};
use crate::{Chord, Instruments, Note, Tone};

const SCALES: [(&str, [i32; 7]); 4] = [
    (" major", [0, 2, 4, 5, 7, 9, 11]),
    (" minor", [0, 2, 3, 5, 7, 8, 10]),
    (" dorian", [0, 2, 3, 5, 7, 9, 10]),
    (" hijaz", [0, 1, 4, 5, 7, 8, 10]),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tune {
    key: String,
    /// Beats a minute.
    tempo: f32,
    /// In a bar.
    beats: f32,
    swing: Option<Swing>,
    echo_beats: f32,
    order: Vec<String>,
    parts: BTreeMap<String, Part>,
    /// Each has `chords`, a line for each part that plays, and perhaps another section that it is `like`.
    sections: BTreeMap<String, BTreeMap<String, String>>,
}

/// Of every `beats`, the first half takes this `share` of the time.
#[derive(Clone, Copy, Deserialize)]
struct Swing {
    beats: f32,
    share: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: String,
    level: f32,
    #[serde(default)]
    pan: f32,
    #[serde(default)]
    echo: f32,
    /// The lowest note that a chord or its root may take.
    floor: Option<String>,
    #[serde(default)]
    octaves: i32,
}

/// One pass through a tune, with every note written out.
#[derive(Clone)]
pub struct Score {
    pub bars: usize,
    pub beats: f32,
    /// The key's notes, as semitones above C.
    pub scale: [i32; 7],
    pub chords: Vec<Chord>,
    pub tracks: Vec<Track>,
    pub(crate) beat_seconds: f32,
    pub(crate) echo_beats: f32,
    swing: Option<Swing>,
}

#[derive(Clone)]
pub struct Track {
    pub name: String,
    pub notes: Vec<Note>,
    pub(crate) tones: Vec<Tone>,
    /// Into the left, the right and the echo.
    pub(crate) gains: [f32; 3],
}

impl Score {
    pub fn seconds(&self) -> f32 {
        self.seconds_at(self.bars as f32)
    }

    pub(crate) fn seconds_at(&self, bars: f32) -> f32 {
        let beats = bars * self.beats;
        let late = self.swing.map_or(0.0, |swing| {
            let into = (beats / swing.beats).fract();
            2.0 * into.min(1.0 - into) * (swing.share - 0.5) * swing.beats
        });
        (beats + late) * self.beat_seconds
    }
}

impl Tune {
    pub fn score(&self, instruments: &Instruments) -> Result<Score, String> {
        let mut score = Score {
            bars: 0,
            beats: self.beats,
            scale: self.scale().ok_or_else(|| format!("cannot read the key `{}`", self.key))?,
            chords: Vec::new(),
            tracks: self
                .parts
                .iter()
                .map(|(name, part)| part.track(name, instruments))
                .collect::<Result<_, _>>()?,
            beat_seconds: 60.0 / self.tempo,
            echo_beats: self.echo_beats,
            swing: self.swing,
        };
        for section in &self.order {
            self.append(section, &mut score).map_err(|cause| format!("section `{section}`: {cause}"))?;
        }
        Ok(score)
    }

    fn scale(&self) -> Option<[i32; 7]> {
        let (tonic, mode) = notation::letter(&self.key)?;
        Some(SCALES.iter().find(|scale| scale.0 == mode)?.1.map(|step| (tonic + step).rem_euclid(12)))
    }

    fn append(&self, section: &str, score: &mut Score) -> Result<(), String> {
        let lines = self.sections.get(section).ok_or("it is not written")?;
        let is_known =
            |name: &&String| ["chords", "like"].contains(&name.as_str()) || self.parts.contains_key(*name);
        if let Some(name) = lines.keys().find(|name| !is_known(name)) {
            return Err(format!("there is no part called `{name}`"));
        }
        let chord_bars = bars(self.line(section, "chords").ok_or("it has no chords")?);
        let (length, start) = (chord_bars.clone().count(), score.bars as f32);
        let chords = notation::chords(chord_bars)?;
        for (track, part) in score.tracks.iter_mut().zip(self.parts.values()) {
            let line = bars(self.line(section, &track.name).unwrap_or("."));
            if !length.is_multiple_of(line.clone().count()) {
                return Err(format!(
                    "`{}` does not fit a whole number of times into {length} bars",
                    track.name
                ));
            }
            let floor = part.floor.as_deref().unwrap_or("C4");
            let floor = notation::pitch(floor).ok_or_else(|| format!("cannot read the floor `{floor}`"))?;
            let notes = notation::notes(line.cycle().take(length), &chords, floor)
                .map_err(|cause| format!("`{}`, {cause}", track.name))?;
            let placed = |note: Note| Note {
                start: start + note.start,
                pitch: note.pitch + 12 * part.octaves,
                ..note
            };
            track.notes.extend(notes.into_iter().map(placed));
        }
        for mut chord in chords {
            chord.start += start;
            score.chords.push(chord);
        }
        score.bars += length;
        Ok(())
    }

    /// A section's own line, or else that of the one it is like. `=lead` stands for the line of `lead`.
    fn line(&self, section: &str, name: &str) -> Option<&str> {
        let lines = self.sections.get(section)?;
        let written =
            |name: &str| lines.get(name).or_else(|| self.sections.get(lines.get("like")?)?.get(name));
        let line = written(name)?;
        Some(line.strip_prefix('=').and_then(written).unwrap_or(line))
    }
}

impl Part {
    fn track(&self, name: &str, instruments: &Instruments) -> Result<Track, String> {
        Ok(Track {
            name: name.to_owned(),
            notes: Vec::new(),
            tones: instruments.get(&self.instrument)?.to_vec(),
            gains: [(1.0 - self.pan).sqrt(), (1.0 + self.pan).sqrt(), self.echo]
                .map(|gain| gain * self.level),
        })
    }
}
