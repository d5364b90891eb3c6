//! The studio's picture of its map: plain textures at once, and the finished scenery when that is ready.

use std::sync::Arc;

use blit::{Color, Framebuffer, Sprite};
use glam::{IVec2, Vec2};
use sim::{Grid, Map, Surface};

use super::Canvas;
use crate::art::{Landscape, SHADOW, TILE_SIDE, Theme, swatch};
use crate::content::Track;

/// A window on more of the world than this many tiles keeps to plain textures.
const MOST_TILES: i32 = 3000;

const ZOOMS: std::ops::RangeInclusive<f32> = 1.0 / 32.0..=16.0;

/// The part of the map that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The map pixel at its top left.
    pub corner: Vec2,
    /// Screen pixels for each of the map's.
    pub zoom: f32,
    pub size: IVec2,
}

impl Window {
    pub fn fitting(map: IVec2, size: IVec2) -> Self {
        let zoom = (size.as_vec2() / map.as_vec2()).min_element();
        Self { corner: (map.as_vec2() - size.as_vec2() / zoom) / 2.0, zoom, size }
    }

    pub fn to_map(self, on_screen: Vec2) -> Vec2 {
        self.corner + on_screen / self.zoom
    }

    pub fn to_screen(self, in_map: Vec2) -> Vec2 {
        (in_map - self.corner) * self.zoom
    }

    /// Zooms about a point of the screen and then slides, but never so far that the map is lost.
    pub fn shift(&mut self, map: IVec2, about: Vec2, factor: f32, slide: Vec2) {
        if factor != 1.0 || slide != Vec2::ZERO {
            let still = self.to_map(about);
            self.zoom = (self.zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            let half = self.size.as_vec2() / 2.0 / self.zoom;
            self.corner = (still + (slide - about) / self.zoom).clamp(-half, map.as_vec2() - half);
        }
    }
}

/// A window on one map, as a race would paint it.
pub struct Fine {
    map: Arc<Map>,
    theme: String,
    window: Window,
    pixels: Grid<Color>,
}

impl Fine {
    /// `None` if it is given up, or would take too long.
    pub fn paint(
        track: &Arc<Track>,
        map: &Arc<Map>,
        window: Window,
        mut is_given_up: impl FnMut() -> bool,
    ) -> Option<Self> {
        let (landscape, scale) = (Landscape::new(Arc::clone(track), false), track.course.terrain().scale());
        let world = |at: Vec2| window.to_map(at).clamp(Vec2::ZERO, map.size().as_vec2() - 0.01) * scale;
        let [first, last] = [Vec2::ZERO, window.size.as_vec2()].map(|at| world(at).as_ivec2() / TILE_SIDE);
        let mut sums = Grid::filled(window.size, [0_u32; 4]);
        let tiles =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y) * TILE_SIDE));
        for corner in tiles {
            if is_given_up() || (last - first + 1).element_product() > MOST_TILES {
                return None;
            }
            let tile = landscape.tile(corner);
            let seen = |at: IVec2| {
                let layers =
                    [Some(&tile.ground), tile.deck.as_ref(), tile.overlay.as_ref()].into_iter().flatten();
                layers.fold(landscape.theme.ground.water.pixel(corner + at), |below, layer| {
                    match layer.pixel(at.x, at.y) {
                        solid if solid.alpha() == 255 => solid,
                        thin => thin.over(below),
                    }
                })
            };
            // Each pixel of the screen is the average of four samples, whichever tiles they fall in.
            let [low, high] = [corner, corner + TILE_SIDE].map(|at| {
                (2.0 * window.to_screen(at.as_vec2() / scale))
                    .round()
                    .as_ivec2()
                    .clamp(IVec2::ZERO, 2 * window.size)
            });
            for sample in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| IVec2::new(x, y))) {
                let at = (world((sample.as_vec2() + 0.5) / 2.0).as_ivec2() - corner)
                    .clamp(IVec2::ZERO, IVec2::splat(TILE_SIDE - 1));
                let [red, green, blue, _] = seen(at).channels().map(u32::from);
                sums[sample / 2].iter_mut().zip([red, green, blue, 1]).for_each(|(sum, part)| *sum += part);
            }
        }
        let pixels = sums.map(|[red, green, blue, count]| {
            let [red, green, blue] = [red, green, blue].map(|sum| (sum / count.max(1)) as u8);
            if count == 0 { Color::CLEAR } else { Color::rgb(red, green, blue) }
        });
        Some(Self { map: Arc::clone(map), theme: track.listing.theme.clone(), window, pixels })
    }
}

pub struct Preview {
    pub picture: Sprite,
    /// It shows the map's own flat colours, as an outside editor would.
    pub is_flat: bool,
    theme: (String, Arc<Theme>),
    fine: Option<Fine>,
    /// What the picture is of.
    drawn: Option<(u64, Window, bool)>,
}

impl Preview {
    pub(super) fn new(theme: &str) -> Self {
        let picture = Sprite::from(&Framebuffer::new(0, 0));
        Self {
            picture,
            is_flat: false,
            theme: (theme.into(), Theme::get(theme, false)),
            fine: None,
            drawn: None,
        }
    }

    pub(super) fn refine(&mut self, fine: Fine) {
        (self.fine, self.drawn) = (Some(fine), None);
    }

    pub(super) fn is_fine(&self, map: &Arc<Map>, window: Window) -> bool {
        self.fine.as_ref().is_some_and(|fine| Arc::ptr_eq(&fine.map, map) && fine.window == window)
    }

    pub(super) fn update(&mut self, canvas: &Canvas, window: Window, theme: &str) {
        if self.theme.0 != theme {
            (self.theme, self.drawn) = ((theme.into(), Theme::get(theme, false)), None);
        }
        let subject = (canvas.revision, window, self.is_flat);
        if self.drawn.replace(subject) == Some(subject) {
            return;
        }
        let (map, ground) = (canvas.map(), &self.theme.1.ground);
        let fine = self.fine.as_ref().filter(|fine| fine.theme == theme);
        self.picture = Sprite::from_fn(window.size.x as usize, window.size.y as usize, |x, y| {
            let point = window.to_map(Vec2::new(x as f32, y as f32) + 0.5);
            let at = (point + 1.0).as_ivec2() - 1;
            let Some(surface) = map.get(at) else { return SHADOW };
            // Marks that a race draws as something else, or not at all, keep their own colours.
            if self.is_flat || matches!(surface, Surface::Item | Surface::Start) {
                return swatch(surface);
            }
            // The finished picture serves wherever the map has not changed under it.
            let finished = fine
                .filter(|fine| fine.map.get(at) == Some(surface))
                .and_then(|fine| fine.pixels.get((fine.window.to_screen(point) + 1.0).as_ivec2() - 1));
            finished.filter(|&colour| colour != Color::CLEAR).unwrap_or_else(|| match surface {
                Surface::Boost | Surface::Ramp | Surface::Bridge => swatch(surface),
                _ => ground.material(surface).pixel((point * window.zoom + 4096.0).as_ivec2()),
            })
        });
    }
}
