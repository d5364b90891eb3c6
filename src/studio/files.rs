//! Reads and writes the folder that the studio shares with outside editors.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use glam::IVec2;
use sim::{Map, Surface};
use toml_edit::{DocumentMut, Item, Value};

use crate::content::disk::write_in_folder;
use crate::content::reading::Purpose;
use crate::content::source::{COLLISION, MANIFEST};
use crate::content::{Refusal, Source, Stamp, TEXT, USUAL_LAPS, read_map};
use crate::maker::folder::{map_image, png};

/// A map that cannot be raced is kept here, so that the last one that could stays where it is.
pub const DRAFT: &str = "paintkart-draft.png";

/// A blank map fills the studio's window at half its size, and suits a lap of about 20 s.
const BLANK_SIZE: IVec2 = IVec2::new(1120, 640);
const BLANK_SCALE: f32 = 2.0;

/// What the studio can change of `track.toml`.
#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub name: String,
    pub theme: String,
    pub laps: u32,
    /// It is settled on opening, so that no stroke can change the size of everything else.
    pub scale: f32,
    /// The file's `start` gives way to the painted line.
    pub has_new_start: bool,
    /// The whole file, whose other keys and comments are kept.
    text: String,
}

impl Details {
    /// The file with these details in it, for a map in the palette's own colours. A painter's meanings for colours
    /// could only muddle that.
    pub fn manifest(&self) -> String {
        let mut file = self.document();
        ["colours", "colors"].into_iter().for_each(|key| _ = file.remove(key));
        file.to_string()
    }

    fn document(&self) -> DocumentMut {
        let mut file: DocumentMut = self.text.parse().unwrap_or_default();
        // By way of its digits, since a widened f32 prints with a long tail.
        let scale = self.scale.to_string().parse().unwrap_or(f64::from(BLANK_SCALE));
        let values: [Value; 4] =
            [(&self.name).into(), (&self.theme).into(), i64::from(self.laps).into(), scale.into()];
        for (key, mut value) in ["name", "theme", "laps", "scale"].into_iter().zip(values) {
            // The comment after the old value stays.
            if let Some(old) = file.get(key).and_then(Item::as_value) {
                *value.decor_mut() = old.decor().clone();
            }
            file[key] = value.into();
        }
        if self.has_new_start {
            file.remove("start");
        }
        file
    }
}

/// The draft if it is newer than the map, or else the map, or else a blank.
pub fn read(folder: &Path) -> Result<(Map, Details), Refusal> {
    let source = Source::Folder(folder.into());
    let (manifest, text) = (source.manifest()?, source.bytes(MANIFEST)?.unwrap_or_default());
    let modified = |name| folder.join(name).metadata().and_then(|file| file.modified()).ok();
    let read = || read_map(&source, &manifest.legend(), &manifest.hints(), Purpose::Race);
    let (map, course) = match (modified(DRAFT), modified(COLLISION)) {
        (None, None) => (Map::filled(BLANK_SIZE, Surface::Grass), None),
        // A draft has the scale of the map that it was made from.
        (draft, map) if draft >= map => {
            let original = manifest.hints().scale.is_none().then(read).and_then(Result::ok);
            (read_draft(&source)?, original.and_then(|reading| reading.course.ok()))
        }
        _ => read().map(|reading| (Map::clone(&reading.map), reading.course.ok()))?,
    };
    let scale = course.map(|course| course.terrain().scale());
    let listing = source.listing(&manifest);
    let details = Details {
        name: if folder.exists() { listing.name } else { TEXT.studio.first_name.to_string() },
        theme: listing.theme,
        laps: manifest.laps.as_ref().map_or(USUAL_LAPS, |laps| laps.0),
        scale: manifest.hints().scale.or(scale).unwrap_or(BLANK_SCALE),
        has_new_start: false,
        text: String::from_utf8_lossy(&text).into(),
    };
    Ok((map, details))
}

/// Pixel for pixel: looking for a loop in it would spoil a map that has none yet.
fn read_draft(source: &Source) -> Result<Map, Refusal> {
    let image = source.image(DRAFT)?.unwrap_or_default().into_rgb8();
    Ok(Map::from_fn(IVec2::new(image.width() as i32, image.height() as i32), |at| {
        let rgb = image.get_pixel(at.x as u32, at.y as u32).0;
        Surface::ALL.into_iter().find(|surface| surface.rgb() == rgb).unwrap_or(Surface::Grass)
    }))
}

/// The folder, as the thread that saves and the one that watches share it.
#[derive(Clone)]
pub struct Shelf {
    pub folder: PathBuf,
    /// Of the files as the studio last read or wrote them.
    known: Arc<Mutex<Stamp>>,
}

impl Shelf {
    pub fn new(folder: PathBuf, stamp: Stamp) -> Self {
        Self { folder, known: Arc::new(Mutex::new(stamp)) }
    }

    pub fn source(&self) -> Source {
        Source::Folder(self.folder.clone())
    }

    /// `None` unless something other than the studio has changed the files.
    pub fn read_if_changed(&self) -> Option<Result<(Map, Details), Refusal>> {
        let (mut known, now) = (self.known.lock().ok()?, Stamp::of(&self.source()));
        (std::mem::replace(&mut *known, now) != now).then(|| read(&self.folder))
    }

    /// With no `map`, only the details have changed.
    pub fn save(&self, map: Option<&Map>, details: &Details, is_raceable: bool) -> Result<(), Refusal> {
        let Ok(mut known) = self.known.lock() else { return Ok(()) };
        let path = |name| self.folder.join(name);
        let has_own_colours = self.source().manifest().is_ok_and(|manifest| !manifest.legend().0.is_empty());
        let saved = (|| {
            // Without its colours' meanings, the old map would be misread.
            let keeps_the_colours = has_own_colours && !(map.is_some() && is_raceable);
            if let Some(map) = map {
                if is_raceable {
                    self.keep_the_original(has_own_colours)?;
                }
                write_in_folder(&path(if is_raceable { COLLISION } else { DRAFT }), &png(&map_image(map)))?;
            }
            // The draft is older than the map now, and would be passed over even if it stayed.
            if map.is_some() && is_raceable {
                std::fs::remove_file(path(DRAFT)).ok();
            }
            // One that an outside editor has left half typed is not written over.
            self.source().manifest()?;
            let text = if keeps_the_colours { details.document().to_string() } else { details.manifest() };
            write_in_folder(&path(MANIFEST), text.as_bytes())
        })();
        *known = Stamp::of(&self.source());
        saved
    }

    /// A picture in any but the palette's exact colours has more in it than the studio can give back.
    fn keep_the_original(&self, has_own_colours: bool) -> Result<(), Refusal> {
        let source = self.source();
        let is_exact = |image: image::RgbaImage| {
            let is_a_surface = |rgb: &[u8]| Surface::ALL.iter().any(|surface| surface.rgb() == rgb);
            image.pixels().all(|pixel| pixel[3] == 255 && is_a_surface(&pixel.0[..3]))
        };
        if !has_own_colours
            && source
                .image(COLLISION)
                .is_ok_and(|image| image.is_none_or(|image| is_exact(image.into_rgba8())))
        {
            return Ok(());
        }
        let copy = crate::maker::free_path(&self.folder, "original", "png");
        for (name, copy) in [(COLLISION, copy.clone()), (MANIFEST, copy.with_extension("toml"))] {
            source.bytes(name)?.map_or(Ok(()), |bytes| write_in_folder(&copy, &bytes))?;
        }
        Ok(())
    }
}
