//! Writes track folders.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use blit::Framebuffer;
use image::{ImageFormat, RgbImage};
use sim::{Map, Surface};

use crate::content::source::{COLLISION, MANIFEST};
use crate::content::{Refusal, assets};

/// The map in exact palette colours.
pub fn map_image(map: &Map) -> RgbImage {
    let bytes = map.values().iter().flat_map(|surface| surface.rgb()).collect();
    RgbImage::from_raw(map.size().x as u32, map.size().y as u32, bytes).expect("a map holds its own size")
}

pub fn png(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).expect("any map can be a PNG in memory");
    bytes.into_inner()
}

pub fn framebuffer_png(picture: &Framebuffer) -> Vec<u8> {
    let rgb = picture.bytes().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    png(&RgbImage::from_raw(picture.width() as u32, picture.height() as u32, rgb)
        .expect("a picture holds its own size"))
}

/// A small track that already races, with swatches for paint programs.
pub fn new_track(folder: &Path, overwrite: bool) -> Result<(), Refusal> {
    let swatch = |surface: Surface| {
        let [red, green, blue] = surface.rgb();
        format!("{red:3} {green:3} {blue:3}\t{surface:?}\n")
    };
    let palette =
        "GIMP Palette\nName: Paintkart\nColumns: 6\n#\n".to_owned() + &Surface::ALL.map(swatch).concat();
    let strip = RgbImage::from_fn(32 * Surface::ALL.len() as u32, 32, |x, _| {
        Surface::ALL[x as usize / 32].rgb().into()
    });
    let files = [
        (COLLISION, assets::bytes("starter/collision.png").to_vec()),
        (MANIFEST, assets::bytes("starter/track.toml").to_vec()),
        ("swatches.gpl", palette.into_bytes()),
        ("swatches.png", png(&strip)),
    ];
    write(folder, &files, overwrite)
}

/// Writes none of the files if any of them is there already, unless told to overwrite.
pub fn write(folder: &Path, files: &[(&str, Vec<u8>)], overwrite: bool) -> Result<(), Refusal> {
    let paths = || files.iter().map(|(name, bytes)| (folder.join(name), bytes));
    if let Some((taken, _)) = paths().find(|(path, _)| !overwrite && path.symlink_metadata().is_ok()) {
        return Err(Refusal::new(
            &taken,
            "it already exists: choose another folder, or give --force to overwrite it",
        ));
    }
    paths().try_for_each(|(path, bytes)| write_file(&path, bytes))
}

/// Makes its folder if need be, and goes through a file beside it, so that a full disk leaves what was there.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Refusal::new(folder, error))?;
    let written =
        AtomicWriteFile::open(path).and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()));
    written.map_err(|error| Refusal::new(path, error))
}
