//! A track, loaded and checked.

use std::path::Path;
use std::sync::Arc;

use sim::{Course, OneWay, Variant};

use super::manifest::Manifest;
use super::reading::{self, Purpose, Reading};
use super::source::{COLLISION, GROUND, OVERLAY, one_line};
use super::{Layer, Listing, Refusal, Source, Stamp, pack};

pub const USUAL_LAPS: u32 = 3;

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
    /// Of what affects a race: the surfaces as read, and the scale, start and via. Variants share it.
    pub hash: u64,
    pub variant: Variant,
    /// Of its files when they were read.
    pub stamp: Stamp,
    /// Every variant is made from this, so that it is the same course however it was reached.
    as_painted: Arc<Course>,
}

/// A track whose files could be read, but whose map may make no course.
pub struct Draft {
    pub source: Source,
    pub manifest: Manifest,
    pub reading: Reading,
}

impl Draft {
    pub fn read(source: Source) -> Result<Self, Refusal> {
        Self::read_with(source.manifest()?, source)
    }

    fn read_with(manifest: Manifest, source: Source) -> Result<Self, Refusal> {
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
    let pixels = source
        .pixels(COLLISION)?
        .ok_or_else(|| refusal("a track folder needs this file, and it is missing"))?;
    if pack::has_stripes(&pixels) {
        return Err(refusal(
            "it is a Paintkart postcard, but the track inside was lost when the picture was saved again, as websites and chat \
             programs do: ask for the original, sent as a file",
        ));
    }
    reading::read(&pixels, legend, hints, purpose).map_err(|cause| refusal(&cause))
}

impl Track {
    /// `track` is a path, or the id or name of a built-in or installed track.
    pub fn load(track: &Path) -> Result<Self, Refusal> {
        Self::read(Source::find(track)?)
    }

    /// What forbids racing it in reverse, if anything does. It is quick enough to ask every frame.
    pub fn one_way(&self) -> Option<OneWay> {
        self.as_painted.one_way()
    }

    /// The track reversed or mirrored from the way that it was painted, whichever variant this one is.
    pub fn varied(&self, variant: Variant) -> Result<Self, OneWay> {
        let as_painted = Arc::clone(&self.as_painted);
        let is_plain = variant == Variant::default();
        let layer = |layer: &Layer| layer.mirrored(variant.mirror != self.variant.mirror);
        Ok(Self {
            listing: self.listing.clone(),
            author: self.author.clone(),
            course: if is_plain { Arc::clone(&as_painted) } else { as_painted.varied(variant)?.into() },
            ground: self.ground.as_ref().map(layer),
            overlay: self.overlay.as_ref().map(layer),
            source: self.source.clone(),
            variant,
            as_painted,
            ..*self
        })
    }

    pub fn read(source: Source) -> Result<Self, Refusal> {
        // Stamped first, so that a save in the middle of the reading counts as a change.
        let stamp = Stamp::of(&source);
        Ok(Self { stamp, ..Self::of(Draft::read(source)?)? })
    }

    /// At a scale that is already in use, whatever the files now say.
    pub fn read_at(source: Source, scale: f32) -> Result<Self, Refusal> {
        let mut manifest = source.manifest()?;
        manifest.set_scale(scale);
        Self::of(Draft::read_with(manifest, source)?)
    }

    /// Call once the very same files have been put there.
    pub fn move_to(&mut self, source: Source) {
        (self.listing.id, self.stamp) = (source.listing(&Manifest::default()).id, Stamp::of(&source));
        self.source = source;
    }

    /// Whether its files have been saved since they were read.
    pub fn is_stale(&self) -> bool {
        self.stamp != Stamp::of(&self.source)
    }

    pub fn of(Draft { source, manifest, reading }: Draft) -> Result<Self, Refusal> {
        let course = Arc::new(reading.course.map_err(|error| Refusal::new(&source.path(COLLISION), error))?);
        let layer = |name| source.pixels(name).map(|pixels| pixels.as_ref().map(Layer::new));
        Ok(Self {
            hash: manifest.hints().digest(&reading.map),
            listing: source.listing(&manifest),
            author: manifest.author.as_deref().and_then(one_line),
            laps: manifest.laps.map_or(USUAL_LAPS, |laps| laps.0),
            variant: Variant::default(),
            stamp: Stamp::of(&source),
            as_painted: Arc::clone(&course),
            course,
            overlay: layer(OVERLAY)?,
            ground: layer(GROUND)?,
            source,
        })
    }
}
