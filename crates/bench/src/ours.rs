//! Paintkart's blitter as a contender, through the same public calls as the game.

use blit::{Color, DrawList, Framebuffer, Renderer, Simd, Sprite, Texture};

use crate::{Art, Contender, Draw, Painter, Scene, Target};

pub struct Ours {
    simd: Simd,
    /// What follows `paintkart` in the name.
    variant: Option<&'static str>,
    is_compact: bool,
    threads: usize,
}

impl Ours {
    pub fn new(simd: Simd, threads: usize) -> Self {
        Self { simd, variant: None, is_compact: false, threads }
    }

    /// On one thread, named `paintkart-` and the instruction set.
    pub fn variant(simd: Simd) -> Self {
        Self { variant: Some(simd.name()), ..Self::new(simd, 1) }
    }

    /// With [`Sprite::compact`], as the game keeps its models.
    pub fn compact() -> Self {
        Self { variant: Some("compact"), is_compact: true, ..Self::new(Simd::best(), 1) }
    }
}

impl Contender for Ours {
    fn name(&self) -> String {
        self.variant.map_or("paintkart".into(), |variant| format!("paintkart-{variant}"))
    }

    fn simd(&self) -> &'static str {
        self.simd.name()
    }

    fn threads(&self) -> usize {
        self.threads
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, _: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let renderer = Renderer::new().with_simd(self.simd).with_threads(self.threads);
        let art = match Loaded::new(scene) {
            Loaded::Sprites(sprites) if self.is_compact && scene.art == Art::Pixel => {
                Loaded::Sprites(sprites.into_iter().map(Sprite::compact).collect())
            }
            // There would be nothing new to time.
            _ if self.is_compact => return None,
            art => art,
        };
        Some(Box::new(Prepared { art, renderer, list: DrawList::new() }))
    }
}

struct Prepared {
    art: Loaded,
    renderer: Renderer,
    list: DrawList<'static>,
}

impl Painter for Prepared {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        if let (Loaded::Picture(picture), [Draw::Upscale { factor, .. }]) = (&self.art, draws) {
            return self.renderer.upscale(picture, *factor, &mut target.canvas());
        }
        let mut list = std::mem::take(&mut self.list).recycle();
        self.art.fill(&mut list, draws);
        self.renderer.render(&list, &mut target.canvas());
        self.list = list.recycle();
    }
}

/// Draws a frame with the plain reference renderer.
pub(crate) fn reference(scene: &Scene, draws: &[Draw], target: &mut Target) {
    let art = Loaded::new(scene);
    if let (Loaded::Picture(picture), [Draw::Upscale { factor, .. }]) = (&art, draws) {
        return blit::reference::upscale(picture, *factor, &mut target.canvas());
    }
    let mut list = DrawList::new();
    art.fill(&mut list, draws);
    blit::reference::render(&list, &mut target.canvas());
}

enum Loaded {
    Sprites(Vec<Sprite>),
    Texture(Texture),
    Picture(Framebuffer),
}

impl Loaded {
    fn new(scene: &Scene) -> Self {
        let first = &scene.images[0];
        let pixel = |x: usize, y: usize| {
            let [red, green, blue, _] = first.pixels[y * first.width + x].to_le_bytes();
            Color::rgb(red, green, blue)
        };
        match scene.draws(0)[0] {
            Draw::Floor { .. } => Self::Texture(
                Texture::from_fn(first.width, first.height, pixel).expect("its sides are powers of two"),
            ),
            Draw::Upscale { .. } => Self::Picture(Framebuffer::from_fn(first.width, first.height, pixel)),
            _ => Self::Sprites(scene.images.iter().map(|image| image.sprite()).collect()),
        }
    }

    fn fill<'a>(&'a self, list: &mut DrawList<'a>, draws: &[Draw]) {
        for draw in draws {
            match (self, *draw) {
                (Self::Sprites(sprites), Draw::Sprite { image, x, y }) => list.sprite(&sprites[image], x, y),
                (Self::Sprites(sprites), Draw::Background { image, x, y }) => {
                    list.background(&sprites[image], x, y)
                }
                (Self::Sprites(sprites), Draw::Placed { image, at }) => {
                    let sprite = &sprites[image];
                    list.transformed(sprite, at.transform(sprite.width(), sprite.height()), Color::WHITE);
                }
                (Self::Texture(texture), Draw::Floor { floor, .. }) => list.floor(texture, floor),
                _ => unreachable!("a floor or an upscale is a scene by itself"),
            }
        }
    }
}
