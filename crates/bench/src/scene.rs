//! What is drawn, in terms that any blitter can follow.

use std::fmt;
use std::sync::Arc;

use blit::{Floor, Transform};
use fastrand::Rng;

use crate::art::{Art, Edge, Image};

const PICTURES_A_GROUP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const STANDARD: [Self; 2] = [Self { width: 640, height: 360 }, Self { width: 1920, height: 1080 }];
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// One drawing command. `image` indexes [`Scene::images`].
#[derive(Clone, Copy)]
pub enum Draw {
    /// The image repeats, with its pixel (x, y) at the target's corner.
    Background {
        image: usize,
        x: i32,
        y: i32,
    },
    Sprite {
        image: usize,
        x: i32,
        y: i32,
    },
    Placed {
        image: usize,
        at: Placement,
    },
    /// Its horizon is above the target, so it covers every row.
    Floor {
        image: usize,
        floor: Floor,
    },
    Upscale {
        image: usize,
        factor: usize,
    },
}

/// A sprite scaled and turned about its middle.
#[derive(Clone, Copy)]
pub struct Placement {
    pub centre: [f32; 2],
    pub angle: f32,
    pub scale: f32,
}

impl Placement {
    pub(crate) fn transform(self, width: usize, height: usize) -> Transform {
        Transform {
            position: self.centre,
            origin: [width as f32 / 2.0, height as f32 / 2.0],
            angle: self.angle,
            scale: [self.scale; 2],
        }
    }

    /// From the image to the target, as `[a, b, c, d, e, f]`: x becomes `a x + c y + e`.
    pub fn matrix(self, [width, height]: [usize; 2]) -> [f64; 6] {
        let (sin, cos) = self.angle.sin_cos();
        let (a, b) = (f64::from(cos * self.scale), f64::from(sin * self.scale));
        let (x, y) = (width as f64 / 2.0, height as f64 / 2.0);
        [a, b, -b, a, f64::from(self.centre[0]) - a * x + b * y, f64::from(self.centre[1]) - b * x - a * y]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Background,
    Upright,
    Rotated,
    Scaled,
    Floor,
    Upscale,
}

/// Some of a scene's images, drawn `count` times in all.
#[derive(Clone)]
struct Group {
    style: Style,
    images: std::ops::Range<usize>,
    count: usize,
}

#[derive(Clone)]
pub struct Scene {
    pub name: String,
    pub art: Art,
    pub size: Size,
    /// Pixels by which the target's start is off a cache line, and by which its rows are longer than its width.
    pub misalignment: usize,
    pub images: Vec<Arc<Image>>,
    groups: Vec<Group>,
}

impl Scene {
    fn new(name: &str, art: Art, size: Size) -> Self {
        Self { name: name.into(), art, size, misalignment: 0, images: Vec::new(), groups: Vec::new() }
    }

    fn with(mut self, style: Style, images: &[Arc<Image>], count: usize) -> Self {
        self.groups.push(Group { style, images: self.images.len()..self.images.len() + images.len(), count });
        self.images.extend_from_slice(images);
        self
    }

    /// The scenes that the published ratios are taken over, at each size, in both kinds of art.
    pub fn standard(sizes: &[Size]) -> Vec<Self> {
        let mut scenes = Vec::new();
        for art in [Art::Pixel, Art::Full] {
            let backdrop =
                |width, height| [Arc::new(Image::backdrop(width, height, art, &mut Rng::with_seed(1)))];
            let (background, ground) = (backdrop(1024, 1024), backdrop(2048, 2048));
            let blobs = |edge, side| blobs(edge, art, |_| [side; 2]);
            for &size in sizes {
                let new = |name: &str| Self::new(name, art, size);
                scenes.push(new("background").with(Style::Background, &background, 1));
                for (name, style, edge, sides) in [
                    ("keyed", Style::Upright, Edge::Hard, &[16, 32, 64, 256][..]),
                    ("soft", Style::Upright, Edge::Soft, &[32, 64]),
                    ("smoke", Style::Upright, Edge::Smoke, &[32, 64]),
                    ("rotated", Style::Rotated, Edge::Hard, &[32, 64]),
                    ("scaled", Style::Scaled, Edge::Hard, &[32, 64]),
                ] {
                    scenes.extend(sides.iter().map(|&side| {
                        new(&format!("{name}{side}")).with(style, &blobs(edge, side), count_for(side))
                    }));
                }
                scenes.push(new("floor").with(Style::Floor, &ground, 1));
                let small = Size::STANDARD[0];
                if size.width > small.width
                    && size.width * small.height == size.height * small.width
                    && size.width % small.width == 0
                {
                    scenes.push(new("upscale").with(Style::Upscale, &backdrop(small.width, small.height), 1));
                }
                scenes.push(new("frame").frame(&background, &blobs(Edge::Hard, 32), &blobs(Edge::Soft, 32)));
            }
        }
        scenes
    }

    /// Scenes that the blitter was not tuned on: odd sprite sizes, a misaligned target of an odd size, and 4K.
    pub fn untuned() -> Vec<Self> {
        let art = Art::Full;
        let background = [Arc::new(Image::backdrop(777, 555, art, &mut Rng::with_seed(2)))];
        let odd = |edge| blobs(edge, art, |rng| [rng.usize(5..90), rng.usize(5..90)]);
        let frame = |name, width, height| {
            Self::new(name, art, Size { width, height }).frame(
                &background,
                &odd(Edge::Hard),
                &odd(Edge::Soft),
            )
        };
        let odd_sizes = Size::STANDARD
            .map(|size| Self::new("odd-sizes", art, size).with(Style::Upright, &odd(Edge::Hard), 1000));
        let frames =
            [Self { misalignment: 3, ..frame("frame-unaligned", 1277, 719) }, frame("frame-4k", 3840, 2160)];
        odd_sizes.into_iter().chain(frames).collect()
    }

    /// Somebody's own sprites: upright, turned and scaled.
    pub fn of_sprites(images: Vec<Image>, sizes: &[Size]) -> Vec<Self> {
        let area = images.iter().map(|image| image.pixels.len()).sum::<usize>() / images.len().max(1);
        let images: Vec<_> = images.into_iter().map(Arc::new).collect();
        let styles =
            [("own-upright", Style::Upright), ("own-rotated", Style::Rotated), ("own-scaled", Style::Scaled)];
        let scene = |size, (name, style)| {
            Self::new(name, Art::Full, size).with(style, &images, count_for(area.isqrt()))
        };
        sizes.iter().flat_map(|&size| styles.map(|style| scene(size, style))).collect()
    }

    fn frame(self, background: &[Arc<Image>], keyed: &[Arc<Image>], soft: &[Arc<Image>]) -> Self {
        let groups = [
            (Style::Upright, keyed, 1200),
            (Style::Upright, soft, 400),
            (Style::Rotated, keyed, 200),
            (Style::Scaled, keyed, 200),
        ];
        groups
            .into_iter()
            .fold(self.with(Style::Background, background, 1), |scene, (style, images, count)| {
                scene.with(style, images, count)
            })
    }

    /// Whether it samples between pixels, where blitters may fairly round differently.
    pub(crate) fn is_resampled(&self) -> bool {
        self.groups.iter().any(|group| matches!(group.style, Style::Rotated | Style::Scaled | Style::Floor))
    }

    /// Pixels in one frame: of each sprite's source rectangle, or of the target for what covers it.
    pub(crate) fn pixels(&self, draws: &[Draw]) -> usize {
        let pixels = |draw: &Draw| match *draw {
            Draw::Sprite { image, .. } | Draw::Placed { image, .. } => self.images[image].pixels.len(),
            _ => self.size.width * self.size.height,
        };
        draws.iter().map(pixels).sum()
    }

    /// One frame. Each seed puts everything somewhere else; some sprites fall partly outside.
    pub fn draws(&self, seed: u64) -> Vec<Draw> {
        let mut rng = Rng::with_seed(seed);
        let each = self.groups.iter().flat_map(|group| std::iter::repeat_n(group, group.count));
        let mut draws: Vec<_> = each.map(|group| self.draw(group, &mut rng)).collect();
        rng.shuffle(&mut draws[1..]);
        draws
    }

    fn draw(&self, group: &Group, rng: &mut Rng) -> Draw {
        let image = rng.usize(group.images.clone());
        let (width, height) = (self.images[image].width as i32, self.images[image].height as i32);
        let (across, down) = (self.size.width as f32, self.size.height as f32);
        let (centre, angle, chance) =
            ([rng.f32() * across, rng.f32() * down], rng.f32() * std::f32::consts::TAU, rng.f32());
        match group.style {
            Style::Background => Draw::Background { image, x: rng.i32(0..width), y: rng.i32(0..height) },
            Style::Upright => {
                Draw::Sprite { image, x: centre[0] as i32 - width / 2, y: centre[1] as i32 - height / 2 }
            }
            Style::Rotated => {
                Draw::Placed { image, at: Placement { centre, angle, scale: 0.75 + 0.75 * chance } }
            }
            Style::Scaled => {
                // In whole pixels, since some blitters scale only from one rectangle to another.
                let scale = (width as f32 * (0.5 + 1.5 * chance)).round().max(1.0) / width as f32;
                let centre = [
                    centre[0].floor() + (width as f32 * scale / 2.0).fract(),
                    centre[1].floor() + (height as f32 * scale / 2.0).fract(),
                ];
                Draw::Placed { image, at: Placement { centre, angle: 0.0, scale } }
            }
            Style::Floor => {
                let eye = [rng.f32() * width as f32, rng.f32() * height as f32];
                let vanishing_point = [across / 2.0, -down / 16.0];
                Draw::Floor {
                    image,
                    floor: Floor { eye, height: 64.0, angle, vanishing_point, focal_length: across / 2.0 },
                }
            }
            Style::Upscale => Draw::Upscale { image, factor: self.size.width / width as usize },
        }
    }
}

fn count_for(side: usize) -> usize {
    match side {
        0..48 => 2000,
        48..128 => 1000,
        _ => (100 * 256 * 256 / side.max(256).pow(2)).max(1),
    }
}

/// Half discs, half ragged shapes.
fn blobs(edge: Edge, art: Art, size: impl Fn(&mut Rng) -> [usize; 2]) -> Vec<Arc<Image>> {
    let mut rng = Rng::with_seed(3);
    (0..PICTURES_A_GROUP)
        .map(|index| Arc::new(Image::blob(size(&mut rng), edge, index % 2 == 1, art, &mut rng)))
        .collect()
}
