//! Draws the checker's findings on the map.

use blit::{Color, DrawList, Framebuffer, Rect, Renderer};
use glam::{IVec2, Vec2};
use sim::{Course, Station};

use super::{Findings, Level};
use crate::art::{ART, Ramp};

/// A smaller map is enlarged by a whole number, so that the marks do not hide it.
const SMALLEST_SIDE: i32 = 700;

pub fn report(findings: &Findings) -> Framebuffer {
    let zoom = (SMALLEST_SIDE + findings.map.size().max_element() - 1) / findings.map.size().max_element();
    let size = findings.map.size() * zoom;
    let mut picture = Framebuffer::from_fn(size.x as usize, size.y as usize, |x, y| {
        let [red, green, blue] = findings.map[IVec2::new(x as i32, y as i32) / zoom].rgb();
        Color::rgb(red, green, blue)
    });
    // Lines and letters keep their size on screen, whatever the map's.
    let weight = (size.max_element() / 700).max(1);
    let mut list = DrawList::new();
    list.clear(Color::BLACK.faded(60));
    if let Some(course) = &findings.course {
        draw_route(&mut list, course, zoom as f32 / course.terrain().scale(), weight);
    }
    for (number, problem) in (1..).zip(&findings.problems) {
        let (at, radius) = (IVec2::from(problem.at) * zoom, 22 * weight);
        let colour = Ramp::named(if problem.level == Level::Error { "red" } else { "yellow" }).shade(3);
        for (grown, thickness, colour) in [(weight, 5 * weight, Color::BLACK), (0, 3 * weight, colour)] {
            let radius = radius + grown;
            list.ellipse_outline(
                Rect::new(at.x - radius, at.y - radius, 2 * radius, 2 * radius),
                thickness as u16,
                colour,
            );
        }
        let label = format!("{number} {}", problem.kind.to_uppercase());
        let half = IVec2::new(ART.style.large.width(&label) / 2 + 2, 10) * weight;
        let middle = (at - IVec2::Y * (radius + 12 * weight)).min(size - half).max(half);
        ART.style.large().color(colour).align(engine::ui::Align::Centre).write_enlarged(
            &mut list,
            middle,
            weight as f32,
            label,
        );
    }
    Renderer::new().render(&list, &mut picture.canvas());
    picture
}

/// The route in blue with arrows, its branches dimmer, the racing line in white, and the grid.
fn draw_route(list: &mut DrawList, course: &Course, per_world_pixel: f32, weight: i32) {
    let line = |list: &mut DrawList, from: Vec2, to: Vec2, thickness: i32, colour: Color| {
        for offset in (0..thickness * thickness)
            .map(|index| IVec2::new(index % thickness, index / thickness) - thickness / 2)
        {
            let [from, to] = [from, to].map(|point| ((point * per_world_pixel).as_ivec2() + offset).into());
            list.line(from, to, colour);
        }
    };
    let next = |station: &Station| course.station(station.next);
    let (blue, arrow) = (Ramp::named("blue"), 9.0 * weight as f32 / per_world_pixel);
    let stations_an_arrow = (10.0 * arrow / course.length() * course.main_lap().len() as f32) as usize + 1;
    for (index, station) in course.stations().iter().enumerate() {
        let colour = blue.shade(if index < course.main_lap().len() { 3 } else { 1 });
        line(list, station.position, next(station).position, weight, colour);
        for side in [-0.6, 0.6].into_iter().filter(|_| index % stations_an_arrow == 0) {
            line(
                list,
                station.position,
                station.position + station.direction.rotate(Vec2::new(-1.0, side)) * arrow,
                weight + 1,
                colour,
            );
        }
    }
    for station in course.main_lap() {
        line(list, station.line(), next(station).line(), weight, Color::WHITE);
    }
    let (start, half_width) = (course.start(), course.main_lap()[0].clearance);
    line(
        list,
        start.offset(Vec2::Y * half_width),
        start.offset(Vec2::NEG_Y * half_width),
        2 * weight,
        Color::WHITE,
    );
    for slot in (0..8).map(|slot| course.grid_slot(slot).0) {
        line(
            list,
            slot.offset(Vec2::X * 8.0),
            slot.offset(Vec2::NEG_X * 8.0),
            2 * weight,
            Ramp::named("lime").shade(3),
        );
    }
}
