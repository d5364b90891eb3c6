//! Finds cuts across country that are legal and quicker than the road.

use glam::Vec2;
use sim::{Course, Progress, Surface, Tuning};

use super::problem::{Problem, apart};

/// Less than this is just a good line through a corner.
const SECONDS_WORTH_TELLING: f32 = 0.5;

/// The lap is tried from about this many places.
const PLACES: usize = 500;

pub fn find(course: &Course, tuning: &Tuning) -> Vec<Problem> {
    let (top_speed, lap) = (tuning.engine.top_speed, course.main_lap());
    let stride = (lap.len() / PLACES).max(1);
    let places: Vec<_> = lap.iter().step_by(stride).collect();
    let mut found = Vec::new();
    for (index, from) in places.iter().enumerate() {
        let (mut by_road, mut last) = (0.0, from.line());
        let onwards = places.iter().cycle().skip(index + 1).take(places.len() / 2);
        for to in onwards
            .take_while(|to| course.gap(from.along, to.along).abs() < Progress::LONGEST_CUT * course.length())
        {
            by_road += std::mem::replace(&mut last, to.line()).distance(to.line())
                / (top_speed * tuning.traction(to.surface).speed);
            let way = to.line() - from.line();
            // Turning off the road and back onto it loses about half the time that the turns take.
            let turning = (from.direction.angle_to(way).abs() + way.angle_to(to.direction).abs())
                / tuning.turn_rate(top_speed / 2.0)
                / 2.0;
            let could_save = by_road - turning - way.length() / top_speed;
            if could_save > SECONDS_WORTH_TELLING && !from.in_jump {
                let cut =
                    cross(course, tuning, from.line(), to.line()).map(|(at, lost)| (at, could_save - lost));
                found.extend(cut.filter(|&(_, saved)| saved > SECONDS_WORTH_TELLING));
            }
        }
    }
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let problem = |(at, seconds): (Vec2, f32)| {
        let what = format!("a cut off the road saves {seconds:.1} seconds a lap");
        Problem::warning(
            "shortcut",
            at / course.terrain().scale(),
            what,
            "put a wall, water or mud across it",
        )
    };
    apart(found, 350.0).into_iter().map(problem).collect()
}

/// The middle of a straight cut's rough part and the seconds that it loses. `None` if it is barred, or all road.
fn cross(course: &Course, tuning: &Tuning, from: Vec2, to: Vec2) -> Option<(Vec2, f32)> {
    const STEP: f32 = 6.0;
    let (mut rough, mut lost) = (Vec::new(), 0.0);
    for point in (0..(from.distance(to) / STEP) as u32).map(|step| from.move_towards(to, step as f32 * STEP))
    {
        let surface = course.terrain().surface_at(point);
        if matches!(surface, Surface::Water | Surface::Wall | Surface::Bridge)
            || course.terrain().has_wall_within(point, sim::KART_WIDTH / 2.0)
        {
            return None;
        }
        lost += STEP / tuning.engine.top_speed * (1.0 / tuning.traction(surface).speed - 1.0);
        rough.extend((surface > Surface::Ice).then_some(point));
    }
    Some((*rough.get(rough.len() / 2)?, lost))
}
