//! How the screen is shared among players.

use blit::Rect;
use glam::IVec2;

use super::VIEW;

/// The framebuffer's size. It grows with the players, so that each still sees far enough ahead.
pub fn canvas(players: usize) -> IVec2 {
    match players {
        ..=1 => VIEW,
        2 => VIEW * 3 / 2,
        _ => VIEW * 2,
    }
}

/// Two players sit side by side, and three or four have a quarter each.
pub fn pane(index: usize, players: usize) -> Rect {
    let across = IVec2::new(players.clamp(1, 2) as i32, players.div_ceil(2).max(1) as i32);
    let size = canvas(players) / across;
    let corner = IVec2::new(index as i32 % 2, index as i32 / 2) * size;
    Rect::new(corner.x, corner.y, size.x, size.y)
}
