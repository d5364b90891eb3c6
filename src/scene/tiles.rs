//! Keeps the track's picture painted round the camera.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use blit::DrawList;
use glam::IVec2;
use rayon::prelude::*;

use super::{VIEW, layer};
use crate::art::{Landscape, Tile};

/// Tiles this close to the view are painted early on other threads, so that a frame rarely waits for one.
const AHEAD: i32 = 80;

/// Tiles further than this from the view are dropped.
const KEPT: i32 = AHEAD + Tile::SIDE;

/// Tiles are named by the world pixel at their corner.
pub struct Tiles {
    painted: Vec<(IVec2, Tile)>,
    ordered: Vec<IVec2>,
    sender: Sender<(IVec2, Tile)>,
    receiver: Receiver<(IVec2, Tile)>,
}

impl Tiles {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self { painted: Vec::new(), ordered: Vec::new(), sender, receiver }
    }

    pub fn update(&mut self, landscape: &Arc<Landscape>, camera: IVec2) {
        while let Ok((corner, tile)) = self.receiver.try_recv() {
            self.ordered.retain(|&ordered| ordered != corner);
            if !self.has(corner) {
                self.painted.push((corner, tile));
            }
        }
        self.painted.retain(|&(corner, _)| {
            (camera - corner - Tile::SIDE).max(corner - camera - VIEW).max_element() < KEPT
        });

        let late: Vec<_> = within(0, camera).filter(|&corner| !self.has(corner)).collect();
        self.painted.par_extend(late.into_par_iter().map(|corner| (corner, landscape.tile(corner))));

        for corner in within(AHEAD, camera) {
            if !self.has(corner) && !self.ordered.contains(&corner) {
                self.ordered.push(corner);
                let (landscape, sender) = (Arc::clone(landscape), self.sender.clone());
                // Nobody is listening if the scene has ended meanwhile.
                rayon::spawn(move || drop(sender.send((corner, landscape.tile(corner)))));
            }
        }
    }

    fn has(&self, corner: IVec2) -> bool {
        self.painted.iter().any(|painted| painted.0 == corner)
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, camera: IVec2) {
        for (corner, tile) in &self.painted {
            let IVec2 { x, y } = corner - camera;
            list.set_z(layer::GROUND);
            list.sprite(&tile.ground, x, y);
            for (z, sprite) in [(layer::DECK, &tile.deck), (layer::OVERLAY, &tile.overlay)] {
                list.set_z(z);
                sprite.iter().for_each(|sprite| list.sprite(sprite, x, y));
            }
        }
    }
}

/// The tiles that show, or would if the view were `margin` larger all round.
fn within(margin: i32, camera: IVec2) -> impl Iterator<Item = IVec2> {
    let [first, last] =
        [camera - margin, camera + VIEW + margin - 1].map(|at| at.div_euclid(IVec2::splat(Tile::SIDE)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y) * Tile::SIDE))
}
