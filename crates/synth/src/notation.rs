//! Reads notes and chords. `docs/sound.md` describes how they are written.

/// Semitones above the root, for each ending of a chord's name.
const QUALITIES: [(&str, &[i32]); 9] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("6", &[0, 4, 7, 9]),
    ("sus", &[0, 5, 7]),
    ("dim", &[0, 3, 6]),
    ("m7b5", &[0, 3, 6, 10]),
];

/// The force of a note marked soft.
const SOFT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// In bars.
    pub start: f32,
    pub length: f32,
    /// As in MIDI: 60 is middle C.
    pub pitch: i32,
    pub force: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Chord {
    /// In bars.
    pub start: f32,
    root: i32,
    intervals: &'static [i32],
}

impl Chord {
    pub fn contains(&self, pitch: i32) -> bool {
        self.intervals.contains(&(pitch - self.root).rem_euclid(12))
    }

    /// The one that sounds at this time.
    pub fn at(chords: &[Self], bars: f32) -> Option<&Self> {
        chords.iter().rfind(|chord| chord.start <= bars + 1e-3)
    }

    /// The pitches that a degree or `*` stands for, with the root in the octave from `floor` up.
    fn pitches(&self, word: &str, floor: i32) -> Option<Vec<i32>> {
        let above_floor = |interval: &i32| floor + (self.root + interval - floor).rem_euclid(12);
        let (third, fifth) = (self.intervals[1], self.intervals[2]);
        let interval = match word {
            "*" => return Some(self.intervals.iter().map(above_floor).collect()),
            "1" => 0,
            "3" => third,
            "5" => fifth,
            "7" => *self.intervals.get(3).unwrap_or(&12),
            "8" => 12,
            "10" => third + 12,
            "12" => fifth + 12,
            _ => return None,
        };
        Some(vec![above_floor(&0) + interval])
    }
}

/// A letter with its sharp or flat as semitones above C, and the rest of the word.
pub(crate) fn letter(word: &str) -> Option<(i32, &str)> {
    let (first, rest) = word.split_at_checked(1)?;
    let natural = "C D EF G A B".find(first)? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

/// A name such as `F#4`.
pub(crate) fn pitch(word: &str) -> Option<i32> {
    let (class, octave) = letter(word)?;
    Some(class + 12 * (1 + i32::from(octave.parse::<u8>().ok()?)))
}

pub(crate) fn bars(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(['|', '\n']).filter(|bar| !bar.trim().is_empty())
}

/// Each word with its start and length. A bar is shared evenly among its steps, and a step among its words.
fn words<'a>(bars: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (f32, f32, &'a str)> {
    bars.enumerate().flat_map(|(bar, text)| {
        let step_length = (text.split_whitespace().count() as f32).recip();
        text.split_whitespace().enumerate().flat_map(move |(step, text)| {
            let (start, length) =
                (bar as f32 + step as f32 * step_length, step_length / text.split(',').count() as f32);
            text.split(',')
                .enumerate()
                .map(move |(index, word)| (start + index as f32 * length, length, word))
        })
    })
}

pub(crate) fn chords<'a>(bars: impl Iterator<Item = &'a str>) -> Result<Vec<Chord>, String> {
    let chord = |start, word| {
        let (root, ending) = letter(word)?;
        Some(Chord { start, root, intervals: QUALITIES.iter().find(|quality| quality.0 == ending)?.1 })
    };
    words(bars).map(|(start, _, word)| chord(start, word).ok_or_else(|| unknown(start, word))).collect()
}

pub(crate) fn notes<'a>(
    bars: impl Iterator<Item = &'a str>,
    chords: &[Chord],
    floor: i32,
) -> Result<Vec<Note>, String> {
    let (mut notes, mut sounding) = (Vec::<Note>::new(), 0);
    for (start, length, word) in words(bars) {
        if word == "-" {
            notes[sounding..].iter_mut().for_each(|note| note.length += length);
            continue;
        }
        let (name, force) = word.strip_suffix('\'').map_or((word, 1.0), |name| (name, SOFT));
        let pitches = match name {
            "." => Some(Vec::new()),
            "x" => Some(vec![floor]),
            _ => (name.split('+').map(pitch).collect::<Option<_>>())
                .or_else(|| Chord::at(chords, start)?.pitches(name, floor)),
        };
        sounding = notes.len();
        let pitches = pitches.ok_or_else(|| unknown(start, word))?;
        notes.extend(pitches.into_iter().map(|pitch| Note { start, length, pitch, force }));
    }
    Ok(notes)
}

fn unknown(start: f32, word: &str) -> String {
    format!("bar {}: cannot read `{word}`", start as usize + 1)
}
