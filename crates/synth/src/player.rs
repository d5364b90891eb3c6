//! Plays a score round and round. Notes and echoes ring on across the join.

use crate::echo::Echo;
use crate::voice::{BLOCK, Voice};
use crate::{MUSIC_RATE, Score};

/// Notes past this many at once are left out, so that playing never allocates.
const MOST_VOICES: usize = 64;

/// A note is let go just before the next, so that repeated notes are heard apart.
const HELD_SHARE: f32 = 0.92;

pub struct Player {
    score: Score,
    /// 1 is as written. The pitch does not change with it.
    pub pace: f32,
    /// Into the score.
    seconds: f64,
    /// For each track.
    next_notes: Vec<usize>,
    /// Each with its track's gains.
    voices: Vec<(Voice, [f32; 3])>,
    echo: Echo,
    block: [[f32; 2]; BLOCK],
    played: usize,
}

impl Player {
    pub fn new(score: Score) -> Self {
        Self {
            pace: 1.0,
            seconds: 0.0,
            next_notes: vec![0; score.tracks.len()],
            voices: Vec::with_capacity(MOST_VOICES),
            echo: Echo::new((score.echo_beats * score.beat_seconds * MUSIC_RATE as f32) as usize),
            block: [[0.0; 2]; BLOCK],
            played: BLOCK,
            score,
        }
    }

    /// One pass that joins up with itself: it opens with the tails of its own ending.
    pub fn whole_loop(score: Score) -> impl Iterator<Item = [f32; 2]> {
        let mut player = Self::new(score);
        let length = BLOCK * player.blocks() as usize;
        std::iter::repeat_with(move || player.next_frame()).skip(length).take(length)
    }

    /// The next left and right samples, at [`MUSIC_RATE`].
    pub fn next_frame(&mut self) -> [f32; 2] {
        if self.played == BLOCK {
            self.start_notes();
            self.mix_block();
            self.played = 0;
        }
        self.played += 1;
        self.block[self.played - 1]
    }

    const BLOCK_SECONDS: f64 = BLOCK as f64 / MUSIC_RATE as f64;

    fn blocks(&self) -> f64 {
        (f64::from(self.score.seconds()) / Self::BLOCK_SECONDS).round()
    }

    fn start_notes(&mut self) {
        if self.seconds > (self.blocks() - 0.5) * Self::BLOCK_SECONDS {
            self.seconds = 0.0;
            self.next_notes.fill(0);
        }
        let score = &self.score;
        for (index, (track, next)) in score.tracks.iter().zip(&mut self.next_notes).enumerate() {
            while let Some(note) = track.notes.get(*next)
                && f64::from(score.seconds_at(note.start)) <= self.seconds
            {
                let written = score.seconds_at(note.start + note.length) - score.seconds_at(note.start);
                let seed = (*next * score.tracks.len() + index) as u64;
                for &tone in track.tones.iter().take(MOST_VOICES - self.voices.len()) {
                    let voice = Voice::new(tone, note, HELD_SHARE * written / self.pace, MUSIC_RATE, seed);
                    self.voices.push((voice, track.gains));
                }
                *next += 1;
            }
        }
        self.seconds += f64::from(self.pace) * Self::BLOCK_SECONDS;
    }

    fn mix_block(&mut self) {
        let mut sums = [[0.0; BLOCK]; 3];
        self.voices.retain_mut(|(voice, gains)| {
            let block = voice.next_block();
            for (sum, gain) in sums.iter_mut().zip(*gains) {
                sum.iter_mut().zip(block).for_each(|(sum, sample)| *sum += gain * sample);
            }
            !voice.is_over
        });
        let [left, right, sent] = sums;
        self.block = std::array::from_fn(|at| {
            let echo = self.echo.reflect(sent[at]);
            [left[at] + echo[0], right[at] + echo[1]]
        });
    }
}
