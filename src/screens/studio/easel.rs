//! Where the painting screen's controls are, and how it all looks.

use blit::{Color, DrawList, Rect};
use engine::ui::{self, Align, Fitted};
use glam::{IVec2, Vec2};
use sim::Surface;

use super::Bench;
use super::tools::{Stroke, Tool};
use crate::art::{ART, swatch};
use crate::content::{TEXT, Words};
use crate::maker;
use crate::scene::VIEW;
use crate::scene::hud::Clock;

pub const CANVAS: Rect = Rect::new(72, 19, 568, 315);
const STATUS: Rect = Rect::new(0, CANVAS.bottom, VIEW.x, VIEW.y - CANVAS.bottom);
const SWATCH_PITCH: i32 = 21;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Tool(Tool),
    Surface(Surface),
    Thinner,
    Thicker,
    Undo,
    Redo,
    Fit,
    Flat,
    Heat,
    Details,
    Drive,
    Done,
}

/// Each with its place, its label and a line that explains it.
pub fn controls() -> impl Iterator<Item = (Control, Rect, &'static [Words; 2])> {
    use Control::*;
    let row = self::Tool::ALL
        .map(Tool)
        .into_iter()
        .chain([Thinner, Thicker, Undo, Redo, Fit, Flat, Heat, Details, Drive, Done]);
    let mut left = 1;
    let buttons = row.zip(&TEXT.studio.buttons).map(move |(control, words)| {
        let width = ART.style.small.width(&words[0]) + 15;
        let gap = if matches!(control, Tool(self::Tool::Start) | Thicker | Redo | Heat) { 7 } else { 1 };
        left += width + gap;
        (control, Rect::new(left - width - gap, 1, width, 17), words)
    });
    let swatches = (0..).zip(sim::Surface::ALL.into_iter().zip(&TEXT.studio.surfaces));
    buttons.chain(swatches.map(|(row, (surface, words))| {
        (Surface(surface), Rect::new(1, CANVAS.top + 1 + row * SWATCH_PITCH, 70, SWATCH_PITCH - 1), words)
    }))
}

pub fn control_at(pointer: Vec2) -> Option<(Control, &'static str)> {
    controls()
        .find(|(_, rect, _)| rect.contains(pointer.x as i32, pointer.y as i32))
        .map(|(control, _, words)| (control, &*words[1]))
}

/// The point of the map that is under a point of the screen.
pub fn in_map(bench: &Bench, on_screen: Vec2) -> Vec2 {
    bench.studio.window.to_map(on_screen - canvas_corner())
}

pub fn canvas_corner() -> Vec2 {
    IVec2::new(CANVAS.left, CANVAS.top).as_vec2()
}

pub fn draw<'a>(list: &mut DrawList<'a>, bench: &'a Bench) {
    let (style, studio) = (&ART.style, &bench.studio);
    list.clear(style.dark);
    list.set_clip(CANVAS);
    list.sprite(&studio.preview.picture, CANVAS.left, CANVAS.top);
    let (corner, zoom) = (canvas_corner() + studio.window.to_screen(Vec2::ZERO), studio.window.zoom);
    if let Some(heat) = studio.heat.as_ref().filter(|_| bench.shows_heat) {
        heat.draw(list, corner, zoom);
        maker::draw_key(list, IVec2::new(CANVAS.left, CANVAS.top) + 4, heat);
    }
    if let Some(verdict) = studio.verdict.as_ref().filter(|_| bench.stroke.is_none()) {
        verdict.track.iter().for_each(|track| {
            draw_arrow(
                list,
                corner + track.course.start().position / studio.details.scale * zoom,
                track.course.start().facing,
            )
        });
        for problem in verdict.problems.iter().filter(|problem| !problem.is_of_the_whole()) {
            maker::draw_ring(
                list,
                (corner + IVec2::from(problem.at).as_vec2() * zoom).as_ivec2(),
                1,
                problem.level,
            );
        }
    }
    draw_brush(list, bench);
    list.set_clip(Rect::ALL);

    let hovered = control_at(bench.pointer).filter(|_| bench.stroke.is_none());
    for (control, rect, [label, _]) in controls() {
        let is_on = match control {
            Control::Tool(tool) => tool == bench.tool,
            Control::Surface(surface) => {
                surface == bench.surface && matches!(bench.tool, Tool::Brush | Tool::Line | Tool::Fill)
            }
            Control::Flat => studio.preview.is_flat,
            Control::Heat => bench.shows_heat,
            Control::Drive => studio.verdict.as_ref().is_some_and(|verdict| verdict.raceable().is_some()),
            _ => false,
        };
        let shades = if is_on { style.lit } else { style.resting };
        ui::plate(list, rect, shades[2 + usize::from(hovered.is_some_and(|hovered| hovered.0 == control))]);
        if let Control::Surface(surface) = control {
            list.rect(Rect::new(rect.left + 2, rect.top + 2, 16, 16), style.text);
            list.rect(Rect::new(rect.left + 3, rect.top + 3, 14, 14), swatch(surface));
            style.small().write_in(list, Rect { left: rect.left + 22, ..rect }, label);
        } else {
            style.small().align(Align::Centre).write_in(list, rect, label);
        }
    }
    draw_status(list, bench, hovered.map(|hovered| hovered.1));
    // A pad has no pointer of the desktop's.
    let IVec2 { x, y } = bench.pointer.as_ivec2();
    for (reach, thickness, colour) in [(4, 1, style.dark), (3, 0, style.text)] {
        list.rect(ui::inset(Rect::new(x, y, 1, 1), -reach, -thickness), colour);
        list.rect(ui::inset(Rect::new(x, y, 1, 1), -thickness, -reach), colour);
    }
}

/// The way that the race runs.
fn draw_arrow(list: &mut DrawList, start: Vec2, facing: Vec2) {
    let tip = start + facing * 22.0;
    for from in [Vec2::new(-16.0, 0.0), Vec2::new(-6.0, -5.0), Vec2::new(-6.0, 5.0)] {
        for thickening in [IVec2::ZERO, IVec2::X, IVec2::Y] {
            list.line(
                ((tip + facing.rotate(from)).as_ivec2() + thickening).into(),
                (tip.as_ivec2() + thickening).into(),
                ART.style.accent,
            );
        }
    }
}

fn draw_brush(list: &mut DrawList, bench: &Bench) {
    let window = bench.studio.window;
    let radius = (bench.width() * window.zoom / 2.0).max(1.0);
    let mut ring = |at: Vec2| {
        let (low, side) = ((at - radius).round().as_ivec2(), (2.0 * radius) as i32);
        list.ellipse_outline(Rect::new(low.x, low.y, side, side), 1, Color::WHITE.faded(200));
    };
    if matches!(bench.tool, Tool::Road | Tool::Brush | Tool::Line) {
        ring(bench.pointer);
    }
    if let Some(Stroke::Line(from) | Stroke::Start(from)) = bench.stroke {
        let from = canvas_corner() + window.to_screen(from);
        if bench.tool == Tool::Line {
            ring(from);
        }
        list.line(from.as_ivec2().into(), bench.pointer.as_ivec2().into(), Color::WHITE);
    }
}

/// What the pointer is over, or else the most pressing thing about the track, in up to two lines.
fn draw_status(list: &mut DrawList, bench: &Bench, hint: Option<&str>) {
    let (style, text, studio) = (&ART.style, &TEXT.studio, &bench.studio);
    let (message, colour) = match (hint, bench.complaint()) {
        (Some(hint), _) => (hint.to_owned(), style.text),
        (_, Some((complaint, is_a_fault))) => {
            (complaint, if is_a_fault { style.lit[4] } else { style.accent })
        }
        _ if studio.verdict.is_none() => (String::new(), style.text),
        _ => match studio.heat.as_ref().and_then(|heat| heat.laps_ms.into_iter().flatten().min()) {
            Some(lap_ms) => (format!("{}  ·  {} {}", text.sound, text.bots_lap, Clock(lap_ms)), style.text),
            None => (text.sound.to_string(), style.text),
        },
    };
    let room = ui::inset(STATUS, 6, 1);
    let lines = Vec::from_iter(ui::wrap(&message, &style.small, room.width()));
    for (row, line) in (0..2).zip(&lines) {
        let top = room.top + if lines.len() == 1 { 6 } else { 12 * row };
        style.small().color(colour).write_in(
            list,
            Rect { top, bottom: top + 12, ..room },
            Fitted(line, &style.small, room.width()),
        );
    }
}
