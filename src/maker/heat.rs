//! What the bots learn of a track: where they crash, leave the road and brake, and their lap times.

use std::collections::BTreeMap;
use std::sync::Arc;

use blit::{Color, DrawList, Rect};
use glam::Vec2;
use sim::{Course, Event, Happening, RescueCause, Surface};

use crate::art::Ramp;
use crate::runner::{BEST_SKILL, Field, Runner};

const BOTS_A_SKILL: usize = 4;

/// In world pixels. A bot counts once for each kind of trouble in each cell.
const CELL: f32 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    Brake,
    OffRoad,
    Crash,
}

impl Trouble {
    pub const ALL: [Self; 3] = [Self::Brake, Self::OffRoad, Self::Crash];

    pub fn colour(self) -> Color {
        Ramp::named(["teal", "yellow", "red"][self as usize]).shade(3)
    }
}

pub struct Heat {
    /// The quickest standing lap at each skill, where any bot of it finished.
    pub laps_ms: [Option<u32>; BEST_SKILL],
    /// With a bit for each bot that met it in that cell.
    cells: BTreeMap<(Trouble, [i32; 2]), u32>,
    map_pixels_a_cell: f32,
}

impl Heat {
    pub fn of(course: &Arc<Course>) -> Self {
        let mut cells = BTreeMap::new();
        let lap = |skill: usize| {
            let field = Field { items: false, ..Field::new(1, BOTS_A_SKILL, Some(skill + 1), &[]) };
            let mut runner = Runner::new(Arc::clone(course), field);
            while runner.tick() {
                for (index, kart) in runner.race.karts.iter().enumerate().filter(|(_, kart)| kart.is_racing())
                {
                    let has_crashed = runner.events.iter().any(|&event| is_crash(event, index));
                    let is_off_road = kart.is_on_the_ground() && kart.surface > Surface::Ice;
                    let met = Trouble::ALL.into_iter().zip([kart.throttle < 0.0, is_off_road, has_crashed]);
                    for (trouble, _) in met.filter(|&(_, is_met)| is_met) {
                        *cells
                            .entry((trouble, (kart.pose.position / CELL).as_ivec2().into()))
                            .or_insert(0) |= 1 << (skill * BOTS_A_SKILL + index);
                    }
                }
            }
            runner.race.karts.iter().filter_map(sim::Kart::finish_ms).min()
        };
        Self { laps_ms: std::array::from_fn(lap), cells, map_pixels_a_cell: CELL / course.terrain().scale() }
    }

    /// Each place in map pixels, with the share of the bots that met trouble there.
    pub fn spots(&self) -> impl Iterator<Item = (Trouble, Vec2, f32)> {
        self.cells.iter().map(|(&(trouble, [x, y]), bots)| {
            let at = (Vec2::new(x as f32, y as f32) + 0.5) * self.map_pixels_a_cell;
            (trouble, at, bots.count_ones() as f32 / (BEST_SKILL * BOTS_A_SKILL) as f32)
        })
    }

    /// On a map that is drawn `zoom` times its size with its corner at `corner`.
    pub fn draw(&self, list: &mut DrawList, corner: Vec2, zoom: f32) {
        for (trouble, at, share) in self.spots() {
            let radius = (self.map_pixels_a_cell * zoom * (0.45 + 0.5 * share)).max(2.0);
            let (low, side) = ((corner + at * zoom - radius).as_ivec2(), (2.0 * radius) as i32);
            list.ellipse(
                Rect::new(low.x, low.y, side, side),
                trouble.colour().faded((110.0 + 130.0 * share) as u8),
            );
        }
    }
}

fn is_crash(event: Event, kart: usize) -> bool {
    matches!(event, Event::Kart(its, Happening::WallHit { .. } | Happening::PickedUp(RescueCause::Water | RescueCause::Stuck)) if its == kart)
}
