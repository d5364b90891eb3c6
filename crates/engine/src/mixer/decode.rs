//! OGG Vorbis, MP3 and WAV files, known by their content.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::{Sound, Stream};

const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=768_000;
const UNKNOWN_KIND: &str = "it is not OGG Vorbis, MP3 or WAV sound, or its start is damaged";

impl Sound {
    /// Decodes a whole file into memory.
    pub fn decode(bytes: Vec<u8>, most_seconds: u32) -> Result<Self, String> {
        let mut frames = Vec::new();
        let sample_rate =
            Decoder::open(&File::new(bytes)?)?.read_all(most_seconds, |more| frames.extend(more))?;
        Ok(Self::new(sample_rate, frames.into()))
    }
}

/// A file that is decoded as it plays, round and round.
pub struct FileStream {
    file: File,
    decoder: Decoder,
    /// Of the decoder's frames.
    played: usize,
}

impl FileStream {
    /// Reads the file through once to find any damage, so call it away from the frame's thread.
    pub fn new(bytes: Vec<u8>, most_seconds: u32) -> Result<Self, String> {
        let file = File::new(bytes)?;
        Decoder::open(&file)?.read_all(most_seconds, |_| {})?;
        Ok(Self { decoder: Decoder::open(&file)?, file, played: 0 })
    }
}

impl Stream for FileStream {
    fn sample_rate(&self) -> u32 {
        self.decoder.sample_rate
    }

    fn next_frame(&mut self) -> [f32; 2] {
        while self.played == self.decoder.frames.len() {
            self.played = 0;
            if self.decoder.advance() != Ok(true) {
                self.decoder = Decoder::open(&self.file).expect("it has been opened before");
            }
        }
        let frame = self.decoder.frames[self.played];
        self.played += 1;
        [frame.left, frame.right]
    }
}

#[derive(Clone)]
struct File(Arc<Vec<u8>>);

impl File {
    fn new(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.is_empty() { Err("it is empty".into()) } else { Ok(Self(Arc::new(bytes))) }
    }
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    sample_rate: u32,
    /// The last packet, as it came and in stereo.
    samples: Vec<f32>,
    frames: Vec<Frame>,
}

impl Decoder {
    fn open(file: &File) -> Result<Self, String> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(|_| UNKNOWN_KIND)?;
        let track = format.default_track(TrackType::Audio).ok_or(UNKNOWN_KIND)?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else { Err(UNKNOWN_KIND)? };
        let sample_rate = (parameters.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate)))
            .ok_or("its sample rate is not between 1 and 768 kHz")?;
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|_| UNKNOWN_KIND)?;
        Ok(Self { track: track.id, format, codec, sample_rate, samples: Vec::new(), frames: Vec::new() })
    }

    /// Decodes the next packet, or gives `false` at the end.
    fn advance(&mut self) -> Result<bool, &'static str> {
        let damaged = |_: Error| "it is damaged or cut short";
        self.frames.clear();
        let Some(packet) = self.format.next_packet().map_err(damaged)? else { return Ok(false) };
        if packet.track_id == self.track {
            let decoded = self.codec.decode(&packet).map_err(damaged)?;
            decoded.copy_to_vec_interleaved(&mut self.samples);
            self.frames.extend(self.samples.chunks_exact(decoded.num_planes().max(1)).map(stereo));
        }
        Ok(true)
    }

    /// Hands over every frame, and returns the sample rate.
    fn read_all(mut self, most_seconds: u32, mut take: impl FnMut(&[Frame])) -> Result<u32, String> {
        let mut length = 0;
        while self.advance()? {
            length += self.frames.len() as u64;
            if length > u64::from(most_seconds) * u64::from(self.sample_rate) {
                return Err(format!("it is over the limit of {most_seconds} seconds"));
            }
            take(&self.frames);
        }
        if length == 0 { Err("it holds no sound".into()) } else { Ok(self.sample_rate) }
    }
}

/// Channels past the first two are shared between both sides.
fn stereo(channels: &[f32]) -> Frame {
    let rest = channels.iter().skip(2).sum::<f32>() / channels.len().saturating_sub(2).max(2) as f32;
    // One NaN would silence the output for good.
    let side = |sample: f32| if (sample + rest).is_finite() { (sample + rest).clamp(-2.0, 2.0) } else { 0.0 };
    Frame::new(side(channels[0]), side(*channels.get(1).unwrap_or(&channels[0])))
}
