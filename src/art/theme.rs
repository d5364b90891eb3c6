//! A theme: the ramps and props that dress a bare collision map.

use blit::Sprite;
use engine::Frames;
use glam::IVec2;
use serde::Deserialize;

use super::sheets::Sheet;
use super::{Ramp, grids, noise};
use crate::content::assets;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub road: Ramp,
    pub grass: Ramp,
    pub sand: Ramp,
    pub mud: Ramp,
    pub ice: Ramp,
    pub water: Ramp,
    pub boost: Ramp,
    pub ramp: Ramp,
    pub deck: Ramp,
    pub lines: Ramp,
    pub kerb: Ramp,
    pub barrier: Ramp,
    pub wild: Ramp,
    pub flowers: Vec<Ramp>,
    scenery: Vec<String>,
    undergrowth: String,
}

pub struct Theme {
    pub look: Look,
    pub scenery: Vec<Prop>,
    pub undergrowth: Prop,
    pub tufts: Frames,
    pub flowers: Frames,
    /// Repeats both ways, and shows through the ground wherever there is water.
    pub water: Sprite,
}

pub struct Prop {
    pub sheet: Sheet,
    pub shadow: Sheet,
}

impl Theme {
    pub fn load(name: &str) -> Self {
        let look: Look = assets::parse(&format!("themes/{name}.toml"));
        let prop = |model: &String| {
            let sheet = Sheet::load(model);
            Prop { shadow: sheet.silhouettes(), sheet }
        };
        Self {
            scenery: look.scenery.iter().map(prop).collect(),
            undergrowth: prop(&look.undergrowth),
            tufts: grids::frames("tuft"),
            flowers: grids::frames("flower"),
            water: waves(look.water),
            look,
        }
    }
}

fn waves(water: Ramp) -> Sprite {
    const SIDE: i32 = 128;
    Sprite::from_fn(SIDE as usize, SIDE as usize, |x, y| {
        let (x, y) = (x as i32, y as i32);
        let turn = |along: i32, cycles: i32| (along * cycles) as f32 / SIDE as f32 * std::f32::consts::TAU;
        let y = (y + (1.6 * turn(x, 8).sin() + 2.5 * (turn(x, 2) + turn(y, 3)).sin()).round() as i32)
            .rem_euclid(SIDE);
        let crest = noise::hash(IVec2::new((x + y / 8 * 24) % SIDE / 16, y / 8), 1) % 8;
        match y % 8 {
            0 if crest == 0 && x % 16 > 9 => water.shade(4),
            0 if crest < 4 => water.shade(3),
            1 | 2 if crest < 6 => water.shade(1),
            _ => water.shade(2),
        }
    })
}
