//! Seeded actors, held to plain definitions of overlapping, edges and drawing.

use std::f32::consts::TAU;

use blit::{Framebuffer, Renderer};
use fastrand::Rng;
use glam::vec2;

use super::*;

const HULLS: [Hull; 4] = [Hull::Circle, Hull::Box, Hull::TurnedBox, Hull::Mask];
const ROOM: f32 = 64.0;

fn within(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

fn room(at_edge: AtEdge) -> Option<Bounds> {
    Some(Bounds { low: Vec2::ZERO, high: Vec2::splat(ROOM), at_edge })
}

/// Full of holes, and upright on whole pixels near the room's middle.
fn upright(rng: &mut Rng) -> Actor {
    let size = vec2(rng.u8(2..8).into(), rng.u8(2..8).into()) * 2.0;
    let frames = paint(size, 1, |_, _| if rng.u8(..3) == 0 { Color::WHITE } else { Color::CLEAR });
    Actor { hull: Hull::Mask, ..Actor::new(&frames, within(rng, 8.0).round() + ROOM / 2.0) }
}

fn any(rng: &mut Rng) -> Actor {
    let actor = upright(rng);
    Actor {
        angle: rng.f32() * TAU,
        scale: (within(rng, 0.3) + 1.0) * within(rng, 1.0).signum(),
        origin: actor.origin + within(rng, 3.0),
        hull: HULLS[rng.usize(..4)],
        ..actor
    }
}

fn middles(per_pixel: u16) -> impl Iterator<Item = Vec2> {
    let line =
        move || (0..ROOM as u16 * per_pixel).map(move |at| (f32::from(at) + 0.5) / f32::from(per_pixel));
    line().flat_map(move |y| line().map(move |x| vec2(x, y)))
}

fn picture(actors: &[&Actor]) -> Framebuffer {
    let (mut list, mut picture) = (DrawList::new(), Framebuffer::new(ROOM as usize, ROOM as usize));
    actors.iter().for_each(|actor| actor.draw(&mut list, IVec2::ZERO));
    Renderer::new().render(&list, &mut picture.canvas());
    picture
}

fn ink(picture: &Framebuffer) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel != Color::BLACK.bits()).count()
}

#[test]
fn actors_overlap_when_they_share_a_point() {
    let mut touching = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (a, b) = (any(rng), any(rng));
        let share = |a: &Actor, per_pixel| middles(per_pixel).any(|at| a.contains(at) && b.contains(at));
        assert_eq!(a.overlaps(&b), b.overlaps(&a), "seed {seed}");
        if a.hull == Hull::Mask || b.hull == Hull::Mask {
            assert_eq!(a.overlaps(&b), share(&a, 1), "seed {seed}");
        } else if a.overlaps(&b) {
            // A sliver can fall between the points, but not once it is a little deeper.
            let nudges = [vec2(0.6, 0.6), vec2(-0.6, 0.6), vec2(0.6, -0.6), vec2(-0.6, -0.6)];
            let is_shared = |by| share(&Actor { position: a.position + by, ..a.clone() }, 3);
            assert!(nudges.into_iter().any(is_shared), "seed {seed}");
        } else {
            assert!(!share(&a, 3), "seed {seed}");
        }
        touching += usize::from(a.overlaps(&b));
    }
    assert!((100..300).contains(&touching), "{touching} of 400 touch");
}

#[test]
fn upright_masks_agree_with_the_blitter() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let (a, b) = (upright(rng), upright(rng));
        let apart = (b.extent()[0] - a.extent()[0]).as_ivec2();
        assert_eq!(a.overlaps(&b), a.frames[0].overlaps(&b.frames[0], apart.x, apart.y), "seed {seed}");
    }
}

#[test]
fn a_mask_is_what_is_drawn_however_it_is_turned_scaled_and_pinned() {
    for seed in 0..200 {
        let actor = Actor { hull: Hull::Mask, ..any(&mut Rng::with_seed(seed)) };
        let drawn = picture(&[&actor]);
        let is_drawn = |at: Vec2| drawn.pixel(at.x as usize, at.y as usize) == Color::WHITE;
        // The blitter rounds to 16 bits, so a pixel exactly on an edge may go either way.
        assert!(middles(1).filter(|&at| is_drawn(at) != actor.contains(at)).count() <= 1, "seed {seed}");
    }
}

#[test]
fn no_speed_escapes_an_edge() {
    for seed in 0..500 {
        for at_edge in [AtEdge::Stop, AtEdge::Wrap, AtEdge::Bounce, AtEdge::Vanish] {
            let rng = &mut Rng::with_seed(seed);
            let velocity = within(rng, 5000.0) * rng.f32().powi(2);
            let mut actor = Actor { velocity, bounds: room(at_edge), ..any(rng) };
            for _ in 0..20 {
                let mut free = Actor { bounds: None, ..actor.clone() };
                [&mut actor, &mut free].into_iter().for_each(|actor| actor.update(0.04));
                let is_inside = |[low, high]: [Vec2; 2], slack: f32| {
                    low.min_element() >= -slack && high.max_element() <= ROOM + slack
                };
                let ([low, high], is_held) = (actor.extent(), is_inside(actor.extent(), 0.001));
                let laps = (free.position - actor.position) / ROOM;
                let is_right = match at_edge {
                    AtEdge::Stop => {
                        is_held && (!actor.met_edge || (actor.velocity * velocity).min_element() == 0.0)
                    }
                    AtEdge::Bounce => is_held && actor.velocity.abs() == velocity.abs(),
                    AtEdge::Wrap => {
                        is_inside([actor.position; 2], 0.0) && laps.abs_diff_eq(laps.round(), 1e-4)
                    }
                    AtEdge::Vanish => actor.is_alive() == is_inside([high, low], 0.0),
                };
                assert!(is_right, "seed {seed}, {at_edge:?}");
                assert_eq!(actor.met_edge, !is_inside(free.extent(), 0.0), "seed {seed}, {at_edge:?}");
            }
        }
    }
}

#[test]
fn what_wraps_is_whole_and_touches_across_the_edges() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let pair = [upright(rng), Actor { hull: HULLS[rng.usize(..4)], ..upright(rng) }];
        let velocity = within(rng, ROOM).round();
        let mut moved = pair.clone().map(|actor| Actor { velocity, bounds: room(AtEdge::Wrap), ..actor });
        moved.iter_mut().for_each(|actor| actor.update(1.0));
        assert_eq!(moved[0].overlaps(&moved[1]), pair[0].overlaps(&pair[1]), "seed {seed}");
        assert_eq!(ink(&picture(&moved.each_ref())), ink(&picture(&pair.each_ref())), "seed {seed}");
    }
}

#[test]
fn carving_takes_just_the_pixels_in_the_hole() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (whole, hole) = (upright(rng), any(rng));
        let mut carved = whole.clone();
        carved.carve(&hole);
        let is_right = |at| carved.contains(at) == (whole.contains(at) && !hole.contains(at));
        assert!(middles(1).all(is_right), "seed {seed}");
    }
}

#[test]
fn the_highest_visible_actor_shows_its_present_frame() {
    let at = Vec2::splat(0.5);
    let back = Actor::new(&sketch(Ramp::BLUE, "+"), at);
    let mut front = Actor { z: 1, frames_per_second: 2.0, ..Actor::new(&sketch(Ramp::RED, "- # ."), at) };
    let shown = [(); 4].map(|()| {
        front.update(0.5);
        picture(&[&front, &back]).pixel(0, 0)
    });
    assert_eq!(shown, [Ramp::RED.at(1.0), Ramp::BLUE.at(0.5), Ramp::RED.at(0.0), Ramp::RED.at(1.0)]);
    front.is_visible = false;
    assert_eq!(picture(&[&front, &back]).pixel(0, 0), Ramp::BLUE.at(0.5));
}

#[test]
#[should_panic(expected = "is not the size")]
fn a_ragged_sketch_is_refused() {
    sketch(Ramp::RED, "## ## \n ## #");
}
