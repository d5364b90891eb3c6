//! The peers that are crates: `blit`, tiny-skia and vello_cpu. None of them takes a stride.

use std::sync::Arc;

use bench::{Contender, Draw, Opacity, Painter, Scene, Target};
use blit::{Blit as _, BlitBuffer, BlitOptions};
use vello_cpu::kurbo::{self, Affine};
use vello_cpu::peniko::{Extend, ImageQuality, ImageSampler};

use crate::geometry::{self, Matrix};

/// On/off alpha and upright sprites only.
pub struct Blit;

impl Contender for Blit {
    fn name(&self) -> String {
        "blit".into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let can_draw = target.stride == target.width
            && scene
                .draws(0)
                .iter()
                .all(|draw| matches!(draw, Draw::Sprite { .. } | Draw::Background { .. }))
            && scene.images.iter().all(|image| image.opacity() != Opacity::Alpha);
        let buffers =
            scene.images.iter().map(|image| BlitBuffer::from_buffer(&image.pixels, image.width, 127));
        can_draw.then(|| Box::new(Buffers(buffers.collect())) as _)
    }
}

struct Buffers(Vec<BlitBuffer>);

impl Painter for Buffers {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        let size = blit::geom::Size::new(target.width, target.height);
        for draw in draws {
            match *draw {
                Draw::Sprite { image, x, y } => {
                    self.0[image].blit(target.pixels(), size, &BlitOptions::new_position(x, y))
                }
                Draw::Background { image, x, y } => {
                    let image = &self.0[image];
                    for (x, y) in
                        geometry::tiles([image.width() as usize, image.height() as usize], x, y, target)
                    {
                        image.blit(target.pixels(), size, &BlitOptions::new_position(x, y));
                    }
                }
                _ => unreachable!("it is not prepared for those"),
            }
        }
    }
}

/// How a vector library draws an image: a rectangle, filled with the image as a pattern.
struct Fill {
    image: usize,
    /// x, y, width and height, before `shape` moves it.
    rect: [f64; 4],
    shape: Matrix,
    /// From the image to `rect`'s space, if the image repeats.
    repeating: Option<Matrix>,
}

const IDENTITY: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

fn as_fills(draw: Draw, sizes: &[[usize; 2]], width: f64, height: f64, mut fill: impl FnMut(Fill)) {
    let whole = |image: usize, shape| Fill {
        image,
        rect: [0.0, 0.0, sizes[image][0] as f64, sizes[image][1] as f64],
        shape,
        repeating: None,
    };
    let repeated = |image, rect, matrix| Fill { image, rect, shape: IDENTITY, repeating: Some(matrix) };
    match draw {
        Draw::Sprite { image, x, y } => fill(whole(image, [1.0, 0.0, 0.0, 1.0, x.into(), y.into()])),
        Draw::Placed { image, at } => fill(whole(image, at.matrix(sizes[image]))),
        Draw::Upscale { image, factor } => {
            fill(whole(image, [factor as f64, 0.0, 0.0, factor as f64, 0.0, 0.0]))
        }
        Draw::Background { image, x, y } => {
            fill(repeated(image, [0.0, 0.0, width, height], [1.0, 0.0, 0.0, 1.0, (-x).into(), (-y).into()]))
        }
        Draw::Floor { image, floor } => {
            (0..height as i32).for_each(|y| {
                fill(repeated(
                    image,
                    [0.0, y.into(), width, 1.0],
                    geometry::inverse(geometry::floor_row(floor, y)),
                ))
            });
        }
    }
}

pub struct TinySkia;

struct Pixmaps(Vec<Vec<u32>>, Vec<[usize; 2]>);

impl Contender for TinySkia {
    fn name(&self) -> String {
        "tiny-skia".into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let pixmaps = || {
            Pixmaps(scene.images.iter().map(|image| image.premultiplied()).collect(), geometry::sizes(scene))
        };
        (target.stride == target.width).then(|| Box::new(pixmaps()) as _)
    }
}

impl Painter for Pixmaps {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        use tiny_skia::*;
        let (width, height) = (target.width as u32, target.height as u32);
        let mut target =
            PixmapMut::from_bytes(bytemuck::cast_slice_mut(target.pixels()), width, height).unwrap();
        let transform = |[a, b, c, d, e, f]: Matrix| {
            Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32)
        };
        for &draw in draws {
            as_fills(draw, &self.1, width.into(), height.into(), |Fill { image, rect, shape, repeating }| {
                let pixmap = PixmapRef::from_bytes(
                    bytemuck::cast_slice(&self.0[image]),
                    self.1[image][0] as u32,
                    self.1[image][1] as u32,
                )
                .unwrap();
                if let Draw::Sprite { x, y, .. } = draw {
                    return target.draw_pixmap(
                        x,
                        y,
                        pixmap,
                        &PixmapPaint::default(),
                        Transform::identity(),
                        None,
                    );
                }
                let (spread, blend_mode) = if repeating.is_some() {
                    (SpreadMode::Repeat, BlendMode::Source)
                } else {
                    (SpreadMode::Pad, BlendMode::SourceOver)
                };
                let shader = Pattern::new(
                    pixmap,
                    spread,
                    FilterQuality::Nearest,
                    1.0,
                    transform(repeating.unwrap_or(IDENTITY)),
                );
                let [x, y, width, height] = rect.map(|value| value as f32);
                let paint = Paint { shader, blend_mode, anti_alias: false, ..Paint::default() };
                target.fill_rect(
                    Rect::from_xywh(x, y, width, height).unwrap(),
                    &paint,
                    transform(shape),
                    None,
                );
            });
        }
    }
}

pub struct Vello;

struct Context {
    context: vello_cpu::RenderContext,
    resources: vello_cpu::Resources,
    images: Vec<vello_cpu::ImageSource>,
    sizes: Vec<[usize; 2]>,
}

impl Contender for Vello {
    fn name(&self) -> String {
        "vello_cpu".into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let load = |image: &bench::Image| {
            let mut pixmap = vello_cpu::Pixmap::new(image.width as u16, image.height as u16);
            pixmap.data_as_u8_slice_mut().copy_from_slice(bytemuck::cast_slice(&image.premultiplied()));
            pixmap.recompute_may_have_transparency();
            vello_cpu::ImageSource::Pixmap(Arc::new(pixmap))
        };
        let mut context = vello_cpu::RenderContext::new(target.width as u16, target.height as u16);
        context.set_aliasing_threshold(Some(128));
        let images = scene.images.iter().map(|image| load(image)).collect();
        let prepared = Context {
            context,
            resources: vello_cpu::Resources::new(),
            images,
            sizes: geometry::sizes(scene),
        };
        (target.stride == target.width).then(|| Box::new(prepared) as _)
    }
}

impl Painter for Context {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        let (width, height) = (target.width as u16, target.height as u16);
        self.context.reset();
        for &draw in draws {
            as_fills(
                draw,
                &self.sizes,
                width.into(),
                height.into(),
                |Fill { image, rect: [x, y, width, height], shape, repeating }| {
                    let extend = if repeating.is_some() { Extend::Repeat } else { Extend::Pad };
                    let sampler = ImageSampler {
                        x_extend: extend,
                        y_extend: extend,
                        quality: ImageQuality::Low,
                        alpha: 1.0,
                    };
                    self.context.set_transform(Affine::new(shape));
                    self.context.set_paint_transform(Affine::new(repeating.unwrap_or(IDENTITY)));
                    self.context.set_paint(vello_cpu::Image { image: self.images[image].clone(), sampler });
                    self.context.fill_rect(&kurbo::Rect::new(x, y, x + width, y + height));
                },
            );
        }
        self.context.flush();
        let pixmap =
            vello_cpu::PixmapMut::new(width, height, bytemuck::cast_slice_mut(target.pixels())).unwrap();
        let settings = vello_cpu::RasterizerSettings {
            target_init: vello_cpu::TargetInit::SrcOver,
            ..Default::default()
        };
        self.context.render_with(pixmap, &mut self.resources, settings);
    }
}
