//! The studio's screens: choosing what to paint, painting, and the track's details.

mod details;
mod easel;
mod hand;
mod paint;
mod picker;
mod tools;

use glam::Vec2;
use sim::Surface;

pub use self::details::DetailsScreen;
pub use self::paint::{DRIVE_KEY, PaintScreen};
pub use self::picker::StudioPicker;
use self::tools::{Stroke, Tool};
use super::Warnings;
use crate::content::TEXT;
use crate::maker::Level;
use crate::studio::Studio;

/// The track being painted and the painter's tools. It outlives the screens, through a test drive.
pub struct Bench {
    pub studio: Studio,
    tool: Tool,
    surface: Surface,
    /// Of the brush and of the road brush, as places in their lists of widths.
    sizes: [usize; 2],
    stroke: Option<Stroke>,
    shows_heat: bool,
    /// On the screen.
    pointer: Vec2,
}

impl Bench {
    fn new(studio: Studio) -> Self {
        let pointer = crate::scene::VIEW.as_vec2() / 2.0;
        Self {
            studio,
            tool: Tool::Road,
            surface: Surface::Wall,
            sizes: tools::FIRST_SIZES,
            stroke: None,
            shows_heat: false,
            pointer,
        }
    }

    /// What most needs the painter's attention, and whether it is a fault.
    fn complaint(&self) -> Option<(String, bool)> {
        let problem = self.studio.verdict.as_ref().and_then(|verdict| verdict.problems.first());
        match (self.studio.trouble(), problem) {
            (Some(trouble), _) => Some((trouble.brief(), true)),
            (_, Some(problem)) if problem.is_of_the_whole() => {
                Some((TEXT.studio.paint_a_loop.to_string(), false))
            }
            _ => problem.map(|problem| (problem.message.clone(), problem.level == Level::Error)),
        }
    }

    fn say_why_it_cannot_be_raced(&self, warnings: &mut Warnings) {
        warnings.warn(&TEXT.studio.cannot_drive, &self.complaint().unwrap_or_default().0);
    }
}
