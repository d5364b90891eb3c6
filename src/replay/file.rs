//! The replay format: a signature, the format's number, a checksum, and deflated postcard.
//!
//! Inside are the [`Header`], the recording's own numbers, and each kart's score, inputs and samples. Those two
//! tables are stored a column at a time as differences, which are mostly small and so deflate well.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::{Fault, Header, Replay};
use crate::content::source::one_line;
use crate::content::{Refusal, disk};
use crate::runner::{Log, Recording};

const SIGNATURE: &[u8] = b"PKREPLAY";
const FORMAT: u8 = 1;

/// Enough for sixteen karts over the longest recording, deflated and not.
pub(super) const MOST_BYTES: usize = 24 << 20;
const MOST_INFLATED_BYTES: usize = 64 << 20;

/// Bounds what a damaged count in the header can make room for.
const MOST_HEADER_BYTES: usize = 1024;

const DEFLATE_LEVEL: u8 = 7;

/// How many times each column is differenced. What changes at a steady rate is differenced twice.
const INPUT_ORDERS: [usize; 4] = [1, 0, 1, 0];
const SAMPLE_ORDERS: [usize; 5] = [2, 2, 2, 1, 0];

impl Replay {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Recording { ticks, hash, scale, lap_length, karts } = &*self.recording;
        let mut plain = put(Vec::new(), &(&self.header, ticks, hash, scale, lap_length));
        for log in karts {
            plain =
                put(plain, &(&log.score, pack(&log.inputs, INPUT_ORDERS), pack(&log.samples, SAMPLE_ORDERS)));
        }
        let body = miniz_oxide::deflate::compress_to_vec(&plain, DEFLATE_LEVEL);
        [SIGNATURE, &[FORMAT], &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
        Self::from_bytes_within(bytes, MOST_INFLATED_BYTES)
    }

    /// One that would inflate to more counts as damaged.
    pub fn from_bytes_within(bytes: &[u8], most_inflated_bytes: usize) -> Result<Self, Fault> {
        let signed = bytes.strip_prefix(SIGNATURE).ok_or(Fault::NotAReplay)?;
        match signed.split_first() {
            _ if bytes.len() > MOST_BYTES => Err(Fault::TooLarge),
            Some((&FORMAT, checked)) => parse(checked, most_inflated_bytes).ok_or(Fault::Damaged),
            Some((&other, _)) => Err(Fault::OtherFormat(other)),
            None => Err(Fault::Damaged),
        }
    }

    pub fn load(path: &Path) -> Result<Self, Refusal> {
        let bytes = File::open(path).and_then(|file| disk::read_at_most(file, MOST_BYTES as u64));
        let bytes = bytes.map_err(|error| Refusal::new(path, error))?;
        Self::from_bytes(&bytes).map_err(|fault| Refusal::new(path, fault))
    }

    /// A failure leaves whatever file was there.
    pub fn save(&self, path: &Path) -> Result<(), Refusal> {
        disk::write(path, &self.to_bytes())
    }
}

fn parse(checked: &[u8], most_inflated_bytes: usize) -> Option<Replay> {
    let (_, body) =
        checked.split_first_chunk().filter(|(sum, body)| u64::from_le_bytes(**sum) == xxh3_64(body))?;
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(body, most_inflated_bytes).ok()?;
    let first = &plain[..plain.len().min(MOST_HEADER_BYTES)];
    let mut rest = first;
    let (mut header, ticks, hash, scale, lap_length): (Header, _, _, _, _) = take(&mut rest)?;
    header.track_id = one_line(&header.track_id).filter(|_| header.field.is_valid())?;
    rest = &plain[first.len() - rest.len()..];
    let log = |_| {
        let (score, inputs, samples) = take(&mut rest)?;
        Some(Log { score, inputs: unpack(inputs, INPUT_ORDERS)?, samples: unpack(samples, SAMPLE_ORDERS)? })
    };
    let karts = header.field.entrants.iter().map(log).collect::<Option<_>>()?;
    let recording = Recording { ticks, hash, scale, lap_length, karts };
    (rest.is_empty() && recording.is_whole()).then(|| Replay { header, recording: Arc::new(recording) })
}

fn put(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("a replay is plain data")
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

fn pack<const N: usize>(rows: &[[i32; N]], orders: [usize; N]) -> Vec<i32> {
    let mut columns: Vec<_> = (0..N).flat_map(|column| rows.iter().map(move |row| row[column])).collect();
    for (column, order) in columns.chunks_mut(rows.len().max(1)).zip(orders) {
        for row in (0..order).flat_map(|_| (1..rows.len()).rev()) {
            column[row] = column[row].wrapping_sub(column[row - 1]);
        }
    }
    columns
}

fn unpack<const N: usize>(mut columns: Vec<i32>, orders: [usize; N]) -> Option<Vec<[i32; N]>> {
    let rows = columns.len().is_multiple_of(N).then_some(columns.len() / N)?;
    for (column, order) in columns.chunks_mut(rows.max(1)).zip(orders) {
        for row in (0..order).flat_map(|_| 1..rows) {
            column[row] = column[row].wrapping_add(column[row - 1]);
        }
    }
    Some((0..rows).map(|row| std::array::from_fn(|column| columns[column * rows + row])).collect())
}
