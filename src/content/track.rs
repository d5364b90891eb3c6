//! A track, loaded and checked.

use std::path::Path;
use std::sync::Arc;

use sim::Course;

use super::manifest::Manifest;
use super::reading::{self, Purpose, Reading};
use super::source::{COLLISION, GROUND, OVERLAY, one_line};
use super::{Layer, Listing, Refusal, Source};

const USUAL_LAPS: u32 = 3;

pub struct Track {
    pub listing: Listing,
    pub author: Option<String>,
    pub laps: u32,
    pub course: Arc<Course>,
    /// Stretched over the map in place of the theme's ground.
    pub ground: Option<Layer>,
    /// Stretched over the map, above the karts.
    pub overlay: Option<Layer>,
    pub source: Source,
}

/// A track whose files could be read, but whose map may make no course.
pub struct Draft {
    pub source: Source,
    pub manifest: Manifest,
    pub reading: Reading,
}

impl Draft {
    pub fn read(source: Source) -> Result<Self, Refusal> {
        let manifest = source.manifest()?;
        let reading = read_map(&source, &manifest.legend(), &manifest.hints(), Purpose::Race)?;
        Ok(Self { source, manifest, reading })
    }
}

pub fn read_map(
    source: &Source,
    legend: &reading::Legend,
    hints: &sim::Hints,
    purpose: Purpose,
) -> Result<Reading, Refusal> {
    let refusal = |cause: &str| Refusal::new(&source.path(COLLISION), cause);
    let image = source
        .image(COLLISION)?
        .ok_or_else(|| refusal("a track folder needs this file, and it is missing"))?;
    reading::read(image, legend, hints, purpose).map_err(|cause| refusal(&cause))
}

impl Track {
    /// `track` is a path, or the id or name of a built-in track.
    pub fn load(track: &Path) -> Result<Self, Refusal> {
        Self::read(Source::find(track)?)
    }

    /// `id` is one that [`built_in_tracks`](super::built_in_tracks) lists.
    pub fn built_in(id: &str) -> Self {
        Self::read(Source::built_in(id)).expect("built-in tracks are tested")
    }

    fn read(source: Source) -> Result<Self, Refusal> {
        let Draft { source, manifest, reading } = Draft::read(source)?;
        let course = reading.course.map_err(|error| Refusal::new(&source.path(COLLISION), error))?;
        let layer = |name| source.image(name).map(|image| image.map(Layer::new));
        Ok(Self {
            listing: source.listing(&manifest),
            author: manifest.author.as_deref().and_then(one_line),
            laps: manifest.laps.map_or(USUAL_LAPS, |laps| laps.0),
            course: Arc::new(course),
            overlay: layer(OVERLAY)?,
            ground: layer(GROUND)?,
            source,
        })
    }
}
