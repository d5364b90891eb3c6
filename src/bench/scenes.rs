//! The benchmark's scenes, made from seeds.

use blit::{Color, DrawList, Sprite, Transform};
use fastrand::Rng;

const SPRITES_A_KIND: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Keyed,
    Soft,
    Smoke,
    Rotated,
    Scaled,
}

pub struct Scene {
    pub name: String,
    background: Option<Sprite>,
    /// A kind, its pictures, and how many are drawn.
    groups: Vec<(Kind, Vec<Sprite>, usize)>,
}

pub fn all() -> Vec<Scene> {
    let mut rng = Rng::with_seed(1);
    let background = Sprite::from_fn(1024, 1024, |_, _| Color::hex(rng.u32(..)));
    let mut group = |kind, side, count| {
        (kind, (0..SPRITES_A_KIND).map(|_| sprite(kind, side, &mut rng)).collect(), count)
    };
    let mut scenes =
        vec![Scene { name: "background".into(), background: Some(background.clone()), groups: Vec::new() }];
    for (name, kind, sides) in [
        ("keyed", Kind::Keyed, &[16, 32, 64, 256][..]),
        ("soft", Kind::Soft, &[32, 64]),
        ("smoke", Kind::Smoke, &[32, 64]),
        ("rotated", Kind::Rotated, &[32, 64]),
        ("scaled", Kind::Scaled, &[32, 64]),
    ] {
        for &side in sides {
            let count = match side {
                ..=32 => 2000,
                64 => 1000,
                _ => 100,
            };
            scenes.push(Scene {
                name: format!("{name}{side}"),
                background: None,
                groups: vec![group(kind, side, count)],
            });
        }
    }
    let mix = [(Kind::Keyed, 1200), (Kind::Soft, 400), (Kind::Rotated, 200), (Kind::Scaled, 200)];
    let groups = mix.into_iter().map(|(kind, count)| group(kind, 32, count)).collect();
    scenes.push(Scene { name: "frame".into(), background: Some(background), groups });
    scenes
}

/// A ragged disc in random colours.
fn sprite(kind: Kind, side: usize, rng: &mut Rng) -> Sprite {
    let (lobes, depth) = (rng.u32(3..8) as f32, rng.f32() * 0.15);
    Sprite::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|along| (along as f32 + 0.5) / side as f32 * 2.0 - 1.0);
        let inside = 1.0 - depth * (1.0 + (lobes * y.atan2(x)).sin()) - x.hypot(y);
        let opacity = match kind {
            Kind::Soft => inside * 4.0,
            Kind::Smoke => inside * 0.8,
            _ => f32::from(inside > 0.0),
        };
        Color::hex(rng.u32(..)).faded((opacity * 255.0) as u8)
    })
}

impl Scene {
    /// Adds one frame's drawing, and returns how many source pixels that is. Some sprites fall partly outside.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, width: usize, height: usize, rng: &mut Rng) -> usize {
        let mut pixels = 0;
        if let Some(background) = &self.background {
            list.background(background, rng.i32(..), rng.i32(..));
            pixels += width * height;
        }
        for (kind, sprites, count) in &self.groups {
            for sprite in sprites.iter().cycle().take(*count) {
                let half = sprite.width() as i32 / 2;
                let (x, y) = (rng.i32(0..width as i32), rng.i32(0..height as i32));
                let placed = |angle, scale| Transform {
                    position: [x as f32, y as f32],
                    origin: [half as f32; 2],
                    angle,
                    scale: [scale; 2],
                };
                match kind {
                    Kind::Rotated => list.transformed(
                        sprite,
                        placed(rng.f32() * 6.3, 0.75 + 0.75 * rng.f32()),
                        Color::WHITE,
                    ),
                    Kind::Scaled => {
                        list.transformed(sprite, placed(0.0, 0.5 + 1.5 * rng.f32()), Color::WHITE)
                    }
                    _ => list.sprite(sprite, x - half, y - half),
                }
                pixels += sprite.width() * sprite.height();
            }
        }
        pixels
    }
}
