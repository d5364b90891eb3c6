//! Writes track folders.

use std::io::Cursor;
use std::path::Path;

use blit::Framebuffer;
use image::{ImageFormat, RgbImage};
use sim::{Map, Surface};

use crate::content::source::{COLLISION, MANIFEST};
use crate::content::{Refusal, assets, disk};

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
    paths().try_for_each(|(path, bytes)| disk::write_in_folder(&path, bytes))
}
