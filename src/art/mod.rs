//! Everything there is to draw: baked sheets, fonts, small sprites, and ground painted from a map and a theme.

pub mod bake;
mod deck;
mod fonts;
mod grids;
mod ground;
mod markings;
mod model;
mod noise;
mod palette;
mod patch;
mod scenery;
mod sheets;
mod theme;
mod tile;

use std::sync::{LazyLock, OnceLock};

use blit::Sprite;
use engine::Frames;
use engine::ui::Style;

pub use self::ground::SHADOW;
pub use self::model::Model;
pub use self::palette::Ramp;
pub use self::sheets::{Sheet, baked};
pub use self::theme::Theme;
pub use self::tile::{Landscape, Tile};
use crate::content::assets::{self, TEAMS};

pub static ART: LazyLock<Art> = LazyLock::new(Art::load);

pub struct Art {
    pub style: Style,
    /// Each letter's border and face.
    pub logo: Vec<[Sprite; 2]>,
    pub kart_shadow: Sheet,
    pub puff: Frames,
    pub spark: Frames,
    pub flame: Frames,
    pub skid: Frames,
    pub ring: Frames,
    pub pointer: Frames,
    pub dot: Frames,
    pub own_dot: Frames,
    kart: Sheet,
    karts: Vec<OnceLock<Sheet>>,
    themes: Vec<(&'static str, OnceLock<Theme>)>,
}

impl Art {
    fn load() -> Self {
        let kart = Sheet::load("kart");
        Self {
            style: fonts::style(),
            logo: fonts::logo(),
            kart_shadow: kart.silhouettes(),
            puff: grids::frames("puff"),
            spark: grids::frames("spark"),
            flame: grids::frames("flame"),
            skid: grids::frames("skid"),
            ring: grids::frames("ring"),
            pointer: grids::frames("pointer"),
            dot: grids::frames("dot"),
            own_dot: grids::frames("own-dot"),
            kart,
            karts: TEAMS.iter().map(|_| OnceLock::new()).collect(),
            themes: assets::names_in("themes").into_iter().map(|name| (name, OnceLock::new())).collect(),
        }
    }

    pub fn kart(&self, team: usize) -> &Sheet {
        self.karts[team].get_or_init(|| self.kart.in_colours_of(&TEAMS[team]))
    }

    /// `name` is one of those in `assets/themes`.
    pub fn theme(&self, name: &str) -> &Theme {
        let (_, theme) =
            self.themes.iter().find(|theme| theme.0 == name).expect("a track's theme is checked as it loads");
        theme.get_or_init(|| Theme::load(name))
    }
}

/// The colour that stands for a team on maps and lists: its trim, if its body would be lost on a dark panel.
pub fn team_colour(team: usize) -> blit::Color {
    let [body, trim] = [&TEAMS[team].body, &TEAMS[team].trim].map(|name| Ramp::named(name).shade(3));
    let is_dark = body.bits().to_le_bytes()[..3].iter().all(|&channel| channel < 128);
    if is_dark { trim } else { body }
}
