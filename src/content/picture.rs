//! Decodes a user's image, within the stated limits.

use std::io::{self, BufRead, Seek};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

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
