//! Decodes a user's image, within the stated limits.

use std::io::{self, BufRead, Seek};

use glam::IVec2;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::pixels::{Palette, Pixels, filled};

/// The longest side of any picture that is read.
pub const MAX_SIDE: u32 = 8192;

const CUT_SHORT: &str = "the image is damaged: the file ends too soon";

/// Goes by the content, not the file's name, and turns a photograph the right way up.
pub fn decode(mut file: impl BufRead + Seek) -> Result<DynamicImage, String> {
    let reader = ImageReader::new(&mut file).with_guessed_format().map_err(|error| error.to_string())?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_SIDE {
        return Err(format!("it is {width}x{height} pixels, and the limit is {MAX_SIDE} a side"));
    }
    if width.min(height) == 0 {
        return Err("it has no pixels".into());
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    if is_jpeg && !jpeg_is_whole(file).unwrap_or(false) {
        return Err(CUT_SHORT.into());
    }
    image.apply_orientation(orientation);
    Ok(image)
}

/// The pixels that [`decode`] gives. A PNG with a palette, as maps usually are, keeps it: expanding that would take
/// longer than finding the course, and up to 32 times the memory.
pub fn pixels(mut file: impl BufRead + Seek) -> Result<Pixels, String> {
    if let Some(pixels) = with_a_palette(&mut file) {
        return Ok(pixels);
    }
    file.rewind().map_err(|error| error.to_string())?;
    decode(file).map(Pixels::from)
}

/// `None` too for one that [`decode`] has to refuse or turn.
fn with_a_palette(file: impl BufRead + Seek) -> Option<Pixels> {
    let mut reader = png::Decoder::new(file).read_info().ok()?;
    let info = reader.info();
    let is_plain = info.exif_metadata.is_none() && info.width.max(info.height) <= MAX_SIDE;
    let listed = info.palette.as_ref().filter(|_| is_plain && info.color_type == png::ColorType::Indexed)?;
    let listed = listed.as_chunks().0;
    // The format ignores more opacities than there are colours.
    let alphas = info.trns.as_deref().filter(|alphas| alphas.len() <= listed.len()).unwrap_or_default();
    let colours = std::array::from_fn(|index| {
        let [red, green, blue] = listed.get(index).copied().unwrap_or_default();
        [red, green, blue, alphas.get(index).copied().unwrap_or(255)]
    });
    let (size, bits) = (IVec2::new(info.width as i32, info.height as i32), info.bit_depth as usize);
    let mut bytes = filled(0, reader.output_buffer_size()?);
    reader.next_frame(&mut bytes).ok()?;
    Some(Pixels::indexed(size, bytes, Palette { bits, colours }))
}

/// The decoder fills the missing part of a cut JPEG with grey, which would be road.
pub fn jpeg_is_whole(mut file: impl BufRead + Seek) -> io::Result<bool> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The headers are stepped over, since a thumbnail among them has an end of its own.
    file.seek(io::SeekFrom::Start(2))?;
    let mut header = [0xff, 0, 0, 0];
    while header[0] == 0xff && header[1] != START_OF_SCAN {
        file.read_exact(&mut header)?;
        file.seek_relative(i64::from(u16::from_be_bytes([header[2], header[3]]).saturating_sub(2)))?;
    }
    let mut scans = Vec::new();
    file.read_to_end(&mut scans)?;
    Ok(scans.windows(2).rev().any(|pair| pair == END_OF_IMAGE))
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "it is not a PNG, JPEG, BMP, GIF or WebP image that can be read".into(),
        ImageError::Limits(_) => format!("it is too large: the limit is {MAX_SIDE} pixels a side"),
        ImageError::IoError(_) => CUT_SHORT.into(),
        error => format!("the image is damaged: {}", error.to_string().trim()),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use png::BitDepth;
    use sim::Grid;

    use super::*;

    #[test]
    fn a_png_with_a_palette_gives_the_same_pixels_or_refusal_as_when_it_is_expanded() {
        for seed in 0..400 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let depth = [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight][seed as usize % 4];
            let (width, height, colours) =
                (rng.u32(1..300), rng.u32(1..5), rng.usize(1..=1 << depth as usize));
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_depth(depth);
            encoder.set_palette(Vec::from_iter((0..3 * colours).map(|_| rng.u8(..))));
            if rng.bool() {
                encoder.set_trns(Vec::from_iter((0..rng.usize(1..colours + 2)).map(|_| rng.u8(..))));
            }
            let mut byte = 0;
            let bytes = (0..(width * depth as u32).div_ceil(8) * height).map(|_| {
                byte = if rng.u8(..20) == 0 { [0, 0x55, 0xff, rng.u8(..)][rng.usize(..4)] } else { byte };
                byte
            });
            encoder.write_header().unwrap().write_image_data(&Vec::from_iter(bytes)).unwrap();
            assert!(with_a_palette(Cursor::new(&file)).is_some());

            for file in [&file[..], &file[..rng.usize(..file.len())]] {
                let wanted = decode(Cursor::new(file)).map(|image| {
                    let grid = Grid::new(
                        IVec2::new(width as i32, height as i32),
                        image.to_rgba8().as_chunks().0.into(),
                    );
                    [grid.clone(), grid]
                });
                let both_ways =
                    |read: Pixels| [read.map(|rgba| rgba), Grid::from_fn(read.size, |at| read.rgba(at))];
                assert_eq!(pixels(Cursor::new(file)).map(both_ways), wanted, "seed {seed}");
            }
        }
    }
}
