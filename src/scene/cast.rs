//! The figures that one race needs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::art::{Figure, Theme};
use crate::runner::Runner;

pub struct Cast {
    pub karts: Vec<Arc<Figure>>,
    pub item_box: Figure,
    pub rocket: Figure,
    pub bouncer: Figure,
    pub mine: Figure,
    pub rescuer: Figure,
    has_chase_sheets: AtomicBool,
}

impl Cast {
    pub fn new(runner: &Runner) -> Self {
        let entrants = runner.field.entrants.par_iter();
        Self {
            karts: entrants.map(|entrant| Figure::kart(entrant.kind, entrant.team)).collect(),
            item_box: Figure::new("items/box", None),
            rocket: Figure::new("items/rocket", None),
            bouncer: Figure::new("items/bouncer", None),
            mine: Figure::new("items/mine", None),
            rescuer: Figure::new("items/rescuer", None),
            has_chase_sheets: AtomicBool::new(false),
        }
    }

    /// Loads all that the chase view draws, so that no frame has to.
    pub fn load_chase_sheets(&self, theme: &Theme) {
        let props = theme.scenery.iter().flat_map(|tier| &tier.models).map(|prop| &prop.figure);
        let items = [&self.item_box, &self.rocket, &self.bouncer, &self.mine, &self.rescuer];
        let figures: Vec<&Figure> = self.karts.iter().map(|kart| &**kart).chain(items).chain(props).collect();
        rayon::join(|| theme.horizon(), || figures.into_par_iter().for_each(|figure| _ = figure.chase()));
        self.has_chase_sheets.store(true, Ordering::Relaxed);
    }

    /// Call before loading them again, since the theme may be another.
    pub fn await_chase_sheets(&self) {
        self.has_chase_sheets.store(false, Ordering::Relaxed);
    }

    pub fn has_chase_sheets(&self) -> bool {
        self.has_chase_sheets.load(Ordering::Relaxed)
    }
}
