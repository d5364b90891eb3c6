//! A track's files, carried in private chunks of a PNG that looks like a postcard.
//!
//! Each file has a chunk type of its own and is stored as it is. So a pack holds no file names, and
//! nothing in it grows when it is unpacked.

use std::io::{self, Read, Seek, SeekFrom};

use glam::IVec2;

use super::Pixels;
use super::source::{COLLISION, GHOST, GROUND, MANIFEST, OVERLAY};

pub const MOST_BYTES: u64 = 64 << 20;

/// The first chunk holds this, and then a bit for each of [`FILES`] that is there.
const FORMAT: u8 = 1;
const CONTENTS: [u8; 4] = *b"pkVe";

pub const FILES: [(&str, [u8; 4]); 5] =
    [(COLLISION, *b"pkCo"), (MANIFEST, *b"pkMa"), (GROUND, *b"pkGr"), (OVERLAY, *b"pkOv"), (GHOST, *b"pkGh")];

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Where a PNG's first chunk ends. A pack's own come straight after it, so finding them reads little.
const HEADER_END: usize = 33;

/// A postcard's top edge is these blocks of colour, which survive the resizing and re-encoding that its
/// chunks do not.
pub const STRIPES: [[u8; 3]; 16] = {
    let [red, yellow, teal, blue, cream] =
        [[213, 47, 58], [242, 187, 34], [28, 184, 164], [42, 117, 220], [255, 248, 228]];
    [red, cream, blue, cream, yellow, cream, teal, red, blue, yellow, cream, teal, cream, red, cream, blue]
};

/// The stripes are this share of a postcard's height.
pub const STRIPES_HEIGHT: f32 = 0.03;

const DAMAGED: &str = "the postcard is damaged: get it again from whoever made it";

/// Adds files, named as in [`FILES`], to a PNG.
pub fn write(png: &[u8], files: &[(&str, Vec<u8>)]) -> Result<Vec<u8>, String> {
    let file = |wanted: &str| files.iter().find(|(name, _)| *name == wanted).map(|(_, bytes)| &bytes[..]);
    if files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MOST_BYTES {
        return Err(over_the_limit());
    }
    let contents =
        [FORMAT, FILES.iter().rfold(0, |bits, (name, _)| bits << 1 | u8::from(file(name).is_some()))];
    let mut pack = png[..HEADER_END].to_vec();
    for (kind, bytes) in [(CONTENTS, &contents[..])]
        .into_iter()
        .chain(FILES.iter().filter_map(|&(name, kind)| Some((kind, file(name)?))))
    {
        pack.extend([&(bytes.len() as u32).to_be_bytes(), &kind, bytes, &checksum(kind, bytes)].concat());
    }
    pack.extend(&png[HEADER_END..]);
    Ok(pack)
}

pub fn is_pack(file: &mut (impl Read + Seek)) -> bool {
    find(file, CONTENTS).is_ok_and(|found| found.is_some())
}

/// `None` if the pack was made without that file.
pub fn read(file: &mut (impl Read + Seek), name: &str) -> Result<Option<Vec<u8>>, String> {
    let present = match chunk(file, CONTENTS)?[..] {
        [FORMAT, present] => present,
        [format, ..] if format > FORMAT => return Err("a newer Paintkart made this postcard".into()),
        _ => return Err(DAMAGED.into()),
    };
    let wanted = FILES.iter().enumerate().find(|(bit, file)| file.0 == name && present >> bit & 1 == 1);
    wanted.map(|(_, &(_, kind))| chunk(file, kind)).transpose()
}

/// Whether a picture is of a postcard, whatever it has been through.
pub fn has_stripes(pixels: &Pixels) -> bool {
    let y = (pixels.size.y as f32 * STRIPES_HEIGHT / 2.0) as i32;
    (0..).zip(STRIPES).all(|(index, stripe): (i32, _)| {
        let pixel = pixels.rgba(IVec2::new((2 * index + 1) * pixels.size.x / 32, y));
        stripe.iter().zip(pixel).all(|(wanted, found)| wanted.abs_diff(found) < 56)
    })
}

fn chunk(file: &mut (impl Read + Seek), kind: [u8; 4]) -> Result<Vec<u8>, String> {
    let length = find(file, kind).ok().flatten().ok_or(DAMAGED)?;
    if file.stream_position().map_or(u64::MAX, |before| before + length) > MOST_BYTES + 4096 {
        return Err(over_the_limit());
    }
    let (mut bytes, mut stored) = (Vec::new(), [0; 4]);
    let read = file.take(length).read_to_end(&mut bytes).and_then(|_| file.read_exact(&mut stored));
    if read.is_ok() && stored == checksum(kind, &bytes) { Ok(bytes) } else { Err(DAMAGED.into()) }
}

/// Leaves the file at the start of a chunk's data, and gives its length. The picture's own data ends the search.
fn find(file: &mut (impl Read + Seek), kind: [u8; 4]) -> io::Result<Option<u64>> {
    const MOST_CHUNKS: usize = 64;
    let mut header = [0; 8];
    file.rewind().and_then(|()| file.read_exact(&mut header))?;
    for _ in (0..MOST_CHUNKS).filter(move |_| header == PNG_SIGNATURE) {
        file.read_exact(&mut header)?;
        let [a, b, c, d, found @ ..] = header;
        let length = u32::from_be_bytes([a, b, c, d]);
        match &found {
            found if *found == kind => return Ok(Some(length.into())),
            b"IDAT" => break,
            _ => file.seek(SeekFrom::Current(i64::from(length) + 4))?,
        };
    }
    Ok(None)
}

fn checksum(kind: [u8; 4], bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&kind);
    hasher.update(bytes);
    hasher.finalize().to_be_bytes()
}

fn over_the_limit() -> String {
    format!("its files are over the limit of {} MiB for a postcard", MOST_BYTES >> 20)
}
