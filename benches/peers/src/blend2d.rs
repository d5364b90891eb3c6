//! Blend2D 0.21, with premultiplied pixels, nearest sampling and its compiled pipelines warm.
//!
//! A turned sprite is an upright box filled with a padded pattern, which is faster than its rotated blit.
//! The floor is one affine fill a row.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use bench::{Contender, Draw, Opacity, Painter, Scene, Target};

use crate::geometry::{self, Matrix, Rect};

/// Every Blend2D object is these sixteen bytes.
#[derive(Default)]
#[repr(C)]
struct Object([u64; 2]);

unsafe extern "C" {
    fn bl_image_init_as_from_data(
        image: *mut Object,
        width: i32,
        height: i32,
        format: u32,
        pixels: *mut u32,
        stride: isize,
        access: u32,
        destroy: *const c_void,
        user: *mut c_void,
    ) -> u32;
    fn bl_pattern_init_as(
        pattern: *mut Object,
        image: *const Object,
        area: *const Rect,
        extend: u32,
        matrix: *const Matrix,
    ) -> u32;
    fn bl_pattern_apply_transform_op(pattern: *mut Object, operation: u32, matrix: *const Matrix) -> u32;
    fn bl_context_init_as(context: *mut Object, image: *mut Object, options: *const [u32; 6]) -> u32;
    fn bl_context_set_hint(context: *mut Object, hint: u32, value: u32) -> u32;
    fn bl_context_set_comp_op(context: *mut Object, operator: u32) -> u32;
    fn bl_context_blit_image_i(
        context: *mut Object,
        at: *const [i32; 2],
        image: *const Object,
        area: *const Rect,
    ) -> u32;
    fn bl_context_blit_scaled_image_i(
        context: *mut Object,
        to: *const Rect,
        image: *const Object,
        area: *const Rect,
    ) -> u32;
    fn bl_context_fill_rect_i_ext(context: *mut Object, rect: *const Rect, style: *const Object) -> u32;
    fn bl_context_flush(context: *mut Object, flags: u32) -> u32;
    fn bl_var_destroy(object: *mut Object) -> u32;
}

impl Drop for Object {
    fn drop(&mut self) {
        unsafe { bl_var_destroy(self) };
    }
}

const PRGB32: u32 = 1;
const READ_WRITE: u32 = 3;
const PAD: u32 = 0;
const REPEAT: u32 = 1;
const ASSIGN: u32 = 1;
const PATTERN_QUALITY: u32 = 2;
const NEAREST: u32 = 0;
const OVER: u32 = 0;
const COPY: u32 = 1;
const SYNC: u32 = 0x8000_0000;

pub struct Blend2d {
    /// 0 draws each call at once. 1 queues the calls and draws them in bands, still on the calling thread.
    thread_count: u32,
}

impl Blend2d {
    pub fn settings() -> [Self; 3] {
        [0, 1, 2].map(|thread_count| Self { thread_count })
    }
}

/// The fields are dropped in order, so the pixels outlive what points at them.
struct Wrapped {
    image: Object,
    _pixels: Vec<u32>,
}

struct Loaded {
    pattern: Object,
    plain: Wrapped,
    _padded: Option<Wrapped>,
    operator: u32,
}

struct Prepared {
    context: Object,
    _target: Object,
    images: Vec<Loaded>,
    sizes: Vec<[usize; 2]>,
    operator: u32,
}

fn view(pixels: &mut [u32], width: usize, height: usize) -> Object {
    let (mut image, stride) = (Object::default(), (pixels.len() / height * 4) as isize);
    unsafe {
        bl_image_init_as_from_data(
            &mut image,
            width as i32,
            height as i32,
            PRGB32,
            pixels.as_mut_ptr(),
            stride,
            READ_WRITE,
            null(),
            null_mut(),
        )
    };
    image
}

fn load(image: &bench::Image, is_floor: bool) -> Loaded {
    let wrap = |mut pixels: Vec<u32>, width, height| Wrapped {
        image: view(&mut pixels, width, height),
        _pixels: pixels,
    };
    let (pixels, width, height) = (image.premultiplied(), image.width, image.height);
    // A clear border, for padding to repeat.
    let padded = (!is_floor).then(|| {
        let mut padded = vec![0; (width + 2) * (height + 2)];
        padded
            .chunks_mut(width + 2)
            .skip(1)
            .zip(pixels.chunks(width))
            .for_each(|(to, from)| to[1..=width].copy_from_slice(from));
        wrap(padded, width + 2, height + 2)
    });
    let (plain, mut pattern) = (wrap(pixels, width, height), Object::default());
    unsafe {
        bl_pattern_init_as(
            &mut pattern,
            &padded.as_ref().unwrap_or(&plain).image,
            null(),
            if is_floor { REPEAT } else { PAD },
            null(),
        )
    };
    Loaded {
        pattern,
        plain,
        _padded: padded,
        operator: if image.opacity() == Opacity::Opaque { COPY } else { OVER },
    }
}

impl Contender for Blend2d {
    fn name(&self) -> String {
        if self.thread_count == 0 { "blend2d" } else { "blend2d-queued" }.into()
    }

    fn threads(&self) -> usize {
        self.thread_count.max(1) as usize
    }

    fn prepare<'a>(&'a self, scene: &'a Scene, target: &mut Target) -> Option<Box<dyn Painter + 'a>> {
        let (width, height) = (target.width, target.height);
        let (mut target, mut context) = (view(target.pixels(), width, height), Object::default());
        unsafe {
            bl_context_init_as(&mut context, &mut target, &[0, self.thread_count, 0, 0, 0, 0]);
            bl_context_set_hint(&mut context, PATTERN_QUALITY, NEAREST);
        }
        let is_floor = matches!(scene.draws(0)[0], Draw::Floor { .. });
        let images = scene.images.iter().map(|image| load(image, is_floor)).collect();
        Some(Box::new(Prepared {
            context,
            _target: target,
            images,
            sizes: geometry::sizes(scene),
            operator: OVER,
        }))
    }
}

impl Prepared {
    fn use_operator(&mut self, operator: u32) {
        if std::mem::replace(&mut self.operator, operator) != operator {
            unsafe { bl_context_set_comp_op(&mut self.context, operator) };
        }
    }

    fn blit(&mut self, image: usize, x: i32, y: i32) {
        self.use_operator(self.images[image].operator);
        unsafe {
            bl_context_blit_image_i(&mut self.context, &[x, y], &self.images[image].plain.image, null())
        };
    }

    fn stretch(&mut self, image: usize, to: Rect) {
        self.use_operator(self.images[image].operator);
        unsafe {
            bl_context_blit_scaled_image_i(&mut self.context, &to, &self.images[image].plain.image, null())
        };
    }

    fn fill(&mut self, image: usize, operator: u32, rect: Rect, matrix: Matrix) {
        self.use_operator(operator);
        unsafe {
            bl_pattern_apply_transform_op(&mut self.images[image].pattern, ASSIGN, &matrix);
            bl_context_fill_rect_i_ext(&mut self.context, &rect, &self.images[image].pattern);
        }
    }
}

impl Painter for Prepared {
    fn paint(&mut self, draws: &[Draw], target: &mut Target) {
        let (width, height) = (target.width as i32, target.height as i32);
        for draw in draws {
            match *draw {
                Draw::Sprite { image, x, y } => self.blit(image, x, y),
                Draw::Background { image, x, y } => {
                    geometry::tiles(self.sizes[image], x, y, target).for_each(|(x, y)| self.blit(image, x, y))
                }
                Draw::Placed { image, at } => {
                    let matrix @ [a, b, c, d, e, f] = at.matrix(self.sizes[image]);
                    let bounds = geometry::bounds(at, self.sizes[image], matrix);
                    if at.angle == 0.0 {
                        self.stretch(image, bounds)
                    } else {
                        self.fill(image, OVER, bounds, [a, b, c, d, e - a - c, f - b - d])
                    }
                }
                Draw::Floor { image, floor } => {
                    (0..height).for_each(|y| {
                        self.fill(
                            image,
                            COPY,
                            [0, y, width, 1],
                            geometry::inverse(geometry::floor_row(floor, y)),
                        )
                    });
                }
                Draw::Upscale { image, .. } => self.stretch(image, [0, 0, width, height]),
            }
        }
        unsafe { bl_context_flush(&mut self.context, SYNC) };
    }
}
