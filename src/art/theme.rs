//! A theme: the textures, colours and props that dress a bare collision map.

use std::sync::{Arc, OnceLock};

use blit::{Color, Sprite};
use engine::Frames;
use glam::{IVec2, Vec2};
use serde::Deserialize;
use sim::Surface;

use super::palette::Shade;
use super::scenery::Tier;
use super::shelf::Shelf;
use super::{Horizon, Ramp, sheets};
use crate::content::assets;

/// A file in `assets/themes`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    air: Air,
    ground: Ground,
    scenery: Vec<Tier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Air {
    /// What the distance fades into.
    pub haze: Shade,
    pub cloud_shadows: Option<Shade>,
    pub headlights: Option<Shade>,
    /// Pools of light along the road.
    pub floodlights: Option<Shade>,
    pub weather: Option<Weather>,
}

/// Things that blow about.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub sprite: String,
    pub colours: Vec<Shade>,
    pub count: usize,
    pub wind: Vec2,
    /// Pixels a second; negative for what falls.
    pub rise: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub road: Material,
    pub grass: Material,
    /// Patches of the grass away from the road.
    pub rough: Material,
    /// Inside walls.
    pub wild: Material,
    pub sand: Material,
    pub mud: Material,
    pub ice: Material,
    pub water: Material,
    /// What falls in it goes up in flames, not spray.
    #[serde(default)]
    pub water_is_lava: bool,
    pub boost: Ramp,
    pub ramp: Ramp,
    pub deck: Ramp,
    pub lines: Ramp,
    pub kerb: Ramp,
    /// Its two stripes.
    pub barrier: [Ramp; 2],
    /// Sprites that lie flat on the grass. Naming one twice makes it commoner.
    decals: Vec<String>,
}

/// In a theme it is written as a texture's name and then a ramp's.
#[derive(Deserialize)]
#[serde(from = "(String, Ramp)")]
pub struct Material {
    /// Water has several frames. Their sides are powers of two.
    pub frames: Frames,
    /// For its edges, and for what tyres throw up.
    pub ramp: Ramp,
}

impl From<(String, Ramp)> for Material {
    fn from((texture, ramp): (String, Ramp)) -> Self {
        let sheet = sheets::load(&format!("textures/{texture}"));
        let frames = sheets::cut(&sheet, |colour| colour.over(Color::BLACK));
        // A still texture is read a pixel at a time, when ground is painted. Water is drawn whole on every frame.
        let is_still = frames.len() == 1;
        Self { frames: frames.map(|frame| if is_still { frame.compact() } else { frame }).collect(), ramp }
    }
}

impl Material {
    #[inline]
    pub fn pixel(&self, at: IVec2) -> Color {
        let texture = &self.frames[0];
        texture.pixel(at.x & (texture.width() as i32 - 1), at.y & (texture.height() as i32 - 1))
    }
}

impl Ground {
    pub fn material(&self, surface: Surface) -> &Material {
        match surface {
            Surface::Wall => &self.wild,
            Surface::Water => &self.water,
            Surface::Grass => &self.grass,
            Surface::Sand => &self.sand,
            Surface::Mud => &self.mud,
            Surface::Ice => &self.ice,
            _ => &self.road,
        }
    }
}

pub struct Theme {
    pub air: Air,
    pub ground: Ground,
    pub decals: Vec<Frames>,
    /// From the largest props to the smallest.
    pub scenery: Vec<Tier>,
    name: String,
    horizon: OnceLock<Horizon>,
}

impl Theme {
    /// `name` is one of those in `assets/themes`.
    pub fn get(name: &str, high_contrast: bool) -> Arc<Self> {
        static SHELF: Shelf<(String, bool), Theme> = Shelf::new();
        SHELF.get((name.to_owned(), high_contrast), || Self::load(name, high_contrast))
    }

    fn load(name: &str, high_contrast: bool) -> Self {
        let Source { mut air, mut ground, mut scenery } = assets::parse(&format!("themes/{name}.toml"));
        if high_contrast {
            // Nothing may change the brightness by which surfaces are told apart.
            air = Air {
                haze: air.haze,
                cloud_shadows: None,
                headlights: None,
                floodlights: None,
                weather: None,
            };
            ground = assets::parse("high-contrast.toml");
        }
        scenery.iter_mut().for_each(Tier::load);
        Self {
            decals: ground
                .decals
                .iter()
                .map(|decal| sheets::frames(&format!("sprites/decal-{decal}")))
                .collect(),
            scenery,
            name: name.to_owned(),
            horizon: OnceLock::new(),
            air,
            ground,
        }
    }

    /// A corner of a theme's grass, without loading the rest of it.
    pub fn swatch(name: &str, high_contrast: bool) -> Sprite {
        let theme: toml::Table = assets::parse(&if high_contrast {
            "high-contrast.toml".into()
        } else {
            format!("themes/{name}.toml")
        });
        let ground = theme.get("ground").and_then(toml::Value::as_table).unwrap_or(&theme);
        let grass: Material = ground["grass"].clone().try_into().expect("themes are tested");
        super::grids::sprite(IVec2::new(128, 104), |at| grass.pixel(at))
    }

    /// Loaded when first asked for.
    pub fn horizon(&self) -> &Horizon {
        self.horizon.get_or_init(|| Horizon::load(&self.name))
    }
}
