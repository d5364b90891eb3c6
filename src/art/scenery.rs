//! Stands props where no kart can go, so that whatever looks solid is in a wall, behind one, or out on the water.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::{FRAC_PI_2, TAU};

use bake::noise::{hash, hills};
use blit::{Color, Sprite};
use engine::Actor;
use glam::{IVec2, Vec2};
use serde::Deserialize;
use sim::{Course, Surface};

use super::palette::Shade;
use super::{Figure, sheets};

const DEEP: f32 = 95.0;

/// Props of about one size, on a lattice of their own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// `wall` or `water`.
    on: Surface,
    pitch: i32,
    /// How far each may stray from the lattice.
    jitter: i32,
    /// The share of the lattice's places that are tried.
    share: f32,
    /// They stand square to the map.
    #[serde(default)]
    square: bool,
    /// Naming one twice makes it commoner.
    props: Vec<String>,
    /// The props that have a front, and turn it to the top view.
    #[serde(default)]
    facing_south: Vec<String>,
    /// The props that light the ground round them.
    #[serde(default)]
    lights: BTreeMap<String, Shade>,
    /// One for each name in `props`, once the tier is loaded.
    #[serde(skip)]
    pub models: Vec<Prop>,
}

pub struct Prop {
    name: String,
    pub figure: Figure,
    pub light: Option<Shade>,
    /// For each heading, points round its picture from above.
    outlines: Vec<Vec<Vec2>>,
}

/// One prop in the world.
#[derive(Clone, Copy)]
pub struct Standing {
    tier: usize,
    model: usize,
    pub at: IVec2,
    pub facing: Vec2,
}

impl Standing {
    pub fn prop<'a>(&self, tiers: &'a [Tier]) -> &'a Prop {
        &tiers[self.tier].models[self.model]
    }

    /// As it is seen from above, and its shadow. Those further down the map are in front.
    pub fn actors(&self, tiers: &[Tier]) -> [Actor; 2] {
        let (prop, at) = (self.prop(tiers), self.at);
        let shadow = prop.figure.top.actor(self.facing, (at + prop.shadow_offset()).as_vec2());
        [
            Actor { z: at.y, ..prop.figure.top.actor(self.facing, at.as_vec2()) },
            Actor { tint: Color::BLACK.faded(68), ..shadow },
        ]
    }

    /// Deep inside a wall, only the largest props show over those in front.
    pub fn shows_from_low_down(&self, course: &Course) -> bool {
        let around = |step: u8| self.at.as_vec2() + Vec2::from_angle(f32::from(step) * TAU / 10.0) * DEEP;
        self.tier == 0 || (0..10).any(|step| course.terrain().surface_at(around(step)) != Surface::Wall)
    }
}

impl Prop {
    /// About half the width of the ground that it covers.
    fn radius(&self) -> i32 {
        self.figure.top.heading(0).width() as i32 * 2 / 5
    }

    /// Taller props cast their shadows further.
    fn shadow_offset(&self) -> IVec2 {
        let top = &self.figure.top;
        let rise = (2 * top.origin.y as i32 - top.heading(0).height() as i32).max(0);
        IVec2::new(2 + rise / 4, 2 + rise / 2)
    }
}

impl Tier {
    pub fn load(&mut self) {
        // A boat keeps well clear of the shore, where karts sink.
        let margin = if self.on == Surface::Water { 30.0 } else { 3.0 };
        let prop = |name: &String| {
            let figure = Figure::new(&format!("props/{name}"), None);
            let outlines = figure.top.headings().map(|frame| outline(frame, figure.top.origin, margin));
            Prop {
                name: name.clone(),
                outlines: outlines.collect(),
                light: self.lights.get(name).copied(),
                figure,
            }
        };
        self.models = self.props.iter().collect::<BTreeSet<_>>().into_iter().map(prop).collect();
    }

    /// The furthest that any prop's picture, shadow or light is from where it stands.
    fn reach(&self) -> i32 {
        let reach = |prop: &Prop| {
            let picture = sheets::size_of(prop.figure.top.heading(0)).max_element();
            if prop.light.is_some() { picture.max(super::POOL_SIDE / 2) } else { picture }
        };
        self.models.iter().map(reach).max().unwrap_or(0)
    }
}

/// Every prop that shows between two corners, and some that do not.
pub fn plan(tiers: &[Tier], course: &Course, low: IVec2, high: IVec2) -> Vec<Standing> {
    let mut placed: Vec<Standing> = Vec::new();
    for (index, tier) in tiers.iter().enumerate() {
        // A tier must be known for as far as it can displace a smaller one, so that tiles agree.
        let margin: i32 =
            tiers[index..].iter().filter(|smaller| smaller.on == tier.on).map(Tier::reach).sum();
        let larger = placed.len();
        let [first, last] =
            [low - margin - tier.jitter, high + margin].map(|at| at.div_euclid(IVec2::splat(tier.pitch)));
        for square in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let Some(standing) = candidate(tier, index, square, course) else { continue };
            let is_crowded = |other: &Standing| {
                (other.at - standing.at).abs().max_element()
                    < other.prop(tiers).radius() + standing.prop(tiers).radius() / 2
            };
            if !placed[..larger].iter().any(is_crowded) && fits(standing, tiers, course) {
                placed.push(standing);
            }
        }
    }
    placed
}

fn candidate(tier: &Tier, index: usize, square: IVec2, course: &Course) -> Option<Standing> {
    let salt = 100 + 4 * index as u32;
    let bits = hash(square, salt) as i32;
    let at = square * tier.pitch + IVec2::new(bits & 255, bits >> 8 & 255) * tier.jitter / 256;
    if (bits >> 16) as f32 >= 256.0 * tier.share || !suits(tier.on, at.as_vec2(), course) {
        return None;
    }
    // On grass they stand in groves, with open country between.
    if course.terrain().surface_at(at.as_vec2()) == Surface::Grass
        && hills(at, 8, 99) + (bits >> 4 & 63) < 150
    {
        return None;
    }
    // Half are chosen by where they are, so that like grows with like.
    let bits = hash(square, salt + 1) as usize;
    let choice = if bits & 1 == 0 && !tier.square {
        hills(at, 7, salt + 2) as usize * tier.props.len() / 256
    } else {
        bits >> 12
    };
    let name = &tier.props[choice % tier.props.len()];
    let turn = match (bits >> 1 & 255) as f32 {
        _ if tier.facing_south.contains(name) => FRAC_PI_2,
        any if tier.square => any * FRAC_PI_2,
        any => any,
    };
    Some(Standing {
        tier: index,
        model: tier.models.iter().position(|model| model.name == *name)?,
        at,
        facing: Vec2::from_angle(turn),
    })
}

/// Grass that is walled off from the course serves as wall.
fn suits(on: Surface, point: Vec2, course: &Course) -> bool {
    match course.terrain().surface_at(point) {
        Surface::Grass if on == Surface::Wall => course.station_near(point).is_none(),
        surface => surface == on,
    }
}

/// Whether its picture would cover nothing but its tier's surface, and be in nobody's way.
fn fits(standing: Standing, tiers: &[Tier], course: &Course) -> bool {
    let (prop, at, on) = (standing.prop(tiers), standing.at.as_vec2(), tiers[standing.tier].on);
    let is_under_a_jump = || {
        let station = course.station_near(at).map(|station| course.station(station));
        station.is_some_and(|station| station.in_jump && station.position.distance(at) < 200.0)
    };
    prop.outlines[prop.figure.top.column(standing.facing)].iter().all(|&point| suits(on, at + point, course))
        && !(on == Surface::Water && is_under_a_jump())
}

/// Points a few pixels apart, `margin` outside a picture's ink, measured from its origin.
fn outline(frame: &Sprite, origin: Vec2, margin: f32) -> Vec<Vec2> {
    let size = sheets::size_of(frame);
    let mut points = Vec::new();
    for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
        for line in (1..size.dot(across)).step_by(6) {
            let pixels = (0..size.dot(along)).map(|step| across * line + along * step);
            let mut inked = pixels.filter(|at| frame.pixel(at.x, at.y).alpha() > 0);
            let ends = [(inked.next(), -margin), (inked.next_back(), margin)];
            points.extend(
                ends.into_iter()
                    .filter_map(|(end, out)| Some(end?.as_vec2() + 0.5 + along.as_vec2() * out - origin)),
            );
        }
    }
    points
}
