//! Everything there is to draw: baked sheets, fonts, and ground painted from a map and a theme.

mod barrier;
mod deck;
mod faces;
mod figure;
mod floors;
mod fonts;
mod glyphs;
mod grids;
mod ground;
mod horizon;
mod landscape;
mod markings;
mod palette;
mod patch;
mod road;
mod rules;
mod scenery;
mod sheets;
mod shelf;
mod soft;
mod theme;

use std::sync::LazyLock;

pub use bake::KartPose;
use blit::{Color, Sprite};
use engine::Frames;
use engine::ui::Style;

pub use self::faces::{Facade, Face};
pub use self::figure::{Figure, Turntable};
pub use self::floors::{Detail, FloorTile};
pub use self::horizon::Horizon;
pub use self::landscape::{Landscape, Relief, TILE_SIDE, Tile, wrapped_slot};
pub use self::palette::{Ramp, halved};
pub use self::rules::swatch;
pub use self::sheets::size_of;
pub use self::theme::{Theme, Weather};
use crate::content::assets::TEAMS;

pub const SHADOW: Color = Color::hex(0x10102c);

/// How wide a lamp's pool of light is.
const POOL_SIDE: i32 = 132;

pub static ART: LazyLock<Art> = LazyLock::new(Art::load);

/// What every theme shares.
pub struct Art {
    pub style: Style,
    /// Each letter's border and face.
    pub logo: Vec<[Sprite; 2]>,
    pub disc: Sprite,
    pub glow: Sprite,
    /// A disc with a soft edge.
    pub shade: Sprite,
    pub beam: Sprite,
    pub pool: Sprite,
    /// In order of name.
    sprites: Vec<(&'static str, Frames)>,
}

impl Art {
    fn load() -> Self {
        let names = crate::content::assets::names_in("baked/sprites")
            .into_iter()
            .filter(|name| !name.starts_with("decal-"));
        Self {
            style: fonts::style(),
            logo: fonts::logo(),
            disc: soft::disc(),
            glow: soft::glow(48),
            shade: soft::shade(),
            beam: soft::beam(),
            pool: soft::glow(POOL_SIDE),
            sprites: names.map(|name| (name, sheets::frames(&format!("sprites/{name}")))).collect(),
        }
    }

    /// `name` is one of those in `assets/art/sprites`.
    pub fn frames(&self, name: &str) -> &Frames {
        let found = self.sprites.binary_search_by_key(&name, |sprite| sprite.0);
        &self.sprites[found.unwrap_or_else(|_| panic!("there is no sprite called {name}"))].1
    }
}

/// The colour that stands for a team on maps and lists: its trim, if its body would be lost on a dark panel.
pub fn team_colour(team: usize) -> Color {
    let [body, trim] = [&TEAMS[team].body, &TEAMS[team].trim].map(|name| Ramp::named(name).shade(3));
    let is_dark = body.bits().to_le_bytes()[..3].iter().all(|&channel| channel < 128);
    if is_dark { trim } else { body }
}
