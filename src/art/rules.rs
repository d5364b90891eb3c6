//! The hidden map, laid over the picture for a map maker: surfaces, progress round the lap and the bots' line.

use blit::Color;
use glam::IVec2;
use sim::{Course, Surface};

/// Lines of equal progress are this far apart along the lap.
const CONTOUR: f32 = 64.0;

/// The colour that a surface is painted in.
pub fn swatch(surface: Surface) -> Color {
    let [red, green, blue] = surface.rgb();
    Color::rgb(red, green, blue)
}

pub fn pixel(course: &Course, at: IVec2) -> Color {
    let point = at.as_vec2() + 0.5;
    let surface = course.terrain().surface_at(point);
    let Some(near) = course.station_near(point).filter(|_| surface != Surface::Wall) else {
        return swatch(surface).faded(200);
    };
    let (station, along) = (course.station(near), course.measure(near, point).along);
    let towards =
        if station.direction.dot(point - station.position) > 0.0 { station.next } else { station.previous };
    let run = (course.station(towards).line() - station.line()).normalize_or_zero();
    if run.perp_dot(point - station.line()).abs() < 1.2 && station.line().distance(point) < 40.0 {
        return Color::WHITE;
    }
    // Each band darkens towards its end, so the way of the lap shows.
    Color::BLACK.faded((70.0 * (along / CONTOUR).fract()) as u8).over(swatch(surface)).faded(200)
}
