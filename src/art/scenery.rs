//! Scatters plants. Whatever looks solid stands inside a wall, and whatever is on open ground lies flat.

use blit::DrawList;
use glam::{IVec2, Vec2};
use sim::{Surface, Terrain};

use super::ground::SHADOW;
use super::noise::{hills, scatter};
use super::patch::Patch;
use super::theme::{Prop, Theme};

/// Adds what shows in the tile at `corner`, relative to that corner.
pub fn add<'a>(
    list: &mut DrawList<'a>,
    theme: &'a Theme,
    terrain: &Terrain,
    patch: &Patch,
    corner: IVec2,
    side: i32,
) {
    const PLANT: i32 = 5;
    for (at, bits) in scatter(corner - PLANT, corner + side, 13, 20) {
        let IVec2 { x, y } = at - corner;
        let shows = (-PLANT..side).contains(&x) && (-PLANT..side).contains(&y);
        if !shows || patch.surface(at + 2) != Surface::Grass || patch.to_change(at + 2) < 25 {
            continue;
        }
        let pick = |count: usize| (bits >> 8) as usize % count;
        if hills(at, 6, 22) > 190 && bits % 4 > 0 {
            let bed = &theme.look.flowers[hills(at, 7, 23) as usize / 20 % theme.look.flowers.len()];
            list.tinted(&theme.flowers[pick(theme.flowers.len())], x, y, bed.shade(4 - (bits & 1) as i32));
        } else if bits % 8 < 3 {
            list.tinted(
                &theme.tufts[pick(theme.tufts.len())],
                x,
                y,
                theme.look.grass.shade(if bits % 8 == 0 { 4 } else { 1 }),
            );
        }
    }

    const TREE: i32 = 40;
    for (at, bits) in scatter(corner - TREE, corner + side + TREE, 21, 24) {
        let choices = [&theme.scenery[bits as usize % theme.scenery.len()], &theme.undergrowth];
        if let Some(prop) = choices.into_iter().find(|prop| fits(prop, at, terrain)) {
            let facing = Vec2::from_angle((bits >> 12) as f32);
            let IVec2 { x, y } = at - corner - prop.sheet.origin();
            list.set_z(at.y + TREE * 2);
            list.tinted(prop.shadow.frame(facing, 0.0), x + 3, y + 5, SHADOW.faded(90));
            list.sprite(prop.sheet.frame(facing, 0.0), x, y);
        }
    }
}

/// Whether the prop's picture would cover nothing but wall.
fn fits(prop: &Prop, at: IVec2, terrain: &Terrain) -> bool {
    let half_frame = prop.sheet.origin().x as f32;
    let middle = at.as_vec2() - Vec2::Y * half_frame * 0.25;
    let ring = (0..10).map(|step| Vec2::from_angle(step as f32 * 0.628) * half_frame * 0.62);
    ring.chain([Vec2::ZERO]).all(|offset| terrain.surface_at(middle + offset) == Surface::Wall)
}
