//! Turns a model into a sheet of pixel art, under one fixed light.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use sim::Grid;

use super::model::{Model, Part};

/// Height moves a point this far up the screen. The ground is not foreshortened, so footprints are true.
const RISE: f32 = 0.62;

/// From the upper left, and enough from the front to show the sides that face the viewer.
const LIGHT: Vec3 = Vec3::new(-0.52, -0.12, 0.846);

const TALLEST: f32 = 48.0;

#[derive(Clone, Copy)]
struct Hit {
    part: usize,
    height: f32,
    light: f32,
}

/// A column for each heading and a row for each steering angle.
pub fn sheet(model: &Model) -> RgbaImage {
    let (side, rows) = (model.frame, model.steering.len() as u32);
    let bake = |index: u32| {
        let heading = (index % model.headings) as f32 / model.headings as f32 * TAU;
        frame(&model.pose(heading, model.steering[(index / model.headings) as usize]), side as i32)
    };
    let frames: Vec<_> = (0..model.headings * rows).into_par_iter().map(bake).collect();
    RgbaImage::from_fn(model.headings * side, rows * side, |x, y| {
        Rgba(
            frames[(y / side * model.headings + x / side) as usize]
                [IVec2::new((x % side) as i32, (y % side) as i32)],
        )
    })
}

fn frame(parts: &[Part], side: i32) -> Grid<[u8; 4]> {
    let hits = Grid::from_fn(IVec2::splat(side), |pixel| sample(parts, (pixel - side / 2).as_vec2()));
    Grid::from_fn(hits.size(), |pixel| {
        let neighbours =
            [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y].map(|step| hits.get(pixel + step).flatten());
        let mut neighbours = neighbours.into_iter().flatten();
        let Some(hit) = hits[pixel] else {
            return neighbours
                .next()
                .map_or([0; 4], |inside| parts[inside.part].material().shade(0).channels());
        };
        let is_under_an_edge = neighbours.any(|near| near.part != hit.part && near.height > hit.height + 3.0);
        let shade = [0.22, 0.66, 0.93].iter().filter(|&&step| hit.light > step).count() as i32 + 1;
        parts[hit.part].material().shade(if is_under_an_edge { (shade - 2).max(1) } else { shade }).channels()
    })
}

/// The part that covers most of a pixel. Averaging colours instead would muddy them.
fn sample(parts: &[Part], corner: Vec2) -> Option<Hit> {
    let offsets = (0..9).map(|index| (Vec2::new((index % 3) as f32, (index / 3) as f32) + 0.5) / 3.0);
    let hits: Vec<Hit> = offsets.filter_map(|offset| cast(parts, corner + offset)).collect();
    let on = |part: usize| hits.iter().filter(move |hit| hit.part == part);
    let part =
        hits.iter().map(|hit| hit.part).max_by_key(|&part| on(part).count()).filter(|_| hits.len() > 4)?;
    let mean = |value: fn(&Hit) -> f32| on(part).map(value).sum::<f32>() / on(part).count() as f32;
    Some(Hit { part, height: mean(|hit| hit.height), light: mean(|hit| hit.light) })
}

fn cast(parts: &[Part], screen: Vec2) -> Option<Hit> {
    let eye = Vec3::new(screen.x, screen.y + RISE * TALLEST, TALLEST);
    let down = Vec3::new(0.0, -RISE, -1.0).normalize();
    let hits = parts.iter().enumerate().filter_map(|(index, part)| Some((index, meet(part, eye, down)?)));
    let (part, point) = hits.max_by(|a, b| a.1.z.total_cmp(&b.1.z))?;
    let normal = parts[part].normal(point);
    let is_shaded = parts
        .iter()
        .any(|other| meet(other, point + normal * 0.9, LIGHT).is_some_and(|at| at.z > point.z + 1.5));
    Some(Hit { part, height: point.z, light: normal.dot(LIGHT) - if is_shaded { 0.3 } else { 0.0 } })
}

/// Where a ray first meets a part.
fn meet(part: &Part, from: Vec3, direction: Vec3) -> Option<Vec3> {
    let (centre, radius) = part.bounds();
    let nearest = direction.dot(centre - from);
    if (from + direction * nearest).distance(centre) > radius {
        return None;
    }
    let mut travelled = (nearest - radius).max(0.0);
    while travelled < nearest + radius {
        let point = from + direction * travelled;
        let gap = part.distance(point);
        if gap < 0.03 {
            return Some(point);
        }
        travelled += gap;
    }
    None
}
