//! SDL 2 and SDL 3: a colour key with run-length encoding for keyed sprites, and straight alpha for the rest.
//!
//! Surfaces cannot turn, so turned sprites go through the software renderer. Neither draws a floor.

use std::ptr::null;

use bench::{Contender, Draw, Image, Opacity, Painter, Scene, Target};

use crate::geometry::{self, Rect};
use crate::library::{self, Handle, functions};

functions!(Shared {
    SDL_BlitSurface: fn(Handle, *const Rect, Handle, *mut Rect),
    SDL_SetSurfaceColorKey: fn(Handle, i32, u32),
    SDL_SetSurfaceRLE: fn(Handle, i32),
    SDL_SetSurfaceBlendMode: fn(Handle, u32),
    SDL_DestroySurface: fn(Handle),
    SDL_CreateSoftwareRenderer: fn(Handle) -> Handle,
    SDL_CreateTextureFromSurface: fn(Handle, Handle) -> Handle,
    SDL_SetTextureScaleMode: fn(Handle, i32),
    SDL_FlushRenderer: fn(Handle),
    SDL_DestroyRenderer: fn(Handle),
    SDL_RenderTextureRotated: fn(Handle, Handle, *const Rect, *const [f32; 4], f64, *const [f32; 2], i32),
});

functions!(Two {
    SDL_CreateRGBSurfaceWithFormatFrom: fn(*mut u32, i32, i32, i32, i32, u32) -> Handle,
    SDL_UpperBlitScaled: fn(Handle, *const Rect, Handle, *mut Rect),
});

functions!(Three {
    SDL_CreateSurfaceFrom: fn(i32, i32, u32, *mut u32, i32) -> Handle,
    SDL_BlitSurfaceScaled: fn(Handle, *const Rect, Handle, *const Rect, i32),
});

const XRGB8888: u32 = 0x1616_1804;
const ARGB8888: u32 = 0x1636_2004;
const NEAREST: i32 = 0;
const BLEND: u32 = 1;
const KEY: u32 = 0x00fe_01fd;

#[derive(Clone, Copy)]
enum Version {
    Two(Two),
    Three(Three),
}

#[derive(Clone, Copy)]
pub struct Sdl {
    api: Shared,
    version: Version,
}

impl Sdl {
    pub fn version_2() -> Result<Self, String> {
        let library = library::open("libSDL2-2.0.so.0", "SDL2_DIR")?;
        let api = Shared::load(library, |name| match name {
            "SDL_BlitSurface" => "SDL_UpperBlit",
            "SDL_SetSurfaceColorKey" => "SDL_SetColorKey",
            "SDL_DestroySurface" => "SDL_FreeSurface",
            "SDL_FlushRenderer" => "SDL_RenderFlush",
            "SDL_RenderTextureRotated" => "SDL_RenderCopyExF",
            same => same,
        })?;
        Ok(Self { api, version: Version::Two(Two::load(library, |name| name)?) })
    }

    pub fn version_3() -> Result<Self, String> {
        let library = library::open("libSDL3.so.0", "SDL3_DIR")?;
        Ok(Self {
            api: Shared::load(library, |name| name)?,
            version: Version::Three(Three::load(library, |name| name)?),
        })
    }

    fn surface(self, pixels: &mut [u32], width: usize, height: usize, format: u32) -> Handle {
        let (pitch, pixels, width, height) =
            ((pixels.len() / height * 4) as i32, pixels.as_mut_ptr(), width as i32, height as i32);
        match self.version {
            Version::Two(api) => unsafe {
                (api.SDL_CreateRGBSurfaceWithFormatFrom)(pixels, width, height, 32, pitch, format)
            },
            Version::Three(api) => unsafe {
                (api.SDL_CreateSurfaceFrom)(width, height, format, pixels, pitch)
            },
        }
    }

    fn load(self, image: &Image, is_upright: bool, renderer: Handle) -> Loaded {
        let (opacity, mut pixels) = (image.opacity(), image.pixels.clone());
        if opacity == Opacity::Keyed {
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = if *pixel >> 24 == 0 { KEY } else { *pixel & 0x00ff_ffff });
        }
        let surface = self.surface(
            &mut pixels,
            image.width,
            image.height,
            if opacity == Opacity::Alpha { ARGB8888 } else { XRGB8888 },
        );
        unsafe {
            match opacity {
                Opacity::Opaque => {}
                Opacity::Keyed => (self.api.SDL_SetSurfaceColorKey)(surface, 1, KEY),
                Opacity::Alpha => (self.api.SDL_SetSurfaceBlendMode)(surface, BLEND),
            }
            let texture = (self.api.SDL_CreateTextureFromSurface)(renderer, surface);
            (self.api.SDL_SetTextureScaleMode)(texture, NEAREST);
            (self.api.SDL_SetSurfaceRLE)(surface, (is_upright && opacity == Opacity::Keyed).into());
            Loaded { surface, texture, _pixels: pixels }
        }
    }
}

struct Loaded {
    surface: Handle,
    texture: Handle,
    _pixels: Vec<u32>,
}

struct Prepared {
    sdl: Sdl,
    target: Handle,
    renderer: Handle,
    images: Vec<Loaded>,
    sizes: Vec<[usize; 2]>,
}

impl Contender for Sdl {
    fn name(&self) -> String {
        if matches!(self.version, Version::Two(_)) { "sdl2" } else { "sdl3" }.into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let draws = scene.draws(0);
        if matches!(draws[0], Draw::Floor { .. }) {
            return None;
        }
        let (width, height) = (target.width, target.height);
        let target = self.surface(target.pixels(), width, height, XRGB8888);
        let renderer = unsafe { (self.api.SDL_CreateSoftwareRenderer)(target) };
        let is_upright =
            |index| draws.iter().any(|draw| matches!(draw, Draw::Sprite { image, .. } if *image == index));
        let images = scene
            .images
            .iter()
            .enumerate()
            .map(|(index, image)| self.load(image, is_upright(index), renderer))
            .collect();
        Some(Box::new(Prepared { sdl: *self, target, renderer, images, sizes: geometry::sizes(scene) }))
    }
}

impl Prepared {
    fn blit(&self, image: usize, x: i32, y: i32) {
        unsafe {
            (self.sdl.api.SDL_BlitSurface)(self.images[image].surface, null(), self.target, &mut [x, y, 0, 0])
        }
    }

    fn stretch(&self, image: usize, mut to: Rect) {
        match self.sdl.version {
            Version::Two(api) => unsafe {
                (api.SDL_UpperBlitScaled)(self.images[image].surface, null(), self.target, &mut to)
            },
            Version::Three(api) => unsafe {
                (api.SDL_BlitSurfaceScaled)(self.images[image].surface, null(), self.target, &to, NEAREST)
            },
        }
    }
}

impl Painter for Prepared {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        for draw in draws {
            match *draw {
                Draw::Sprite { image, x, y } => self.blit(image, x, y),
                Draw::Background { image, x, y } => {
                    geometry::tiles(self.sizes[image], x, y, target).for_each(|(x, y)| self.blit(image, x, y))
                }
                Draw::Placed { image, at } if at.angle == 0.0 => {
                    self.stretch(image, geometry::bounds(at, self.sizes[image], at.matrix(self.sizes[image])))
                }
                Draw::Placed { image, at } => {
                    let [width, height] = self.sizes[image].map(|side| (side as f32 * at.scale).round());
                    let to = [
                        (at.centre[0] - width / 2.0).round(),
                        (at.centre[1] - height / 2.0).round(),
                        width,
                        height,
                    ];
                    unsafe {
                        (self.sdl.api.SDL_RenderTextureRotated)(
                            self.renderer,
                            self.images[image].texture,
                            null(),
                            &to,
                            at.angle.to_degrees().into(),
                            null(),
                            0,
                        );
                        (self.sdl.api.SDL_FlushRenderer)(self.renderer);
                    }
                }
                Draw::Upscale { image, .. } => {
                    self.stretch(image, [0, 0, target.width as i32, target.height as i32])
                }
                Draw::Floor { .. } => unreachable!("it is not prepared for a floor"),
            }
        }
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        unsafe { (self.sdl.api.SDL_DestroyRenderer)(self.renderer) };
        for surface in self.images.iter().map(|image| image.surface).chain([self.target]) {
            unsafe { (self.sdl.api.SDL_DestroySurface)(surface) };
        }
    }
}
