//! pixman, with nearest sampling. The floor is one affine composite a row, since its projective path is slow.

use std::ptr::null_mut;

use bench::{Contender, Draw, Opacity, Painter, Scene, Target};

use crate::geometry::{self, Matrix, Rect};
use crate::library::{self, Handle, functions};

functions!(Api {
    pixman_image_create_bits: fn(u32, i32, i32, *mut u32, i32) -> Handle,
    pixman_image_unref: fn(Handle) -> i32,
    pixman_image_set_repeat: fn(Handle, i32),
    pixman_image_set_transform: fn(Handle, *const [[i32; 3]; 3]) -> i32,
    pixman_image_composite32: fn(i32, Handle, Handle, Handle, i32, i32, i32, i32, i32, i32, i32, i32),
});

const A8R8G8B8: u32 = 0x2002_8888;
const SOURCE: i32 = 1;
const OVER: i32 = 3;
const REPEAT: i32 = 1;

pub struct Pixman(Api);

impl Pixman {
    pub fn load() -> Result<Self, String> {
        Api::load(library::open("libpixman-1.so.0", "PIXMAN_DIR")?, |name| name).map(Self)
    }
}

struct Prepared {
    api: Api,
    target: Handle,
    images: Vec<Loaded>,
    sizes: Vec<[usize; 2]>,
}

struct Loaded {
    handle: Handle,
    operator: i32,
    _pixels: Vec<u32>,
}

impl Contender for Pixman {
    fn name(&self) -> String {
        "pixman".into()
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let api = self.0;
        let wrap = |pixels: &mut [u32], width: usize, height: usize| unsafe {
            (api.pixman_image_create_bits)(
                A8R8G8B8,
                width as i32,
                height as i32,
                pixels.as_mut_ptr(),
                (pixels.len() / height * 4) as i32,
            )
        };
        let load = |image: &bench::Image| {
            let mut pixels = image.premultiplied();
            let operator = if image.opacity() == Opacity::Opaque { SOURCE } else { OVER };
            Loaded { handle: wrap(&mut pixels, image.width, image.height), operator, _pixels: pixels }
        };
        let images: Vec<_> = scene.images.iter().map(|image| load(image)).collect();
        if let Draw::Floor { image, .. } = scene.draws(0)[0] {
            unsafe { (api.pixman_image_set_repeat)(images[image].handle, REPEAT) };
        }
        let (width, height) = (target.width, target.height);
        Some(Box::new(Prepared {
            api,
            target: wrap(target.pixels(), width, height),
            images,
            sizes: geometry::sizes(scene),
        }))
    }
}

impl Prepared {
    fn composite(&self, image: usize, operator: i32, [x, y, width, height]: Rect) {
        unsafe {
            (self.api.pixman_image_composite32)(
                operator,
                self.images[image].handle,
                null_mut(),
                self.target,
                0,
                0,
                0,
                0,
                x,
                y,
                width,
                height,
            )
        }
    }

    fn upright(&self, image: usize, x: i32, y: i32) {
        let [width, height] = self.sizes[image];
        self.composite(image, self.images[image].operator, [x, y, width as i32, height as i32]);
    }

    /// `matrix` goes from the target to the image.
    fn mapped(&self, image: usize, operator: i32, rect: Rect, [a, b, c, d, e, f]: Matrix) {
        let (x, y) = (f64::from(rect[0]), f64::from(rect[1]));
        let rows = [[a, c, e + a * x + c * y], [b, d, f + b * x + d * y], [0.0, 0.0, 1.0]];
        unsafe {
            (self.api.pixman_image_set_transform)(
                self.images[image].handle,
                &rows.map(|row| row.map(|value| (value * 65_536.0) as i32)),
            )
        };
        self.composite(image, operator, rect);
    }
}

impl Painter for Prepared {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        let (width, height) = (target.width as i32, target.height as i32);
        for draw in draws {
            match *draw {
                Draw::Sprite { image, x, y } => self.upright(image, x, y),
                Draw::Background { image, x, y } => geometry::tiles(self.sizes[image], x, y, target)
                    .for_each(|(x, y)| self.upright(image, x, y)),
                Draw::Placed { image, at } => {
                    let matrix = at.matrix(self.sizes[image]);
                    self.mapped(
                        image,
                        OVER,
                        geometry::bounds(at, self.sizes[image], matrix),
                        geometry::inverse(matrix),
                    );
                }
                Draw::Floor { image, floor } => (0..height).for_each(|y| {
                    self.mapped(image, SOURCE, [0, y, width, 1], geometry::floor_row(floor, y))
                }),
                Draw::Upscale { image, factor } => {
                    let step = 1.0 / factor as f64;
                    self.mapped(image, SOURCE, [0, 0, width, height], [step, 0.0, 0.0, step, 0.0, 0.0]);
                }
            }
        }
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        for handle in self.images.iter().map(|image| image.handle).chain([self.target]) {
            unsafe { (self.api.pixman_image_unref)(handle) };
        }
    }
}
