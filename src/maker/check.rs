//! Finds what is wrong with a track, and has bots prove that it can be finished.

use std::sync::Arc;

use glam::Vec2;
use sim::{Course, Event, Happening, KART_WIDTH, Map, Station, Surface};

use super::problem::{Problem, apart};
use super::{cuts, start, wedges};
use crate::content::assets::TUNING;
use crate::content::source::{GROUND, OVERLAY};
use crate::content::{Draft, Refusal};
use crate::runner::{Field, Runner};

/// Narrower than this, in kart widths, two karts cannot pass.
const NARROW: f32 = 2.2;

/// One rescue at a place may be bad luck in traffic.
const RESCUES_WORTH_TELLING: usize = 2;

/// A picture's shape may differ from the map's by this share.
const STRETCH_ALLOWED: f32 = 0.02;

pub struct Findings {
    pub map: Arc<Map>,
    pub course: Option<Arc<Course>>,
    /// Errors first.
    pub problems: Vec<Problem>,
    /// The bots' best, if they finished.
    pub lap_ms: Option<u32>,
}

pub fn check(Draft { source, manifest, reading }: Draft) -> Result<Findings, Refusal> {
    let size = reading.map.size().as_vec2();
    let mut problems = Vec::new();
    if let Some(strange) = &reading.strange {
        let [red, green, blue] = strange.rgb;
        let what = format!("the colour #{red:02x}{green:02x}{blue:02x} means nothing, and is read as grass,");
        problems.push(Problem::warning(
            "colour",
            strange.at.as_vec2(),
            what,
            "repaint it, or give it a meaning under [colours] in track.toml",
        ));
    }
    for name in [GROUND, OVERLAY] {
        let Some(image) = source.image(name)? else { continue };
        let stretch = Vec2::new(image.width() as f32, image.height() as f32) / size;
        if stretch.max_element() / stretch.min_element() > 1.0 + STRETCH_ALLOWED {
            let what = format!(
                "{name} is {}x{} but the map is {}x{}, so it is pulled out of shape",
                image.width(),
                image.height(),
                size.x,
                size.y
            );
            problems.push(Problem::warning(
                "picture",
                size / 2.0,
                what,
                "crop or resize it to the map's proportions",
            ));
        }
    }
    let (course, mut lap_ms) = (reading.course.map(Arc::new), None);
    match &course {
        Ok(course) => {
            problems.extend(narrows(course));
            problems.extend(wedges::find(course));
            problems.extend(cuts::find(course, &TUNING));
            problems.extend(start::find(course, manifest.hints().start));
            lap_ms = drive(course, &mut problems);
        }
        Err(error) => problems.push(Problem::of_course(error, size / 2.0)),
    }
    problems.sort_by_key(|problem| problem.level);
    Ok(Findings { map: reading.map, course: course.ok(), problems, lap_ms })
}

fn narrows(course: &Course) -> Vec<Problem> {
    let terrain = course.terrain();
    // The whole way across, and whether walls close it in.
    let across = |station: &Station| {
        let edge = |side: f32| {
            let mut surfaces = (0..(NARROW * KART_WIDTH) as u32)
                .map(|step| (step as f32, terrain.surface_at(station.beside(side * step as f32))));
            surfaces.find(|&(_, surface)| surface > Surface::Sand)
        };
        let (left, right) = (edge(-1.0)?, edge(1.0)?);
        Some((left.0 + right.0, left.1.min(right.1) == Surface::Wall))
    };
    let is_tight = |station: &&Station| !station.in_jump && station.clearance < 2.0 * NARROW * KART_WIDTH;
    // Between stations too, since a neck can be short.
    let closely = course.main_lap().iter().filter(is_tight).flat_map(|station| {
        (0..8).map(|step| Station {
            position: station.position.lerp(course.station(station.next).position, step as f32 / 8.0),
            ..*station
        })
    });
    let mut found: Vec<_> =
        closely.filter_map(|station| Some((station.position, across(&station)?))).collect();
    found.retain(|(_, (width, _))| *width < NARROW * KART_WIDTH);
    found.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let problem = |(at, (width, is_walled)): (Vec2, (f32, bool))| {
        let what = format!("the road is too narrow, {:.1} karts wide,", width / KART_WIDTH);
        let remedy = format!("widen it to {:.0} pixels or more", (3.0 * KART_WIDTH / terrain.scale()).ceil());
        let problem = if is_walled && width < KART_WIDTH { Problem::error } else { Problem::warning };
        problem("narrow", at / terrain.scale(), what, &remedy)
    };
    apart(found, 400.0).into_iter().map(problem).collect()
}

/// Races eight bots of mixed skill for a lap, and returns the best time.
fn drive(course: &Arc<Course>, problems: &mut Vec<Problem>) -> Option<u32> {
    const BOTS: usize = 8;
    let field = Field { items: false, ..Field::new(1, BOTS, None, &[]) };
    let mut runner = Runner::new(Arc::clone(course), field);
    let place =
        |runner: &Runner, kart: usize| runner.race.karts[kart].pose.position / course.terrain().scale();
    let mut rescues = Vec::new();
    while runner.tick() {
        let rescued = runner.events.iter().filter_map(|event| {
            if let Event::Kart(kart, Happening::PickedUp(_)) = *event { Some(kart) } else { None }
        });
        rescues.extend(rescued.map(|kart| place(&runner, kart)));
    }
    let near = |at: Vec2| {
        rescues.iter().filter(|other| other.distance(at) < 100.0 / course.terrain().scale()).count()
    };
    let worst = rescues.iter().copied().rev().take(200).max_by_key(|&at| near(at));
    let remedy = "widen or straighten the road, or move what is in the way";
    if let Some(stranded) = runner.race.karts.iter().position(|kart| !kart.finished) {
        problems.push(Problem::error(
            "bots",
            worst.unwrap_or_else(|| place(&runner, stranded)),
            "bots cannot finish a lap: they are stopped",
            remedy,
        ));
    } else if let Some(at) = worst.filter(|&at| near(at) >= RESCUES_WORTH_TELLING) {
        problems.push(Problem::warning(
            "bots",
            at,
            format!("bots needed {} rescues in one lap", near(at)),
            remedy,
        ));
    }
    runner.race.karts.iter().filter_map(sim::Kart::finish_ms).min()
}
