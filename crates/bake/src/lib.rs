//! Text sources in, sprite sheets out. The folder that a source is in says what kind it is.
//!
//! Maths goes through `libm` and `glam`, so that every platform bakes the same pixels.

pub mod grid;
mod horizon;
mod model;
pub mod noise;
mod palette;
mod sheet;
mod texture;

use std::fs;
use std::path::Path;

use self::model::{Model, Role};
pub use self::palette::{Palette, Ramp};
pub use self::sheet::{Layout, Pixel, Sheet};

/// The rows of a kart's sheets.
pub const KART_POSES: [KartPose; 4] =
    [KartPose::Straight, KartPose::Left, KartPose::Right, KartPose::SpinOut];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KartPose {
    Straight,
    Left,
    Right,
    SpinOut,
}

/// A folder of sources, with `palette.toml` at its top.
pub struct Sources<'a> {
    folder: &'a Path,
    palette: Palette,
}

impl<'a> Sources<'a> {
    pub fn open(folder: &'a Path) -> Result<Self, String> {
        let path = folder.join("palette.toml");
        let palette = read(&path).and_then(|text| Palette::parse(&text));
        Ok(Self { folder, palette: palette.map_err(|cause| format!("{}: {cause}", path.display()))? })
    }

    /// Every source, as in `karts/dart.toml`, in order.
    pub fn list(&self) -> Vec<String> {
        let entries = |folder: &Path| folder.read_dir().into_iter().flatten().flatten();
        let in_kind = |kind: fs::DirEntry| {
            let name = kind.file_name();
            entries(&kind.path())
                .map(move |file| format!("{}/{}", name.display(), file.file_name().display()))
        };
        let mut sources: Vec<_> = entries(self.folder).flat_map(in_kind).collect();
        sources.sort();
        sources
    }

    /// The sheets that one source makes, each with its name, as in `karts/dart-chase`.
    pub fn bake(&self, source: &str) -> Result<Vec<(String, Sheet)>, String> {
        let path = self.folder.join(source);
        let name = source.rsplit_once('.').map_or(source, |(name, _)| name);
        let sheets = |text: String| {
            let both_views = |role| {
                let [top, chase] = Model::parse(&text, role, &self.palette)?.sheets();
                Ok(vec![(name.to_owned(), top), (format!("{name}-chase"), chase)])
            };
            let one = |sheet| vec![(name.to_owned(), sheet)];
            match name.split('/').next() {
                Some("karts") => both_views(Role::Kart),
                Some("props") => both_views(Role::Prop),
                Some("items") => both_views(Role::Item),
                Some("sprites") => grid::sheet(&text, &self.palette).map(one),
                Some("horizons") => horizon::sheet(&text, &self.palette).map(one),
                Some("textures") => texture::sheet(&text, &self.palette).map(one),
                _ => Err("its folder is not a kind of source".to_owned()),
            }
        };
        read(&path).and_then(sheets).map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

fn read(path: &Path) -> Result<String, String> {
    fs::read_to_string(path).map_err(|error| error.to_string())
}
