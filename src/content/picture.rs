//! Decodes a user's image, within the stated limits.

use std::io::{BufRead, Seek};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

/// The longest side of any picture that is read.
pub const MAX_SIDE: u32 = 8192;

/// Goes by the content, not the file's name, and turns a photograph the right way up.
pub fn decode(file: impl BufRead + Seek) -> Result<DynamicImage, String> {
    let reader = ImageReader::new(file).with_guessed_format().map_err(|error| error.to_string())?;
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
    image.apply_orientation(orientation);
    Ok(image)
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Unsupported(_) => "it is not a PNG, JPEG, BMP, GIF or WebP image that can be read".into(),
        ImageError::Limits(_) => format!("it is too large: the limit is {MAX_SIDE} pixels a side"),
        ImageError::IoError(_) => "the image is damaged: the file ends too soon".into(),
        error => format!("the image is damaged: {}", error.to_string().trim()),
    }
}
