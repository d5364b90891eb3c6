//! A baked model: a kart, a prop or an item, as it looks from every side in each view.

use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

use bake::KartPose;
use blit::{Color, DrawList, Sprite, Transform};
use engine::{Actor, Frames};
use glam::{IVec2, Vec2};

use super::grids::sprite;
use super::palette::mean;
use super::shelf::Shelf;
use super::{Ramp, sheets};
use crate::content::KARTS;
use crate::content::assets::TEAMS;

pub struct Figure {
    pub top: Turntable,
    name: String,
    /// What the `team` and `trim` ramps become.
    livery: Option<[Ramp; 2]>,
    chase: OnceLock<LowDown>,
}

/// For the chase view.
pub struct LowDown {
    pub near: Turntable,
    /// Half the size, so that it does not sparkle in the distance.
    pub far: Turntable,
    /// White wherever `far` is, to be tinted as the haze in front of it.
    pub haze: Turntable,
}

pub struct Turntable {
    /// A row of headings for each pose. Each is one still picture, so that an actor can show it.
    frames: Vec<Frames>,
    headings: usize,
    /// From a frame's corner to where the model stands.
    pub origin: Vec2,
    /// Pixels for each pixel of the world.
    pub zoom: f32,
}

impl Figure {
    /// `name` is a sheet's, as in `props/oak`.
    pub fn new(name: &str, livery: Option<[Ramp; 2]>) -> Self {
        Self { top: Turntable::load(name, livery), name: name.to_owned(), livery, chase: OnceLock::new() }
    }

    /// One of [`KARTS`] in the colours of one of [`TEAMS`].
    pub fn kart(kind: usize, team: usize) -> Arc<Self> {
        static SHELF: Shelf<(usize, usize), Figure> = Shelf::new();
        let livery = [&TEAMS[team].body, &TEAMS[team].trim].map(|name| Ramp::named(name));
        SHELF.get((kind, team), || Self::new(&format!("karts/{}", KARTS[kind].id), Some(livery)))
    }

    /// Loaded when first asked for.
    pub fn chase(&self) -> &LowDown {
        self.chase.get_or_init(|| {
            let near = Turntable::load(&format!("{}-chase", self.name), self.livery);
            let far = near.halved();
            LowDown { haze: far.silhouettes(), far, near }
        })
    }
}

impl Turntable {
    fn load(name: &str, livery: Option<[Ramp; 2]>) -> Self {
        let sheet = sheets::load(name);
        let swap = |(from, to): (&str, Ramp)| Ramp::named(from).0.into_iter().zip(to.0);
        let swaps: Vec<_> =
            ["team", "trim"].into_iter().zip(livery.into_iter().flatten()).flat_map(swap).collect();
        let recolour = |colour| swaps.iter().find(|swap| swap.0 == colour).map_or(colour, |swap| swap.1);
        Self {
            frames: stills(sheets::cut(&sheet, recolour)),
            headings: sheet.layout.frames.x as usize,
            origin: sheet.layout.origin.as_vec2(),
            zoom: sheet.layout.zoom,
        }
    }

    /// Of the first pose alone, which is near enough to the others.
    fn silhouettes(&self) -> Self {
        let silhouette = |frame: &Sprite| {
            sprite(sheets::size_of(frame), |at| {
                if frame.pixel(at.x, at.y).alpha() > 0 { Color::WHITE } else { Color::CLEAR }
            })
        };
        Self { frames: stills(self.headings().map(silhouette)), ..*self }
    }

    fn halved(&self) -> Self {
        let halve = |frame: &Sprite| {
            let size = if frame.is_blank() { IVec2::ZERO } else { (sheets::size_of(frame) + 1) / 2 };
            sprite(size, |at| {
                let four =
                    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| frame.pixel(2 * at.x + x, 2 * at.y + y));
                // The edge stays hard, as in the rest of the picture.
                let mut inked = four.into_iter().filter(|colour| colour.alpha() > 0);
                match (inked.next(), inked.next()) {
                    (Some(first), Some(_)) => {
                        mean(four.map(|colour| if colour.alpha() > 0 { colour } else { first }))
                    }
                    _ => Color::CLEAR,
                }
            })
        };
        let frames = stills(self.frames.iter().map(|frame| halve(&frame[0])));
        Self { frames, origin: self.origin / 2.0, zoom: self.zoom / 2.0, ..*self }
    }

    /// `facing` is as on the screen, where the viewer looks towards the top.
    pub fn frame(&self, facing: Vec2, pose: KartPose) -> &Sprite {
        let column = self.column(facing);
        // A pose may be drawn for only some headings. A spin-out takes the nearest that it has.
        let steps: &[isize] = match pose {
            KartPose::Straight => &[],
            KartPose::SpinOut => &[0, 1, -1, 2, -2],
            KartPose::Left | KartPose::Right => &[0],
        };
        let near =
            steps.iter().map(|step| (column as isize + step).rem_euclid(self.headings as isize) as usize);
        let mut posed = near.filter_map(|column| self.frames.get(pose as usize * self.headings + column));
        &posed.find(|frame| !frame[0].is_blank()).unwrap_or(&self.frames[column])[0]
    }

    /// The frame for a thing with no poses.
    pub fn facing(&self, facing: Vec2) -> &Sprite {
        self.heading(self.column(facing))
    }

    pub fn heading(&self, column: usize) -> &Sprite {
        &self.frames[column][0]
    }

    /// The same, standing at a point.
    pub fn actor(&self, facing: Vec2, position: Vec2) -> Actor {
        Actor { origin: self.origin, ..Actor::new(&self.frames[self.column(facing)], position) }
    }

    /// Draws it standing at a point of the screen, outside any scene.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, facing: Vec2, at: Vec2, scale: f32) {
        let place =
            Transform { position: at.into(), origin: self.origin.into(), angle: 0.0, scale: [scale; 2] };
        list.transformed(self.facing(facing), place, Color::WHITE);
    }

    /// The first pose at each heading.
    pub fn headings(&self) -> impl Iterator<Item = &Sprite> {
        (0..self.headings).map(|column| self.heading(column))
    }

    pub fn column(&self, facing: Vec2) -> usize {
        ((facing.y.atan2(facing.x) / TAU + 1.0) * self.headings as f32 + 0.5) as usize % self.headings
    }
}

/// Few of a model's many frames show at once, and many are blank.
fn stills(pictures: impl IntoIterator<Item = Sprite>) -> Vec<Frames> {
    let mut blank = None;
    let still = |picture: Sprite| match picture.is_blank() {
        true => Frames::clone(blank.get_or_insert_with(|| [picture].into())),
        false => [picture.compact()].into(),
    };
    pictures.into_iter().map(still).collect()
}
