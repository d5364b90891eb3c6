//! Draws the checker's findings on the map.

use blit::{Color, DrawList, Framebuffer, Rect, Renderer, Sprite, Transform};
use engine::ui;
use glam::{IVec2, Vec2};
use sim::{Course, Station};

use super::{Findings, Heat, Level, Trouble};
use crate::art::{ART, Ramp, swatch};
use crate::content::TEXT;
use crate::scene::hud::Clock;

/// A smaller map is enlarged by a whole number, so that the marks do not hide it.
const SMALLEST_SIDE: i32 = 700;

const RING_RADIUS: i32 = 22;
const KEY: IVec2 = IVec2::new(124, 102);

pub fn report(findings: &Findings, heat: Option<&Heat>) -> Framebuffer {
    let zoom = (SMALLEST_SIDE + findings.map.size().max_element() - 1) / findings.map.size().max_element();
    let size = findings.map.size() * zoom;
    let surface = |x, y| findings.map[IVec2::new(x as i32, y as i32) / zoom];
    let mut picture = Framebuffer::from_fn(size.x as usize, size.y as usize, |x, y| swatch(surface(x, y)));
    // Lines and letters keep their size on screen, whatever the map's.
    let weight = (size.max_element() / 700).max(1);
    let mut list = DrawList::new();
    list.clear(Color::BLACK.faded(60));
    let key = heat.map(|heat| {
        heat.draw(&mut list, Vec2::ZERO, zoom as f32);
        let (mut list, mut key) = (DrawList::new(), Framebuffer::new(KEY.x as usize, KEY.y as usize));
        draw_key(&mut list, IVec2::ZERO, heat);
        Renderer::new().render(&list, &mut key.canvas());
        Sprite::from(&key)
    });
    if let Some(course) = &findings.course {
        draw_route(&mut list, course, zoom as f32 / course.terrain().scale(), weight);
    }
    for (number, problem) in (1..).zip(&findings.problems) {
        let (at, radius) = (IVec2::from(problem.at) * zoom, RING_RADIUS * weight);
        let colour = draw_ring(&mut list, at, weight, problem.level);
        let label = format!("{number} {}", problem.kind.to_uppercase());
        let half = IVec2::new(ART.style.large.width(&label) / 2 + 2, 10) * weight;
        let middle = (at - IVec2::Y * (radius + 12 * weight)).min(size - half).max(half);
        ART.style.large().color(colour).align(ui::Align::Centre).write_enlarged(
            &mut list,
            middle,
            weight as f32,
            label,
        );
    }
    key.iter().for_each(|key| {
        list.transformed(
            key,
            Transform { scale: [weight as f32; 2], ..Transform::default() },
            Color::WHITE.faded(225),
        )
    });
    Renderer::new().render(&list, &mut picture.canvas());
    picture
}

/// Marks a problem's place, and returns the colour of its level.
pub fn draw_ring(list: &mut DrawList, at: IVec2, weight: i32, level: Level) -> Color {
    let colour = Ramp::named(if level == Level::Error { "red" } else { "yellow" }).shade(3);
    for (grown, thickness, colour) in [(1, 5, Color::BLACK), (0, 3, colour)] {
        let radius = (RING_RADIUS + grown) * weight;
        list.ellipse_outline(
            Rect::new(at.x - radius, at.y - radius, 2 * radius, 2 * radius),
            (thickness * weight) as u16,
            colour,
        );
    }
    colour
}

/// What the heat map's colours mean, and the lap time at each skill.
pub fn draw_key(list: &mut DrawList, corner: IVec2, heat: &Heat) {
    let style = &ART.style;
    let row = |index: usize| Rect::new(corner.x + 5, corner.y + 3 + 12 * index as i32, KEY.x - 10, 12);
    ui::plate(list, Rect::new(corner.x, corner.y, KEY.x, KEY.y), style.panel);
    for (index, trouble) in Trouble::ALL.into_iter().rev().enumerate() {
        style.small().color(trouble.colour()).write_in(
            list,
            row(index),
            &TEXT.studio.troubles[trouble as usize],
        );
    }
    for (skill, lap_ms) in heat.laps_ms.into_iter().enumerate() {
        let (room, pen) = (row(Trouble::ALL.len() + skill), style.small().align(ui::Align::Right));
        style.small().color(style.faint).write_in(list, room, &TEXT.setup.skills[skill + 1]);
        match lap_ms {
            Some(lap_ms) => pen.write_in(list, room, Clock(lap_ms)),
            None => pen.write_in(list, room, &TEXT.not_finished),
        };
    }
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
